#!/bin/bash
# The example that prints the nearest airport.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"

airports 'XP/Global Scenery/Global Airports' NEAR,20,0 AWAY,21,0
# A hundredth of a degree of the equator is 1,113 m.
put "$CUSTOM/Field/Earth nav data/apt.dat" "I / 1200 / 1 0 0 0 BARE No position / 1 0 0 0 NEAR Near \
/ 100 30 1 0 0.25 0 0 0 09 0 20 0 0 1 0 0 0 27 0 20.01 0 0 1 0 0 0 \
/ 1300 0.001 20.002 90 gate jets Gate 1 / 1 0 0 0 NEXT Next / 1300 5 5 0 gate jets Other / 99"

expected='NEAR, 10.6 km away, from Field
runway 09/27, 1113 m
stand Gate 1 at 20.00200,0.00100'
equal "$(program docs/examples/11-nearest-airport XP 20.1 0)" "$expected"
sleep 0.05
for _ in filling using; do
    equal "$(program docs/examples/11-nearest-airport XP 20.1 0 index)" "$expected"
done
equal "$(find index -type f | wc -l)" 1
