#!/bin/bash
# 7z tiles that an earlier release wrote.
# shellcheck source=tests/releases/common.bash
. "$XPSC_SOURCE/tests/releases/common.bash"
built_with LIBARCHIVE || skip "built without libarchive"

same vc-7z.dsf legacy.dsf
same optimized-7z.dsf legacy.dsf
