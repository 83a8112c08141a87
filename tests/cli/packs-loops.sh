#!/bin/bash
# A link back to a folder that holds the packs is no pack, and nothing is counted twice through it.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"
if on_windows; then skip "Wine does not show links as such"; fi

airports "$CUSTOM/Field" AAAA
airports "XP/Custom" BBBB
ln -s . "$CUSTOM/Here"
ln -s .. "$CUSTOM/Up"
ln -s ../Custom "$CUSTOM/Beside"
ini Here Field Beside

equal "$(order XP)" Field,Beside
equal "$(findings XP)" "Here:broken-pack Up:broken-pack"
expect 0 stats XP --by pack
has out "2 apt.dat files"
