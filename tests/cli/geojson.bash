# shellcheck shell=bash
# What the tests of edited GeoJSON share.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
built_with JANSSON || skip "jansson is left out"
needs python3
python=$(python3 -c 'import sys; print(sys.executable)') # Past any wrapper, which may be slow.

# trip FILE EDIT...: take FILE to GeoJSON, edit that with gis.py, and make back.dsf or back.dat.
# The warnings are left in "err", and a tile's text in back.txt.
trip() {
    local back=back.${1##*.}
    xpsc convert --quiet --force "$1" -o exported.geojson 2>/dev/null
    "$python" -BS "$XPSC_SOURCE/tests/exchange/gis.py" "${@:2}" <exported.geojson >edited.geojson
    expect 0 convert --force edited.geojson -o "$back"
    if [ "$back" = back.dsf ]; then
        xpsc convert --quiet --force back.dsf -o back.txt
    fi
}

# tile NAME "a / b / c": build NAME.dsf from those lines of DSFTool's text.
tile() {
    rows "I / 800 / DSF2TEXT / PROPERTY sim/west -9 / PROPERTY sim/south 47 / PROPERTY sim/east -8" >"$1.txt"
    rows "PROPERTY sim/north 48 / PROPERTY sim/planet earth / PROPERTY sim/overlay 1 / $2" >>"$1.txt"
    xpsc convert --quiet --force "$1.txt" -o "$1.dsf"
}

# drawn TILE: its objects and polygons with their definitions by name, and its roads, as text.
drawn() {
    xpsc convert --quiet "$1" --format text -o - | awk '
        $1 == "OBJECT_DEF" { objects[o++] = $2 } $1 == "POLYGON_DEF" { polygons[p++] = $2 }
        $1 ~ /^OBJECT(_MSL|_AGL)?$/ { $2 = objects[$2]; print }
        $1 == "BEGIN_POLYGON" { $2 = polygons[$2]; print }
        $1 == "BEGIN_SEGMENT" { $4 = ""; print } $1 == "END_SEGMENT" { $2 = ""; print }
        $1 ~ /_POINT$/'
}

# levels TILE: each .obj and .fac that it defines, with the density level from which it is required.
levels() {
    xpsc convert --quiet "$1" --format text -o - | awk '
        $2 ~ /^sim\/require_(object|facade)$/ { split($3, pair, "/"); first[$2, pair[1]] = pair[2] }
        $1 ~ /^(OBJECT|POLYGON)_DEF$/ {
            key = $1 == "OBJECT_DEF" ? "sim/require_object" : "sim/require_facade"
            number = count[$1]++
            for (level = 0; level < 7 && !((key, level) in first && first[key, level] <= number); level++);
            if ($2 ~ /\.(obj|fac)$/) print $2 "=" (level < 7 ? level : "none")
        }' | sort | xargs
}
