#!/bin/bash
# Tiles through info and migrate: both encodings, 7z, and what is said of bad input.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
cp "$DATA/+47-009.dsf" tile.dsf

expect 0 info --json tile.dsf
has out "\"objects\": $(grep -cE '^OBJECT(_AGL|_MSL)? ' "$DATA/+47-009.txt"),"
has out "\"road_chains\": $(grep -c '^BEGIN_SEGMENT' "$DATA/+47-009.txt"),"

expect 0 migrate --to vc --verify tile.dsf -o vc.dsf
has err "quadratics were raised"
if cmp -s tile.dsf vc.dsf; then fail "migration changed nothing"; fi
xpsc migrate -q --to legacy - -o - <vc.dsf | cmp - tile.dsf

# refused FILE CODE
refused() {
    expect 1 migrate --to vc "$1" -o result.dsf
    has err "$1"
    has err "[$2]"
    absent result.dsf
}

expect 1 info missing.dsf
has err "missing.dsf"
: >empty.dsf
expect 1 info empty.dsf
has err "empty"
head -c 12 tile.dsf >bare.dsf
refused bare.dsf bare-header
head -c 500 tile.dsf >short.dsf
refused short.dsf bad-md5
has err "are left in the file"

{ head -c -16 tile.dsf && printf 0123456789abcdef; } >sum.dsf
refused sum.dsf bad-md5
has err "--rescue"
expect 0 migrate --to legacy --rescue --verify sum.dsf -o rescued.dsf
has err "warning"
cmp rescued.dsf tile.dsf

if ! built_with LIBARCHIVE; then
    expect 1 migrate --to vc tile.dsf -o packed.dsf --compress 7z
    has err "[no-7z]"
    exit
fi
expect 0 migrate --to vc tile.dsf -o packed.dsf --compress 7z
expect 0 migrate --to legacy packed.dsf --in-place --no-backup
equal "$(head -c 2 packed.dsf)" 7z
xpsc migrate -q --to legacy - -o - --compress none <packed.dsf | cmp - tile.dsf
head -c 200 packed.dsf >cut.dsf
refused cut.dsf damaged-7z

command -v 7z >/dev/null || exit 0
7z l -slt packed.dsf >listing
has listing "Method = LZMA:"
for method in copy lzma lzma2; do
    7z a -t7z -m0=$method $method.dsf tile.dsf >log
    xpsc migrate -q --to legacy $method.dsf -o - --compress none | cmp - tile.dsf
done
7z a -t7z -m0=deflate64 codec.dsf tile.dsf >log
refused codec.dsf 7z-codec
7z a -t7z -psecret locked.dsf tile.dsf >log
refused locked.dsf 7z-codec
7z a -t7z two.dsf tile.dsf vc.dsf >log
expect 0 info two.dsf
has err "[7z-extra-files]"
