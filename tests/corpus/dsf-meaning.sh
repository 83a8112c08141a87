#!/bin/bash
# An outside reader finds the same levels, filters, walls and exclusions after each edit.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
needs python3
tools=$XPSC_CORPUS/../tools
[ -f "$tools/meaning.py" ] || skip "the corpus has no meaning.py beside it"

tiles=()
for expected in "$XPSC_CORPUS"/expected/dsftool/*.txt.gz; do
    name=$(basename "$expected" .txt.gz).dsf
    tile=$XPSC_CORPUS/dsf/$name
    tiles+=("$tile")
    xpsc --dsf2text "$tile" - 2>/dev/null | grep -aE '^PROPERTY sim/(west|south|east|north)' |
        xpsc --text2dsf - empty.dsf
    expect 0 optimize "$tile" --compress none -o "optimized$name"
    expect 0 merge empty.dsf "$tile" -o "merged$name"
    # The second part comes first, so that the definitions change their order.
    expect 0 extract "$tile" --only '*a*' --drop exclusions -fo one.dsf
    expect 0 extract "$tile" --drop '*a*' -fo other.dsf
    expect 0 merge other.dsf one.dsf -o "rejoined$name"
done

PYTHONPATH=$tools python3 -B - "${tiles[@]}" <<'END'
import os
import sys

from meaning import meaning

for tile in sys.argv[1:]:
    before = meaning(tile)
    for edit in ("optimized", "merged", "rejoined"):
        after = meaning(edit + os.path.basename(tile))
        assert after == before, (edit, tile, before - after, after - before)
print(len(sys.argv) - 1, "tiles mean the same")
END
