#!/bin/bash
# Every intact tile means the same to X-Plane after GeoJSON, GDAL, a move, SVG, optimize and merge.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs_corpus
needs python3 ogr2ogr 7z
[ -f "$XPSC_CORPUS/../tools/meaning.py" ] || skip "there is no tools/meaning.py beside the corpus"
for library in JANSSON EXPAT LIBARCHIVE; do
    built_with $library || skip "$library is left out"
done

# shellcheck disable=SC2086 # The launcher may be empty.
python3 -B "$XPSC_SOURCE/tests/exchange/meaning_trips.py" "$XPSC_CORPUS" ${XPSC_LAUNCHER:-} "$XPSC"
