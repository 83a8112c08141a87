# shellcheck shell=bash
# Checking and comparing a world-sized apt.dat.
world
baseline "check and diff: apt.dat of the world" world.dat
TIMER_FINDINGS=1 job "check --no-geometry" 5 32 "$XPSC" check --quiet --no-geometry world.dat
TIMER_FINDINGS=1 job "check" 30 32 "$XPSC" check --quiet world.dat
"$XPSC" migrate --quiet --to vc world.dat -o world-vc.dat >/dev/null
job "diff against its V/C form" - - "$XPSC" diff world.dat world-vc.dat
rm world-vc.dat
