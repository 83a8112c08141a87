#!/bin/bash
# xpsc convert --format pack, several inputs, and the example that builds a pack.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
tile=$DATA/+47-009.dsf
data="Earth nav data"

files() {
    (cd "$1" && find . -type f | sort | tr '\n' ' ')
}

program docs/examples/12-build-pack Example
equal "$(files "Example/$data")" \
    "./+40-010/+47-008.dsf ./+40-010/+47-009.dsf ./+40-010/+48-008.dsf ./+40-010/+48-009.dsf "
for file in "Example/$data"/*/*.dsf; do
    expect 0 check --strict "$file"
    [ -z "${XPSC_PEER_DSFTOOL:-}" ] || "$XPSC_PEER_DSFTOOL" --dsf2text "$file" theirs.txt >log
    xpsc convert "$file" --format text -o - >>all.txt
done
equal "$(grep -c '^PROPERTY sim/exclude_for' all.txt)" 4
equal "$(grep -c '^BEGIN_POLYGON . 255 ' all.txt)" 4
equal "$(grep -c '^BEGIN_POLYGON . 6 ' all.txt)" 8
equal "$(grep -c '^BEGIN_SEGMENT' all.txt)" 6

# Scenery goes in as it is, and a pack can be the input of another.
expect 0 convert "$DATA/sample.dat" "$tile" --format pack -o Sample
equal "$(files Sample)" "./$data/+40-010/+47-009.dsf ./$data/apt.dat "
expect 0 diff "$DATA/sample.dat" "Sample/$data/apt.dat"
expect 0 diff "$tile" "Sample/$data/+40-010/+47-009.dsf"
expect 0 convert Sample Example --format pack -o Both
equal "$(files Both | wc -w)" 15

expect 1 convert "$tile" --format pack -o Sample
has err output-exists
has err --force
expect 0 convert "$tile" --format pack -o Sample --force
equal "$(files Sample)" "./$data/+40-010/+47-009.dsf ./$data/apt.dat "

echo hello >note.geojson
expect 1 convert "$tile" note.geojson --format pack -o Bad
expect 1 convert "$tile" missing.geojson --format pack -o Bad
expect 2 convert "$tile" --format pack -o Bad --compress gzip
expect 2 convert "$tile" --format pack -o -
expect 2 convert "$tile" "$tile" -o Bad
has err "--format pack"
absent Bad

expect 0 convert "$tile" "$tile" -o twice.dsf
equal "$(xpsc convert twice.dsf --format text -o - | grep -c '^BEGIN_POLYGON')" \
    $((2 * $(xpsc convert "$tile" --format text -o - | grep -c '^BEGIN_POLYGON')))

# A pack is drawn as one picture.
expect 0 convert Sample -o both.svg
expect 0 convert "$DATA/sample.dat" -o airport.svg
expect 0 convert "$tile" -o tile.svg
for part in airport tile; do
    [ "$(grep -c '<path' both.svg)" -gt "$(grep -c '<path' $part.svg)" ] || fail "it is only the $part"
done
expect 0 convert Sample --airport XPSC -o one.svg
expect 1 convert Sample --airport NONE -o none.svg
has err no-such-airport
expect 2 convert Sample -o none.geojson
mkdir Empty
expect 1 convert Empty -o none.svg
expect 1 convert Empty --format pack -o Bad
absent none.svg
absent Bad
