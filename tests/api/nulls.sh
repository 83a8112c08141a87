#!/bin/bash
# Every entry point accepts a NULL that its header allows, and refuses any other in the same way.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs python3

cp "$DATA/sample.dat" apt.dat
cp "$DATA/+47-009.dsf" tile.dsf
python3 -B "$XPSC_SOURCE/tests/api/nulls.py" "$XPSC_SOURCE/include/xpsc" >nulls.c
build_program nulls -Werror=implicit-function-declaration -I"$XPSC_SOURCE/include" -I"$XPSC_SOURCE/tests/api" nulls.c
./nulls >out || fail "$(cat out)"
[ "$(cut -d ' ' -f 1 out)" -gt 400 ] || fail "only $(cat out)"
