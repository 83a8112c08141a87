"""nulls.py HEADERS: print a program that gives NULL to each pointer of each function in turn."""

import re
import sys
from pathlib import Path

import headers

lines = Path(__file__).with_name("nulls.txt").read_text().splitlines()
allowed = [line for line in lines if line and not line.startswith("#")]
structs = headers.structs(sys.argv[1])
declared = headers.declarations(sys.argv[1])
handles = re.findall(r"typedef struct (\w+) \1;", declared)


def sample(function, kind, name):
    """A value that the function accepts."""
    base = re.sub(r"const|\*", "", kind).strip()
    if name == "err":
        return "&err"
    if kind.endswith("*const *"):
        return f"({kind})&(const void *){{{sample(function, base + ' *', name)}}}"
    if kind.count("*") == 1 and (base in handles or base in ("FILE", "xpsc_cubic")):
        return f"a_{base}()" if not function.endswith("_free") else "NULL"
    if kind == "const char *":
        return f'a_string("{name}")'
    if base.endswith("_fn"):
        return f"a_{base}"
    if "*" in kind:
        sized = kind.count("*") == 1 and structs.get(base, [""])[0] == "size"
        return f"room({f'sizeof({base})' if sized else 0})"
    return f"({kind}){{0}}" if base in structs else "1"


print('#include "nulls.h"')
for result, name, parameters in re.findall(r"typedef (\w+) (\w+_fn)(\([^;]*);", declared):
    print(f"static {result} a_{name}{parameters} {{ return{'' if result == 'void' else ' 0'}; }}")
print("int main(void)\n{")
for result, function, parameters in headers.functions(sys.argv[1]):
    for missing, (kind, name) in enumerate(parameters):
        if "*" not in kind:
            continue
        arguments = [
            "NULL" if i == missing else sample(function, *each) for i, each in enumerate(parameters)
        ]
        call = f"{function}({', '.join(arguments)})"
        label = f"{function} {name}"
        if result != "xpsc_status":
            macro = "SURVIVES"
        elif any(re.fullmatch(pattern, label) for pattern in allowed):
            macro = "ACCEPTS" if parameters[-1][1] == "err" else "SURVIVES"
        else:
            macro = "REFUSES" if parameters[-1][1] == "err" else "REFUSES_SILENTLY"
        print(f'    {macro}("{label}", {call});')
print("    return finish();\n}")
