# shellcheck shell=bash
# Taking airports out of a world-sized apt.dat.
world
baseline "extract and merge on the world" world.dat
last=$(awk '$1 == 1 || $1 == 16 || $1 == 17 { id = $5 } END { print id }' world.dat)
job "extract the last airport" 0.3 32 "$XPSC" extract -q world.dat --airport "$last" -o -
job "extract a box" - 32 "$XPSC" extract -q world.dat --bbox -10,35,30,70 -o -
job "merge" - 32 "$XPSC" merge -q world.dat -o -
peer "  WorldEditor: read" "${XPSC_PEER_APTIO:-}" world.dat
