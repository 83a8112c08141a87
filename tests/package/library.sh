#!/bin/bash
# The built library exports what its map says, and keeps to its manners.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs nm objdump
library=$XPSC_BUILD/lib/.libs/libxpsc
[[ -f $library.so && -f $library.a ]] || skip "this build has not both a shared and a static library"

grep -oE 'xpsc_[a-z0-9_]+' "$XPSC_SOURCE/lib/libxpsc.map" | sort >mapped
nm -D --defined-only "$library.so" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort | diff mapped -

# It never prints, exits or aborts, and leaves the locale alone.
nm -D --undefined-only "$library.so" | awk '{ sub(/@.*/, "", $2); print $2 }' >used
equal "$(grep -xE '(__)?(f?printf|puts|perror|_?exit|abort|assert_fail|setlocale|stdout|stderr|strerror|rand)(_chk)?' used || true)" ""

# It has no mutable globals.
equal "$(objdump -t "$library.a" | grep -E ' O (\.(data|bss|tdata|tbss)|\*COM\*)' |
    grep -v '\.data\.rel\.ro' || true)" ""
