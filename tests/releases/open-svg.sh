#!/bin/bash
# A drawing that an earlier release wrote.
# shellcheck source=tests/releases/common.bash
. "$XPSC_SOURCE/tests/releases/common.bash"
built_with EXPAT || skip "built without expat"

imported airport.svg
