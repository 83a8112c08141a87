#!/bin/bash
# xpsc check: its output, exit status and options, on files and on a pack.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq

start='I / 1200 / 17 0 0 0 TEST Test / 102 H1 10 20 0 9 9 1 0 0 0.25 0'
rows "$start / 99" >clean.dat
expect 0 check --strict clean.dat
equal "$(cat out err)" "1 file checked: 0 errors, 0 warnings"

rows "$start / 120 / 111 10 20 1 / 111 10 20 2 / 115 10 20.001 / 99" >warned.dat
expect 0 check warned.dat
has err "warned.dat:7: warning: "
has err "[repeated-vertex]"
expect 1 check --strict - <warned.dat
has err "<stdin>:7: error: "

# Every fault comes in one run. Only warnings are capped, and only in text.
{
    rows "$start"
    for _ in {1..12}; do rows '19 10,5 20 1 / 19 10 20 7'; done
} >faulty.dat
expect 1 check faulty.dat
has out "12 errors, 13 warnings"
equal "$(grep -c 'error: .*\[decimal-comma]' err) $(grep -c 'warning: .*\[out-of-range]' err)" "12 10"
expect 1 check --all faulty.dat
equal "$(grep -c 'warning: .*\[out-of-range]' err)" 12
expect 1 check --json faulty.dat
equal "$(jq -c '[(.diagnostics | length), (.diagnostics[1] | .path, .line, .column, .severity, .code)]' out)" \
    '[25,"faulty.dat",6,10,"warning","out-of-range"]'

rows "$start / 130 / 111 10 20 / 111 10.001 20 / 113 10 20.0001 / 99" >ring.dat
codes() {
    xpsc check --json "$@" | jq -r '[.diagnostics[].code] | join(" ")'
}
equal "$(codes ring.dat)" wrong-winding
equal "$(codes --no-geometry ring.dat)" ""
equal "$(codes --gateway ring.dat)" "name-style dense-boundary wrong-winding"

# A bad file does not end the check of a pack.
folder='Pack/Earth nav data'
mkdir -p "$folder/+40-010"
cp clean.dat "$folder/apt.dat"
cp "$DATA/+47-009.dsf" "$folder/+40-010/"
expect 0 check Pack
has err "[missing-library]"
has out "2 files checked"
head -c 200 "$DATA/+47-009.dsf" >"$folder/+40-010/+46-009.dsf"
cp "$DATA/+47-009.dsf" "$folder/"
expect 1 check --json Pack missing.dat
equal "$(jq -r '[.diagnostics[] | select(has("offset") and .code != "missing-library") | .severity] | join(" ")' out)" "error error warning error"
has out misplaced-file
mkdir Empty
expect 1 check Empty
has err scenery
expect 2 check
