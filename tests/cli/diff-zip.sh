#!/bin/bash
# A pack equals the zip that it came in, and check reads a zip as it reads a folder.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs python3
built_with LIBARCHIVE || skip "built without libarchive"

mkdir -p 'Pack/Earth nav data/+40-010' Pack/objects
cp "$DATA/sample.dat" 'Pack/Earth nav data/apt.dat'
cp "$DATA/+47-009.dsf" 'Pack/Earth nav data/+40-010'
gzip <"$DATA/sample.dat" >Pack/objects/notes.gz
python3 -m zipfile -c first.zip Pack
expect 0 diff Pack first.zip

rm 'Pack/Earth nav data/apt.dat'
awk '$1 == 19 { $4 = 1 - $4 } 1' "$DATA/sample.dat" | gzip >'Pack/Earth nav data/apt.dat'
python3 -m zipfile -c second.zip Pack
expect 1 diff first.zip second.zip
has out 'Earth nav data/apt.dat: XPSC: changed windsock'
expect 1 check second.zip
has err "[not-loadable]"
