#!/bin/bash
# The examples that read, build and edit an airport.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

program docs/examples/02-build-airport new.dat
has new.dat "1054 119305 Tower"
has new.dat "112  47.50060000 -008.49900000  47.50080000 -008.49900000 3 102"
expect 0 info --strict new.dat
equal "$(program docs/examples/01-read-features new.dat)" "row 110: VVVCCVV"
if [ -n "${XPSC_PEER_APTIO:-}" ]; then
    "$XPSC_PEER_APTIO" new.dat
fi

program docs/examples/01-read-features "$DATA/sample.dat" >legacy
program docs/examples/01-read-features "$DATA/sample.vc.dat" | cmp - legacy

cat "$DATA/sample.dat" >apt.dat
program docs/examples/03-edit-airport apt.dat XPSC
cmp apt.dat.bak "$DATA/sample.dat"
sed -e '/^20 /d' -e 's/ 1 Windsock$/ 0 Windsock/' -e '/^1 /a\
1302 state Edited' apt.dat.bak | cmp - apt.dat
