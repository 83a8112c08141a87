#!/bin/bash
# Drawings as scenery, through the command.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
built_with EXPAT || skip "expat is left out"

echo '<svg><rect id="apron" width="10" height="10"/></svg>' >plain.svg
expect 1 convert plain.svg -o plain.dat
has err "no-origin"
expect 2 convert plain.svg --origin 20 -o plain.dat
expect 2 convert plain.svg --origin 47,-122 -o plain.dat
absent plain.dat
expect 0 convert plain.svg --origin -122.5,-47 --scale 2 --airport XAMP -o plain.dat
has plain.dat "111 -47.00000000 -122.50000000"
has plain.dat "-47.00017990"
iconv -f UTF-8 -t UTF-16 plain.svg >wide.svg
expect 0 convert wide.svg --origin -122.5,-47 --scale 2 --airport XAMP -o wide.dat
cmp plain.dat wide.dat
expect 0 convert plain.svg --origin -8.5,47.5 --definition a.pol -o +47-009.dsf

expect 0 convert "$DATA/sample.dat" -o sample.svg
expect 0 convert sample.svg -o back.dat
expect 0 diff "$DATA/sample.dat" back.dat

rows $'I / 1200 / 1 0 0 0 TFFJ Barth\x8elemy / 19 10 20 0 W / 99' >roman.dat
expect 0 convert --strict roman.dat -o roman.svg
expect 0 convert roman.svg -o roman-back.dat
expect 0 diff roman.dat roman-back.dat
