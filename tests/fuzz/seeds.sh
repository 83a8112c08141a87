#!/bin/bash
# seeds.sh XPSC FOLDER: make each kind's seeds in FOLDER/KIND from the samples in data/, and a
# dictionary FOLDER/KIND.dict of the words in its parser. Small seeds make for fast runs, so the
# samples are also cut up by kind of feature.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
command=$(realpath "$1")
mkdir -p "$2"/{apt,apz,dsf,dsf-text,svg,geojson,hermite,stats,ini,library}
cd "$2"

xpsc() {
    "$command" "$@" --quiet
}

cp "$root"/data/*.dat apt
for kind in runways pavements lines boundaries signs; do
    xpsc extract "$root/data/sample.dat" --only $kind -fo apt/$kind.dat
    xpsc extract "$root/data/sample.vc.dat" --only $kind -fo apt/$kind.vc.dat
done
xpsc extract "$root/data/sample.dat" --drop pavements,lines,boundaries -fo apt/rows.dat
sed 's/$/\r/' apt/lines.dat >apt/crlf.dat

for file in apt/{pavements,pavements.vc,crlf,rows}.dat; do
    xpsc convert "$file" -fo "$file.apz"
done
"$root/tests/fuzz/apz-seeds.sh" apz apt/*.apz "$root"/tests/apz/version-1/sample.dat.apz
cp "$root"/tests/apz/version-1/blocks.dat.apz apz
rm apt/*.apz

cp "$root"/data/*.dsf dsf
cp "$root"/data/*.txt dsf-text
xpsc convert "$root/data/terrain.txt" -fo dsf/terrain.dsf
sed -i /^RASTER_/d dsf-text/terrain.txt # The fuzzer may open no side files.
for kind in objects forests facades '*.pol' '*.lin' roads; do
    xpsc extract "$root/data/+47-009.dsf" --only "$kind" -fo "dsf/${kind#*.}.dsf"
done
xpsc migrate --to vc dsf/roads.dsf -fo dsf/roads.vc.dsf
for tile in dsf/*.dsf; do
    xpsc convert "$tile" -fo "dsf-text/$(basename "$tile").txt"
done
rm dsf-text/*.raw

for file in apt/{runways,pavements,lines,signs,rows}.dat dsf/{objects,forests,facades,pol,roads}.dsf; do
    name=$(basename "$file")
    xpsc convert "$file" -fo "geojson/$name.geojson"
    if [[ $name =~ ^(pavements|lines|pol|roads) ]]; then
        xpsc convert "$file" -fo "svg/$name.svg"
        xpsc convert "$file" --format hermite -fo "hermite/$name.json"
    fi
done
cp "$root"/data/*.svg svg
xpsc stats --json --by airport apt/lines.dat >stats/apt.json
xpsc stats --json dsf/roads.dsf >stats/dsf.json
cp "$root/tests/packs/scenery_packs.ini" ini
cp "$root/tests/packs/library.txt" library
printf 'I\n800\nOBJ\nTEXTURE ../a b.png\nOBJECT_DRAPED DIST 1 a.obj # b.obj\n' >library/asset

# dictionary KIND SOURCE...
dictionary() {
    local kind=$1
    shift
    {
        (cd "$root/lib" && grep -rohE '"[A-Za-z0-9_./:-]{2,24}"' "$@") | grep -v '\.h"$' | sort -u
        printf '"%s"\n' 0 -0 1e308 1e-320 nan inf 90 -90 180 -180 255 65535 65536 4294967295
    } >"$kind.dict"
}
dictionary apt apt/header.c check/values.c
printf '"\\x0a%s "\n' 1 10 16 99 100 101 102 {110..117} 120 130 1000 {1200..1206} 1300 1302 >>apt.dict
dictionary apz apz
dictionary dsf dsf/layout.c dsf/draping.c check/tile.c
dictionary dsf-text dsf/text
dictionary svg exchange
dictionary geojson exchange/geojson build/properties.c
dictionary hermite exchange
dictionary stats report/saved.c stats/figures.c
dictionary ini packs/ini.h packs/ini.c
dictionary library packs/library.c packs/assets.c
