#!/bin/bash
# xpsc convert: choosing the format and the packing, copying byte for byte, and refusals.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
tile=$DATA/+47-009.dsf

expect 0 convert "$DATA/sample.dat" -o apt.dat.gz
gzip -dc apt.dat.gz | cmp - "$DATA/sample.dat"
expect 0 convert apt.dat.gz -o apt.dat
cmp apt.dat "$DATA/sample.dat"
xpsc convert - -o - <apt.dat.gz | cmp - apt.dat
expect 1 convert apt.dat.gz -o apt.dat
expect 0 convert apt.dat -o apt.dat --force
cmp apt.dat "$DATA/sample.dat"

expect 0 convert "$tile" -o tile.txt
expect 0 convert tile.txt -o again.dsf
xpsc convert again.dsf --format text -o - | grep -v '^#' | cmp - <(grep -v '^#' tile.txt)

expect 0 convert apt.dat -o apt.geojson.gz
gzip -dc apt.geojson.gz >unpacked
has unpacked '"FeatureCollection"'

expect 2 convert apt.dat
expect 2 convert apt.dat -o out.shp
has err --format
expect 2 convert apt.dat -o x.dat --to vc
has err migrate
expect 2 convert apt.dat -o x.geojson --tolerance 0
expect 2 convert apt.dat -o x.geojson --tolerance 0.00001
expect 1 convert apt.dat -o x.dsf
has err no-conversion
expect 1 convert apt.dat -o x.geojson --airport NONE
expect 1 convert "$tile" -o x.geojson --airport NONE
has err no-such-airport
expect 1 measure "$tile" --airport NONE
expect 1 convert "$tile" -o x.dsf --airport NONE
expect 2 convert apt.dat -o x.json.gz
has err --format
head -c 300 apt.dat.gz >short.dat.gz
expect 1 convert short.dat.gz -o x.dat
echo hello >note.dat
expect 1 convert note.dat -o x.geojson
absent x.dat
absent x.dsf
absent x.geojson
