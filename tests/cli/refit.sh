#!/bin/bash
# optimize --tolerance on apt.dat, measured by a sampler that does not use the library.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

deviation() {
    program tests/bench/deviation "$@" >measured
}

# ring RADIUS TURN DECIMALS [LON]: 360 nodes on a circle, whose line style changes half way.
ring() {
    awk -v r="$1" -v turn="$2" -v decimals="$3" -v lon="${4:--8.5}" 'BEGIN {
        for (i = 0; i < 360; i++) {
            a = turn * i * atan2(0, -1) / 180
            x = lon + r * cos(a) / 75343
            printf "%d %." decimals "f %." decimals "f %d\n", i < 359 ? 111 : 113,
                47.5 + r * sin(a) / 111181, (x > 180 ? x - 360 : x), i < 180 ? 1 : 3
        }
    }'
}

airport() {
    rows "I / 1200 Test / 1 10 0 0 XTST Test"
    cat
    rows "19 47.50100000 -8.50100000 1 Sock / 99"
}

{ echo "110 1 0.25 0 Apron" && ring 60 1 8 && ring 20 -1 8; } | airport >dense.dat
expect 0 optimize dense.dat -o small.dat --tolerance 0.05
has err "refitted 2 of 2 chains"
has err "worst deviation: 0.0"
deviation dense.dat small.dat 0.05
[ "$(grep -c '^11[1-6] ' small.dat)" -le 12 ]
lacks small.dat "117 "
has small.dat "19 47.501 -8.501 1 Sock"
# The report counts what the sampler counts.
has err "points saved: $(awk '$1 == "points:" { print $2 - $4 }' measured)"
# The style still changes at the western end of the outline.
grep -q '^11[12] 47.5 -8.50079636 .*3$' small.dat
# The sampler can fail.
if deviation dense.dat small.dat 0.002; then fail "the sampler saw no deviation"; fi

# Controls have the file's decimals, and their rounding is within the tolerance.
{ echo "120 Line" && ring 60 1 6; } | airport >coarse.dat
expect 0 optimize coarse.dat -o coarse-small.dat --tolerance 0.12
deviation coarse.dat coarse-small.dat 0.12
has coarse-small.dat "112 "
if grep -Eq '^11.*\.[0-9]{7}' coarse-small.dat; then fail "a control has more decimals"; fi

{ echo "130 Fence" && ring 60 1 9 179.9999; } | airport >wrapped.dat
expect 0 optimize wrapped.dat -o wrapped-small.dat --tolerance 0.05
deviation wrapped.dat wrapped-small.dat 0.05
[ "$(grep -c '^11[1-6] ' wrapped-small.dat)" -le 12 ]

# A V/C file stays V/C, even where its first control row comes after the polylines.
{
    echo "120 Line" && ring 60 1 8
    rows "120 Bend / 111 47.5 -8.5 / 117 47.501 -8.5 / 117 47.501 -8.499 / 115 47.5 -8.499"
} | airport >vc.dat
expect 0 optimize vc.dat -o vc-small.dat --tolerance 0.05
[ "$(grep -c '^117 ' vc-small.dat)" -gt 2 ]
if grep -q '^11[246] ' vc-small.dat; then fail "a V/C file got a legacy curve"; fi
expect 0 migrate --to legacy vc.dat -o before.dat
expect 0 migrate --to legacy vc-small.dat -o after.dat
deviation before.dat after.dat 0.05

# The outline's bulge is within the tolerance, but holds a hole, or the tip of one.
for tip in 47.499997 47.5001; do
    rows "110 1 0.25 0 Apron / 111 47.5 -8.5 / 111 47.499992 -8.499 / 111 47.5 -8.498 \
/ 111 47.501 -8.498 / 113 47.501 -8.5 \
/ 111 47.499995 -8.49901 / 111 $tip -8.499 / 113 47.499995 -8.49899" | airport >bulge.dat
    expect 0 optimize bulge.dat -o bulge-small.dat --tolerance 1 --force
    has bulge-small.dat "47.499992 -8.499"
done
sed '/47.499995/,/47.499995/d' bulge.dat >plain.dat
expect 0 optimize plain.dat -o plain-small.dat --tolerance 1
lacks plain-small.dat "47.499992"

# With nothing to gain, the result is that of no tolerance.
expect 0 optimize dense.dat -o lossless.dat
expect 0 optimize dense.dat -o fine.dat --tolerance 1e-9
cmp lossless.dat fine.dat

xpsc optimize - -o - --tolerance 0.05 <dense.dat 2>err | cmp - small.dat
for tolerance in 0 -1 nan inf metres; do
    expect 2 optimize dense.dat -o none.dat --tolerance "$tolerance"
done
absent none.dat
