#!/bin/bash
# Every intact tile is optimised, and Laminar's DSFTool finds the same things in the result.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus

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
    echo "$tile"
    expect 0 optimize "$tile" -f -o plain.dsf
    [ "$(wc -c <plain.dsf)" -le "$(wc -c <"$tile")" ] || fail "$tile grew"
    check plain.dsf "$expected"

    # Packing takes a while, so the large tiles are left to the runs that have the peer.
    built_with LIBARCHIVE || continue
    [ -x "${XPSC_PEER_DSFTOOL:-}" ] || [ "$(wc -c <"$tile")" -lt 10000 ] || continue
    expect 0 optimize "$tile" -f -o packed.dsf --compress 7z
    check packed.dsf "$expected"
    if command -v 7z >/dev/null; then 7z t packed.dsf >log; fi
done
