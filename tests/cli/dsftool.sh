#!/bin/bash
# --dsf2text and --text2dsf: DSFTool's arguments, pipes and side files, and editing the text.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
tile=$DATA/+47-009.dsf

# The sample is what its source builds, and a trip through text gives its very bytes.
expect 0 --text2dsf "$DATA/+47-009.txt" -35-057.dsf
has err "rounding moved points by at most 0.02"
cmp ./-35-057.dsf "$tile"
echo old >tile.txt
expect 0 -dsf2text -35-057.dsf tile.txt
expect 0 -text2dsf tile.txt -35-057.dsf
equal "$(cat err)" ""
cmp ./-35-057.dsf "$tile"
xpsc --dsf2text - - <"$DATA/+47-009.dsf" | xpsc --text2dsf - - | cmp - "$tile"
expect 0 --text2dsf --precision 0.5 "$DATA/+47-009.txt" coarse.dsf
has err "at most 0.2"

# edit SED: rebuild the edited text, and leave the lines of items that then differ in "changes".
edit() {
    sed "$1" tile.txt | xpsc --text2dsf -q - edited.dsf
    xpsc --dsf2text edited.dsf edited.txt
    { diff <(grep -Ev '^#xpsc (pool|use)|^HEIGHTS' tile.txt) \
        <(grep -Ev '^#xpsc (pool|use)|^HEIGHTS' edited.txt) || true; } |
        { grep '^>' || true; } >changes
}
edit 's/^OBJECT 2 .* 90.000$/OBJECT 2 -8.25 47.75 45/'
equal "$(cat changes)" "> OBJECT 2 -8.250000000 47.750000000 45.000"
edit '/^OBJECT_AGL/s/14.50000/4000.5/'
equal "$(cat changes)" "> $(sed -n '/^OBJECT_AGL/s/14.50000/4000.50000/p' tile.txt)"
edit '/^BEGIN_POLYGON 0/{n;n;s/.*/POLYGON_POINT -8.516 47.49/;}'
equal "$(wc -l <changes)" 1
edit '/^#xpsc use/d'
cmp edited.dsf "$tile"

# A script may keep only the lines that it knows, as Ortho4XP does to make an overlay.
{
    echo "PROPERTY sim/overlay 1"
    sed -n '/PROPERTY/p; /_DEF/p; /BEGIN_POLYGON/,/END_POLYGON/p; /BEGIN_SEGMENT/,/END_SEGMENT/p' tile.txt
} >filtered.txt
expect 0 -text2dsf filtered.txt overlay.dsf
expect 0 -dsf2text overlay.dsf -
cmp <(grep -E 'POINT|SEGMENT' out) <(grep -E 'POINT|SEGMENT' tile.txt)

# Several tiles: definitions and filters are numbered in turn.
rows "I / 800 / DSF2TEXT / PROPERTY sim/west -9 / PROPERTY sim/east -8 / PROPERTY sim/south 47" >start
echo "PROPERTY sim/north 48" >>start
rows "PROPERTY sim/filter/aptid XA / OBJECT_DEF a.obj / FILTER 0 / OBJECT 0 -8.5 47.5 0" |
    cat start - | xpsc --text2dsf - filtered.dsf
expect 0 --dsf2text filtered.dsf "$tile" filtered.dsf -
equal "$(grep -E '^FILTER|^OBJECT . -8.500000000' out | cut -d' ' -f1,2 | tr '\n' ,)" \
    "FILTER 0,OBJECT 0,FILTER -1,FILTER 1,OBJECT 5,"
expect 2 --dsf2text "$tile" filtered.dsf
has err "is a tile's"

# A raster's name cannot lead its side file out of the folder. These samples begin as gzip does.
mkdir -p work/inner
printf '\37\213\10\0' >samples
raster="RASTER_DATA version=1 bpp=1 flags=2 width=2 height=2 scale=1e-9 offset=0"
rows "RASTER_DEF /../../up / RASTER_DEF /../../up / $raster samples / $raster samples" |
    cat start - | xpsc --text2dsf - raster.dsf
expect 0 --dsf2text raster.dsf work/inner/t
equal "$(find work -type f | sort | tr '\n' ' ')" \
    "work/inner/t work/inner/t._______up.1.raw work/inner/t._______up.raw "
mv work/inner moved
expect 0 --text2dsf moved/t again.dsf
cmp raster.dsf again.dsf
expect 0 --dsf2text raster.dsf -
has err "[not-in-text]"
echo more >>moved/t._______up.raw
expect 1 --text2dsf --strict moved/t never.dsf
has err "longer than the raster's 4 bytes"
expect 0 --text2dsf moved/t again.dsf
cmp raster.dsf again.dsf
rm moved/*.raw
expect 1 --text2dsf moved/t never.dsf
has err "[side-file]"

# V/C roads.
rows "NETWORK_DEF a.net / BEGIN_SEGMENT 0 1 1 -9 47 5 / CONTROL_POINT -9 48 6" >road
rows "CONTROL_POINT -8 48 7 / END_SEGMENT 2 -8 47 8" | cat start road - | xpsc --text2dsf - vc.dsf
expect 0 --dsf2text vc.dsf -
has out "CONTROL_POINT -8.000000000 48.000000000 7.000000000"
has err "[vc-in-text]"

# Bad input leaves no output.
echo "OBJECT 0 -8,5 47,5 0" | cat start - >comma.txt
expect 1 --text2dsf comma.txt never.dsf
has err "comma.txt:8:10: error"
printf '\377\376I\0\n\0' >wide.txt
expect 1 --text2dsf wide.txt never.dsf
has err "[utf-16]"
expect 1 --text2dsf "$tile" never.dsf
has err "this is a DSF tile"
absent never.dsf
{ head -c "$(($(wc -c <raster.dsf) - 16))" raster.dsf && printf 0123456789abcdef; } >damaged.dsf
expect 1 --dsf2text raster.dsf damaged.dsf never.txt
equal "$(find . -name '*never*')" ""
expect 0 --dsf2text --rescue damaged.dsf rescued.txt
has rescued.txt RASTER_DATA
