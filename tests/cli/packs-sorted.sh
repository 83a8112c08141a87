#!/bin/bash
# xpsc packs --sorted: the recommended order, with the fewest moves.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"

airports "$CUSTOM/Field" AAAA
airports "$CUSTOM/Strip" BBBB
airports "$CUSTOM/Island" CCCC
tile "$CUSTOM/Island" mesh
tile "$CUSTOM/City" overlay
tile "$CUSTOM/Ortho" mesh
tile "$CUSTOM/Terrain" mesh
library "$CUSTOM/Library" 'EXPORT a.obj a.obj'
airports 'XP/Global Scenery/Global Airports' AAAA
file=$CUSTOM/scenery_packs.ini

# sorts_to NAME...: sorting gives what ini() writes for these, and changes nothing in place.
sorts_to() {
    cp "$file" before.ini
    expect 0 packs XP --sorted -fo sorted.ini
    cmp "$file" before.ini
    ini "$@"
    cmp "$file" sorted.ini
}

ini Ortho Field Island GLOBAL Library -Gone City Terrain Strip
sorts_to Field Strip Island GLOBAL Library -Gone City Ortho Terrain
equal "$(wc -l <out)" 2
has out "Strip: moved from line 13 to 6; airports belong at the top"
has out "Ortho: moved from line 5 to 12; base meshes belong at the bottom"

sorts_to Field Strip Island GLOBAL Library -Gone City Ortho Terrain
equal "$(cat out)" ""
has err "already"

# Unlisted packs get a line. They rank highest, so they go first among their kind.
ini Field Island Library City Ortho
sorts_to Strip Field Island Library GLOBAL City Terrain Ortho
equal "$(grep -c 'added as line' out)" 3

# Line ends, comments and lines that are not understood are kept.
ini City Field Strip Island GLOBAL Library Ortho Terrain
printf '# mine\nSCENERY_PAK x\n' >>"$file"
sed -i 's/$/\r/' "$file"
expect 0 packs XP --sorted -fo sorted.ini --json
equal "$(jq -c '[.moves[] | .name, .from]' out)" '["City",5]'
equal "$(sort sorted.ini)" "$(sort "$file")"

expect 1 packs XP --sorted -o "$file"
has err "[output-exists]"
rm "$file"
expect 0 packs XP --sorted -o -
equal "$(head -3 out | xargs)" "I 1000 Version SCENERY"
equal "$(grep -c ^SCENERY_PACK out)" 8
expect 1 packs "$CUSTOM/Field" --sorted -o lone.ini
absent lone.ini
expect 2 packs XP --sorted
