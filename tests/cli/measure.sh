#!/bin/bash
# xpsc measure, on shapes at the equator whose sizes are known.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

# A thousandth of a degree is 111.319 m east and 110.574 m north there.
rows "I / 1200 Test / 1 0 0 0 ONE First \
/ 100 30 1 0 0.25 0 0 0 09 0 0 0 0 0 0 0 0 27 0 0.01 0 0 0 0 0 0 \
/ 110 2 0.25 0 Apron / 111 0 0 1 / 111 0.002 0 / 111 0.002 0.002 / 113 0 0.002 \
/ 111 0.0005 0.0005 / 111 0.0015 0.0005 / 111 0.0015 0.0015 / 113 0.0005 0.0015 \
/ 120 Centre / 111 0 0 1 102 / 111 0 0.001 20 / 115 0 0.003 / 19 0 0 1 Sock \
/ 1 0 0 0 TWO Second / 120 Date line / 111 -16 179.9995 / 115 -16 -179.9995 / 99" >apt.dat

expect 0 measure apt.dat --airport ONE
tr -s ' ' <out >table
has table "runway 1113.19 33395.8 "
has table "pavement 1331.36 36927.2 0.000000 0.000000 0.002000 0.002000 ONE Apron"
has table "line 333.96 0.0 "
has table " 1 36927.2 concrete"
has table " 2 332.47 solid_yellow"
has table " 1 222.64 solid_white"
lacks table Sock
lacks table TWO

expect 0 measure - --airport TWO --json <apt.dat
tr -d ' \n' <out >json
has json '{"features":[{"kind":"line","name":"Dateline","airport":"TWO","length_m":107.034,"area_m2":0.000,'
has json '"bounds":[179.99950000,-16.00000000,-179.99950000,-16.00000000]}],"totals":{"kinds":[{"name":"line"'

expect 0 measure apt.dat --totals
lacks out Apron
has out asphalt

expect 1 measure apt.dat --airport NONE --json
has err NONE
equal "$(cat out)" ""
expect 1 measure missing.dat
expect 2 measure
