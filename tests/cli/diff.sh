#!/bin/bash
# xpsc diff: its output, exit status and options.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq

start='I / 1200 / 1 0 0 0 TEST Test'
rows "$start / 19 10 20 1 North / 120 L / 111 10 20 1 / 116 10 20.002 9.999 20.003 / 99" >old.dat
rows "$start / 120 L / 111 10 20 2 / 116 10 20.002 9.99900001 20.003 / 1 0 0 0 NEW New / 99" >new.dat
expect 1 diff old.dat new.dat
equal "$(cat out)" 'TEST: removed windsock "North" (line 4)
TEST: changed line "L" (line 4, was 5): moved 0.0011 m; styles "1" -> "2"
NEW: added airport "New" (line 7)
1 added, 1 removed, 1 changed; the greatest movement is 0.0011 m'
expect 1 diff --tolerance 0.001 old.dat new.dat
lacks out ": moved"
expect 1 diff --json old.dat new.dat
equal "$(jq -c '.changes[1] | [.change, .airport, .item, .before.line, (.moved_m * 1e6 | round), .fields]' out)" \
    '["changed","TEST","line",5,1106,[{"name":"styles","before":"1","after":"2"}]]'

# Equal files print nothing, however they were saved.
{
    printf '\xef\xbb\xbfMy airport\r\n'
    sed -e 's/ /\t /' -e 's/$/\r/' -e '$d' old.dat
} | gzip >saved.dat.gz
expect 0 diff - old.dat <saved.dat.gz
equal "$(cat out)" ""
expect 0 diff --json old.dat old.dat
equal "$(jq -c .changes out)" "[]"

expect 1 diff old.dat "$DATA/+47-009.dsf"
has err "[different-formats]"
expect 1 diff --json old.dat missing.dat
equal "$(cat out)" ""
expect 2 diff old.dat
expect 2 diff - -
expect 2 diff --tolerance -1 old.dat new.dat
expect 2 diff --tolerance nan old.dat new.dat
