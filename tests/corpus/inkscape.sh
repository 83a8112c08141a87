#!/bin/bash
# A diagram that Inkscape has rewritten, moved and put on a new page lands where it came from.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs inkscape
built_with EXPAT || skip "expat is left out"
export HOME=$PWD

expect 0 convert "$DATA/sample.dat" -o drawn.svg
actions="select-all:no-groups;object-to-path;select-clear;select-all:layers;transform-translate:123.4,55"
inkscape drawn.svg --actions="$actions;export-area-drawing;export-filename:saved.svg;export-do"
inkscape drawn.svg --export-plain-svg -o plain.svg
for file in saved plain; do
    expect 0 convert --strict $file.svg -o $file.dat
    expect 0 diff --tolerance 0.01 "$DATA/sample.dat" $file.dat
done

# A tile keeps its meaning too, when Inkscape has moved everything but the frame by a pixel, half a metre.
xpsc --text2dsf -q "$XPSC_SOURCE/tests/svg/meaning.txt" tile.dsf
expect 0 convert tile.dsf -o tile.svg
actions="select-by-selector:[data-xpsc-order] > *;transform-translate:1,0"
inkscape tile.svg --actions="$actions;export-filename:moved.svg;export-do"
expect 0 convert --strict moved.svg -o moved.dsf
expect 1 diff --tolerance 0.01 tile.dsf moved.dsf
expect 0 diff --tolerance 1 tile.dsf moved.dsf
