#!/bin/bash
# GeoJSON, splines and statistics that an earlier release wrote.
# shellcheck source=tests/releases/common.bash
. "$XPSC_SOURCE/tests/releases/common.bash"
built_with JANSSON || skip "built without jansson"

imported airport.geojson
expect 0 convert "$release/splines.json" -o splines.dat
has splines.dat "120 Apron loop"
has splines.dat "130 Airport boundary"
expect 0 stats --json "$release/stats.json"
has out "\"bytes\": $(cat "$release/vc.dat" "$release/vc.dsf" | wc -c | tr -d ' ')"
