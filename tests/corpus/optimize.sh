#!/bin/bash
# Every intact tile is optimised, and Laminar's DSFTool finds the same things in the result.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus

# optimize-7z.sh runs this with the argument 7z.
compression=${1:-none}

lines() {
    tail -n +4 "$1" | grep -aEv '^(#|$|DIVISIONS|HEIGHTS)'
}

# check RESULT EXPECTED
check() {
    expect 0 --dsf2text "$1" ours.txt
    cmp <(lines ours.txt) <(gzip -dc "$2")
    [ -x "${XPSC_PEER_DSFTOOL:-}" ] || return 0
    "$XPSC_PEER_DSFTOOL" --dsf2text "$1" theirs.txt >log 2>&1
    has theirs.txt "# Result code: 0"
    cmp <(lines theirs.txt) <(gzip -dc "$2")
}

for expected in "$XPSC_CORPUS"/expected/dsftool/*.txt.gz; do
    tile=$XPSC_CORPUS/dsf/$(basename "$expected" .txt.gz).dsf
    # Packing takes a while, so the large tiles are left to the runs that have the peer.
    [[ $compression = none || -x ${XPSC_PEER_DSFTOOL:-} || $(wc -c <"$tile") -lt 10000 ]] || continue
    echo "$tile"
    expect 0 optimize "$tile" -f -o small.dsf --compress "$compression"
    [ "$(wc -c <small.dsf)" -le "$(wc -c <"$tile")" ] || fail "$tile grew"
    check small.dsf "$expected"
    [ "$compression" = none ] || 7z t small.dsf >log
done
