#!/bin/bash
# xpsc check on packs: resources, libraries, layout and order.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"

# A sound pack, with paths as authors write them.
tile Pack overlay 'objects\hangar.obj' 'objects/with blank.obj' ./objects/yard.agp mine/tower.obj
object Pack/objects/hangar.obj ../textures/wall.png
object 'Pack/objects/with blank.obj' '2 walls.png'
object Pack/objects/tower.obj
put Pack/objects/yard.agp 'A / 1000 / AG_POINT / TEXTURE_SCALE 1 1 / OBJECT hangar.obj / # OBJECT old.obj'
put Pack/textures/wall.dds x
put 'Pack/objects/2 walls.png' x
library Pack 'EXPORT mine/tower.obj objects:tower.obj'
expect 0 check --strict --unused Pack
equal "$(cat out err)" $'1 pack with no findings\n1 file checked: 0 errors, 0 warnings'

# faulty COMMAND...: the findings once this is done in a copy of the pack.
faulty() {
    rm -rf Copy
    cp -r Pack Copy
    (cd Copy && "$@")
    findings Copy
}

equal "$(faulty rm 'objects/with blank.obj')" "Copy:missing-resource!"
has out "objects/with blank.obj"
offset=$(jq '.diagnostics[0].offset' out)
equal "$(tail -c +$((offset + 1)) Copy/Earth*/*/*.dsf | head -c 12)" objects/with
equal "$(faulty rm textures/wall.dds)" "Copy:missing-resource!"
equal "$(jq -c '.diagnostics[0] | [.path, .line]' out)" '["Copy/objects/hangar.obj",4]'
equal "$(faulty rm objects/tower.obj)" "Copy:missing-resource!"
equal "$(jq -c '.diagnostics[0] | [.path, .line]' out)" '["Copy/library.txt",4]'
equal "$(faulty put objects/yard.agp 'OBJECT shed.obj / FUTURE_KEYWORD 1 other.obj')" "Copy:missing-resource!"
has out shed.obj
equal "$(faulty put objects/yard.agp 'OBJECT yard.agp')" ""
equal "$(faulty put objects/tower.obj 'TEXTURE_LIT gone_LIT.png')" "Copy:missing-resource!"
# As SketchUp's exporter writes objects.
equal "$(faulty put objects/tower.obj $'TEXTURE\t\t2 walls.png / TEXTURE_LIT\tgone_LIT.png')" ""
equal "$(faulty mv textures/wall.dds textures/Wall.dds)" "Copy:resource-case"
equal "$(faulty library . 'EXPORT mine/tower.obj Objects/tower.obj / EXPORTS a b / EXPORT a ../b.obj')" \
    "Copy:library-line Copy:library-line Copy:resource-case"
equal "$(faulty mv 'Earth nav data' Earth_nav_data)" "Copy:pack-layout!"

# With no installation, each library is one line of advice.
tile Needy overlay lib/airport/{a,b,c}.obj opensceneryx/objects/{a,b}.obj Other/a.obj
put Needy/opensceneryx/placeholder.obj x
equal "$(findings Needy)" "Needy:missing-library Needy:missing-library Needy:missing-library"
has out "2 paths in 'opensceneryx/'"
has out "3 paths in 'lib/'"
expect 0 check Needy
expect 1 check --strict Needy

# With one, a path is there or it is not.
default='XP/Resources/default scenery/airport scenery'
library "$default" 'EXPORT lib/airport/a.obj x.obj / EXPORT lib/airport/b.obj x.obj / EXPORT lib/airport/c.obj x.obj'
object "$default/x.obj" not-the-users-fault.png
library "$CUSTOM/OSX" 'EXPORT opensceneryx/objects/a.obj x.obj / EXPORT opensceneryx/objects/b.obj x.obj'
library "$CUSTOM/Other" 'EXPORT Other/a.obj x.obj'
object "$CUSTOM/OSX/x.obj"
object "$CUSTOM/Other/x.obj"
equal "$(findings Needy --xplane XP)" ""

# other "LINES": the findings if the library Other has these lines.
other() {
    library "$CUSTOM/Other" "$1"
    findings Needy --xplane XP
}

