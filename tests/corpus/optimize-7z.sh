#!/bin/bash
# The tiles of optimize.sh in 7z, which 7-Zip finds whole.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs 7z
built_with LIBARCHIVE || skip "7z is not built"
bash "$XPSC_SOURCE/tests/corpus/optimize.sh" 7z
