#!/bin/bash
# Tiles through info and migrate: both encodings, and what is said of bad input.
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
lacks err "--rescue"

{ head -c -16 tile.dsf && printf 0123456789abcdef; } >sum.dsf
refused sum.dsf bad-md5
has err "--rescue"
expect 0 migrate --to legacy --rescue --verify sum.dsf -o rescued.dsf
has err "warning"
lacks err "--rescue"
cmp rescued.dsf tile.dsf
