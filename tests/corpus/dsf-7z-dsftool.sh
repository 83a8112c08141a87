#!/bin/bash
# Real tiles that xpsc packs are read by DSFTool.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
built_with LIBARCHIVE || skip "built without libarchive"
[ -x "${XPSC_PEER_DSFTOOL:-}" ] || skip "XPSC_PEER_DSFTOOL is not set"

for tile in "$XPSC_CORPUS"/dsf/*.dsf "$XPSC_CORPUS"/made/{every-opcode,seven-plane-road}.dsf; do
    [[ $tile != *damaged.dsf ]] || continue
    expect 0 convert "$tile" -f -o packed.dsf --compress 7z
    "$XPSC_PEER_DSFTOOL" --dsf2text packed.dsf theirs.txt >log 2>&1
    has theirs.txt "PROPERTY sim/west"
    has theirs.txt "# Result code: 0"
done
