#!/bin/bash
# xpsc diff of two packs, as folders.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq

old='old/Earth nav data' new='download/My Pack/earth nav data'
mkdir -p "$old/+40-010" "$new/+40-010" old/objects old/.git 'download/My Pack/objects'
rows 'I / 1200 / 1 0 0 0 TEST Test / 19 10 20 1 / 99' >"$old/apt.dat"
rows 'I / 1100 / 1 0 0 0 TEST Test / 19 10.0 20.0 1 / 99' >"$new/apt.dat"
cp "$DATA/+47-009.dsf" "$old/+40-010"
xpsc migrate --quiet --to vc "$DATA/+47-009.dsf" -o "$new/+40-010/+47-009.dsf"
echo hut | tee old/objects/hut.obj 'download/My Pack/objects/Hut.obj' old/.git/HEAD download/README >/dev/null
expect 0 diff old download
equal "$(cat out)" ""

rows 'I / 1200 / 1 0 0 0 TEST Test / 19 10 20 0 / 99' >"$new/apt.dat"
echo hat >'download/My Pack/objects/Hut.obj'
echo gone >old/objects/gone.png
cp "$DATA/+47-009.dsf" "$new/+40-010/+48-009.dsf"
expect 1 diff old download
equal "$(cat out)" 'added file "earth nav data/+40-010/+48-009.dsf"
earth nav data/apt.dat: TEST: changed windsock (line 4): lit "1" -> "0"
removed file "objects/gone.png"
changed file "objects/Hut.obj"
1 added, 1 removed, 2 changed'
expect 1 diff --json old download
equal "$(jq -c '.changes[1,2] | [.file, .item, .before]' out)" '["earth nav data/apt.dat","windsock",{"line":4,"lat":10,"lon":20}]
["objects/gone.png","file",{}]'

# A file that cannot be read does not stop the rest.
head -c 300 "$DATA/+47-009.dsf" >cut.dsf
mv cut.dsf "$new/+40-010/+47-009.dsf"
expect 1 diff old download
has err "[not-compared]"
has out "1 added, 1 removed, 3 changed"

expect 1 diff old "$old/apt.dat"
has err "[different-formats]"
expect 1 diff old missing
has err "[no-such-file]"
expect 2 diff old download --svg changes.svg
