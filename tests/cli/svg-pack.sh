#!/bin/bash
# A pack is drawn with each item of its overlays on the right page, and comes back from the drawing.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
built_with EXPAT || skip "expat is left out"

# tile WEST TEXT
tile() {
    rows "PROPERTY sim/west $1 / PROPERTY sim/south 47 / PROPERTY sim/east $(($1 + 1)) / PROPERTY sim/north 48 / PROPERTY sim/planet earth / PROPERTY sim/overlay 1 / $2" |
        xpsc --text2dsf -q - "$nav/+40+000/+47+00$1.dsf"
}

# triangle DEFINITION LONGITUDE
triangle() {
    echo "BEGIN_POLYGON $1 0 2 / BEGIN_WINDING / POLYGON_POINT $2 47.5 / POLYGON_POINT ${2}01 47.5 / POLYGON_POINT $2 47.501 / END_WINDING / END_POLYGON"
}

# The airports' pages, and the definitions of the objects on each.
pages() {
    sed -nE 's/.*label="(X[A-Z]+)".*/\1/p; s/^<circle.*definition="([a-z]+).*/\1/p' "$1" | xargs
}

nav="Pack/Earth nav data"
mkdir -p "$nav/+40+000"
rows "I / 1200 / 1 0 0 0 XONE One / 19 47.5 1.5 1 W / 120 Line / 111 47.5 1.5 1 / 115 47.5 1.501 / 1 0 0 0 XTWO Two / 19 47.5 2.5 1 W / 99" >"$nav/apt.dat"
polygons="POLYGON_DEF a.pol / POLYGON_DEF b.lin"
tile 1 "PROPERTY sim/filter/aptid XTWO / OBJECT_DEF near.obj / OBJECT_DEF far.obj / OBJECT_DEF filtered.obj / $polygons / OBJECT 0 1.501 47.5 0 / OBJECT 1 1.1 47.5 0 / $(triangle 0 1.5) / $(triangle 1 1.5) / $(triangle 0 1.6) / FILTER 0 / OBJECT 2 1.502 47.5 0"
tile 2 "OBJECT_DEF east.obj / $polygons / OBJECT 0 2.501 47.5 0 / $(triangle 1 2.5) / $(triangle 0 2.5) / $(triangle 1 2.6)"

expect 0 convert --strict Pack -o pack.svg
equal "$(pages pack.svg)" "XONE near far XTWO filtered east"
expect 0 convert --strict Pack --airport xone -o one.svg
equal "$(pages one.svg)" "near"

expect 0 convert pack.svg --format pack -o Back
lacks err not-carried
expect 0 diff Pack Back

# On one page, the polygons of two tiles keep the order that each had across the layers.
rm "$nav/apt.dat"
expect 0 convert --strict Pack -o tiles.svg
expect 0 convert tiles.svg --format pack -o Tiles
expect 0 diff Pack Tiles
equal "$(xpsc --dsf2text -q Tiles/*/*/+47+002.dsf - | awk '$1 == "POLYGON_DEF" { name[n++] = $2 }
    $1 == "BEGIN_POLYGON" { print name[$2] }' | xargs)" "b.lin a.pol b.lin"

# A single file takes its own part, and what has no filter is not given one.
expect 0 convert one.svg -o one.dat
has err "left out of the apt.dat: features of the overlay (3)"
equal "$(grep -c '^1[12]0 ' one.dat)" 1
expect 0 convert one.svg -o one.dsf
has err "left out of the tile: features of the airport (1)"
expect 0 --dsf2text one.dsf -
has out near.obj
lacks out aptid
