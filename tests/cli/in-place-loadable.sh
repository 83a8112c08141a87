#!/bin/bash
# No command takes a file out of the simulator by packing it, or packs one so without a word.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

cat "$DATA/sample.dat" >apt.dat
cat "$DATA/+47-009.dsf" >+47-009.dsf
for file in apt.dat +47-009.dsf; do
    cp -- "$file" before
    for command in optimize "migrate --to legacy"; do
        read -ra words <<<"$command"
        expect 1 "${words[@]}" "$file" --in-place --compress gzip
        has err "[not-loadable]"
        expect 0 "${words[@]}" "$file" --dry-run --compress gzip
    done
    for command in optimize "migrate --to legacy" convert merge "extract --drop lines"; do
        read -ra words <<<"$command"
        expect 1 "${words[@]}" "$file" -o "$file" --force --compress gzip
        expect 1 "${words[@]}" "$file" -o "new-$file" --compress gzip --strict
        expect 0 "${words[@]}" "$file" -o "new-$file" --compress gzip
        has err "warning: it is packed in gzip"
        rm "new-$file"
    done
    cmp before "$file"
    absent "$file.bak"
done
expect 2 optimize . --in-place --compress gzip
has err "X-Plane would not load"

# A name that says so shows that it is meant, and what X-Plane never loaded loses nothing.
expect 0 convert apt.dat -o apt.dat.gz --strict
has err "[not-loadable]"
expect 0 optimize apt.dat.gz --in-place
lacks err not-loadable
expect 0 convert apt.dat -o apt.geojson.gz
lacks err not-loadable
expect 0 convert +47-009.dsf -o tile --format text --compress gzip
lacks err not-loadable
