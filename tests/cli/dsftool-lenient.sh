#!/bin/bash
# Text with faults that DSFTool survives is built, with a warning for each.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

rows "I / 800 / DSF2TEXT / PROPERTY sim/west 20 / PROPERTY sim/east 21 / PROPERTY sim/south 10 / \
PROPERTY sim/north 11 / TERRAIN_DEF a.ter / OBJECT_DEF a.obj / POLYGON_DEF a.pol / \
OBJECT 0 20.5 10.5 90 / BEGIN_POLYGON 0 65535 4 / BEGIN_WINDING / POLYGON_POINT 20.5 10.5 0 0 / \
POLYGON_POINT 20.51 10.5 1 0 / POLYGON_POINT 20.5 10.51 0 1 / END_WINDING / END_POLYGON" >clean.txt
for _ in 1 2; do
    rows "BEGIN_PATCH 0 0 -1 1 5 / BEGIN_PRIMITIVE 1 / PATCH_VERTEX 20 10 0 0 0 / \
PATCH_VERTEX 20 11 0 0 0 / PATCH_VERTEX 21 10 0 0 0 / END_PRIMITIVE / END_PATCH" >>clean.txt
done
expect 0 --text2dsf clean.txt clean.dsf

# survived SED CODE COUNT: the edit changes nothing in the tile. --strict and convert refuse it.
survived() {
    sed "$1" clean.txt >odd.txt
    expect 0 --text2dsf odd.txt odd.dsf
    cmp odd.dsf clean.dsf
    equal "$(grep -c "warning: .*\[$2\]" err || true) $(grep -c warning: err || true)" "$3 $3"
    expect 1 --text2dsf --strict odd.txt never.dsf
    expect 1 convert odd.txt -o never.dsf
}
survived $'/^OBJECT /i\\\nGENERATED_BY mytool\\\n// my note\\\nObject list follows' unknown-keyword 3
survived $'4i\\\nGENERATED_BY mytool\\\nGENERATED_ON Monday' unknown-keyword 2
survived '/^OBJECT /s|$| // a hut|' extra-field 1
survived '/^POLYGON_POINT/s|$|;|' extra-field 3
survived '/^END_POLYGON/s|$|;|' extra-field 1
survived 's/^OBJECT 0/OBJECT0/' none 0
survived '/^END_WINDING/d' unclosed-block 1
survived '/^END_PRIMITIVE/d' unclosed-block 2
survived '/^END_PATCH/d' unclosed-block 2
survived '/^END_WINDING/p; /^END_PRIMITIVE/p; /^END_PATCH/p' misplaced-line 5
survived 's/ 65535 4/ -1 4/' bad-number 1
survived $'/^OBJECT /i\\\nDIVISIONS\\\nHEIGHTS 1' missing-field 2
survived '/^OBJECT/{H;d;}; /^BEGIN_WINDING/G' none 0

# refused SED CODE: DSFTool would drop or change an item.
refused() {
    sed "$1" clean.txt >odd.txt
    expect 1 --text2dsf odd.txt never.dsf
    has err "[$2]"
}
refused 's/^OBJECT /object /' unknown-keyword
refused 's/^OBJECT_DEF/object_def/' unknown-keyword
refused 's/ 10.5 90/ 10.5/' missing-field
refused 's/ 10.5 90/ 10.5 90,5/' decimal-comma
refused 's/ 10.5 90/ 10.5; 90/' bad-number
refused '/^POLYGON_POINT/s/$/ 7/' extra-field
refused '/^END_POLYGON/d' unclosed-block
refused '/^BEGIN_WINDING/d' misplaced-line
refused '22q' unclosed-block
refused 's/ 65535 4/ 70000 4/' bad-number
absent never.dsf

# No header, as Ortho4XP writes it; and the line with which DSFTool ends its standard output.
{ tail -n +4 clean.txt && echo "File a.dsf had 1 ter, 1 obj, 1 pol, 0 net."; } >bare.txt
expect 0 --text2dsf --strict - bare.dsf <bare.txt
cmp bare.dsf clean.dsf

printf abcd >samples
echo "RASTER_DATA version=1 bpp=1 flags=2 width=2 height=2 scale=1 offset=0 samples" >>clean.txt
expect 0 --text2dsf clean.txt nameless.dsf
has err "clean.txt:33:1: warning: this raster has no name"
expect 0 --dsf2text nameless.dsf nameless.txt
cmp samples nameless.txt..raw
expect 1 convert clean.txt -o never.dsf

# A moved object is stored on the grid that the tile has.
rows "DIVISIONS 8 / OBJECT_DEF a.obj / OBJECT 0 20.31 10.31 0" | cat <(head -n 7 clean.txt) - |
    xpsc --text2dsf -q - - | xpsc --dsf2text - - | sed 's/^OBJECT 0 .*/OBJECT 0 20.77 10.77 0/' |
    xpsc --text2dsf -q - - | xpsc --dsf2text - moved.txt
has moved.txt "DIVISIONS 8"
