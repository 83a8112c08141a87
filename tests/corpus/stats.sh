#!/bin/bash
# xpsc stats on real files, against a separate implementation and against xpsc migrate.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
needs jq

ln -s "$XPSC_CORPUS" corpus
folders=(corpus/apt corpus/dsf corpus/world)
expect 1 stats --json --jobs 8 "${folders[@]}"
mv out stats.json
equal "$(jq -r '.failed[].path' stats.json)" "$(ls corpus/dsf/*damaged*)"

jq -r '.files[] | select(.apt_files == 1) | [(.path | ltrimstr("corpus/")), .chains,
    (.classes[], .segments[] | map(tostring) | join("/"))] | @tsv' stats.json | sort >measured
tail -n +2 corpus/expected/apt-costs.tsv | cut -f 1,2,5- | sort | diff - measured

for to in legacy vc; do
    expect 0 migrate --to "$to" corpus/apt -o "$to/corpus/apt"
    expect 1 migrate --to "$to" corpus/dsf -o "$to/corpus/dsf"
    jq -r --arg to "$to" '.files[] | select(.path | contains("world/") | not) |
        "\(.[$to].bytes) \(.path)"' stats.json >sizes
    [ -s sizes ]
    while read -r bytes path; do
        if [ "$(head -c 2 "$to/$path")" = 7z ]; then
            equal "$(xpsc migrate -q --to "$to" "$path" -o - | wc -c)" "$bytes"
        else
            equal "$(wc -c <"$to/$path")" "$bytes"
        fi
    done <sizes
done

expect 1 stats --json --jobs 1 "${folders[@]}"
cmp out stats.json
