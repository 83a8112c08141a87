# shellcheck shell=bash
# Reading and migrating a world-sized apt.dat.
world
baseline "apt.dat of the world" world.dat
job "info" 0.6 16 "$XPSC" info world.dat
peer "  WorldEditor: read" "${XPSC_PEER_APTIO:-}" world.dat
job "stats" 2.5 16 "$XPSC" stats world.dat
job "migrate --to vc" 1.5 16 "$XPSC" migrate --to vc world.dat -o -
peer "  WorldEditor: read and write" "${XPSC_PEER_APTIO:-}" world.dat /dev/null

# two_cores LABEL ARGUMENT...: the same job on one thread and on two.
two_cores() {
    local alone
    measure "$XPSC" "${@:2}"
    # shellcheck disable=SC2154 # measure sets it.
    alone=$wall
    job "$1, 2 jobs" - 16 "$XPSC" "${@:2}" --jobs 2
    speedup "$alone" 1.6
}

two_cores "info" info world.dat
two_cores "stats" stats world.dat
two_cores "migrate --to vc" migrate --to vc world.dat -o -
