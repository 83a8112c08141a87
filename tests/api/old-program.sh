#!/bin/bash
# A program that was built against the headers of 1.0 gets the same results from this library.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
release=$XPSC_SOURCE/tests/releases/1.0.0

build_program old -I"$release/include" "$XPSC_SOURCE/tests/api/old_program.c"
./old "$release/legacy.dat" "$release/legacy.dsf"
cmp copy.dat "$release/legacy.dat"
expect 0 diff copy.dsf "$release/legacy.dsf"
expect 0 diff from-text.dsf "$release/legacy.dsf"
has report.txt "V/C"
grep -q '^apz .* not measured' report.txt
