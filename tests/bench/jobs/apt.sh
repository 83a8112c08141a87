# shellcheck shell=bash
# Reading and migrating a world-sized apt.dat.
world
baseline "apt.dat of the world" world.dat
job "info" 0.6 16 "$XPSC" info world.dat
peer "  WorldEditor: read" "${XPSC_PEER_APTIO:-}" world.dat
job "stats" 2.5 16 "$XPSC" stats world.dat
job "migrate --to vc" 1.5 16 "$XPSC" migrate --to vc world.dat -o -
peer "  WorldEditor: read and write" "${XPSC_PEER_APTIO:-}" world.dat /dev/null
two_cores "info" 16 1.6 info world.dat
two_cores "stats" 16 1.6 stats world.dat
two_cores "migrate --to vc" 16 1.6 migrate --to vc world.dat -o -
