#!/bin/bash
# xpsc convert: packing a tile with 7z, and unpacking it.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
built_with LIBARCHIVE || skip "built without libarchive"
tile=$DATA/+47-009.dsf

expect 0 convert "$tile" --compress 7z -o packed.dsf
expect 0 convert packed.dsf -o kept.dsf
equal "$(head -c 2 kept.dsf)" 7z
expect 0 convert kept.dsf --compress none -o plain.dsf
cmp plain.dsf "$tile"
