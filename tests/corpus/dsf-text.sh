#!/bin/bash
# Real tiles: our text has DSFTool's lines, and a trip through it changes no item.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus

trip() {
    expect 0 --dsf2text "$1" tile.txt
    lacks err "[not-in-text]"
    expect 0 --text2dsf tile.txt again.dsf
    equal "$(cat err)" ""
    program tests/same-tiles "$1" again.dsf
}

count=0
for expected in "$XPSC_CORPUS"/expected/dsftool/*.txt.gz; do
    trip "$XPSC_CORPUS/dsf/$(basename "$expected" .txt.gz).dsf"
    tail -n +4 tile.txt | grep -aEv '^(#|$|DIVISIONS|HEIGHTS)' | cmp - <(gzip -dc "$expected")
    count=$((count + 1))
done
[ "$count" -gt 0 ] || fail "the corpus has no expected text"

expect 0 --dsf2text "$XPSC_CORPUS/made/seven-plane-road.dsf" tile.txt
has err "a road's planes after the fourth"
expect 0 --dsf2text "$XPSC_CORPUS/made/every-opcode.dsf" tile.txt
has err "the comments among a tile's commands"
expect 0 --text2dsf tile.txt again.dsf
expect 0 --dsf2text again.dsf again.txt
cmp <(grep -Ev '^(#|HEIGHTS|RASTER_DATA)' tile.txt) <(grep -Ev '^(#|HEIGHTS|RASTER_DATA)' again.txt)
