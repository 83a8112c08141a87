#!/bin/bash
# The headers, the symbol map and the library agree, and the library keeps to its manners.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs nm
library=$XPSC_BUILD/lib/.libs/libxpsc.so

cat "$XPSC_SOURCE"/include/xpsc/*.h | tr '\n' ' ' | grep -oE 'XPSC_(API|CHECKED) [a-z][^(;#]*\(' |
    grep -oE 'xpsc_[a-z0-9_]+\($' | tr -d '(' | sort >declared
grep -oE 'xpsc_[a-z0-9_]+' "$XPSC_SOURCE/lib/libxpsc.map" | sort | diff declared -
for header in "$XPSC_SOURCE"/include/xpsc/*.h; do
    [[ $header == */xpsc.h ]] || has "$XPSC_SOURCE/include/xpsc/xpsc.h" "<xpsc/${header##*/}>"
done

[ -f "$library" ] || exit 0
nm -D --defined-only "$library" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort | diff declared -

# It never prints, exits or aborts, and leaves the locale alone.
nm -D --undefined-only "$library" | awk '{ sub(/@.*/, "", $2); print $2 }' >used
equal "$(grep -xE '(__)?(f?printf|puts|perror|_?exit|abort|assert_fail|setlocale|stdout|stderr|strerror|rand)(_chk)?' used || true)" ""

# It has no mutable globals.
if [ -f "$XPSC_BUILD/lib/.libs/libxpsc.a" ] && command -v objdump >/dev/null; then
    equal "$(objdump -t "$XPSC_BUILD/lib/.libs/libxpsc.a" | grep -E ' O (\.(data|bss|tdata|tbss)|\*COM\*)' |
        grep -v '\.data\.rel\.ro' || true)" ""
fi
