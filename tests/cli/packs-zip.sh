#!/bin/bash
# Packs as the zips that people download.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"
built_with LIBARCHIVE || skip "zips need libarchive"
needs python3

airports Field AAAA
tile Field overlay objects/a.obj objects/b.obj
object Field/objects/a.obj a.png
put Field/objects/a.dds x
put __MACOSX/Field/objects/._a.obj x
python3 -m zipfile -c field.zip Field __MACOSX
(cd Field && python3 -m zipfile -c ../bare.zip ./*)
mkdir Download
cp -r Field Download
python3 -m zipfile -c deep.zip Download

equal "$(order field.zip) $(order bare.zip)" "Field bare"
equal "$(xpsc airports field.zip --json | jq -r '.airports[].path')" "field.zip/Field/Earth nav data/apt.dat"
equal "$(findings field.zip --unused)" "Field:missing-resource!"
has out objects/b.obj
equal "$(findings bare.zip --unused)" "bare:missing-resource!"
equal "$(findings deep.zip)" "Download:pack-layout!"

library "$CUSTOM/Library" 'EXPORT objects/b.obj b.obj'
object "$CUSTOM/Library/b.obj"
expect 0 check --strict field.zip --xplane XP
has out "2 files checked"

head -c 300 field.zip >cut.zip
expect 1 check cut.zip
has err cut.zip
expect 1 packs cut.zip
