#!/bin/bash
# A host program that runs under a decimal-comma locale still gets dots in and out.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs localedef
on_windows && skip "Windows does not read the locales of localedef"

localedef -i de_DE -f ISO-8859-1 ./de_DE 2>/dev/null || skip "there is no definition of de_DE"
program tests/cli/host "$DATA/sample.dat" "$DATA/+47-009.dsf" >plain.out 2>plain.err
LOCPATH=$PWD LC_ALL=de_DE program tests/cli/host "$DATA/sample.dat" "$DATA/+47-009.dsf" \
    >german.out 2>german.err
equal "$(cat plain.err)" 0.5
equal "$(cat german.err)" 0,5
has german.out "15  47.25000000 -008.50000000 90.125"
cmp plain.out german.out
