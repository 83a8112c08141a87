#!/bin/bash
# The limits hold for JSON too.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
# shellcheck source=tests/cli/limits.bash
. "$XPSC_SOURCE/tests/cli/limits.bash"
built_with JANSSON || skip "JSON is not built"

refused chain convert - --format apt --airport XPSC -o result < <(
    endless '{"type":"Feature","geometry":{"type":"LineString","coordinates":[' "[-8.5,47.5],"
)
