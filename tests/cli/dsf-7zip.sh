#!/bin/bash
# Tiles in 7z, exchanged with 7-Zip.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
built_with LIBARCHIVE || skip "built without libarchive"
needs 7z
cp "$DATA/+47-009.dsf" tile.dsf

expect 0 migrate --to vc tile.dsf -o vc.dsf
expect 0 migrate --to vc tile.dsf -o packed.dsf --compress 7z
7z l -slt packed.dsf >listing
has listing "Method = LZMA:"
for method in copy lzma lzma2; do
    7z a -t7z -m0=$method $method.dsf tile.dsf >log
    xpsc migrate -q --to legacy $method.dsf -o - --compress none | cmp - tile.dsf
done
7z a -t7z -m0=deflate64 codec.dsf tile.dsf >log
expect 1 migrate --to vc codec.dsf -o result.dsf
has err "[7z-codec]"
absent result.dsf
7z a -t7z -psecret locked.dsf tile.dsf >log
expect 1 migrate --to vc locked.dsf -o result.dsf
has err "[7z-codec]"
absent result.dsf
7z a -t7z two.dsf tile.dsf vc.dsf >log
expect 0 info two.dsf
has err "[7z-extra-files]"
