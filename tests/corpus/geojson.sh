#!/bin/bash
# Every real file goes to GeoJSON that GDAL reads, and comes back from what GDAL writes.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs_corpus
needs ogrinfo ogr2ogr
built_with JANSSON || skip "jansson is left out"

# through_gdal FILE: make ours.geojson and theirs.geojson.
through_gdal() {
    expect 0 convert --force "$1" -o ours.geojson
    ogrinfo -al -so ours.geojson >info 2>complaints
    has info "Feature Count: $(grep -c '^{"type":"Feature",' ours.geojson || true)"
    equal "$(cat complaints)" ""
    rm -f theirs.geojson
    ogr2ogr -noNativeData theirs.geojson ours.geojson
}

chains_of() {
    tr '\r' '\n' <"$1" | sed -n '/^99[[:space:]]*$/q; /^[[:space:]]*1\(1[0-7]\|[23]0\)\([[:space:]].*\)\?$/p' |
        tr -d '\200-\377'
}

for file in "$XPSC_CORPUS"/apt/*.dat; do
    echo "$file"
    through_gdal "$file"
    expect 0 convert --force ours.geojson -o back.dat
    cmp <(chains_of "$file") <(chains_of back.dat)
    expect 0 convert --force theirs.geojson -o again.dat
    cmp back.dat again.dat
done

for file in "$XPSC_CORPUS"/dsf/*.dsf; do
    [[ $file != *damaged* ]] || continue
    built_with LIBARCHIVE || [ "$(head -c 2 "$file")" != 7z ] || continue
    echo "$file"
    through_gdal "$file"
    expect 0 convert --force ours.geojson -o back.dsf
    expect 0 diff --tolerance 0.015 "$file" back.dsf
    expect 0 convert --force theirs.geojson -o again.dsf
    cmp back.dsf again.dsf
done
