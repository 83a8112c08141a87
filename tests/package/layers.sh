#!/bin/bash
# A folder of lib uses only the rows above its own in docs/architecture.md, and tools uses none.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

sed -n '/^| Folder/,/^$/p' "$XPSC_SOURCE/docs/architecture.md" | tail -n +3 | cut -d '|' -f 2 | tr -d '`,' |
    awk '{ for (i = 1; i <= NF; i++) print $i, NR }' >rows
(cd "$XPSC_SOURCE/lib" && find . -mindepth 2 -name '*.[ch]' | cut -c 3-) >files
equal "$(sed 's|/[^/]*$||' files | sort -u | xargs)" "$(cut -d ' ' -f 1 rows | sort | xargs)"

# Pairs of a file and a header that it includes.
(cd "$XPSC_SOURCE/lib" && xargs grep -E '^#include "[^"]*\.h"') <files | sed 's/:#include "/ /; s/".*//' >uses
[ "$(wc -l <uses)" -gt 500 ] || fail "the includes were not found"
equal "$(awk 'function folder(path) { sub(/\/[^\/]*$/, "", path); return path }
    NR == FNR { row[$1] = $2; next }
    folder($1) != folder($2) && !(row[folder($2)] < row[folder($1)])' rows uses)" ""

equal "$(grep -rE '^#include "[^"]*/' "$XPSC_SOURCE/tools" --include='*.[ch]' || true)" ""
