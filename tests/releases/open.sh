#!/bin/bash
# Scenery and DSFTool text that an earlier release wrote.
# shellcheck source=tests/releases/common.bash
. "$XPSC_SOURCE/tests/releases/common.bash"

for extension in dat dsf; do
    for way in "vc legacy" "legacy vc"; do
        expect 0 migrate --strict --to "${way#* }" "$release/${way% *}.$extension" -o -
        cmp out "$release/${way#* }.$extension"
    done
done
same vc.dat.gz legacy.dat
same optimized.dat legacy.dat

expect 0 convert "$release/vc.txt" -o from-text.dsf
expect 0 diff from-text.dsf "$release/legacy.dsf"
