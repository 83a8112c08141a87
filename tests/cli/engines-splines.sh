#!/bin/bash
# Hermite splines through the command.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
built_with JANSSON || skip "jansson is left out"

expect 0 convert "$DATA/+47-009.dsf" --format hermite -o tile.json
expect 0 convert - -o back.dsf <tile.json
expect 1 diff --tolerance 0.01 "$DATA/+47-009.dsf" back.dsf
lacks out " road "
