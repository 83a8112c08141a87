#!/bin/bash
# Every real file but the world's, refitted: no larger, and the same within the tolerance.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus

refitted=0
while IFS= read -r -d '' file; do
    case $file in *damaged*) continue ;; esac
    expect 0 optimize "$file" -o small --tolerance 0.05 --force
    grep -q "refitted 0 of" err || refitted=$((refitted + 1))
    [ "$(wc -c <small)" -le "$(wc -c <"$file")" ] || fail "$file grew"
    expect 0 diff "$file" small --tolerance 0.05
done < <(find "$XPSC_CORPUS/apt" "$XPSC_CORPUS/dsf" -type f -print0)
[ "$refitted" -ge 40 ]
