#!/bin/bash
# The limits hold for 7z too.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
# shellcheck source=tests/cli/limits.bash
. "$XPSC_SOURCE/tests/cli/limits.bash"
built_with LIBARCHIVE || skip "7z is not built"

expect 0 convert "$DATA/+47-009.dsf" -o packed.dsf --compress 7z
refused unpacked info packed.dsf --limit unpacked=2K
refused unpacked info - < <(head -c 32 packed.dsf | cat - /dev/zero || true)
