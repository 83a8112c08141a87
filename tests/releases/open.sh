#!/bin/bash
# Each folder here holds files as one release wrote them, and is never changed. All must open whole.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

for release in "$XPSC_SOURCE"/tests/releases/*/; do
    # same FILE LEGACY: FILE has all that LEGACY has.
    same() {
        expect 0 diff --strict "$release$1" "$release$2"
    }

    for extension in dat dsf; do
        for way in "vc legacy" "legacy vc"; do
            expect 0 migrate --strict --to "${way#* }" "$release${way% *}.$extension" -o -
            cmp out "$release${way#* }.$extension"
        done
    done
    same vc.dat.gz legacy.dat
    same optimized.dat legacy.dat

    expect 0 convert "${release}vc.txt" -o from-text.dsf --force
    expect 0 diff from-text.dsf "${release}legacy.dsf"
    if built_with LIBARCHIVE; then
        same vc-7z.dsf legacy.dsf
        same optimized-7z.dsf legacy.dsf
    fi

    # imported FILE KINDS: the features of those kinds come back to within a centimetre.
    imported() {
        expect 0 convert "$release$1" -o imported.dat --force
        expect 0 extract --only "$2" imported.dat -o after.dat --force
        expect 0 extract --only "$2" "${release}legacy.dat" -o before.dat --force
        expect 0 diff --tolerance 0.01 before.dat after.dat
    }

    if built_with JANSSON; then
        imported airport.geojson pavements,lines,boundaries
        expect 0 convert "${release}splines.json" -o splines.dat --force
        has splines.dat "120 Apron loop"
        has splines.dat "130 Airport boundary"
        expect 0 stats --json "${release}stats.json"
        has out "\"bytes\": $(cat "${release}vc.dat" "${release}vc.dsf" | wc -c | tr -d ' ')"
    fi
    if built_with EXPAT; then
        imported airport.svg pavements,lines,boundaries
    fi
done
