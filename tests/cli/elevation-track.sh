#!/bin/bash
# A long track comes back whole, and plain decimals mean what they would with an exponent.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
built_with LIBCSV || skip "built without libcsv"

awk -v side=3 -f "$XPSC_SOURCE/tests/bench/triangles.awk" >mesh.txt
expect 0 --text2dsf mesh.txt mesh.dsf
awk 'BEGIN {
    print "lon,lat\n-12.,-.5"
    while (i++ < 3000) printf "%." i % 18 "f,%." i % 11 "f\n", 12 + rand(), 47 + rand()
}' >plain.csv
expect 0 elevation mesh.dsf --track plain.csv --csv
mv out plain
equal "$(sed -n 2p plain)" "-12.000000000,-0.500000000,"
equal "$(grep -c '^1[23]\.[0-9]\{9\},4[78]\.[0-9]\{9\},[0-9]*\.[0-9]\{3\}$' plain)" 3000
sed '1!s/,/e0,/; 1!s/$/e0/' plain.csv >exponents.csv
expect 0 elevation mesh.dsf --track exponents.csv --csv
cmp -s out plain || fail "the spelling changed an answer"

for wrong in - . 1.2.3 1-2 --1; do
    rows "lon,lat / $wrong,47" >wrong.csv
    expect 1 elevation mesh.dsf --track wrong.csv
    has err "[track-number]"
done

mkdir empty
expect 1 elevation empty --no-cache --track plain.csv
has err "[no-packs]"
