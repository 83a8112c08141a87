#!/bin/bash
# More files can be merged than can be open at once.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

[ -z "${XPSC_LAUNCHER:-}" ] || skip "the limit would also bind the emulator"

for ((i = 1000; i < 2100; i++)); do
    printf 'I\n1200\n1 0 0 0 X%d Test\n99\n' $i >$i.dat
done
cp "$DATA/+47-009.dsf" tile.dsf
mapfile -t tiles < <(yes tile.dsf | head -n 300)
(
    ulimit -n 256
    expect 0 merge ./*.dat -o all
    expect 0 merge "${tiles[@]}" -o all.dsf
)
equal "$(grep -c '^1 .* Test' all)" 1100
expect 0 info all.dsf
