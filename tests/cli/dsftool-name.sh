#!/bin/bash
# Under the name DSFTool, the program prints DSFTool's lines and gives its exit codes.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
if on_windows && [ -d "${XPSC%/*}/.libs" ]; then skip "a copy would need its libraries"; fi

# In a build tree, xpsc may be a script that runs the real program under its own name.
real=$XPSC
[ "$(head -c 2 "$real")" != '#!' ] || real=${XPSC%/*}/.libs/xpsc
export LD_LIBRARY_PATH=$XPSC_BUILD/lib/.libs DYLD_LIBRARY_PATH=$XPSC_BUILD/lib/.libs
version=$(xpsc --version)
if on_windows; then
    cp "$real" DSFTool.exe
    XPSC=./DSFTool.exe name=Z:${PWD//\//\\}\\DSFTool.exe
else
    ln -s "$real" DSFTool
    XPSC=./DSFTool name=./DSFTool
fi

expect 0 --version
equal "$(cat out)" "DSFTool 2.4.0 compatible; this is $version"
expect 0 --auto_config
printf 'CMD %s "%s" %s "INFILE" "OUTFILE"\n' '.txt .dsf' "$name" -text2dsf '.dsf .txt' "$name" -dsf2text |
    diff - out
expect 1
has out "Usage: $name --dsf2text"
expect 1 --text2dsf only.txt

cp "$DATA/+47-009.dsf" a.dsf
expect 0 --dsf2text a.dsf a.txt
equal "$(cat out)" "$(rows "Converting a.dsf from DSF to text as a.txt / Converted a.dsf to a.txt")"
expect 0 -text2dsf a.txt b.dsf
equal "$(cat out)" "$(rows "Converting a.txt from text to DSF as b.dsf / Converted a.txt to b.dsf")"
expect 0 --dsf2text a.dsf -
cmp out a.txt
has err "Converted a.dsf to -"
expect 1 --text2dsf none.txt b.dsf
has out "ERROR: Error convertiong none.txt to b.dsf"
cmp a.dsf b.dsf
