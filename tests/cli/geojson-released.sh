#!/bin/bash
# GeoJSON of tiles, as release 1.0 wrote it: with no density levels, and exclusions as properties.
# shellcheck source=tests/cli/geojson.bash
. "$(dirname "$0")/geojson.bash"
release=$XPSC_SOURCE/tests/releases/1.0.0

expect 0 convert --strict "$release/tile.geojson" -o tile.dsf
expect 0 diff --tolerance 0.015 "$DATA/+47-009.dsf" tile.dsf
equal "$(levels tile.dsf)" "$(levels "$DATA/+47-009.dsf")"

# The levels follow from the order in which WorldEditor numbers definitions, which is not certain.
expect 0 convert "$release/levels.geojson" -o levels.dsf
has err guessed-density
diff <(drawn "$release/levels.dsf" | grep -v ^OBJECT) <(drawn levels.dsf | grep -v ^OBJECT)
equal "$(levels levels.dsf)" "facades/fence.fac=2 objects/cone.obj=6 objects/hangar.obj=1 objects/lamp.obj=3"
expect 0 convert levels.dsf --format text -o -
equal "$(awk '/sim.(filter|exclude)/ { print $2 } /^FILTER/' out | xargs)" "sim/filter/aptid sim/exclude_obj FILTER 0"
