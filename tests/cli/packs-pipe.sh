#!/bin/bash
# xpsc airports reads an apz from a pipe, and names the block in which a file ends.
# shellcheck source=tests/cli/packs.bash
. "$XPSC_SOURCE/tests/cli/packs.bash"
built_with LIBZSTD || skip "apz needs libzstd"

airports Field AAAA,1,2 BBBB,3,4 AAAA,5,6
xpsc convert -q Field/*/apt.dat -o apt.dat.apz
for question in '' '--id bbbb,AAAA' '--near 4,4 --count 1'; do
    # shellcheck disable=SC2002,SC2086 # A real pipe, and several arguments.
    equal "$(cat apt.dat.apz | xpsc airports - $question)" "$(xpsc airports Field/*/apt.dat $question)"
done
expect 1 airports - </dev/null
has err "[empty-file]"

head -c $(($(wc -c <apt.dat.apz) - 30)) apt.dat.apz >cut.apz
expect 1 airports cut.apz --id AAAA
has err "block 1 of the apz file"
has err "[truncated-apz]"
