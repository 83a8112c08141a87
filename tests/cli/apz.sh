#!/bin/bash
# apz through the command: packing, reading it anywhere, its guards, and files of version 1.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
built_with LIBZSTD || skip "libzstd is left out"

expect 0 convert "$DATA/sample.dat" -o apt.dat.apz
equal "$(head -c 5 apt.dat.apz | od -An -tx1)" " 89 41 50 5a 01"
xpsc convert -q - --format apt --compress apz -o - <"$DATA/sample.dat" | cmp - apt.dat.apz
expect 0 convert apt.dat.apz -o back.dat
cmp back.dat "$DATA/sample.dat"

# Every command gives for the packed file, and for a pipe of it, what it gives for the text.
for command in "extract --airport XPSC -o -" "extract --bbox -9,47,-8,48 -o -" "merge -o -" \
    "migrate --to vc -o -" "optimize -o -" "convert --format geojson -o -"; do
    read -ra words <<<"$command"
    xpsc "${words[@]}" -q back.dat >expected
    xpsc "${words[@]}" -q apt.dat.apz | cmp - expected
    xpsc "${words[@]}" -q - < <(cat apt.dat.apz) | cmp - expected
done
expect 0 diff --strict back.dat apt.dat.apz
expect 0 check apt.dat.apz
expect 0 stats apt.dat.apz
expect 0 info apt.dat.apz
has out apz

# X-Plane does not read it, so nothing is replaced by it, and a pack that has it is told so.
mkdir -p "Pack/Earth nav data"
installed="Pack/Earth nav data/apt.dat"
cp back.dat "$installed"
expect 1 optimize --in-place --compress apz "$installed"
has err not-loadable
cmp back.dat "$installed"
expect 0 convert back.dat --compress apz -fo "$installed"
has err not-loadable
expect 1 check Pack
has out not-loadable

# A cut file leaves no output.
head -c -30 apt.dat.apz >cut.dat.apz
expect 1 convert cut.dat.apz -o cut.dat
has err "block 1 of the apz file"
has err truncated-apz
absent cut.dat

fixtures=$XPSC_SOURCE/tests/apz/version-1
while read -r sum name; do
    equal "$(xpsc convert -q "$fixtures/$name" --format apt -o - | md5sum)" "$sum  -"
done <"$fixtures/text.md5"
