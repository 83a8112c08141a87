#!/bin/bash
# A feature that is copied in an editor has its original's draw_order, and takes none of its rows.
# shellcheck source=tests/cli/geojson.bash
. "$XPSC_SOURCE/tests/cli/geojson.bash"

{
    rows "I / 1200 / 1 10 0 0 XAAA Test / 1300 47 8 90 gate heavy Gate / 1301 F airline uae"
    rows "1000 West / 1001 XAAA 0 359 999 / 1002 XAAA 0 / 1200 / 1201 47 8.1 both 0 a"
    rows "1201 47 8.2 both 1 b / 1202 0 1 twoway taxiway_C A / 1204 departure 09 / 1204 ils 27"
    rows "1400 47 8.3 0 gpu 0 Power / 1402 cart.obj / 99"
} >apt.dat
xpsc convert apt.dat -o apt.geojson

# copied ROWS: the codes that come back when the features of those rows are there twice.
copied() {
    { sed '$d' apt.geojson && grep -E "\"row\":($1)," apt.geojson; } | sed 's/}}$/}},/' >edited.geojson
    echo '{"type":"Feature","geometry":null,"properties":{"kind":"metadata","key":"city","value":"X"}}]}' \
        >>edited.geojson
    expect 0 convert --force --strict edited.geojson -o back.dat
    awk '$1 ~ /^1[0-4]..$/ && $1 !~ /^(120[01]|1302)$/ { print $1 }' back.dat | xargs
}

equal "$(copied 1300)" "1300 1301 1300 1301 1000 1001 1002 1202 1204 1204 1400 1402"
equal "$(copied 1400)" "1300 1301 1000 1001 1002 1202 1204 1204 1400 1402 1400 1402"
equal "$(copied 1000)" "1300 1301 1000 1001 1002 1000 1202 1204 1204 1400 1402"
equal "$(copied 1202)" "1300 1301 1000 1001 1002 1202 1204 1204 1202 1204 1204 1400 1402"
equal "$(copied '100.')" "1300 1301 1000 1001 1002 1000 1001 1002 1202 1204 1204 1400 1402"
equal "$(copied 1001)" "1300 1301 1000 1001 1001 1002 1202 1204 1204 1400 1402"
