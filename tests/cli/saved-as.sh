#!/bin/bash
# A file that a spreadsheet or a shell has saved in its own way is refused by its real cause.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

for edit in 's/ +/,/g' 's/ +/;/g; s/[^;]+/"&"/g' 's/ +/,/g; s/$/,,\r/'; do
    sed -E "$edit" "$DATA/sample.dat" >sheet.dat
    expect 1 info sheet.dat
    has err "this is a spreadsheet's CSV"
done
rows "I, for one, / like 1,000 things" >letter.dat
expect 1 info letter.dat
lacks err CSV

printf '\xff\xfe{\0}\0' >wide.geojson
expect 1 convert wide.geojson -o apt.dat
has err "JSON must be UTF-8"
has err "[utf-16]"
absent apt.dat
