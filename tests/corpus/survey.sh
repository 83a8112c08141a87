#!/bin/bash
# Every intact file of the corpus is measured with finite results, and a track through its features
# enters and leaves each zone in turn.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus

events=0
for file in "$XPSC_CORPUS"/apt/*.dat "$XPSC_CORPUS"/dsf/*.dsf "$XPSC_CORPUS"/world/apt.dat.gz; do
    case $file in *damaged*) continue ;; esac
    expect 0 measure "$file"
    # The middle of each feature's bounds, after checking that its six numbers are numbers.
    awk 'BEGIN { print "lat,lon"; print "0,0" } NR == 1 { next } NF == 0 { exit }
        { for (i = 2; i <= 7; i++) if ($i !~ /^-?[0-9]+\.[0-9]+$/) exit 1 }
        $2 < 0 || $3 < 0 || $5 > $7 { exit 1 }
        NR < 2000 { printf "%.7f,%.7f\n", ($5 + $7) / 2, ($4 + $6) / 2 }' out >track.csv ||
        fail "$file has a bad measurement"
    built_with LIBCSV || continue
    expect 0 zones "$file" --track track.csv --width 10
    awk 'NR > 1 { if (inside[$4] == ($2 == "enter")) exit 1; inside[$4] = $2 == "enter" }' out ||
        fail "$file: the events of a zone do not alternate"
    events=$((events + $(wc -l <out)))
done
! built_with LIBCSV || [ "$events" -gt 10000 ] || fail "only $events events"
