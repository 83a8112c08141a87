#!/bin/bash
# Real scenery goes through the feature writer into a pack, and means the same there.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs_corpus
built_with LIBARCHIVE || skip "built without libarchive"

for file in "$XPSC_CORPUS"/apt/[0-9A-J]*.dat; do
    expect 0 convert --force "$file" --format pack -o Pack
    expect 0 diff "$file" Pack/*/apt.dat
done

# What reaches beyond its tile is shared with the neighbours, so only the others can be compared.
compared=0
for file in "$XPSC_CORPUS"/dsf/*.dsf; do
    [[ $file != *damaged* && $(wc -c <"$file") -lt 200000 ]] || continue
    rm -r Pack
    expect 0 convert "$file" --format pack -o Pack
    tiles=(Pack/*/*/*.dsf)
    [ ${#tiles[@]} = 1 ] || continue
    expect 0 diff "$file" "${tiles[0]}"
    compared=$((compared + 1))
done
[ "$compared" -ge 30 ] || fail "only $compared tiles were compared"
