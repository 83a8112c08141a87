#!/bin/bash
# xpsc packs: which packs a root has, their order, and what each holds.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"

airports "$CUSTOM/Field" AAAA BBBB
tile "$CUSTOM/Field" overlay
tile "$CUSTOM/Mesh" mesh
airports "$CUSTOM/Old" AAAA
library "$CUSTOM/Library" 'EXPORT a.obj a.obj / EXPORT_BACKUP b.obj a.obj / # EXPORT c.obj a.obj'
object "$CUSTOM/Library/a.obj"
mkdir -p "$CUSTOM/"{b-new,A-new,.git,__MACOSX} 'XP/Resources/default scenery/sim objects'
airports 'XP/Global Scenery/Global Airports' AAAA
tile 'XP/Global Scenery/X-Plane 12 Global Scenery' mesh
tile 'XP/Global Scenery/X-Plane 12 Demo Areas' mesh
shipped='X-Plane 12 Demo Areas,X-Plane 12 Global Scenery,sim objects'

# With no ini, and with one.
equal "$(order XP)" "A-new,b-new,Field,Library,Mesh,Old,Global Airports,$shipped"
ini Field GLOBAL -Old Library Mesh
all="A-new,b-new,Field,Global Airports,-Old,Library,Mesh,$shipped"
for root in XP XP/ "$CUSTOM" "$CUSTOM/" "$CUSTOM/scenery_packs.ini"; do
    equal "$(order "$root")" "$all"
done
equal "$(cd "$CUSTOM" && order .)" "$all"
equal "$(cd "$CUSTOM/Field" && order .)" Field
expect 0 packs XP --json
equal "$(jq -c '[.packs[0, 2, 4, 5, 6] | [.listed, .airports, .overlays, .meshes, .exports]]' out)" \
    '[[false,0,0,0,0],[true,2,1,0,0],[true,1,0,0,0],[true,0,0,0,2],[true,0,0,1,0]]'
equal "$(jq -r '.packs[2].path' out)" "$CUSTOM/Field"
expect 0 packs XP
has out "   3         2         1         -         -  Field"
has out "A-new (not listed)"
has out "Old (disabled)"
equal "$(cat err)" ""

# The same order, as people and other programs write it.
printf '\xef\xbb\xbfA\r\n1000 Version\r\nSCENERY\r\n%s\r\n%s\r\n\r\n%s\r\n%s\r\n%s' \
    'SCENERY_PACK custom scenery\FIELD\ ' '  scenery_pack *GLOBAL_AIRPORTS*' \
    $'SCENERY_PACK_DISABLED\tCustom Scenery/Old' 'SCENERY_PACK ./Custom Scenery//Library/' \
    'SCENERY_PACK Custom Scenery/Field/../Mesh' >"$CUSTOM/scenery_packs.ini"
equal "$(order XP)" "$all"
expect 0 packs --strict XP

# Absolute paths: to a pack elsewhere, and to one that is also in Custom Scenery.
here=$PWD
if on_windows; then here=Z:${PWD//\//\\}; fi
tile 'Other disk/Älps' mesh
ini Field GLOBAL -Old Library
printf 'SCENERY_PACK %s\n' "$here\\Other disk\\Älps/" "$here/$CUSTOM/Mesh/" >>"$CUSTOM/scenery_packs.ini"
equal "$(order XP)" "${all/Mesh/Älps,Mesh}"

# Lines that list nothing are reported, and the rest still counts.
ini Field Gone -AlsoGone Field GLOBAL -Old Library Mesh
printf '%s\n' 'SCENERY_PAK Custom Scenery/A-new/' 'SCENERY_PACK Q:\Meshes\Alps/' >>"$CUSTOM/scenery_packs.ini"
equal "$(order XP)" "$all"
equal "$(findings XP)" ":ini-line :missing-pack :repeated-pack :missing-pack"
equal "$(jq -c '[.diagnostics[].line]' out)" "[13,6,8,14]"
expect 1 packs --strict XP
printf '\xff\xfeI\0\n\0' >"$CUSTOM/scenery_packs.ini"
expect 0 packs XP
has err UTF-16

# X-Plane 11, with folders in another letter case.
airports 'XP11/custom scenery/Global Airports' AAAA
airports 'XP11/Resources/default scenery/default apt dat' AAAA ZZZZ
airports 'XP11/custom scenery/Mine' AAAA
mv 'XP11/custom scenery/Mine/Earth nav data/apt.dat' 'XP11/custom scenery/Mine/APT.DAT'
rmdir 'XP11/custom scenery/Mine/Earth nav data'
mkdir 'XP11/custom scenery/Mine/Earth Nav Data'
mv 'XP11/custom scenery/Mine/'{APT.DAT,'Earth Nav Data'}
put 'XP11/custom scenery/Scenery_Packs.ini' \
    'I / 1000 Version / SCENERY / SCENERY_PACK Custom Scenery/Mine/ / SCENERY_PACK Custom Scenery/Global Airports/'
expect 0 airports XP11 --json
equal "$(jq -c '[.airports[] | [.id, .pack] + .hides]' out)" \
    '[["AAAA","Mine","Global Airports","default apt dat"],["ZZZZ","default apt dat"]]'

# A damaged file costs only itself.
ini Field GLOBAL -Old Library Mesh
echo rubbish >"$CUSTOM/Mesh/Earth nav data/+40-010/+47-009.dsf"
expect 0 packs XP --json
has err "Mesh/Earth nav data/+40-010/+47-009.dsf"
equal "$(jq -c '[.packs[].meshes]' out)" "[0,0,0,0,0,0,0,1,1,0]"

mkdir Empty
expect 1 packs Empty
has err "[no-packs]"
expect 1 packs Nowhere
has err Nowhere
