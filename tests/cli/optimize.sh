#!/bin/bash
# xpsc optimize without a tolerance.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

size() {
    wc -c <"$1"
}

items() {
    xpsc --dsf2text -q "$1" - 2>/dev/null | grep -Ev '^(#|DIVISIONS|HEIGHTS)'
}

# A tile keeps its items and its encoding.
cp "$DATA/+47-009.dsf" legacy.dsf
expect 0 migrate --to vc legacy.dsf -o vc.dsf
for tile in legacy.dsf vc.dsf; do
    expect 0 optimize $tile -f -o small.dsf
    has err "verified"
    [ "$(size small.dsf)" -lt "$(size $tile)" ] || fail "$tile did not shrink"
    cmp <(items $tile) <(items small.dsf)
done
xpsc optimize -q - -o - <vc.dsf | cmp - small.dsf

expect 0 optimize legacy.dsf --dry-run
has err " bytes ("
cp legacy.dsf own.dsf
expect 0 optimize own.dsf --in-place
cmp own.dsf.bak legacy.dsf
cmp <(items own.dsf) <(items legacy.dsf)

# A rescued tile gets its checksum back, though nothing smaller is found.
{ head -c -16 own.dsf && printf '%016d' 0; } >broken.dsf
expect 0 optimize broken.dsf --rescue --in-place
cmp broken.dsf own.dsf

head -c 500 legacy.dsf >short.dsf
expect 1 optimize short.dsf -o result.dsf
absent result.dsf
echo "neither format" >other.txt
expect 1 optimize other.txt -o result.dsf
absent result.dsf

# An apt.dat loses its padding.
rows "I / 1100 Version / 1    10 0 0 TEST Test / 120 Line / 111  10.50000000  20.00000000 / 115  10.60000000  20.00000000 / 99" >apt.dat
expect 0 optimize apt.dat -o small.dat
has small.dat "111 10.5 20"

# Packed tighter than we can, the input is kept as it is.
expect 0 optimize "$DATA/sample.dat" -o sample.dat
for ((copy = 0; copy < 200; copy++)); do
    sed -e '1,2d' -e '/^99/d' -e "s/XPSC/X$copy/" -e "s/47\.4/47.$((copy * 7919 % 1000))/g" sample.dat
done | { head -n 2 sample.dat && cat && echo 99; } >many.dat
expect 0 optimize many.dat -o compact.dat
gzip -9n <compact.dat >tight.dat.gz
expect 0 optimize tight.dat.gz -o again.dat.gz
has err "unchanged"
cmp tight.dat.gz again.dat.gz
