#!/bin/bash
# Real tiles are counted, copied and migrated without losing a byte.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus

total() {
    sed -n '/"total"/,$p' out | sed -n "s/^ *\"$1\": \([0-9]*\).*/\1/p"
}

copies() {
    expect 0 convert "$1" -f -o copy.dsf
    cmp "$1" copy.dsf
    expect 0 migrate --to vc --verify "$1" -f -o vc.dsf
    expect 0 migrate --to legacy --verify vc.dsf -f -o back.dsf
    cmp "$1" back.dsf
}

for expected in "$XPSC_CORPUS"/expected/dsftool/*.txt.gz; do
    tile=$XPSC_CORPUS/dsf/$(basename "$expected" .txt.gz).dsf
    echo "$tile"
    gzip -dc "$expected" >expected.txt
    expect 0 info --json "$tile"
    equal "$(total objects)" "$(grep -acE '^OBJECT(_MSL|_AGL)? ' expected.txt || :)"
    equal "$(total polygons)" "$(grep -ac '^BEGIN_POLYGON' expected.txt || :)"
    equal "$(total road_chains)" "$(grep -ac '^BEGIN_SEGMENT' expected.txt || :)"
    copies "$tile"
done

for tile in "$XPSC_CORPUS"/made/{every-opcode,seven-plane-road}.dsf; do
    copies "$tile"
done

for tile in "$XPSC_CORPUS"/dsf/*damaged.dsf; do
    expect 1 convert "$tile" -o refused.dsf
    has err "the MD5 does not match, and the tile is damaged at offset"
    expect 1 info --rescue "$tile"
    has err "[bad-atom-length]"
    absent refused.dsf
done
