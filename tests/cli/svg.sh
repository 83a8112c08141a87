#!/bin/bash
# SVG through the command: diagrams and comparisons.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
needs xmllint

well_formed() {
    xmllint --noout --nonet "$1"
}

# The picture in the manual is what the command draws today.
expect 0 convert "$DATA/sample.dat" -o sample.svg
cmp sample.svg "$XPSC_SOURCE/docs/images/sample.svg"
expect 0 convert "$DATA/sample.vc.dat" -o vc.svg
cmp sample.svg vc.svg
well_formed sample.svg

expect 0 convert "$DATA/sample.dat" --vertices --zones --spacing 20 --width 8 -o debug.svg
has debug.svg 'inkscape:label="Vertices and handles"'
has debug.svg 'inkscape:label="Zones"'
well_formed debug.svg

expect 0 convert --strict "$DATA/+47-009.dsf" -o tile.svg
has tile.svg 'inkscape:label="Exclusions"'
has tile.svg 'inkscape:label="Roads"'
well_formed tile.svg

rows $'I / 1200 / 1 0 0 0 XAMP <b>&"x\xe9\x01 / 120 <a> / 111 10 20 / 115 10 20.001 / 99' >odd.dat
expect 0 convert odd.dat -o odd.svg
has err "left out of the SVG: control characters in names (1)"
well_formed odd.svg

# Comparisons
rows "I / 1200 / 1 0 0 0 XONE One / 120 Moves / 111 10 20 / 115 10 20.001 / 19 10.001 20 0 Goes / 1 0 0 0 XTWO Same / 19 11 21 0 W / 99" >a.dat
rows "I / 1200 / 1 0 0 0 XONE One / 120 Moves / 111 10 20 / 115 10.00001 20.001 / 18 10.002 20 1 Comes / 1 0 0 0 XTWO Same / 19 11 21 0 W / 99" >b.dat
expect 1 diff a.dat b.dat --svg diff.svg
has out "1 added, 1 removed, 1 changed"
for layer in "First file" Removed "Changed from" "Changed to" Added; do
    has diff.svg "inkscape:label=\"$layer\""
done
lacks diff.svg XTWO
well_formed diff.svg
expect 1 diff a.dat b.dat --svg diff.svg
has err "--force"
expect 1 diff a.dat - --svg - <b.dat
well_formed out
lacks out "1 added, 1 removed"
expect 0 diff "$DATA/+47-009.dsf" "$DATA/+47-009.dsf" --svg diff.svg --force
has diff.svg "0 added"
expect 1 diff a.dat "$DATA/+47-009.dsf" --svg mixed.svg
absent mixed.svg

# Only a change has a colour, and the title tells two files of one name apart.
mkdir -p {old,new}/pack
for file in +47-009.dsf sample.dat; do
    cp "$DATA/$file" old/pack
    cp "$DATA/$file" new/pack
    expect 0 diff "$PWD"/{old,new}/pack/$file --svg diff.svg --force
    has diff.svg ">old/pack/$file &#8594; new/pack/$file "
    equal "$(sed '/"Title, scale/,$d' diff.svg | grep -oE '"#[0-9a-f]{6}"' | grep -vE '#(..)\1\1' || true)" ""
done
expect 1 diff a.dat b.dat --svg diff.svg --force
has diff.svg ">a.dat &#8594; b.dat "
has diff.svg 'stroke="#129a4a"'
