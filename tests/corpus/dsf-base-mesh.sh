#!/bin/bash
# A base mesh is counted, migrated and sent through text without loss.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
built_with LIBARCHIVE || skip "built without libarchive"

expect 0 convert "$XPSC_CORPUS/made/base-mesh-7z.dsf" -o mesh.dsf --compress none
expect 0 info --json mesh.dsf
for count in '"polygons": 60000' '"road_chains": 100000' '"patches": 2500' '"rasters": 1'; do
    has out "$count,"
done
expect 0 convert mesh.dsf -o copy.dsf
cmp mesh.dsf copy.dsf
expect 0 migrate --to vc --verify mesh.dsf -o vc.dsf
expect 0 migrate --to legacy --verify vc.dsf -o back.dsf
cmp mesh.dsf back.dsf

expect 0 --dsf2text mesh.dsf tile.txt
lacks err "[not-in-text]"
expect 0 --text2dsf tile.txt again.dsf
equal "$(cat err)" ""
program tests/same-tiles mesh.dsf again.dsf
