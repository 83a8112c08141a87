#!/bin/bash
# A folder of lib includes only from the rows above it in docs/architecture.md; tools, from none.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

above=" " folders=0
while read -r row; do
    for folder in $row; do
        while read -r used; do
            [[ $used == "$folder" || $above == *" $used "* ]] || fail "lib/$folder includes from $used"
        done < <(grep -rhE --include='*.[ch]' '^#include "[^"]*\.h"' "$XPSC_SOURCE/lib/$folder" |
            sed -E 's/^#include "([^/"]*).*/\1/' | sort -u)
        folders=$((folders + 1))
    done
    above="$above$row "
done < <(sed -n '/^| Folder/,/^$/p' "$XPSC_SOURCE/docs/architecture.md" | tail -n +3 | cut -d '|' -f 2 |
    tr -d '`,')
equal "$folders" "$(find "$XPSC_SOURCE/lib" -mindepth 2 -maxdepth 2 -name '*.c' | sed 's|/[^/]*$||' | sort -u | wc -l)"

equal "$(grep -rE '^#include "[^"]*/' "$XPSC_SOURCE/tools" --include='*.[ch]' || true)" ""
