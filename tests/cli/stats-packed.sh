#!/bin/bash
# The packed sizes that xpsc stats gives are those of real files.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq
built_with LIBARCHIVE || skip "built without libarchive"

cp "$DATA/sample.dat" "$DATA/sample.vc.dat" .
cp "$DATA/+47-009.dsf" tile.dsf
total() {
    jq -c ".total | $1" out
}

mkdir legacy vc small
for file in sample.dat sample.vc.dat tile.dsf; do
    packing=gzip
    [ "$file" != tile.dsf ] || packing=7z
    expect 0 stats --json --compressed --optimized "$file"
    xpsc optimize -q "$file" --compress "$packing" -o "small/$file"
    equal "$(total .optimized.compressed_bytes)" "$(wc -c <"small/$file")"
    for to in legacy vc; do
        xpsc migrate -q --to "$to" "$file" --compress "$packing" -o "$to/$file"
        equal "$(total ".$to.compressed_bytes")" "$(wc -c <"$to/$file")"
    done
done
