#!/bin/bash
# extract and merge on tiles.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
sample=$DATA/+47-009.dsf

# tile NAME LINES
tile() {
    rows "I / 800 / DSF2TEXT / PROPERTY sim/west -9 / PROPERTY sim/east -8 / PROPERTY sim/south 47" >in.txt
    rows "PROPERTY sim/north 48 / $2" >>in.txt
    expect 0 --text2dsf in.txt "$1"
}

# shown FILE PATTERN: those lines of its text, joined, with shorter numbers.
shown() {
    xpsc --dsf2text "$1" shown.txt
    grep -E "$2" shown.txt | sed -E 's/\.?0{3,}( |$)/\1/g' | awk '{ printf "%s%s", (NR > 1 ? " / " : ""), $0 }'
}

# Every point's position and correction, in any order.
points() {
    xpsc --dsf2text "$1" - | grep -Eo -- '-8\.[0-9]{9} .*|^#xpsc steps.*' | sort
}

junctions() {
    xpsc --dsf2text "$1" - | awk '/^BEGIN_SEGMENT/ { print $4 } /^END_SEGMENT/ { print $2 }' |
        sort -nu | tr '\n' ' '
}

# Dropping one kind of road closes the gaps in the junctions' IDs, and merging joins them again.
expect 0 extract "$sample" --drop roads:40 -o major.dsf
equal "$(shown major.dsf '^BEGIN_SEGMENT' | grep -c 'SEGMENT 0 40' || true)" 0
equal "$(junctions major.dsf)" "1 2 3 4 5 6 7 "
expect 0 extract "$sample" --only roads:40 -o minor.dsf
equal "$(shown minor.dsf _DEF)" "NETWORK_DEF lib/g10/roads.net"
expect 0 merge major.dsf minor.dsf -o joined.dsf
equal "$(junctions joined.dsf)" "$(junctions "$sample")"
cmp <(points joined.dsf) <(points "$sample")
equal "$(shown joined.dsf PROPERTY)" "$(shown "$sample" PROPERTY)"

expect 0 extract "$sample" --bbox -9,47,-8.5,48 -o west.dsf
expect 0 extract "$sample" --bbox -8.5,47,-8,48 -o east.dsf
equal "$(shown west.dsf OBJECT_DEF)" "OBJECT_DEF objects/hangar.obj / OBJECT_DEF objects/lamp.obj"
expect 0 merge east.dsf west.dsf -fo joined.dsf
cmp <(points joined.dsf) <(points "$sample")

expect 0 extract "$sample" --only 'forests,objects:*/H*,*.LIN' --drop '*house*,exclusions' -o some.dsf
equal "$(shown some.dsf '_DEF|exclude')" \
    "OBJECT_DEF objects/hangar.obj / POLYGON_DEF forests/pines.for / POLYGON_DEF lines/footpath.lin"
expect 0 extract "$sample" --drop lamp.obj -o -
has err "[no-match]"
cmp out "$sample"
expect 2 extract "$sample" --only runways -o never.dsf

# The overlay comes out of a mesh, and goes back in.
printf abcd >samples
triangle="BEGIN_PRIMITIVE 0 / PATCH_VERTEX -9 47 0 0 0 / PATCH_VERTEX -9 48 0 0 0 / PATCH_VERTEX -8 47 0 0 0"
triangle+=" / END_PRIMITIVE"
tile mesh.dsf "TERRAIN_DEF a.ter / TERRAIN_DEF unused.ter / OBJECT_DEF a.obj / RASTER_DEF elevation / \
RASTER_DATA version=1 bpp=1 flags=2 width=2 height=2 scale=1 offset=0 samples / BEGIN_PATCH 0 0 -1 1 5 / \
$triangle / ${triangle//-9/-8} / END_PATCH / OBJECT 0 -8.5 47.5 0"
expect 0 extract mesh.dsf --only overlay -o overlay.dsf
equal "$(shown overlay.dsf 'overlay|_DEF|PATCH|^OBJECT')" \
    "PROPERTY sim/overlay 1 / OBJECT_DEF a.obj / OBJECT 0 -8.5 47.5 0"
expect 0 extract mesh.dsf --only mesh -o ground.dsf
expect 0 merge ground.dsf overlay.dsf -o -
cmp out mesh.dsf
expect 0 extract mesh.dsf --bbox -8.25,47,-7,48 -o half.dsf
has err "[partial-mesh]"
equal "$(shown half.dsf BEGIN_)" "BEGIN_PATCH 0 0 -1 1 5 / BEGIN_PRIMITIVE 0"
printf efgh >shown.txt.elevation.raw
expect 0 --text2dsf shown.txt other.dsf
expect 0 merge mesh.dsf other.dsf -o twice.dsf
has err "[several-meshes]"
has err "[duplicate-raster]"

# Heights of -32768 need the elevation raster.
xpsc --dsf2text mesh.dsf flat.txt
sed -E '/^#xpsc/d; s/^(PATCH_VERTEX [^ ]+ [^ ]+) [^ ]+/\1 -32768/' flat.txt | xpsc --text2dsf -q - sampled.dsf
expect 0 extract sampled.dsf --only patches -o patches.dsf
equal "$(shown patches.dsf RASTER_DEF)" "RASTER_DEF elevation"
expect 0 extract mesh.dsf --only patches -fo patches.dsf
equal "$(shown patches.dsf RASTER_DEF)" ""
expect 0 extract sampled.dsf --drop rasters -fo patches.dsf
has err "[no-elevation]"
sed 's/scale=1/scale=2/' flat.txt | xpsc --text2dsf - steeper.dsf
expect 0 merge mesh.dsf steeper.dsf -fo twice.dsf
has err "[duplicate-raster]"

