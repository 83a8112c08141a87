#!/bin/bash
# Saved statistics add up to the whole.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq
built_with JANSSON || skip "built without jansson"

cp "$DATA/sample.dat" .
cp "$DATA/+47-009.dsf" tile.dsf
rows 'I / 1200 / 1 0 0 0 ODD "<odd>" \ name / 120 / 111 1 1 / 115 3 3' >odd.dat
rows "I / 1200 / 1 0 0 0 FLAT Flat / 1 0 0 0 LOSS Loss / 120 / 111 1 1 / 112 2 2 2 3 / 115 3 3" >two.dat

expect 1 stats odd.dat missing.dat sample.dat --by airport -o first.json
expect 0 stats tile.dsf two.dat --by airport -o second.json
jq -S . second.json | gzip >second.json.gz
for format in --json --csv --html --all; do
    expect 1 stats odd.dat missing.dat sample.dat tile.dsf two.dat --by airport "$format"
    mv out whole
    expect 0 stats first.json second.json.gz --by airport "$format"
    cmp out whole
done
expect 0 stats sample.dat --compressed -o packed.json
expect 0 stats packed.json --json
cmp out packed.json
expect 0 stats packed.json second.json --compressed --json
has err "[sizes-not-saved]"
lacks out compressed_bytes
expect 1 stats packed.json --by airport
has err "[airports-not-kept]"
for edit in '.files[0].chains = -1' '.files[0].vc.bytes = 1e30' 'del(.files[0].kinds)' \
    '.files[0].kinds[0].name = "x"' '.xpsc_stats = 2' 'del(.xpsc_stats)' '., .'; do
    jq "$edit" packed.json >bad.json
    expect 1 stats bad.json
    has err bad.json
    equal "$(cat out)" ""
done
