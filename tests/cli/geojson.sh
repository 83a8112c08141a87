#!/bin/bash
# GeoJSON through the command, and through GDAL's formats.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"

xpsc convert -q "$DATA/sample.dat" -o sample.geojson
if ! built_with JANSSON; then
    expect 1 convert sample.geojson -o apt.dat
    has err jansson
    exit 0
fi

rows_of() {
    grep -vE '^(#|[[:space:]]*$)' "$1"
}
nodes_of() {
    grep -E '^1(1[0-7]|[23]0) ' "$1"
}

expect 0 convert --strict sample.geojson -o back.dat
diff <(rows_of "$DATA/sample.dat") <(rows_of back.dat)
expect 0 convert sample.geojson --to vc -o vc.dat
has err "X-Plane does not load"
diff <(nodes_of "$DATA/sample.vc.dat") <(nodes_of vc.dat)

xpsc convert "$DATA/+47-009.dsf" -o tile.geojson
expect 0 convert --strict tile.geojson -o +47-009.dsf
counts() {
    xpsc info --json "$1" | grep -E '"(objects|polygons|road_chains)"'
}
diff <(counts "$DATA/+47-009.dsf") <(counts +47-009.dsf)
expect 1 convert tile.geojson -o +48-009.dsf
has err outside-tile
expect 1 convert tile.geojson -o -09+047.dsf
has err swapped-coordinates
absent +48-009.dsf
expect 2 convert sample.geojson --surface lava -o x.dat
has err lava
expect 2 convert sample.geojson --kind road -o x.dat

needs ogrinfo ogr2ogr
ogrinfo -al -where "kind = 'pavement' AND surface = 'concrete'" sample.geojson >info
has info POLYGON

# Whatever keeps the attributes keeps the curves.
for driver in "GeoJSON" "GeoJSON -lco RFC7946=YES" "GeoJSONSeq" "GeoJSONSeq -lco RS=YES"; do
    rm -f gdal.json
    # shellcheck disable=SC2086 # the driver's options are separate words
    ogr2ogr -f $driver gdal.json sample.geojson
    expect 0 convert --force gdal.json -o gdal.dat
    cmp gdal.dat back.dat
done
ogr2ogr sample.gpkg sample.geojson
ogr2ogr package.geojson sample.gpkg
expect 0 convert package.geojson -o package.dat
cmp package.dat back.dat

# Without them, curves are fitted.
ogr2ogr -where "kind = 'pavement'" -select name,surface aprons.shp sample.geojson 2>/dev/null
ogr2ogr aprons.geojson aprons.shp
expect 0 convert --strict aprons.geojson --airport XNEW -o aprons.dat
equal "$(grep -c '^110 ' aprons.dat)" "$(grep -c '^110 ' back.dat)"
has aprons.dat '112 '

ogr2ogr -t_srs EPSG:32629 utm.geojson aprons.geojson
expect 1 convert utm.geojson -o utm.dat
has err projected-coordinates
absent utm.dat
