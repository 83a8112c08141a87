#!/bin/bash
# The headers and the symbol map agree.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

cat "$XPSC_SOURCE"/include/xpsc/*.h | tr '\n' ' ' | grep -oE 'XPSC_(API|CHECKED) [a-z][^(;#]*\(' |
    grep -oE 'xpsc_[a-z0-9_]+\($' | tr -d '(' | sort >declared
grep -oE 'xpsc_[a-z0-9_]+' "$XPSC_SOURCE/lib/libxpsc.map" | sort | diff declared -
for header in "$XPSC_SOURCE"/include/xpsc/*.h; do
    [[ $header == */xpsc.h ]] || has "$XPSC_SOURCE/include/xpsc/xpsc.h" "<xpsc/${header##*/}>"
done
