#!/bin/bash
# A list of triangles makes a tile no larger than DSFTool's, with the same triangles.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
needs python3
[ -x "${XPSC_PEER_DSFTOOL:-}" ] || skip "XPSC_PEER_DSFTOOL is not set"
export PYTHONPATH=$XPSC_CORPUS/../tools
[ -f "$PYTHONPATH/dsfref.py" ] || skip "the corpus has no dsfref.py beside it"

for side in 3 20 60; do
    for uneven in 0 1; do
        awk -v side=$side -v uneven=$uneven -f "$XPSC_SOURCE/tests/bench/triangles.awk" |
            awk '/^DIVISIONS/ { next }
                /^PATCH_VERTEX/ { if (!(($2, $3) in height)) height[$2, $3] = 0.125 * count++; $4 = height[$2, $3] }
                1' >mesh.txt
        "$XPSC_PEER_DSFTOOL" --text2dsf mesh.txt theirs.dsf >log
        expect 0 --text2dsf mesh.txt ours.dsf
        [ "$(wc -c <ours.dsf)" -le "$(wc -c <theirs.dsf)" ] || fail "larger: $(wc -c ./*.dsf)"
        python3 -B "$XPSC_SOURCE/tests/corpus/terrain.py" triangles ours.dsf theirs.dsf
        "$XPSC_PEER_DSFTOOL" --dsf2text ours.dsf theirs.txt >log
        has theirs.txt "# Result code: 0"
    done
done