# A requirement of one tile does not reach the items of another.
tile low.dsf "PROPERTY sim/require_object 1/0 / OBJECT_DEF a.obj / OBJECT_DEF a.agp / OBJECT 0 -9 47 0 / OBJECT 1 -9 47 1"
tile high.dsf "PROPERTY sim/require_object 3/0 / PROPERTY sim/require_agpoint 3/0 / OBJECT_DEF b.obj / \
OBJECT_DEF b.agp / OBJECT 0 -9 47 2 / OBJECT 1 -9 47 3"
expect 0 merge low.dsf high.dsf -o levels.dsf
equal "$(shown levels.dsf 'require|^OBJECT' | sed 's/ -9 47//g; s/OBJECT_DEF //g; s|PROPERTY sim/||g')" \
    "require_object 3/1 / require_object 1/3 / require_agpoint 3/1 / require_agpoint 1/3 / \
a.agp / b.obj / b.agp / a.obj / OBJECT 3 0 / OBJECT 0 1 / OBJECT 1 2 / OBJECT 2 3"

# Filters, their exclusions, and the density from which each definition loads.
tile one.dsf "PROPERTY sim/require_object 1/1 / PROPERTY by me / PROPERTY sim/filter/aptid XA / \
PROPERTY sim/exclude_obj 1 / OBJECT_DEF a.obj / OBJECT_DEF b.obj / OBJECT 0 -9 47 0 / FILTER 0 / OBJECT 1 -9 47 1"
tile two.dsf "PROPERTY sim/require_object 3/0 / PROPERTY sim/require_object 1/1 / PROPERTY by you / \
PROPERTY sim/exclude_for 2 / PROPERTY sim/filter/aptid XB / PROPERTY sim/exclude_obj 3 / \
PROPERTY sim/filter/aptid XA / PROPERTY sim/exclude_obj 1 / PROPERTY sim/exclude_pol 4 / \
OBJECT_DEF c.obj / OBJECT_DEF b.obj / OBJECT 0 -9 47 2 / FILTER 0 / OBJECT 1 -9 47 3 / FILTER 1 / OBJECT 0 -9 47 4"
expect 0 merge one.dsf two.dsf -o both.dsf
has err "[duplicate-property]"
equal "$(shown both.dsf 'require|by [my]|filter|exclude' | sed 's/PROPERTY //g; s|sim/||g')" \
    "require_object 3/1 / require_object 1/2 / by me / exclude_for 2 / filter/aptid XA / \
exclude_obj 1 / exclude_pol 4 / filter/aptid XB / exclude_obj 3"
equal "$(shown both.dsf '^OBJECT|^FILTER' | sed 's/ -9 47//g; s/OBJECT_DEF //g')" \
    "a.obj / c.obj / b.obj / OBJECT 0 0 / FILTER 0 / OBJECT 2 1 / FILTER -1 / OBJECT 1 2 / \
FILTER 1 / OBJECT 2 3 / FILTER 0 / OBJECT 1 4"
expect 0 extract both.dsf --airport xb -o airport.dsf
equal "$(shown airport.dsf 'require|^OBJECT|^FILTER')" \
    "PROPERTY sim/require_object 1/0 / OBJECT_DEF b.obj / FILTER 1 / OBJECT 0 -9 47 3"
expect 1 extract both.dsf --airport XC -o never.dsf

# A scaled plane holds junction IDs only nearly.
tile scaled.dsf "#xpsc pool 0 32  1 -9  1 47  65535 -32768  7 0 / #xpsc use 0 / NETWORK_DEF a.net / \
BEGIN_SEGMENT 0 1 1 -9 47 0 / END_SEGMENT 2 -8 47 0 / BEGIN_SEGMENT 0 1 2 -8 47 0 / END_SEGMENT 3 -8 48 0 / \
BEGIN_SEGMENT 0 1 3 -8 48 0 / END_SEGMENT 4 -9 48 0"
equal "$(shown scaled.dsf '#xpsc pool')" "#xpsc pool 0 32  1 -9  1 47  65535 -32768  7 0"
expect 0 merge scaled.dsf -o plain.dsf
equal "$(shown plain.dsf SEGMENT)" "$(shown scaled.dsf SEGMENT)"

tile european.dsf "NETWORK_DEF lib/g10/roads_EU.net / BEGIN_SEGMENT 0 1 1 -9 47 0 / END_SEGMENT 2 -8 47 0"
expect 0 merge "$sample" european.dsf -o networks.dsf
has err "[several-networks]"
equal "$(shown networks.dsf 'SEGMENT.* 47\.0')" "BEGIN_SEGMENT 1 1 11 -9 47 0 / END_SEGMENT 12 -8 47 0"
sed 's|sim/north 48|sim/north 49|' in.txt | xpsc --text2dsf - taller.dsf
expect 1 merge "$sample" taller.dsf -o never.dsf
has err "[other-tile]"
absent never.dsf
