#!/bin/bash
# Every real airport comes back from SVG and from splines within 1 cm. Every real tile is drawn and
# comes back, and its mesh loads.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs_corpus
needs xmllint jq assimp
if ! built_with EXPAT || ! built_with JANSSON; then skip "expat or jansson is left out"; fi

# changes A B TOLERANCE FILTER: the differences that the jq FILTER selects.
changes() {
    xpsc diff -q --json --tolerance "$3" "$1" "$2" >changes.json || true
    jq -c ".changes[] | select($4)" changes.json || echo "no comparison"
}

chains='.kind == "pavement" or .kind == "line" or .kind == "boundary"'

for file in "$XPSC_CORPUS"/apt/*.dat; do
    echo "$file"
    expect 0 convert --force "$file" -o drawing.svg
    xmllint --noout --nonet drawing.svg
    grep -q data-xpsc-rings drawing.svg || continue
    expect 0 convert --force drawing.svg -o back.dat
    equal "$(changes "$file" back.dat 0.01 "$chains" | head -3)" ""
done

for file in "$XPSC_CORPUS"/dsf/*.dsf; do
    [[ $file != *damaged* ]] || continue
    built_with LIBARCHIVE || [ "$(head -c 2 "$file")" != 7z ] || continue
    echo "$file"
    expect 0 convert --force "$file" -o drawing.svg
    xmllint --noout --nonet --huge drawing.svg
    grep -q data-xpsc-definition drawing.svg || continue
    expect 0 convert --force drawing.svg -o back.dsf
    equal "$(changes "$file" back.dsf 0.25 '.kind != "other"' | head -3)" ""
    grep -q 'data-xpsc-kind="road"' drawing.svg || continue
    expect 0 convert --force "$file" -o mesh.obj
    assimp info mesh.obj -r >loaded
    equal "$(sed -n 's/^Faces: *//p' loaded)" "$(grep -c '^f ' mesh.obj)"
done
