#!/bin/bash
# The benchmark. Each file in jobs/ times some work beside md5sum on the same bytes, and beside
# Laminar's tools if XPSC_PEER_APTIO and XPSC_PEER_DSFTOOL name them. It reports; it never fails on
# a time. Inputs come from XPSC_CORPUS, or are generated.
set -euo pipefail
export LC_ALL=C BENCH=$XPSC_BUILD/tests/bench XPSC=$XPSC_BUILD/tests/bench/xpsc
runs=${XPSC_BENCH_RUNS:-5}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# measure COMMAND...: set cpu, wall and memory. Times are the best of the runs, memory the worst.
# A short job is repeated for some seconds, so that a busy spell on the machine cannot cover all of it.
measure() {
    local run until=$((SECONDS + ${XPSC_BENCH_SECONDS:-3}))
    for ((run = 0; run < runs || SECONDS < until; run++)); do
        "$BENCH/timer" "$@"
    done >timings
    read -r cpu wall memory < <(awk 'NR == 1 || $1 < c { c = $1 } NR == 1 || $2 < w { w = $2 }
        $3 > m { m = $3 } END { print c, w, m }' timings)
    export cpu wall memory
}

# baseline TITLE FILE: start a table whose unit is md5sum on FILE.
baseline() {
    measure md5sum "$2"
    unit=$cpu
    printf '\n%s, %s bytes\n%-44s %8s %8s %8s %9s %8s\n' "$1" "$(wc -c <"$2")" \
        job "CPU s" "x md5sum" "at most" "peak MiB" "at most"
    row md5sum - -
}

# row LABEL RATIO MIB: print the last measurement beside its targets; "-" is none.
row() {
    awk -v label="$1" -v ratio="$2" -v limit="$3" -v cpu="$cpu" -v unit="$unit" -v mib="$memory" '
        BEGIN {
            missed = (ratio != "-" && cpu / unit > ratio + 0) || (limit != "-" && mib > limit + 0)
            printf "%-44s %8.3f %8.2f %8s %9.1f %8s%s\n", label, cpu, cpu / unit, ratio, mib, limit,
                missed ? "  MISSED" : ""
        }'
}

# two_cores LABEL MIB LEAST ARGUMENT...: xpsc on two threads against one, by the clock. Two separate
# runs at once show the most that this machine's two cores can give.
two_cores() {
    local one pair
    measure "$XPSC" "${@:4}" --jobs 1
    one=$wall
    # shellcheck disable=SC2016 # The inner shell expands it.
    measure sh -c '"$@" & "$@" && wait $!' sh "$XPSC" "${@:4}" --jobs 1
    pair=$wall
    job "$1, 2 jobs" - "$2" "$XPSC" "${@:4}" --jobs 2
    awk -v one="$one" -v two="$wall" -v pair="$pair" -v least="$3" 'BEGIN {
        printf "  %.3f s to %.3f s: %.2f times faster (at least %s; two runs at once give %.2f)%s\n",
            one, two, one / two, least, 2 * one / pair, one / two < least ? "  MISSED" : ""
    }'
}

# job LABEL RATIO MIB COMMAND...
job() {
    measure "${@:4}"
    row "$1" "$2" "$3"
}

# peer LABEL PROGRAM ARGUMENT...: nothing if PROGRAM is empty.
peer() {
    [ -z "$2" ] || runs=2 job "$1" - - "${@:2}"
}

# Make world.dat: every airport in the world, or as many bytes of made-up ones.
world() {
    if [ -f world.dat ]; then
        return
    elif [ -d "${XPSC_CORPUS:-}" ]; then
        gzip -dc "$XPSC_CORPUS/world/apt.dat.gz" >world.dat
    else
        "$BENCH/airports" 34000 >world.dat
    fi
}

# Make mesh.dsf: the corpus's base mesh, unpacked, or a made-up one of about its size.
mesh() {
    if [ -f mesh.dsf ]; then
        return
    elif [ -d "${XPSC_CORPUS:-}" ]; then
        "$XPSC" convert -q "$XPSC_CORPUS/made/base-mesh-7z.dsf" --compress none -o mesh.dsf
    else
        awk -f "$XPSC_SOURCE/tests/bench/mesh.awk" | "$XPSC" --text2dsf -q - mesh.dsf
    fi
}

if [ $# = 0 ]; then
    set -- "$XPSC_SOURCE"/tests/bench/jobs/*.sh
fi
for name; do
    # shellcheck source=/dev/null
    . "$XPSC_SOURCE/tests/bench/jobs/$(basename "$name" .sh).sh"
done
