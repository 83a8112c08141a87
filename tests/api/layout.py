"""layout.py OLD NEW: print assertions that NEW's structs still suit OLD's callers."""

import re
import sys

import headers

# These start with their size, but callers copy them and hand them back to the library.
HANDED_BACK = {"xpsc_apt_feature", "xpsc_dsf_item", "xpsc_feature"}


def require(condition, message):
    print(f'_Static_assert({condition}, "{message}");')


old, new = headers.structs(sys.argv[1]), headers.structs(sys.argv[2])
print("#include <old/old.h>\n#include <xpsc/xpsc.h>")
for name, members in old.items():
    was = name.replace("xpsc", "old")
    frozen = members[0] != "size" or name in HANDED_BACK
    if frozen:
        require(f"sizeof({name}) == sizeof({was})", f"{name} is frozen")
    for member in members:
        require(
            f"offsetof({name}, {member}) == offsetof({was}, {member})", f"{name}.{member} moved"
        )
    for member in set(new[name]) - set(members):
        require(
            f"offsetof({name}, {member}) >= sizeof({was})", f"{name}.{member} lies in old padding"
        )
for constant in set(re.findall(r"\b(XPSC_\w+) =", headers.declarations(sys.argv[1]))):
    require(f"(int){constant} == (int){constant.replace('XPSC', 'OLD')}", f"{constant} changed")
