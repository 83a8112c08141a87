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
largest=$(awk '$1 == 1 || $1 == 16 || $1 == 17 { id = $5; rows = 0 }
    ++rows > most { most = rows; largest = id } END { print largest }' world.dat)
job "library: list the airports" 0.7 16 "$BENCH/airport" list world.dat
job "library: assemble every airport" - 32 "$BENCH/airport" assemble world.dat
job "library: edit the largest airport, and save" - 32 "$BENCH/airport" edit world.dat "$largest"
