#!/bin/bash
# Real tiles that xpsc packs are unpacked by xpsc and by 7-Zip.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
built_with LIBARCHIVE || skip "built without libarchive"
needs 7z

for tile in "$XPSC_CORPUS"/dsf/*.dsf "$XPSC_CORPUS"/made/{every-opcode,seven-plane-road}.dsf; do
    [[ $tile != *damaged.dsf ]] || continue
    expect 0 convert "$tile" -f -o packed.dsf --compress 7z
    expect 0 convert packed.dsf -f -o copy.dsf --compress none
    cmp "$tile" copy.dsf
    7z e -so packed.dsf | cmp "$tile" -
done
