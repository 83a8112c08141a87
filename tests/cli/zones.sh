#!/bin/bash
# xpsc zones, and the ways that people save a track.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
built_with LIBCSV || skip "built without libcsv"

rows "I / 1200 Test / 1 0 0 0 ONE First \
/ 100 30 1 0 0.25 0 0 0 09 47.5 -122.51 0 0 0 0 0 0 27 47.5 -122.49 0 0 0 0 0 0 \
/ 110 2 0.25 0 Apron / 111 47.5 -122.501 / 111 47.5 -122.499 / 111 47.502 -122.499 / 113 47.502 -122.501 \
/ 120 Centre / 111 47.501 -122.51 / 115 47.501 -122.49 / 99" >apt.dat
rows "lat,lon / 47.499,-122.5 / 47.4999,-122.5 / 47.50101,-122.5 / 47.503,-122.5" >track.csv

expect 0 zones apt.dat --track track.csv
cp out expected
equal "$(awk 'NR > 1 { printf "%s %s %s; ", $1, $2, $3 }' out)" \
    "1 enter runway; 2 leave runway; 2 enter pavement; 3 leave pavement; "
expect 0 zones apt.dat --track - --width 3 --json <track.csv
tr -d ' \n' <out >json
has json '{"event":"enter","zone":"Centre","kind":"line","sample":2,"line":4,"airport":"ONE","feature":2}'
expect 0 zones apt.dat --track track.csv --width 2
lacks out Centre

# same: the track on standard input gives the events of track.csv.
same() {
    expect 0 zones apt.dat --track -
    cmp -s out expected || fail "other events: $(cat out)"
}
tr , ';' <track.csv | same
tr , '\t' <track.csv | same
tr ,. ';,' <track.csv | same
tr '\n' '\r' <track.csv | same
gzip <track.csv | same
sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' track.csv | same
sed 's/[^,]*/"&"/g; s/\./,/g' track.csv | same
sed '1s/.*/Latitude (deg) , LNG/; 3s/^/\n,\n# a note\nlat,lon\n/' track.csv | same
sed '1!s/,-\(.*\)/°N,\1 W/' track.csv | same
sed 's/-122.5/237.5/' track.csv | same
awk -F, 'BEGIN { print "Flight 7, taxi" } { print "\"a,\nb\"," $2 ",x," $1 }' track.csv | same
{
    printf '\xff\xfe'
    sed 's/./&\x00/g' track.csv | sed -z 's/\n/\n\x00/'
} | same

sed '1s/.*/time, UTC;"lat, deg";lon, deg/; 1!s/,/;/; 1!s/^/0;/' track.csv | same
# Big-endian, with a character of four bytes across the end of the first block.
{
    printf '\xef\xbb\xbflat,lon\n#%32757s\xf0\x9f\x9b\xab\n' ''
    sed '1d; s/-/\xe2\x88\x92/' track.csv
} | iconv -f UTF-8 -t UTF-16BE | same

# refused TRACK MESSAGE
refused() {
    rows "$1" >bad.csv
    expect 1 zones apt.dat --track bad.csv --json
    has err "$2"
    equal "$(cat out)" ""
}
refused "x,y / 1,2" "[track-columns]"
refused "lat,lon,latitude / 1,2,3" "bad.csv:1: error: 2 columns"
refused "lat,lon" "[track-empty]"
refused "lat,lon / 1,2 / -122.5,47.5" "bad.csv:3: error: the latitude -122.5 is beyond 90"
refused "lat,lon / nan,2" "bad.csv:2: error: the latitude 'nan' is not a number"
refused "lat,lon / 1,2 / 3" "bad.csv:3: error: the longitude '' is not"
refused "lat,lon / 47°30',2" "[track-number]"
refused "lat,lon / 47,5,-122,5" "[track-fields]"
refused 'lat,lon,note / 1,2,"open / 3,4,' "bad.csv:2: error: a field that starts"

# A row with no fix keeps its number.
rows "time,lat,lon / 0,, / 1,47.4999,-122.5" >gap.csv
expect 0 zones apt.dat --track gap.csv
has err "gap.csv:2: warning"
has out " 1  enter"
expect 1 zones apt.dat --track gap.csv --strict

rows "lat,lon / 1,2" >far.csv
expect 0 zones apt.dat --track far.csv
has err "enters no zone"
expect 1 zones apt.dat --track track.csv --airport NONE
expect 2 zones apt.dat
expect 2 zones apt.dat --track track.csv --width 0
expect 2 zones - --track -
