#!/bin/bash
# xpsc optimize of a tile in 7z.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

size() {
    wc -c <"$1"
}

items() {
    xpsc --dsf2text -q "$1" - 2>/dev/null | grep -Ev '^(#|DIVISIONS|HEIGHTS)'
}

{ built_with LIBARCHIVE && built_with LIBLZMA; } || skip "7z is not built"
cp "$DATA/+47-009.dsf" legacy.dsf
expect 0 migrate --to legacy legacy.dsf -o packed.dsf --compress 7z
expect 0 optimize packed.dsf -o tuned0.dsf
equal "$(head -c 2 tuned0.dsf)" 7z
[ "$(size tuned0.dsf)" -lt "$(size packed.dsf)" ] || fail "the 7z tile did not shrink"
cmp <(items tuned0.dsf) <(items legacy.dsf)
expect 0 optimize tuned0.dsf -o tuned-with-a-longer-name.dsf
cmp tuned0.dsf tuned-with-a-longer-name.dsf

# In a pack, 7z is for the tiles: X-Plane would not load an apt.dat in it.
mkdir pack
cp "$DATA/sample.dat" pack/apt.dat
cp legacy.dsf pack/+47-009.dsf
expect 1 optimize pack/apt.dat --in-place --compress 7z
has err "[not-loadable]"
cmp pack/apt.dat "$DATA/sample.dat"
expect 0 optimize pack --in-place --compress 7z --strict
equal "$(head -c 1 pack/apt.dat) $(head -c 2 pack/+47-009.dsf)" "I 7z"
expect 0 optimize pack --in-place --compress 7z
has err "0 files changed"
