#!/bin/bash
# DSFTool, named by XPSC_PEER_DSFTOOL, reads our text and our tiles, and we read its text.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
[ -x "${XPSC_PEER_DSFTOOL:-}" ] || skip "XPSC_PEER_DSFTOOL is not set"

lines() {
    tail -n +4 "$1" | grep -aEv '^(#|$|DIVISIONS|HEIGHTS)'
}

# DSFTool reorders items and rebuilds primitives, so only the others are counted.
census() {
    xpsc --dsf2text -q "$1" - 2>/dev/null |
        awk '/^(OBJECT|PROPERTY|POLYGON|BEGIN_(POLYGON|SEGMENT|PATCH)|SHAPE)/ { n[$1]++ }
            END { for (word in n) print word, n[word] }' | sort
}

tiles=("$DATA/+47-009.dsf")
if [ -d "${XPSC_CORPUS:-}" ]; then
    for expected in "$XPSC_CORPUS"/expected/dsftool/*.txt.gz; do
        tiles+=("$XPSC_CORPUS/dsf/$(basename "$expected" .txt.gz).dsf")
    done
fi
for tile in "${tiles[@]}"; do
    echo "$tile"
    expect 0 --dsf2text "$tile" ours.txt
    "$XPSC_PEER_DSFTOOL" --text2dsf ours.txt theirs.dsf >log
    equal "$(census theirs.dsf)" "$(census "$tile")"

    expect 0 --text2dsf ours.txt ours.dsf
    "$XPSC_PEER_DSFTOOL" --dsf2text ours.dsf theirs.txt >log
    cmp <(lines ours.txt) <(lines theirs.txt)
    expect 0 --text2dsf theirs.txt again.dsf
    equal "$(census again.dsf)" "$(census "$tile")"
done
"$XPSC_PEER_DSFTOOL" --dsf2text ours.dsf - 2>log | xpsc --text2dsf --strict -q - piped.dsf
cmp piped.dsf again.dsf
