#!/bin/bash
# Real apt.dat files are copied byte for byte, and migrate there and back by the rules.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
needs jq

# round_trip FILE NODE_ROWS: the lines that do not come back are those that the summary counted.
round_trip() {
    expect 0 migrate --to vc --verify "$1" -o vc.dat --force
    counted=$(sed -n 's/^ *\([0-9,]*\) Bezier rows\{0,1\} with no effect.*/\1/p' err)
    xpsc info -q --json vc.dat >vc.json
    equal "$(jq .total.node_rows vc.json)" "$2"
    expect 0 migrate --to legacy --verify vc.dat -o back.dat --force
    equal "$(diff -a "$1" back.dat | grep -ac '^<' || true)" "${counted:-0}"
}

files=0
while read -r name _ _ vc_rows _; do
    file=$XPSC_CORPUS/$name
    [[ $name == apt/* ]] || continue
    expect 0 convert "$file" -o copy.dat --force
    cmp "$file" copy.dat
    round_trip "$file" "$vc_rows"
    files=$((files + 1))
done <"$XPSC_CORPUS/expected/apt-costs.tsv"
equal "$files" "$(find "$XPSC_CORPUS/apt" -type f | wc -l)"

gzip -dc "$XPSC_CORPUS/world/apt.dat.gz" >world.dat
round_trip world.dat 2944594
equal "$counted" 111
equal "$(jq .total.vc_controls vc.json)" 1230208
XPSC_SIMD=off xpsc migrate -q --to vc world.dat -o - | cmp - vc.dat
xpsc migrate -q --to vc --jobs 3 world.dat -o - | cmp - vc.dat
expect 0 migrate --to vc --tidy --dry-run world.dat
has err "-> 2,930,260"
