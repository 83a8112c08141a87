#!/bin/bash
# xpsc airports on an apz, which has an index of its own.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"
built_with LIBZSTD || skip "apz needs libzstd"

airports Field AAAA,1,2 BBBB,3,4 AAAA,5,6
xpsc convert -q 'Field/Earth nav data/apt.dat' -o apt.dat.apz
for question in '--id bbbb,AAAA' '--near 4,4' '--near 0,0 --id BBBB'; do
    # shellcheck disable=SC2086 # Several arguments.
    equal "$(xpsc airports apt.dat.apz --json $question | grep -v path)" \
        "$(xpsc airports Field/*/apt.dat --json $question | grep -v path)"
done
expect 1 airports apt.dat.apz --id CCCC,BBBB
has err "no airport CCCC"
has out BBBB