equal "$(other 'EXPORT_BACKUP Other/a.obj x.obj')" Needy:missing-library
equal "$(other 'EXPORT Other/b.obj x.obj')" "Needy:missing-resource!"
equal "$(other 'EXPORT other/A.obj x.obj')" "Needy:missing-resource!"
has out "another letter case"
equal "$(other 'EXPORT Other/a.obj gone.obj')" "Needy:missing-resource!"
equal "$(other 'REGION_DEFINE r / REGION_RECT -8 47 0 50 / REGION r / EXPORT Other/a.obj x.obj')" "Needy:missing-resource!"
has out "other regions"
equal "$(other 'REGION_DEFINE r / REGION_RECT -9 47 -9 47 / REGION r / EXPORT Other/a.obj x.obj')" ""
object Needy/Other/a.obj
equal "$(findings Needy --xplane XP)" Needy:shadowed-resource
rm -r Needy/Other
ini OSX -Other
equal "$(findings Needy --xplane XP)" "Needy:missing-resource!"
has out "is disabled"
expect 1 check Needy --xplane Pack/objects
has err "[no-packs]"

# A whole installation.
airports 'XP/Global Scenery/Global Airports' AAAA BBBB CCCC
airports "$CUSTOM/High" AAAA
airports "$CUSTOM/Low" AAAA BBBB DDDD
airports "$CUSTOM/Deep/Field" CCCC
put "$CUSTOM/Loose/apt.dat" "$(cat "$CUSTOM/High/Earth nav data/apt.dat")"
put "$CUSTOM/Plugin/plugins/a.txt" x
put "$CUSTOM/Off/Earth nav data/apt.dat" rubbish
tile "$CUSTOM/High" overlay objects/{1..12}.obj
mkdir "$CUSTOM/High/objects"
tile "$CUSTOM/Ortho" mesh
tile "$CUSTOM/Mesh" mesh
tile "$CUSTOM/City" overlay
ini High GLOBAL Low Deep Loose Plugin -Off Ortho City Mesh OSX Other
equal "$(findings XP | tr ' ' '\n' | uniq -c | xargs)" \
    "2 Low:overridden-airport 1 Deep:pack-layout! 1 Loose:pack-layout! 1 City:hidden-overlay 12 High:missing-resource!"
has out "X-Plane takes BBBB from 'Global Airports'"
equal "$(jq -r '[.packs[:6][].name] | join(" ")' out)" "High Deep Loose Low City Plugin"
equal "$(jq -c .total out)" '{"files":8,"errors":14,"warnings":3}'
expect 1 check XP
equal "$(grep -c 'error: .*missing-resource' err)" 10
has err "2 more of [missing-resource]"
equal "$(sed -n 2p out | xargs)" "12 0 missing-resource High"
has out "5 other packs with no findings"

# An installed pack keeps its rank. Several roots share one summary.
equal "$(findings "$CUSTOM/City" --xplane XP)" City:hidden-overlay
equal "$(findings "$CUSTOM/City")" ""
expect 1 check Pack Needy "$CUSTOM/High" --json
equal "$(jq -r '[.packs[].name] | join(" ")' out)" "High Needy Pack"
expect 0 check "$CUSTOM/OSX"

# A pack that lies too deep is at fault, unless the ini lists it there.
equal "$(findings "$CUSTOM/Deep")" "Deep:pack-layout!"
airports 'Sorted/Custom Scenery/Europe/Field' AAAA
CUSTOM='Sorted/Custom Scenery' ini Europe/Field
equal "$(findings Sorted) $(jq .total.files out)" " 1"

# What is unused: not what a jetway, a plugin or another asset names, and not a screenshot.
object Pack/objects/spare.obj spare.png
object Pack/objects/jetway.obj
object Pack/objects/car.obj
for file in objects/spare.png textures/old.png textures/wall.png docs/view.png plugins/a.obj; do
    put Pack/$file x
done
put Pack/GroundTraffic.txt 'route 20 0 0 objects/car.obj'
put 'Pack/Earth nav data/apt.dat' 'I / 1200 / 17 0 0 0 AAAA A / 102 H1 10 20 0 9 9 1 0 0 0.25 0 / 1500 10 20 0 0 0 0 15 0 / 1501 objects/jetway.obj / 99'
equal "$(findings Pack)" ""
equal "$(findings Pack --unused)" "Pack:unused-file Pack:unused-file"
equal "$(jq -r '.diagnostics[].path' out | xargs)" "Pack/objects/spare.obj Pack/textures/old.png"
mv Pack/Earth*/*/*.dsf 'Pack/Earth nav data'
equal "$(findings Pack --unused)" Pack:misplaced-file
expect 2 check --unused Pack/Earth*/*.dsf
mv Pack/Earth*/*.dsf 'Pack/Earth nav data/+40-010'
head -c 20 Pack/Earth*/*/*.dsf >cut.dsf
mv cut.dsf 'Pack/Earth nav data/+40-010/+47-009.dsf'
equal "$(findings Pack --unused | grep -c unused-file)" 0
equal "$(jq .total.errors out) $(jq .total.warnings out)" "1 0"
