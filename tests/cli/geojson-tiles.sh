#!/bin/bash
# What a tile means survives GeoJSON, and the edits that people make to it.
# shellcheck source=tests/cli/geojson.bash
. "$(dirname "$0")/geojson.bash"
sample=$DATA/+47-009.dsf

# points FORMAT: the polygon points of back.txt, printed from their values after the position.
points() {
    awk -v format="$1" '$1 == "POLYGON_POINT" { printf format " ", $2, $3, $4 }' back.txt | xargs
}

# Every number comes back exactly, even from coordinates that were rounded, rewound and sorted.
for edits in "decimals(8)" "decimals(6) shuffle()" "rewind() restart() decimals(7)"; do
    # shellcheck disable=SC2086 # One argument for each edit.
    trip "$sample" $edits
    lacks err warning
    diff <(drawn "$sample") <(drawn back.dsf)
    has back.txt "PROPERTY sim/exclude_for -8.515/47.495/-8.485/47.505"
done
tile bridge "NETWORK_DEF lib/g8/roads.net / OBJECT_DEF a.obj / OBJECT_MSL 0 -8.5 47.5 412.345 201.8 \
/ BEGIN_SEGMENT 0 3 1 -8.51234567 47.5 201.799954 / END_SEGMENT 2 -8.5 47.51234567 203.1"
trip bridge.dsf
diff <(drawn bridge.dsf) <(drawn back.dsf)
trip bridge.dsf "select(kind='object')" "put(height=-20.25, heading=10)"
equal "$(awk '$1 == "OBJECT_MSL" { printf "%.2f %.1f", $5, $6 }' back.txt)" "-20.25 10.0"

# Roads that are moved together stay joined, and one that is moved alone parts from the others.
junctions() {
    awk '$1 == "BEGIN_SEGMENT" { ids[$4] } $1 == "END_SEGMENT" { ids[$2] } END { for (id in ids) n++; print n }' back.txt
}
trip "$sample" "move(0.001,0.001)"
equal "$(junctions)" "$(awk '/^(BEGIN|END)_SEGMENT/ { print $(NF - 3) }' "$DATA/+47-009.txt" | sort -u | grep -c .)"
joined=$(junctions)
trip "$sample" "select(kind='road',draw_order=42)" "move(0.001,0.001)"
equal "$(junctions)" $((joined + 2))

# Density levels belong to the features.
tile density "PROPERTY sim/require_object 1/1 / OBJECT_DEF clutter.obj / OBJECT_DEF tower.obj \
/ OBJECT 1 -8.5 47.5 0 / OBJECT 0 -8.51 47.5 0"
trip density.dsf
equal "$(levels back.dsf)" "clutter.obj=none tower.obj=1"
trip density.dsf "drop('curve')" "select(definition='clutter.obj')" "put(density_level=4)"
equal "$(levels back.dsf)" "clutter.obj=4 tower.obj=1"
expect 0 convert "$sample" --format hermite -o splines.json
has err 'choices of wall or beach (1), first of the polygon "facades/terminal.fac"'
expect 0 convert splines.json -o splines.dsf
equal "$(levels splines.dsf)" "facades/terminal.fac=none"

# A clockwise fence and one of two points keep their points and walls in order.
tile fences "POLYGON_DEF Fence.fac / BEGIN_POLYGON 0 2 3 / BEGIN_WINDING / POLYGON_POINT -8.5 47.5 0 \
/ POLYGON_POINT -8.5 47.501 1 / POLYGON_POINT -8.499 47.501 2 / POLYGON_POINT -8.499 47.5 0 \
/ END_WINDING / END_POLYGON / BEGIN_POLYGON 0 2 2 / BEGIN_WINDING / POLYGON_POINT -8.51 47.5 \
/ POLYGON_POINT -8.51 47.501 / END_WINDING / END_POLYGON"
fences="-8.500,47.500:0 -8.500,47.501:1 -8.499,47.501:2 -8.499,47.500:0 -8.510,47.500:0 -8.510,47.501:0"
for edits in "move(0.0000133,0)" "move(0.0001,0) rewind()" "drag(1,0.0001,0)" "drag(1,0.0001,0) rewind() restart()" \
    "drop('curve') rewind()" "turn(1,-8.5,47.5)"; do
    # shellcheck disable=SC2086 # One argument for each edit.
    trip fences.dsf $edits
    lacks err warning
    equal "$(points %.3f,%.3f:%d)" "$fences"
done
trip fences.dsf "select(clockwise=True)" "put(clockwise=False, wall_runs='7*1;0*3')"
equal "$(points %.3f,%.3f:%d | cut -d' ' -f1-2)" "-8.500,47.500:7 -8.499,47.500:0"

# A wall plane of zeros is not the same as none.
tile walls "POLYGON_DEF a.fac / BEGIN_POLYGON 0 10 3 / BEGIN_WINDING / POLYGON_POINT -8.5 47.5 0 \
/ POLYGON_POINT -8.499 47.5 0 / POLYGON_POINT -8.499 47.501 0 / POLYGON_POINT -8.5 47.501 0 \
/ END_WINDING / END_POLYGON"
for edit in "move(0.1,0)" "drag(2,0.0001,0)" "drop('curve')"; do
    trip walls.dsf "$edit"
    has back.txt "BEGIN_POLYGON 0 10 3"
