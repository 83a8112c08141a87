# shellcheck shell=bash disable=SC2154 # run.sh sets cpu.
# A pack of a hundred tiles from GeoJSON, and from ten times as many features.
awk -v count=100000 -f "$XPSC_SOURCE/tests/bench/features.awk" >tenth.geojson
awk -v count=1000000 -f "$XPSC_SOURCE/tests/bench/features.awk" >million.geojson
baseline "A million features as GeoJSON" million.geojson
job "pack of a tenth of them" - 256 "$XPSC" convert -qf tenth.geojson --format pack -o tenth
tenth=$cpu
runs=2 job "pack of 100 tiles" - 256 "$XPSC" convert -qf million.geojson --format pack -o million
awk -v tenth="$tenth" -v all="$cpu" 'BEGIN {
    printf "  ten times the features take %.1f times as long (at most 12)%s\n", all / tenth,
        (all > 12 * tenth ? "  MISSED" : "")
}'
rm -r tenth tenth.geojson million million.geojson
