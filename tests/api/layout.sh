#!/bin/bash
# Against the headers of a release: no member has moved, none lies in what was padding, and frozen
# structs have not grown.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs python3
released=$XPSC_SOURCE/tests/releases/1.0.0/include/xpsc

mkdir old
for header in "$released"/*.h; do
    name=${header##*/}
    sed 's/xpsc/old/g; s/XPSC/OLD/g' "$header" >"old/${name/xpsc/old}"
done

# holds FOLDER: the assertions compile against the headers in FOLDER/xpsc.
holds() {
    python3 -B "$XPSC_SOURCE/tests/api/layout.py" "$released" "$1/xpsc" >layout.c
    # shellcheck disable=SC2086 # The compiler's name may have several words.
    $CC -std=c11 -fsyntax-only -I. -I"$1" layout.c
}
holds "$XPSC_SOURCE/include"

# They catch both mistakes, neither of which abidiff is told to.
mkdir wrong
cp -R "$released" wrong
chmod -R u+w wrong
sed 's/^} xpsc_stats_options;/    bool more;\n&/' "$released/stats.h" >wrong/xpsc/stats.h
sed 's/^} xpsc_dsf_item;/    double more;\n&/' "$released/dsf.h" >wrong/xpsc/dsf.h
if holds wrong 2>errors; then fail "the assertions let a mistake pass"; fi
has errors "xpsc_stats_options.more lies in old padding"
has errors "xpsc_dsf_item is frozen"
