# shellcheck shell=bash disable=SC2154
# Ten times the input should take at most twelve times as long: first in many airports, where memory
# should stay the same too, then in one chain and in one airport, and then in each kind of a tile's items.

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

heading() {
    printf '\n%s\n%-28s %8s %8s %8s %9s %8s\n' "$1" job "CPU s" "x 10" growth "peak MiB" "x 10"
}

compare_all() {
    heading "$1"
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

# tile KIND COUNT: make a tile, its text, one in which all has moved, and what the others take.
tile() {
    awk -v kind="$1" -v count="$2" -f "$XPSC_SOURCE/tests/bench/tiles.awk" >tile.txt
    "$XPSC" --text2dsf -q tile.txt tile.dsf
    awk -v kind="$1" -v count="$2" -v shift=-0.00001 -f "$XPSC_SOURCE/tests/bench/tiles.awk" |
        "$XPSC" --text2dsf -q - moved.dsf
    [ "$1" = triangles ] || "$XPSC" convert -qf tile.dsf -o tile.geojson
    printf 'lon,lat\n12.001,47.001\n12.5,47.5\n12.999,47.999\n' >track.csv
}

for kind in objects polygons roads triangles; do
    (cd small && tile $kind 15000)
    (cd large && tile $kind 150000)
    heading "a tile of 15,000 and 150,000 $kind"
    compare info info tile.dsf
    compare stats stats tile.dsf
    compare migrate migrate --to vc tile.dsf -o -
    compare optimize optimize tile.dsf --compress none -o -
    compare check check tile.dsf
    compare diff diff tile.dsf tile.dsf
    compare "diff, all moved" diff tile.dsf moved.dsf
    compare extract extract tile.dsf --bbox 12,47,12.7,47.7 -o -
    compare measure measure tile.dsf
    compare zones zones tile.dsf --track track.csv --width 10
    compare dsf2text dsf2text tile.dsf -
    compare text2dsf text2dsf tile.txt -
    if [ $kind = triangles ]; then
        compare elevation elevation tile.dsf --track track.csv
        continue
    fi
    compare merge merge tile.dsf moved.dsf -o -
    compare "convert to GeoJSON" convert tile.dsf --format geojson -o -
    compare "convert from GeoJSON" convert tile.geojson --format dsf -o -
    compare "convert to SVG" convert tile.dsf --format svg -o -
    [ $kind != roads ] || compare "convert to OBJ" convert tile.dsf --format obj -o -
done
rm -r small large
