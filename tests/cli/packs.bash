# shellcheck shell=bash
# Sourced by the tests of installations: small packs with known contents.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq
export XDG_CACHE_HOME=$PWD/cache
export CUSTOM='XP/Custom Scenery'

# put FILE "a / b / c"
put() {
    mkdir -p "$(dirname "$1")"
    rows "$2" >"$1"
}

# airports PACK ID[,LON,LAT]...: each is named after the pack's folder, and has one helipad.
airports() {
    local text='I / 1200' each id lon lat
    for each in "${@:2}"; do
        IFS=, read -r id lon lat <<<"$each"
        text+=" / 17 0 0 0 $id ${1##*/} / 102 H1 ${lat:-10} ${lon:-20} 0 9 9 1 0 0 0.25 0"
    done
    put "$1/Earth nav data/apt.dat" "$text / 99"
}

# tile PACK overlay|mesh OBJECT...: the tile +47-009, with these definitions.
tile() {
    local folder="$1/Earth nav data/+40-010" name
    mkdir -p "$folder"
    {
        rows 'I / 800 / DSF2TEXT'
        printf 'PROPERTY sim/%s\n' 'west -9' 'east -8' 'south 47' 'north 48'
        if [ "$2" = mesh ]; then
            rows 'TERRAIN_DEF terrain_Water / BEGIN_PATCH 0 0 -1 1 5 / BEGIN_PRIMITIVE 0'
            printf 'PATCH_VERTEX %s 0 0 0\n' '-9 47' '-9 48' '-8 47' '-8 47' '-9 48' '-8 48'
            rows 'END_PRIMITIVE / END_PATCH'
        else
            echo 'PROPERTY sim/overlay 1'
        fi
        for name in "${@:3}"; do echo "OBJECT_DEF $name"; done
    } >tile.txt
    xpsc convert -qf tile.txt -o tile.dsf
    mv tile.dsf "$folder/+47-009.dsf"
}

# object FILE [TEXTURE]
object() {
    put "$1" "I / 800 / OBJ / TEXTURE ${2:-} / POINT_COUNTS 0 0 0 0"
}

# library PACK "EXPORT a b / ..."
library() {
    put "$1/library.txt" "A / 800 / LIBRARY / $2"
}

# ini NAME...: list packs of Custom Scenery. -NAME is disabled, and GLOBAL is Global Airports.
ini() {
    local name
    mkdir -p "$CUSTOM"
    {
        printf 'I\n1000 Version\nSCENERY\n\n'
        for name; do
            case $name in
            GLOBAL) echo 'SCENERY_PACK *GLOBAL_AIRPORTS*' ;;
            -*) echo "SCENERY_PACK_DISABLED Custom Scenery/${name#-}/" ;;
            *) echo "SCENERY_PACK Custom Scenery/$name/" ;;
            esac
        done
    } >"$CUSTOM/scenery_packs.ini"
}

# order ROOT: the packs' names, with - before one that is disabled.
order() {
    xpsc packs --quiet --json "$1" | jq -r '[.packs[] | (if .enabled then "" else "-" end) + .name] | join(",")'
}

# findings ARGUMENT...: PACK:CODE for each, with ! after an error. The JSON is left in "out".
findings() {
    xpsc check --json "$@" >out || true
    jq -r '[.diagnostics[] | "\(.pack // ""):\(.code)" + if .severity == "error" then "!" else "" end]
        | join(" ")' out
}
