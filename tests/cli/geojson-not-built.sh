#!/bin/bash
# Without jansson, GeoJSON and splines are written but not read.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
! built_with JANSSON || skip "jansson is built in"

for format in geojson hermite; do
    expect 0 convert "$DATA/sample.dat" --format $format -o $format.json
    expect 1 convert $format.json -o apt.dat
    has err jansson
done
