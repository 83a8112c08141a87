#!/bin/bash
# Elevations on both synthetic base meshes agree with a search that tries every triangle near.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
needs python3 7z
built_with LIBARCHIVE || skip "built without libarchive"
built_with LIBCSV || skip "built without libcsv"
export PYTHONPATH=$XPSC_CORPUS/../tools
[ -f "$PYTHONPATH/dsfref.py" ] || skip "the corpus has no dsfref.py beside it"

# agree TILE WEST SOUTH COUNT: at the corners, and at random in and around the tile.
agree() {
    awk -v x="$2" -v y="$3" -v count="$4" 'BEGIN {
        srand(1)
        print "lat;lon\n" y ";" x "\n" y + 1 ";" x + 1
        while (count--) printf "%.7f;%.7f\n", y - 0.02 + 1.04 * rand(), x - 0.02 + 1.04 * rand()
    }' >track.csv
    expect 0 elevation "$1" --track track.csv --csv
    equal "$(wc -l <out)" "$(wc -l <track.csv)"
    python3 -B "$XPSC_SOURCE/tests/corpus/terrain.py" elevations "$1" out
}
agree "$XPSC_CORPUS/made/base-mesh-7z.dsf" 12 47 2000
agree "$XPSC_CORPUS/../cases/ortho-mesh.dsf" 20 10 150
