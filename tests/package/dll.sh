#!/bin/bash
# The DLL exports the public API and no more; a static link needs no DLL and exports nothing.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
libraries=$XPSC_BUILD/lib/.libs
on_windows || skip "this is not a build for Windows"
[[ -f $libraries/libxpsc-1.dll && -f $libraries/libxpsc.a ]] || skip "it needs both libraries"
objdump=$($CC -print-prog-name=objdump)

exports() {
    "$objdump" -p "$1" | sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/^\t\[.* //p' | sort
}

exports "$libraries/libxpsc-1.dll" >exported
grep -oE 'xpsc_[a-z0-9_]+;' "$XPSC_SOURCE/lib/libxpsc.map" | tr -d ';' | sort | diff - exported

example=("$XPSC_SOURCE/docs/examples/02-build-airport.c" -I"$XPSC_SOURCE/include" -L"$libraries")
$CC "${example[@]}" -o shared.exe -lxpsc
$CC "${example[@]}" -o static.exe -static -lxpsc -lz -pthread
"$objdump" -p shared.exe >shared.txt
"$objdump" -p static.exe >static.txt
has shared.txt libxpsc-1.dll
lacks static.txt libxpsc-1.dll
equal "$(exports static.exe)" ""
for kind in shared static; do
    ${XPSC_LAUNCHER:-} ./$kind.exe $kind.dat
    has $kind.dat "1054 119305 Tower"
done
