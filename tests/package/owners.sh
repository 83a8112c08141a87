#!/bin/bash
# Facts that have one owner stay with it, and no private name means two things.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs pkg-config

# only PATTERN OWNER: no file of lib has the pattern, unless its path starts with OWNER.
only() {
    equal "$(grep -rlE --include='*.[ch]' --include='*.def' "$1" "$XPSC_SOURCE/lib" | grep -v "/lib/$2" || true)" ""
}
only 'XPI_OP_' dsf/
only '"sim/' dsf/properties
only '^[^"]*"([^"]|"[^"]*")*( |\()--(without-[a-z]*[^a-z" ]|[a-v][a-z])' nobody
only '"[^"]*xpsc (info|stats|migrate|convert|optimize|check|diff|extract|merge|packs)' nobody

equal "$(grep -rhE '^(\}|typedef .*[^{]) xpi_[a-z0-9_]+;' "$XPSC_SOURCE/lib" | grep -v '^typedef struct [a-z0-9_]* ' |
    grep -oE '[a-z0-9_]+;$' | sort | uniq -d)" ""

on_windows && other=posix || other=windows
(cd "$XPSC_SOURCE/lib" && find . -name '*.h' ! -name "*_$other.h") | sed 's/.*/#include "&"/' >all.c
# shellcheck disable=SC2046,SC2086 # One argument for each flag.
$CC -std=c11 -Werror -fsyntax-only -include "$XPSC_BUILD/config.h" -I"$XPSC_SOURCE/include" \
    -I"$XPSC_SOURCE/lib" $(pkg-config --silence-errors --cflags jansson) all.c
