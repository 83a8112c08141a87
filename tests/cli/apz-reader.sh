#!/bin/bash
# A reader that knows only docs/apz.md reads the files of version 1, and what this build writes.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
needs python3 zstd
built_with LIBZSTD || skip "libzstd is left out"

reader() {
    python3 "$XPSC_SOURCE/tests/apz/reader.py" "$@"
}

fixtures=$XPSC_SOURCE/tests/apz/version-1
while read -r sum name; do
    reader "$fixtures/$name" >apt.dat
    equal "$(md5sum <apt.dat)" "$sum  -"
    expect 0 convert apt.dat -fo again.dat.apz
    reader again.dat.apz | cmp - apt.dat
done <"$fixtures/text.md5"

rows "I / 1200 / 1 0 0 0 NORTH / 19 47.25 -8.55 1 / 19 47.41 -8.51 1 / 16 0 0 0 EMPTY / 99" >apt.dat
expect 0 convert apt.dat -fo again.dat.apz
equal "$(reader --index again.dat.apz)" "$(rows "NORTH -8.6 47.2 -8.5 47.5 / EMPTY -180.0 -90.0 -180.0 -90.0")"
