#!/bin/bash
# What a tile means survives a trip through SVG, and the edits that people make on the way.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
built_with EXPAT || skip "expat is left out"

# edit SCRIPT: import the drawing after sed has edited it, and leave the result as text in back.txt.
edit() {
    sed -E "$1" drawn.svg >edited.svg
    expect 0 convert edited.svg -fo back.dsf
    xpsc --dsf2text -q back.dsf - >back.txt
}

# The definitions of the polygons, in their order.
order() {
    awk '$1 == "POLYGON_DEF" { name[count++] = $2 } $1 == "BEGIN_POLYGON" { print name[$2] }' back.txt |
        sed 's/\..*//' | uniq | xargs
}

junctions() {
    awk '$1 == "BEGIN_SEGMENT" { print $4 } $1 == "END_SEGMENT" { print $2 }' back.txt | sort -u | wc -l
}

# All that a tile's text says, but for its positions.
meaning() {
    awk '$1 ~ /_DEF$/ { name[$1, count[$1]++] = $2 } $1 == "FILTER" { filter = $2 }
        $2 ~ /^sim.require/ { split($3, pair, "/"); first[$2, pair[1]] = pair[2]; next }
        function level(key, number, at) {
            for (at = 0; at <= 6; at++)
                if ((key, at) in first && number >= first[key, at]) return at
            return "none"
        }
        $2 ~ /^sim.exclude/ { gsub(/-?[0-9]+\.[0-9]+/, "X") }
        $1 == "PROPERTY" && $2 != "sim/creation_agent" { print | "sort" }
        $1 == "OBJECT" { printf "%s %s %d %.1f\n", name["OBJECT_DEF", $2], level("sim/require_object", $2), filter == "0", $5 }
        $1 == "BEGIN_POLYGON" { it = name["POLYGON_DEF", $2]; print it, $3, $4, it ~ /fac/ ? level("sim/require_facade", $2) : "" }
        $1 == "POLYGON_POINT" { printf "%.3f %.3f %.3f %.3f\n", $2, $3, $4, $5 }' "$1"
}

xpsc --text2dsf -q "$XPSC_SOURCE/tests/svg/meaning.txt" tile.dsf
xpsc --dsf2text -q tile.dsf - >tile.txt
meaning tile.txt >meant
has meant "clutter.obj none 0 10.0"
has meant "shed.obj 3 1 20.0"
has meant "fence.fac 10 3 2"
expect 0 convert --strict tile.dsf -o drawn.svg

edit ""
equal "$(cat err)" ""
expect 0 diff --tolerance 0.001 tile.dsf back.dsf
equal "$(meaning back.txt)" "$(cat meant)"

# Every layer but the frame moves by a metre.
edit '/data-xpsc-order="numbered"/s/<g /&transform="translate(0.8 -0.6)" /'
equal "$(cat err)" ""
equal "$(meaning back.txt)" "$(cat meant)"
equal "$(junctions)" 6
expect 1 diff --tolerance 0.9 tile.dsf back.dsf
grep -qE 'exclude_for -8\.50298[0-9]*/47\.49900[0-9]*/-8\.49698[0-9]*/47\.50300[0-9]*$' back.txt

# Deleting one thing changes no other, and a level can be edited.
edit '/"shed.obj"/d; /"first.pol"/d; /"clutter.obj"/s/level="none"/level="5"/'
equal "$(meaning back.txt | grep obj\ . | grep -v PROPERTY)" "$(rows "tower.obj 0 0 0.0 / clutter.obj 5 0 10.0")"
equal "$(order)" "second third fence block last"

# An object turns with its circle.
edit '/"clutter.obj"/s/<circle /&transform="rotate(-30)" /'
meaning back.txt >turned
has turned "clutter.obj none 0 340.0"

# What is raised, lowered or newly drawn takes its place in its layer, and the rest stay.
edit '/"first.pol"/{h;d}; /"last.pol"/G'
equal "$(order)" "second third fence block last first"
edit "/\"last.pol\"/d; /label=\"Draped polygons\"/a $(grep '"last.pol"' drawn.svg)"
equal "$(order)" "last first second third fence block"
edit '/"first.pol"/a <rect width="9" height="9" data-xpsc-definition="new.pol"/>'
equal "$(order)" "first new second third fence block last"

# A road whose end is moved onto another joins it.
start=$(sed -n '/subtype="50"/s/.* d="M\([^L]*\)L.*/\1/p' drawn.svg)
edit "/subtype=\"52\"/s/L[^\"]*\"></L$start\"></"
equal "$(junctions)" 5

# A rectangle on the layer of exclusions is a box, even far from the origin.
edit '/label="Exclusions"/a <rect x="3000" width="2000" height="2000" data-xpsc-excludes="fac"/>'
grep -qE 'exclude_fac [^;]*$' back.txt

# A node that X-Plane cannot take is reported.
edit '/"block.agb"/s/Z"/l-9 9Z"/'
has err "an .agb must have four corners"

# A new tile gets what WorldEditor would give it.
echo '<svg><circle r="1" data-xpsc-definition="a.obj" data-xpsc-kind="object" data-xpsc-airport="kbfi"/>
<rect width="9" height="9" data-xpsc-definition="a.ags"/>
<rect width="9" height="9" data-xpsc-definition="a.pol" data-xpsc-heading="45.5"/></svg>' >new.svg
expect 0 convert --strict new.svg --origin -122.3,47.5 --airport ksea -o +47-123.dsf
expect 0 check --strict +47-123.dsf
expect 0 --dsf2text +47-123.dsf -
for line in sim/require_{object,agpoint,facade}" 1/0" "aptid "{KSEA,KBFI} "POLYGON 0 1 2" "POLYGON 1 23085 2"; do
    has out "$line"
done

# The sample tile has curves and roads. Release 1.0 drew it without its exclusion, and with no
# levels, so those become the default.
expect 0 convert --strict "$DATA/+47-009.dsf" -o sample.svg
expect 0 convert --strict sample.svg -o sample.dsf
expect 0 diff --tolerance 0.001 "$DATA/+47-009.dsf" sample.dsf
expect 0 convert --strict "$XPSC_SOURCE/tests/releases/1.0.0/tile.svg" -o old.dsf
expect 1 diff --tolerance 0.03 "$DATA/+47-009.dsf" old.dsf
has out sim/exclude_for
equal "$(grep -v -e sim/exclude_for -e 'density_level "none" -> "1"$' out)" "0 added, 1 removed, 12 changed"
