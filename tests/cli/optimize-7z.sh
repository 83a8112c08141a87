#!/bin/bash
# xpsc optimize of a tile in 7z.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

size() {
    wc -c <"$1"
}

items() {
    xpsc --dsf2text -q "$1" - 2>/dev/null | grep -Ev '^(#|DIVISIONS|HEIGHTS)'
}

{ built_with LIBARCHIVE && built_with LIBLZMA; } || skip "7z is not built"
cp "$DATA/+47-009.dsf" legacy.dsf
expect 0 migrate --to legacy legacy.dsf -o packed.dsf --compress 7z
expect 0 optimize packed.dsf -o tuned0.dsf
equal "$(head -c 2 tuned0.dsf)" 7z
[ "$(size tuned0.dsf)" -lt "$(size packed.dsf)" ] || fail "the 7z tile did not shrink"
cmp <(items tuned0.dsf) <(items legacy.dsf)
expect 0 optimize tuned0.dsf -o tuned-with-a-longer-name.dsf
cmp tuned0.dsf tuned-with-a-longer-name.dsf
