#!/bin/bash
# A build without libarchive says so.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
if built_with LIBARCHIVE; then skip "built with libarchive"; fi
cp "$DATA/+47-009.dsf" tile.dsf

expect 1 migrate --to vc tile.dsf -o packed.dsf --compress 7z
has err "[no-7z]"
