# shellcheck shell=bash disable=SC2154
# Ten times the input should take at most twelve times as long: first in many airports, where memory
# should stay the same too, and then in one chain and in one airport.

# compare LABEL ARGUMENT...: time a command in the folders "small" and "large".
compare() {
    local small_cpu small_memory
    cd small || return
    TIMER_FINDINGS=1 runs=3 XPSC_BENCH_SECONDS=0 measure "$XPSC" "${@:2}"
    small_cpu=$cpu small_memory=$memory
    cd ../large || return
    TIMER_FINDINGS=1 runs=3 XPSC_BENCH_SECONDS=0 measure "$XPSC" "${@:2}"
    cd .. || return
    awk -v label="$1" -v a="$small_cpu" -v b="$cpu" -v m="$small_memory" -v n="$memory" 'BEGIN {
        printf "%-28s %8.3f %8.3f %8.1f %9.1f %8.1f%s\n", label, a, b, b / a, m, n,
            (b / a > 12) ? "  MISSED" : ""
    }'
}

compare_all() {
    printf '\n%s\n%-28s %8s %8s %8s %9s %8s\n' "$1" job "CPU s" "x 10" growth "peak MiB" "x 10"
    compare info info apt.dat
    compare stats stats apt.dat
    compare migrate migrate --to vc apt.dat -o -
    compare optimize optimize apt.dat -o -
    compare check check apt.dat
    compare diff diff apt.dat apt.dat
    compare extract extract apt.dat --drop signs -o -
    compare measure measure apt.dat
    compare "convert to GeoJSON" convert apt.dat --format geojson -o -
}

# rings COUNT NODES: an airport of that many curved pavements, side by side.
rings() {
    awk -v count="$1" -v nodes="$2" 'BEGIN {
        print "I\n1200 Made up\n1 0 0 0 RING Rings"
        radius = nodes * 2e-6; step = 2 * 3.141592653589793 / nodes
        for (ring = 0; ring < count; ring++) {
            print "110 1 0.25 0 Ring"
            for (i = 0; i < nodes; i++) {
                y = int(ring / 200) * 3 * radius + radius * sin(i * step)
                x = ring % 200 * 3 * radius + radius * cos(i * step)
                printf "%d %.8f %.8f %.8f %.8f\n", (i + 1 < nodes ? 112 : 114), 10 + y, 20 + x,
                    10 + y + radius * step / 3 * cos(i * step), 20 + x - radius * step / 3 * sin(i * step)
            }
        }
        print 99
    }'
}

mkdir small large
"$BENCH/airports" "${XPSC_BENCH_AIRPORTS:-3400}" >small/apt.dat
"$BENCH/airports" "${XPSC_BENCH_AIRPORTS:-3400}0" >large/apt.dat
compare_all "many airports, $(wc -c <small/apt.dat) and $(wc -c <large/apt.dat) bytes"
rings 1 30000 >small/apt.dat
rings 1 300000 >large/apt.dat
compare_all "one chain, 30,000 and 300,000 nodes"
rings 4000 8 >small/apt.dat
rings 40000 8 >large/apt.dat
compare_all "one airport, 4,000 and 40,000 pavements"
rm -r small large
