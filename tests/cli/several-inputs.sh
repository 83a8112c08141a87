#!/bin/bash
# Commands with several inputs guard their output against each, and join what is spelled two ways.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

cat "$DATA/sample.dat" >apt.dat
rows "I / 1200 / 1 10 0 0 XAAA Test / 99" >first.dat
for command in merge convert; do
    expect 1 "$command" first.dat apt.dat -o apt.dat --force --compress gzip
    has err "would take it out of the simulator"
    cmp apt.dat "$DATA/sample.dat"
    expect 0 "$command" first.dat apt.dat -o new.dat --force --compress gzip
    has err "warning: it is packed in gzip"
    cp apt.dat both.dat
    expect 0 "$command" first.dat both.dat -o both.dat --force
    equal "$(grep -c '^1 ' both.dat)" 2
done

mkdir -p "Pack/earth nav data"
expect 1 convert apt.dat --format pack -o Pack
has err "[output-exists]"
expect 0 convert apt.dat --format pack -o Pack --force
equal "$(echo Pack/*/*)" "Pack/earth nav data/apt.dat"

# One network is one definition, whichever separator its path has.
sed 's|lib/g10/|lib\\g10\\|' "$DATA/+47-009.txt" >windows.txt
xpsc convert -q windows.txt -o windows.dsf
for command in merge convert; do
    expect 0 "$command" "$DATA/+47-009.dsf" windows.dsf -o both.dsf --force --strict
    equal "$(xpsc convert both.dsf --format text -o - | grep NETWORK_DEF)" "NETWORK_DEF lib/g10/roads.net"
done
