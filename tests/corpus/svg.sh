#!/bin/bash
# Every real airport comes back from SVG within 1 cm. Every real tile comes back within 1 mm,
# and its mesh loads.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs_corpus
needs xmllint jq assimp
built_with EXPAT || skip "expat is left out"

# changes A B TOLERANCE FILTER: the differences that the jq FILTER selects.
changes() {
    xpsc diff -q --json --tolerance "$3" "$1" "$2" >changes.json || true
    jq -c ".changes[] | select($4)" changes.json || echo "no comparison"
}

# Unknown rows are counted as left out.
known='.item != "unknown_row"'

for file in "$XPSC_CORPUS"/apt/*.dat; do
    echo "$file"
    expect 0 convert --force "$file" -o drawing.svg
    xmllint --noout --nonet drawing.svg
    expect 0 convert --force drawing.svg -o back.dat
    # Rows before any header come back in an airport called XXXX, so those are compared under one.
    if grep -q no-airport err; then
        { rows "I / 1200 / 1 0 0 0 XXXX XXXX"; grep -aE '^([1-9][0-9]+)' "$file" | sed 1d; } >headed.dat
        file=headed.dat
    fi
    equal "$(changes "$file" back.dat 0.01 "$known" | head -3)" ""
done

for file in "$XPSC_CORPUS"/dsf/*.dsf; do
    [[ $file != *damaged* ]] || continue
    built_with LIBARCHIVE || [ "$(head -c 2 "$file")" != 7z ] || continue
    echo "$file"
    expect 0 convert --force "$file" -o drawing.svg
    xmllint --noout --nonet --huge drawing.svg
    expect 0 convert --force drawing.svg -o back.dsf
    equal "$(changes "$file" back.dsf 0.001 true | head -3)" ""
    grep -q 'data-xpsc-kind="road"' drawing.svg || continue
    expect 0 convert --force "$file" -o mesh.obj
    assimp info mesh.obj -r >loaded
    equal "$(sed -n 's/^Faces: *//p' loaded)" "$(grep -c '^f ' mesh.obj)"
done
