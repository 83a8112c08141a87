# shellcheck shell=bash
# Each folder here holds files as one release wrote them, and is never changed. All must open whole.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
release=$XPSC_SOURCE/tests/releases/1.0.0

# same FILE LEGACY: FILE has all that LEGACY has.
same() {
    expect 0 diff --strict "$release/$1" "$release/$2"
}

# imported FILE: its pavements, lines and boundaries come back to within a centimetre.
imported() {
    expect 0 convert "$release/$1" -o imported.dat
    expect 0 extract --only pavements,lines,boundaries imported.dat -o after.dat
    expect 0 extract --only pavements,lines,boundaries "$release/legacy.dat" -o before.dat
    expect 0 diff --tolerance 0.01 before.dat after.dat
}
