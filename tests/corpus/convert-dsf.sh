#!/bin/bash
# Every real tile is copied byte for byte, plain and packed.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs_corpus

built_with LIBARCHIVE || skip "built without libarchive"
for file in "$XPSC_CORPUS"/dsf/*.dsf; do
    if [[ $file == *damaged* ]]; then
        expect 1 convert "$file" -o damaged.dsf
        absent damaged.dsf
        continue
    fi
    expect 0 convert --force "$file" --compress none -o plain.dsf
    [ "$(head -c 2 "$file")" = 7z ] || cmp "$file" plain.dsf
    expect 0 convert --force plain.dsf --compress 7z -o packed.dsf
    expect 0 convert --force packed.dsf --compress none -o copy.dsf
    cmp plain.dsf copy.dsf
done