done

# Moved or turned, everything keeps its curves, and an image its texture.
textures() {
    drawn "$1" | awk '$1 == "BEGIN_POLYGON" { image = $3 == 65535 } image && $1 == "POLYGON_POINT" {
        printf "%.3f,%.3f ", $(NF == 9 ? 6 : 4), $(NF == 9 ? 7 : 5) }'
}
for edit in "move(0.001,0)" "turn(30,-8.5,47.49)"; do
    trip "$sample" "select(kind='polygon')" "$edit"
    equal "$(textures back.dsf)" "$(textures "$sample")"
    diff <(drawn "$sample" | awk '{ print $1, NF }') <(drawn back.dsf | awk '{ print $1, NF }')
done
trip "$sample" "select(definition='ground/emblem.pol')" "drag(3,0.00001,0)"
equal "$(textures back.dsf | tr ' ,' '\n' | sort -n | grep . | sed -n '1p;$p' | xargs)" "0.250 0.750"
trip "$sample" "select(definition='facades/terminal.fac')" "drag(1,0.00001,0)"
has err '("facades/terminal.fac"): it has been reshaped'

tile images "POLYGON_DEF a.pol / BEGIN_POLYGON 0 65535 4 / BEGIN_WINDING / POLYGON_POINT -8.5 47.5 0 0 \
/ POLYGON_POINT -8.499 47.5 1 0 / POLYGON_POINT -8.499 47.5 1 0 / POLYGON_POINT -8.499 47.501 1 1 \
/ POLYGON_POINT -8.5 47.501 0 1 / END_WINDING / END_POLYGON / BEGIN_POLYGON 0 65535 2 / BEGIN_WINDING \
/ POLYGON_POINT -8.4 47.5 / POLYGON_POINT -8.399 47.5 / POLYGON_POINT -8.399 47.501 / END_WINDING / END_POLYGON"
trip images.dsf "move(0.001,0)"
equal "$(textures back.dsf)" "$(textures images.dsf)"
has back.txt "BEGIN_POLYGON 0 65535 2"

# Of a texture's heading and its parameter, the one that was edited counts.
trip "$sample" "select(definition='ground/pond.pol')" "put(heading=45.5)"
has back.txt " 23085 4"
cp back.dsf heading.dsf
trip heading.dsf "select(heading=45.5)" "put(parameter=77)"
has back.txt " 77 4"

# Exclusions are polygons, and each feature says which airport filters it.
tile filters "PROPERTY sim/filter/aptid XAAA / PROPERTY sim/exclude_obj -8.6/47.4/-8.5/47.5 \
/ PROPERTY sim/filter/aptid XBBB / OBJECT_DEF a.obj / FILTER 0 / OBJECT 0 -8.55 47.45 0 / FILTER 1 \
/ OBJECT 0 -8.2 47.2 0"
trip filters.dsf "select(kind='property')" "delete()" "select()" "move(0.01,0)" "shuffle()"
equal "$(awk '/sim.(filter|exclude)/ { print $3 }' back.txt | sed 's/0*\(\/\|$\)/\1/g' | xargs)" "XAAA -8.59/47.4/-8.49/47.5 XBBB"
equal "$(awk '/^(FILTER|OBJECT) / { print $1, $2 }' back.txt | xargs)" "FILTER 0 OBJECT 0 FILTER 1 OBJECT 0"
trip filters.dsf "select(kind='exclusion')" "put(excludes='fac')" "drag(2,0.05,0.05)"
has back.txt "PROPERTY sim/exclude_fac -8.6"
has back.txt ";"
tile speck "PROPERTY sim/exclude_obj -8.5/47.5/-8.5/47.5"
trip speck.dsf "move(0.25,0)"
equal "$(awk '/sim.exclude/ { split($3, box, "/"); print box[1] + 0, box[3] + 0 }' back.txt)" "-8.25 -8.25"
xpsc convert -q filters.dsf --airport XBBB -o one.geojson
has one.geojson '"airport":"XBBB"'
lacks one.geojson XAAA

# What GeoJSON cannot carry is said, with the feature.
tile trees "POLYGON_DEF caf$(printf '\351').for / BEGIN_POLYGON 0 255 6 / BEGIN_WINDING \
/ POLYGON_POINT -8.5 47.5 0 0 0 0 / POLYGON_POINT -8.4 47.5 0 0 0 0 / POLYGON_POINT -8.4 47.6 0 0 0 0 \
/ END_WINDING / END_POLYGON"
expect 0 convert trees.dsf -o trees.geojson
has err 'further planes of roads and polygons (1), first of the polygon "caf'
has err 'not UTF-8 (1), first of the polygon "caf'
for level in 0 1 2; do
    tile ramp "NETWORK_DEF lib/g10/roads.net / BEGIN_SEGMENT 0 1 1 -8.5 47.5 2 \
/ SHAPE_POINT -8.4 47.6 $level / END_SEGMENT 2 -8.3 47.5 1"
    expect $((level == 2)) convert ramp.dsf --strict -o ramp$level.geojson
done
has err 'levels between the ends of draped roads (1), first of the road "lib/g10/roads.net" at (-8.5, 47.5)'
