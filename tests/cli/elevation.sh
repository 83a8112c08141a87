#!/bin/bash
# xpsc elevation, on the mesh that the example builds from a grid of heights.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

rows "0 10 20 / 100 150 120 / -40 210 2220.5" | program docs/examples/13-build-mesh -9 47 3 mesh.dsf
expect 0 check --strict mesh.dsf

# The corners, the middle, a point in each triangle of the south-west square, and one outside.
expect 0 elevation mesh.dsf --csv --at -9,47 -8,48 -8.5,47.5 -8.875,47.375 -8.625,47.125 -7.9,47.5
equal "$(tail -n +2 out | cut -d, -f3 | tr '\n' /)" "0.000/2220.500/150.000/87.500/42.500//"
equal "$(head -n 2 out)" "$(rows "lon,lat,elevation_m / -9.000000000,47.000000000,0.000")"
expect 0 elevation --at 351,48 --at 0,0 --json - <mesh.dsf
has out '{"lon": -9.000000000, "lat": 48.000000000, "elevation_m": -40.000},'
has out '{"lon": 0.000000000, "lat": 0.000000000, "elevation_m": null}'
expect 0 elevation mesh.dsf --at -8.5,47.5 --at 0,0
has out "  -8.5000000   47.5000000     150.00 m"
has out "no mesh"

expect 0 elevation "$DATA/+47-009.dsf" --at -8.5,47.5 --json
has out null
has err "has no terrain"
expect 1 elevation "$DATA/sample.dat" --at -8.5,47.5
has err "[wrong-format]"
for wrong in "" "--at 47" "--at 47,-122" "--at 1,1 2" "--at 1,1 --track t" "--at 1,1 --json --csv" \
    "--track t 1,1" "--at 1,1 2,2 --at 3,3"; do
    # shellcheck disable=SC2086 # One argument for each word.
    expect 2 elevation mesh.dsf $wrong
done

# In an installation the highest enabled base mesh counts, and an edge belongs to both its tiles.
# flat PACK FOLDER TILE WEST SOUTH METRES
flat() {
    mkdir -p "xp/Custom Scenery/$1/Earth nav data/$2"
    echo "$6 $6 $6 $6" |
        program docs/examples/13-build-mesh "$4" "$5" 2 "xp/Custom Scenery/$1/Earth nav data/$2/$3.dsf"
}
flat off +40-010 +47-009 -9 47 1
flat high +40-010 +47-009 -9 47 2
flat low +40-010 +47-009 -9 47 3
flat low +40-010 +47-008 -8 47 4
flat low +80+170 +89+179 179 89 5
flat low +40-010 +46-009 -9 46 6
printf damage >>"xp/Custom Scenery/low/Earth nav data/+40-010/+46-009.dsf"
mkdir -p "xp/Custom Scenery/town/Earth nav data/+40-010"
cp "$DATA/+47-009.dsf" "xp/Custom Scenery/town/Earth nav data/+40-010"
rows "I / 1000 Version / SCENERY /  / SCENERY_PACK Custom Scenery/town/ / SCENERY_PACK_DISABLED Custom Scenery/off/ / \
SCENERY_PACK Custom Scenery/high/ / SCENERY_PACK Custom Scenery/low/" >"xp/Custom Scenery/scenery_packs.ini"
expect 0 elevation xp --no-cache --csv --at -8.5,47.5 -7.5,47.5 -8.1,47.9 -7,48 -180,90 -8.5,46.5 3,3
equal "$(tail -n +2 out | cut -d, -f3 | tr '\n' /)" "2.000/4.000/2.000/4.000/5.000///"
has err "+46-009.dsf"
expect 0 elevation "xp/Custom Scenery/low" --no-cache --at -8.5,47.5
has out " 3.00 m"

# The manual's way to take rasters from another tile.
rows "1 2 / 3 4" | program docs/examples/13-build-mesh -9 47 2 donor.dsf
xpsc --dsf2text donor.dsf donor.txt
sed -n 's/^RASTER_DEF.*/RASTER_DEF win1/p; /^RASTER_DATA/p' donor.txt >season.txt
cat donor.txt season.txt | xpsc --text2dsf - donor.dsf
expect 0 extract donor.dsf --drop 'overlay,patches,exclusions,rasters:elevation' -o rasters.dsf
expect 0 merge --strict mesh.dsf rasters.dsf -o both.dsf
xpsc --dsf2text both.dsf both.txt
xpsc --dsf2text mesh.dsf mesh.txt
printf '\1\0\2\0\3\0\4\0' | cmp - both.txt.win1.raw
cmp mesh.txt.elevation.raw both.txt.elevation.raw
cmp <(grep -Ev '^(#|RASTER)' both.txt) <(grep -Ev '^(#|RASTER)' mesh.txt)
