#!/bin/bash
# Real library.txt and scenery_packs.ini files.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"
needs_corpus
real=$XPSC_CORPUS/../installations
[ -d "$real" ] || skip "there is no folder installations beside the corpus"

# Every export is read, as awk counts them. Once its file exists, nothing is left to find.
for file in "$real"/libraries/*.txt; do
    pack=$(basename "$file" .txt)
    mkdir "$pack"
    cp "$file" "$pack/library.txt"
    tr '\r\\:' '\n//' <"$file" | awk '$1 ~ /^EXPORT/ {
        for (skip = 2 + ($1 ~ /RATIO/) + ($1 ~ /SEASON/); skip; skip--) sub(/^[ \t]*[^ \t]+[ \t]*/, "")
        sub(/[ \t]+$/, ""); print }' >files
    expect 0 packs --strict --json "$pack"
    equal "$(jq '.packs[0].exports' out)" "$(wc -l <files)"
    tr -d '\r' <"$file" | awk '$1 == "REGION_BITMAP" { print $2 }' >>files
    expect 1 check --json "$pack"
    equal "$(jq -c '[.diagnostics[].code] | [unique, length]' out)" "[[\"missing-resource\"],$(sort -u files | wc -l)]"
    sort -u files | sed -n "s|/[^/]*$||p" | sort -u | (cd "$pack" && xargs -rd '\n' mkdir -p)
    sort -u files | (cd "$pack" && xargs -d '\n' touch)
    expect 0 check --strict "$pack"
done

for file in "$real"/orders/*.ini; do
    rm -rf XP
    mkdir -p "$CUSTOM"
    cp "$file" "$CUSTOM/scenery_packs.ini"
    tr -d '\r' <"$file" | sed -n 's|/$||; s/^SCENERY_PACK[_A-Z]* //p' |
        sed 's|\*GLOBAL_AIRPORTS\*|Global Scenery/Global Airports|' >paths
    (cd XP && xargs -d '\n' mkdir -p) <paths
    expect 0 packs --strict --json XP
    equal "$(jq -r '.packs[].path' out)" "$(sed 's|^|XP/|' paths)"
    expect 0 packs XP --sorted -fo sorted.ini
    cmp sorted.ini "$file"
done
