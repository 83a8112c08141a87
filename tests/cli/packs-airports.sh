#!/bin/bash
# xpsc airports: who wins, and finding by ID and by nearness.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"

airports 'XP/Global Scenery/Global Airports' KSEA,-122.3,47.4 EAST,179.9,0 WEST,-179.95,0 \
    FAR,170,0 POLE,0,89.9 OVER,180,89.95
airports "$CUSTOM/=Better, newer" KSEA,-122.31,47.45
airports "$CUSTOM/Good" KSEA,-122.3,47.4
airports "$CUSTOM/Off" KSEA GONE
airports "$CUSTOM/Low" FAR
ini -Off '=Better, newer' Good GLOBAL Low

ids() {
    xpsc airports --json "$@" | jq -r '[.airports[].id] | join(" ")'
}

equal "$(ids XP)" "KSEA EAST WEST FAR POLE OVER"
expect 0 airports XP --id ksea,FAR --json
equal "$(jq -c '.airports[0] | [.id, .name, .lon, .lat, .pack, .hides]' out)" \
    '["KSEA","=Better, newer",-122.31,47.45,"=Better, newer",["Good","Global Airports"]]'
equal "$(jq -c '.airports[1] | [.path, .line, .hides]' out)" \
    '["XP/Global Scenery/Global Airports/Earth nav data/apt.dat",9,["Low"]]'
expect 0 airports XP --id KSEA
has out "=Better, newer (hides Good, Global Airports)"
expect 0 airports XP --id KSEA --csv
has out "id,name,lon,lat,pack,path,hides,distance_m"
has out "KSEA,\"'=Better, newer\",-122.31000000,47.45000000,"
has out ",Good|Global Airports,"

# Many IDs are looked up in another way than a few.
expect 0 airports XP --json --id "$(printf 'KSEA,%.0s' {1..20})ksea"
equal "$(jq -c '[.airports[]] | [length, (unique | length)]' out)" "[21,1]"

# An ID that is not found fails, and the others are still given.
expect 1 airports XP --id GONE --id EAST --json
has err "no airport GONE"
equal "$(jq -r '.airports[].id' out)" EAST

# A degree of the equator is 111,319.49 m.
expect 0 airports XP --near 180,0 --count 3 --json
equal "$(jq -c '[.airports[] | .id, .distance_m]' out)" '["WEST",5566,"EAST",11131.9,"FAR",1113194.9]'
equal "$(ids XP --near -180,0 --count 1)" WEST
equal "$(ids XP --near 0,89.99 --count 2)" "OVER POLE"
equal "$(ids XP --near 77,90 --count 2)" "OVER POLE"
equal "$(ids XP --near 0,-90 --count 99 | wc -w)" 6
equal "$(ids XP --near 179,0 --id KSEA,FAR)" "FAR KSEA"

# One pack, and one file in any compression. X-Plane does not read a packed one in a pack.
equal "$(ids "$CUSTOM/Off")" "KSEA GONE"
file="$CUSTOM/Low/Earth nav data/apt.dat"
gzip -c "$file" >low.dat.gz
expect 0 airports low.dat.gz --id FAR --json
equal "$(jq -c '.airports[] | [.pack, .path, .hides]' out)" '[null,"low.dat.gz",[]]'
cp low.dat.gz "$file"
expect 0 airports XP --id FAR --json
has err "[not-loadable]"
equal "$(jq -c '.airports[].hides' out)" "[]"

put bare.dat 'I / 1200 / 1 0 0 0 NONE No position / 99'
equal "$(xpsc airports bare.dat --json | jq -c '.airports[] | [.lon, .lat]')" "[null,null]"
equal "$(ids bare.dat --near 0,0 --quiet)" ""
expect 1 airports "$DATA/+47-009.dsf"
expect 1 airports "$CUSTOM/Off/Earth nav data"
has err "[no-packs]"
for wrong in '--near 47' '--near 47,122' '--count 3' '--near 0,0 --count 0' '--json --csv'; do
    # shellcheck disable=SC2086 # Several arguments.
    expect 2 airports XP $wrong
done
