# shellcheck shell=bash disable=SC2154 # run.sh sets cpu.
# The world as GeoJSON, and GeoJSON as airports beside GDAL merely reading it.
world
baseline "apt.dat of the world" world.dat
job "convert to GeoJSON at 5 cm" 15 32 \
    "$XPSC" convert -q world.dat --format geojson --tolerance 0.05 -o -

# ratio LABEL A B MOST
ratio() {
    awk -v label="$1" -v a="$2" -v b="$3" -v most="$4" 'BEGIN {
        printf "  %s: %.2f, at most %s%s\n", label, a / b, most, (a / b > most ? "  MISSED" : "")
    }'
}

# import_geojson TITLE FILE: time the import of an apt.dat's GeoJSON. Sets own and per_byte.
import_geojson() {
    "$XPSC" convert -q --force "$2" -o import.geojson
    baseline "$1" import.geojson
    runs=3 job "convert to apt.dat" - - "$XPSC" convert -q import.geojson --format apt -o -
    own=$cpu
    per_byte=$(awk -v cpu="$cpu" -v size="$(wc -c <import.geojson)" 'BEGIN { print 1e9 * cpu / size }')
}

if grep -q '^#define HAVE_JANSSON ' "$XPSC_BUILD/config.h"; then
    awk '(size += length + 1) > 16800000 && $1 == 1 { exit } 1; END { print 99 }' world.dat >some.dat
    import_geojson "GeoJSON of a sixth of the world" some.dat
    usual=$per_byte
    if command -v ogrinfo >/dev/null; then
        peer "  ogrinfo: read" ogrinfo -al -so import.geojson
        ratio "time against ogrinfo" "$own" "$cpu" 0.9
    fi

    awk 'BEGIN {
        print "I\n1200 Pavements\n1 0 0 0 XAMP Example"
        for (i = 0; i < 40000; i++) {
            x = 8 + i % 200 / 1000
            y = 47 + int(i / 200) / 1000
            printf "110 1 0.25 0 Pad %d\n111 %.8f %.8f\n111 %.8f %.8f\n", i, y, x, y, x + 0.0005
            printf "111 %.8f %.8f\n113 %.8f %.8f\n", y + 0.0005, x + 0.0005, y + 0.0005, x
        }
        print 99
    }' >some.dat
    import_geojson "GeoJSON of 40,000 small pavements" some.dat
    ratio "time for each byte, against the world's" "$per_byte" "$usual" 1.2
    rm some.dat import.geojson
fi
