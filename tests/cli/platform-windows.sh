#!/bin/bash
# What only Windows has: backslashes, devices, forbidden names, and wildcards left to the program.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
on_windows || skip "this is not a build for Windows"
export LC_ALL=C.UTF-8 # Wine translates names by it.

pack=Zürich
mkdir pack "$pack"
cp "$DATA/sample.dat" pack/apt.dat
cp "$DATA/sample.dat" "$pack/Ñ.dat"

expect 0 migrate --to vc 'pack\apt.dat' -o NUL
absent NUL
expect 0 migrate --to vc "$pack" -o 'back\slashes'
cmp back/slashes/Ñ.dat "$DATA/sample.vc.dat"
expect 1 migrate --to vc pack/apt.dat -o 'a|b.dat'
has err "[bad-path]"
expect 0 info --json 'pack\a*.dat'
has out 'pack\\apt.dat'
