#!/bin/bash
# What a user does after make install: run the command, and build C and C++ programs.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs pkg-config c++
[[ -f $XPSC_BUILD/lib/.libs/libxpsc.so && -f $XPSC_BUILD/lib/.libs/libxpsc.a ]] ||
    skip "this build has not both a shared and a static library"

MAKEFLAGS='' "${MAKE:-make}" -s -C "$XPSC_BUILD" install DESTDIR="$PWD/stage" >make.log
pc=$(find "$PWD/stage" -name xpsc.pc)
prefix=$PWD/stage$(sed -n 's/^prefix=//p' "$pc")
sed -i "s|^prefix=.*|prefix=$prefix|" "$pc"
export PKG_CONFIG_PATH=${pc%/*}
LD_LIBRARY_PATH=$(pkg-config --variable=libdir xpsc)
export LD_LIBRARY_PATH
read -ra flags < <(pkg-config --cflags --libs xpsc)

"$prefix/bin/xpsc" migrate -q --to vc "$DATA/sample.dat" -o - | cmp - "$DATA/sample.vc.dat"
test -f "$prefix/share/man/man1/xpsc-migrate.1"
test -f "$prefix/share/bash-completion/completions/xpsc"

# The program in the README, in both languages.
# shellcheck disable=SC2016 # The backquotes are Markdown's.
sed -n '/^```c$/,/^```$/{/^```/!p;}' "$XPSC_SOURCE/README.md" >readme.c
"$XPSC_BUILD/docs/examples/01-read-features" "$DATA/sample.dat" >expected
has expected "row 120: VVCCVVCCVV"
cc -std=c11 -Wall -Wextra -Wpedantic -Werror readme.c "${flags[@]}" -o in-c
c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -x c++ readme.c "${flags[@]}" -o in-c++
./in-c "$DATA/sample.dat" | cmp - expected
./in-c++ "$DATA/sample.vc.dat" | cmp - expected

for header in "$XPSC_SOURCE"/include/xpsc/*.h; do
    echo "#include <xpsc/${header##*/}>" | cc -std=c11 -Wall -Werror -fsyntax-only -x c - -I"$prefix/include"
done

echo '#include <xpsc/xpsc.h>' |
    c++ -std=c++17 -Wall -Wextra -Wshadow -pedantic-errors -Werror -fsyntax-only -x c++ - -I"$prefix/include"

# The static line links, with every feature drawn in.
rm "${pc%/*}"/../libxpsc.so*
read -ra flags < <(pkg-config --static --cflags --libs xpsc)
cc readme.c -Wl,--whole-archive "${pc%/*}/../libxpsc.a" -Wl,--no-whole-archive "${flags[@]}" -o static
./static "$DATA/sample.dat" | cmp - expected
