#!/bin/bash
# extract and merge on apt.dat.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

header="I / 1100 Made by me"
land="1 10 0 0 XAAA Caf$(printf '\351')  / 1302 city 5 5 / 19 10.0 20 1 Sock / # note / 110 1 0.25 0 Apron"
land+=" / 111 10 21 / 112 10 21.1 10.1 21.2 / 113 10.1 21 / 120 Line / 111 10 21 / 115 10 21.1"
land+=" / 10 10 21 xxx 0 100 0.0 0.0 50 111111 1 0 0 0.25 0 / 1300 10 21 0 gate all A / 1301 A none / 777 new"
sea="16 0 0 0 XBBB Lagoon / 101 50 1 09 -17 179.99 27 -17 -179.99"
heli="17 0 0 0 YCCC Roof / 102 H1 90 -180 0 10 10 1 0 0 0.25 0"
bare="1 0 0 0 YDDD Nowhere"
rows "$header / $land / $sea / $heli / $bare / 99" >all.dat

# takes EXPECTED OPTION...
takes() {
    expect 0 extract all.dat -o - "${@:2}"
    rows "$header / ${1:+$1 / }99" | cmp - out
}
takes "$sea" --airport xbbb
takes "$land / $bare" --airport YDDD,XAAA
takes "$sea / $heli / $bare" --airport 'Y*' --airport '?BBB'
takes "$land" --bbox 20,10,21,11
takes "" --bbox 19,9,20,11
takes "$sea / $heli" --bbox 170,-90,-170,90
takes "$bare" --bbox -1,-1,1,1
takes "$sea / $heli" --drop airports
takes "${land%% / *} / # note / 120 Line / 111 10 21 / 115 10 21.1 / $bare" --only airports,lines
takes "${land%% / 110*} / 777 new" --airport XAAA --bbox 0,0,30,30 --drop pavements,lines,starts
has err "wrote 1 airport"

expect 1 extract all.dat --airport XAAA,NONE -o never.dat
has err "there is no airport NONE"
expect 2 extract all.dat -o never.dat
expect 2 extract all.dat --only forests -o never.dat
has err "runways, helipads"
expect 2 extract all.dat --bbox 1,2,3 -o never.dat
expect 2 extract all.dat --bbox 1,4,3,2 -o never.dat
expect 1 merge all.dat "$DATA/+47-009.dsf" -o never.dat
absent never.dat

# Boxes that tile the world split a file exactly, whatever its line ends.
for ending in '\n' '\r\n' '\r'; do
    awk -v ORS="$ending" 1 all.dat >ended.dat
    part=0
    for box in 20,10,180,90 20,-90,180,10 -180,10,20,90 -100,-90,20,10 -180,-90,-100,10; do
        expect 0 extract ended.dat --bbox "$box" -fo "part$((part += 1)).dat.gz"
    done
    expect 0 merge part?.dat.gz -o -
    rows "$header /  / $land / $sea / $heli / $bare / 99" | awk -v ORS="$ending" 1 | cmp - out
done

# The first airport wins; the highest version and every notice are kept.
printf 'A\r\n1200 Licence\r\n# mine\r\n1 0 0 0 xbbb Mine\r\n19 1 1 0 Last' >mine.dat
expect 0 merge mine.dat all.dat -o both.dat
has err "all.dat:18:1: warning: airport XBBB is left out: the one at mine.dat:4 came first"
rows "I / 1200 Licence | Made by me /  / # mine / 1 0 0 0 xbbb Mine / 19 1 1 0 Last / $land / $heli / $bare / 99" |
    cmp - <(tr -d '\r' <both.dat)
expect 0 merge both.dat all.dat -o -
cmp out both.dat
expect 1 merge mine.dat all.dat --strict -o never.dat

# Rows that belong to no airport are never given to another, nor lost without a word.
printf '\357\273\27719 1 1 0 Stray\n%s\n99\n%s\n' "$bare" "1 0 0 0 YEEE Late" >odd.dat
expect 0 merge mine.dat odd.dat -o -
has err "before the first airport are left out"
has err "after this 99 are left out"
lacks out Stray
lacks out YEEE
expect 0 extract odd.dat --airport YDDD -o -
rows "I / 1200 / $bare / 99" | cmp - out
