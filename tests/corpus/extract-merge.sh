#!/bin/bash
# Real files that are split and merged again have all their lines, or all their points.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus

# One line for each airport, in any order.
airports() {
    awk 'NR > 2 { sub(/\r$/, "") } NR <= 2 || !NF || $1 == 99 { next }
        $1 == 1 || $1 == 16 || $1 == 17 { print "" } { printf "%s|", $0 }' "$1" | sort | cksum
}

gzip -dc "$XPSC_CORPUS/world/apt.dat.gz" >world.dat
part=0
for box in -180,-90,-100,40 -180,40,-100,90 -100,-90,8,90 8,0,180,90 8,-90,180,0; do
    expect 0 extract world.dat --bbox "$box" -o "part$((part += 1)).dat"
done
expect 0 merge part?.dat -o merged.dat
lacks err warning
equal "$(airports merged.dat)" "$(airports world.dat)"
expect 0 diff world.dat merged.dat
cmp <(head -n 2 merged.dat | tr -d ' \r') <(head -n 2 world.dat | tr -d ' \r')

# Each item on one line, with its definition's path and its airport, and without junction IDs.
items() {
    xpsc --dsf2text "$1" - 2>/dev/null | awk '
        $2 == "sim/filter/aptid" { airport[filters++] = $3 }
        $1 ~ /_DEF$/ { name[substr($1, 1, 1), count[$1]++] = $0; next }
        $1 == "FILTER" { filter = airport[$2]; next }
        $1 ~ /^OBJECT/ { $2 = name["O", $2]; print filter, $0; next }
        $1 == "BEGIN_POLYGON" { $2 = name["P", $2]; item = filter }
        $1 == "BEGIN_SEGMENT" { $2 = name["N", $2]; $4 = ""; item = filter }
        $1 == "END_SEGMENT" { $2 = "" }
        { item = item "|" $0 }
        $1 == "END_POLYGON" || $1 == "END_SEGMENT" { print item }' | sort | cksum
}

# Draped polygons stay together, since parting them would change their draw order.
for expected in "$XPSC_CORPUS"/expected/dsftool/*.txt.gz; do
    tile=$XPSC_CORPUS/dsf/$(basename "$expected" .txt.gz).dsf
    expect 0 extract "$tile" --only '*a*.obj,*e*.fac,lines,roads:20' -fo one.dsf
    expect 0 extract "$tile" --drop '*a*.obj,*e*.fac,lines,roads:20' -fo other.dsf
    expect 0 merge one.dsf other.dsf -fo both.dsf
    lacks err warning
    equal "$(items both.dsf)" "$(items "$tile")"
    expect 0 diff "$tile" both.dsf
done
