#!/bin/bash
# Real tiles are counted, copied, packed and migrated without losing a byte.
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

packs() {
    built_with LIBARCHIVE || return 0
    expect 0 convert "$1" -f -o packed.dsf --compress 7z
    expect 0 convert packed.dsf -f -o copy.dsf --compress none
    cmp "$1" copy.dsf
    if command -v 7z >/dev/null; then 7z e -so packed.dsf | cmp "$1" -; fi
    if [ -x "${XPSC_PEER_DSFTOOL:-}" ]; then
        "$XPSC_PEER_DSFTOOL" --dsf2text packed.dsf theirs.txt >log 2>&1
        has theirs.txt "PROPERTY sim/west"
        has theirs.txt "# Result code: 0"
    fi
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
    packs "$tile"
done

for tile in "$XPSC_CORPUS"/made/{every-opcode,seven-plane-road}.dsf; do
    copies "$tile"
    packs "$tile"
done

if built_with LIBARCHIVE; then
    expect 0 convert "$XPSC_CORPUS/made/base-mesh-7z.dsf" -o mesh.dsf --compress none
    expect 0 info --json mesh.dsf
    equal "$(total polygons) $(total road_chains) $(total patches) $(total rasters)" "60000 100000 2500 1"
    copies mesh.dsf
fi

for tile in "$XPSC_CORPUS"/dsf/*damaged.dsf; do
    expect 1 convert "$tile" -o refused.dsf
    has err "the MD5 does not match, and the tile is damaged at offset"
    expect 1 info --rescue "$tile"
    has err "[bad-atom-length]"
    absent refused.dsf
done
