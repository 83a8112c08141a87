#!/bin/bash
# DSFTool and the reader of WorldEditor accept all that the tests of edited GeoJSON write.
# shellcheck source=tests/cli/geojson.bash
. "$(dirname "$0")/geojson.bash"
[ -x "${XPSC_PEER_DSFTOOL:-}" ] || skip "XPSC_PEER_DSFTOOL is not set"
[ -x "${XPSC_PEER_APTIO:-}" ] || skip "XPSC_PEER_APTIO is not set"

WITH_PEERS=1 bash "$XPSC_SOURCE/tests/cli/geojson-tiles.sh"
WITH_PEERS=1 bash "$XPSC_SOURCE/tests/cli/geojson-airports.sh"
