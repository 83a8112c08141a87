#!/bin/bash
# Every real file is copied byte for byte, plain and packed.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs_corpus

for file in "$XPSC_CORPUS"/apt/*.dat; do
    expect 0 convert --force "$file" -o copy.dat.gz
    expect 0 convert --force copy.dat.gz -o copy.dat
    cmp "$file" copy.dat
done

built_with LIBARCHIVE || exit 0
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
