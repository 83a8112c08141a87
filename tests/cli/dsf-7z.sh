#!/bin/bash
# Tiles packed in 7z by xpsc.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
built_with LIBARCHIVE || skip "built without libarchive"
cp "$DATA/+47-009.dsf" tile.dsf

expect 0 migrate --to vc tile.dsf -o packed.dsf --compress 7z
expect 0 migrate --to legacy packed.dsf --in-place --no-backup
equal "$(head -c 2 packed.dsf)" 7z
xpsc migrate -q --to legacy - -o - --compress none <packed.dsf | cmp - tile.dsf
head -c 200 packed.dsf >cut.dsf
expect 1 migrate --to vc cut.dsf -o result.dsf
has err "[damaged-7z]"
absent result.dsf

xpsc --dsf2text tile.dsf tile.txt
expect 0 --text2dsf --compress 7z tile.txt packed.dsf
equal "$(head -c 2 packed.dsf)" 7z
xpsc --dsf2text packed.dsf - | cmp - tile.txt
