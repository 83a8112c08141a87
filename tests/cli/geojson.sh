#!/bin/bash
# GeoJSON through the command.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"

built_with JANSSON || skip "jansson is left out"
xpsc convert -q "$DATA/sample.dat" -o sample.geojson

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
