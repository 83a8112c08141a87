#!/bin/bash
# The limits hold for SVG too.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
# shellcheck source=tests/cli/limits.bash
. "$XPSC_SOURCE/tests/cli/limits.bash"
built_with EXPAT || skip "SVG is not built"

refused unpacked convert - --format apt --airport XPSC -o result < <(endless "<svg>" "<g/>")
