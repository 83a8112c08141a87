#!/bin/bash
# Packs that are links, links that lead nowhere, and files that are none.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"
if on_windows; then skip "Wine does not show links and pipes as such"; fi

airports Disk/Field AAAA
tile Disk/Field overlay objects/a.obj
object Disk/Field/objects/a.obj
ln -s .. Disk/Field/objects/up
mkdir -p "$CUSTOM/Pipe/Earth nav data"
mkfifo "$CUSTOM/Pipe/Earth nav data/apt.dat" "$CUSTOM/Pipe/library.txt"
ln -s ../../Disk/Field "$CUSTOM/Linked"
ln -s Loop "$CUSTOM/Loop"
ln -s ../../Unplugged "$CUSTOM/Dangling"
ini Loop Linked Pipe

equal "$(order XP)" Linked,Pipe
expect 0 airports XP --id AAAA
has out Linked
equal "$(findings XP --unused)" "Dangling:broken-pack Loop:broken-pack Pipe:io Pipe:io"

# X-Plane writes a link's target in the ini. It is the same pack.
ini Pipe
echo "SCENERY_PACK $PWD/Disk/Field/" >>"$CUSTOM/scenery_packs.ini"
equal "$(order XP)" Pipe,Linked

# Two files that differ only in letter case: the one that is spelled right is taken.
object Disk/Field/objects/A.obj gone.png
[ "$(find Disk/Field/objects -type f | wc -l)" = 2 ] || skip "this disk ignores letter case"
equal "$(findings Disk/Field)" ""
