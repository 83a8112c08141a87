#!/bin/bash
# measure and extract, on a pack and on its zip.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq python3

nav="Pack/Earth nav data"
tile="$nav/+40-010/+47-009.dsf"
mkdir -p "src/$nav/+40-010" src/Other empty
cp "$DATA/sample.dat" "src/$nav/apt.dat"
cp "$DATA/+47-009.dsf" "src/$tile"
rows "I / 1200 / 1 0 0 0 XONE One / 1 0 0 0 XTWO Two / 99" >src/Other/apt.dat
rows "A / 1000 / ATCFILE / 99" >"src/$nav/atc.dat"
(cd src && python3 -m zipfile -c ../pack.zip Pack Other)

files() {
    (cd part && find . -mindepth 1 \( -type f -o -empty \) | sort | sed 's|^./||' | paste -sd,)
    rm -r part
}

for pack in src pack.zip; do
    for file in "$tile" "$nav/apt.dat"; do
        xpsc measure --json "src/$file" | jq -c '.features[]'
    done >expected
    expect 0 measure --json $pack
    jq -c '.features[]' out | cmp - expected
    equal "$(jq '[.totals.kinds[].features] | add' out)" "$(wc -l <expected)"
    expect 0 measure $pack --airport XPSC
    has out runway
    expect 1 measure $pack --airport NONE
    has err "$pack: error"

    # Each file gives what it has, as it would by itself, and one that has nothing is left out.
    expect 0 extract $pack --drop forests,runways -o part --strict
    xpsc extract -q "src/$tile" --drop forests -o - | cmp - "part/$tile"
    xpsc extract -q "src/$nav/apt.dat" --drop runways -o - | cmp - "part/$nav/apt.dat"
    equal "$(files)" "Other/apt.dat,$tile,$nav/apt.dat"
    expect 0 extract $pack --only roads -o part
    equal "$(files)" "$tile"
    expect 1 extract $pack --airport xtwo,NONE -o part
    has err "there is no airport NONE"
    lacks part/Other/apt.dat XONE
    equal "$(files)" Other/apt.dat
    expect 0 extract $pack --drop frests -o part
    has err '"frests" matches nothing'
    rm -r part
    expect 2 extract $pack --bbox 1,1,1,1 -o part

    expect 0 extract $pack/Pack --airport XPSC -o -
    cmp out "$DATA/sample.dat"
    expect 0 extract $pack --only roads -o roads.dsf --force
    expect 1 extract $pack --airport XPSC -o one.dat
    has err "[several-files]"
done

expect 1 measure empty
has err "[no-scenery]"
head -c 500 "$DATA/+47-009.dsf" >src/cut.dsf
expect 1 measure --json src
has err cut.dsf
jq -c '.features[]' out | cmp - expected
