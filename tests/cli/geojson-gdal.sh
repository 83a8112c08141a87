#!/bin/bash
# GeoJSON through GDAL's formats.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
built_with JANSSON || skip "jansson is left out"
needs ogrinfo ogr2ogr

xpsc convert -q "$DATA/sample.dat" -o sample.geojson
xpsc convert -q sample.geojson -o back.dat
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

# A tile loses nothing to a GeoPackage, a spatial filter, clipping or rounding.
xpsc convert -q "$DATA/+47-009.dsf" -o tile.geojson
ogr2ogr tile.gpkg tile.geojson
for options in "tile.gpkg" "tile.geojson -spat -9 47 -8 48" "tile.geojson -clipsrc -9 47 -8 48" \
    "tile.geojson -lco RFC7946=YES -lco COORDINATE_PRECISION=6"; do
    rm -f gdal.geojson
    # shellcheck disable=SC2086 # the options are separate words
    ogr2ogr gdal.geojson $options
    expect 0 convert --strict --force gdal.geojson -o tile.dsf
    expect 0 diff --tolerance 0 "$DATA/+47-009.dsf" tile.dsf
done

ogr2ogr -clipsrc -8.5 47 -8 48 half.geojson tile.geojson
expect 0 convert half.geojson -o half.dsf
has err '("lib/g10/roads.net"): a part of it is a single point'

# Without their attributes, curves are fitted.
ogr2ogr -where "kind = 'pavement'" -select name,surface aprons.shp sample.geojson 2>/dev/null
ogr2ogr aprons.geojson aprons.shp
expect 0 convert --strict aprons.geojson --airport XNEW -o aprons.dat
equal "$(grep -c '^110 ' aprons.dat)" "$(grep -c '^110 ' back.dat)"
has aprons.dat '112 '

ogr2ogr -t_srs EPSG:32629 utm.geojson aprons.geojson
expect 1 convert utm.geojson -o utm.dat
has err projected-coordinates
absent utm.dat
