#!/bin/bash
# Every real file goes to GeoJSON that GDAL reads, and comes back from what GDAL writes.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs_corpus
needs ogr2ogr
built_with JANSSON || skip "jansson is left out"

# through_gdal FILE: make ours.geojson and theirs.geojson.
through_gdal() {
    expect 0 convert --force "$1" -o ours.geojson
    rm -f theirs.geojson
    ogr2ogr -noNativeData theirs.geojson ours.geojson 2>complaints
    equal "$(cat complaints)" ""
    equal "$(grep -c '^{ "type": "Feature",' theirs.geojson)" "$(grep -c '^{"type":"Feature",' ours.geojson)"
}

chains_of() {
    tr '\r' '\n' <"$1" | sed -n '/^99[[:space:]]*$/q; /^[[:space:]]*1\(1[0-7]\|[23]0\)\([[:space:]].*\)\?$/p' |
        tr -d '\200-\377'
}

for file in "$XPSC_CORPUS"/apt/*.dat; do
    echo "$file"
    through_gdal "$file"
    # A file that WorldEditor refuses comes back with its faults.
    # shellcheck disable=SC2034 # ask_peers reads it.
    peers_would_refuse=$("${XPSC_PEER_APTIO:-true}" "$file" >/dev/null 2>&1 || echo 1)
    expect 0 convert --force ours.geojson -o back.dat
    cmp <(chains_of "$file") <(chains_of back.dat)
    expect 0 convert --force theirs.geojson -o again.dat
    cmp back.dat again.dat
done

unset peers_would_refuse
for file in "$XPSC_CORPUS"/dsf/*.dsf; do
    [[ $file != *damaged* ]] || continue
    built_with LIBARCHIVE || [ "$(head -c 2 "$file")" != 7z ] || continue
    echo "$file"
    through_gdal "$file"
    expect 0 convert --force ours.geojson -o back.dsf
    expect 0 diff --tolerance 0 "$file" back.dsf
    expect 0 convert --force theirs.geojson -o again.dsf
    cmp back.dsf again.dsf
done
