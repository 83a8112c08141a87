# shellcheck shell=bash
# Checking and comparing a world-sized apt.dat.
world
baseline "check and diff: apt.dat of the world" world.dat
TIMER_FINDINGS=1 job "check --no-geometry" 5 32 "$XPSC" check --quiet --no-geometry world.dat
TIMER_FINDINGS=1 job "check" 30 32 "$XPSC" check --quiet world.dat
"$XPSC" migrate --quiet --to vc world.dat -o world-vc.dat >/dev/null
job "diff against its V/C form" - - "$XPSC" diff world.dat world-vc.dat
rm world-vc.dat

# A city: the worst case for diff is the one in which every building has moved.
for name in city:0 moved:0.00001; do
    awk -v kind=facades -v count=500000 -v shift="${name#*:}" -f "$XPSC_SOURCE/tests/bench/tiles.awk" |
        "$XPSC" --text2dsf -q - "${name%:*}.dsf"
done
printf 'lon,lat\n12.001,47.001\n12.0101,47.0101\n12.999,47.999\n' >across.csv
baseline "check, diff and zones: a tile of 500,000 facades" city.dsf
TIMER_FINDINGS=1 job "check" - - "$XPSC" check --quiet city.dsf
job "diff against itself" - 200 "$XPSC" diff city.dsf city.dsf
TIMER_FINDINGS=1 runs=2 job "diff with every facade moved" - 200 "$XPSC" diff city.dsf moved.dsf
job "zones along a track across it" - 200 "$XPSC" zones city.dsf --track across.csv
rm city.dsf moved.dsf across.csv
