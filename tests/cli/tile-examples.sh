#!/bin/bash
# The examples that build and edit a tile. DSFTool reads their results, if XPSC_PEER_DSFTOOL names it.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

example() {
    program "docs/examples/$1" "${@:2}"
}

items() {
    grep -E '^[A-Z_]+ ' "$1" | grep -Ev '^(DIVISIONS|HEIGHTS|RASTER_DATA)'
}

example 04-build-tile built.dsf >out
has out "no point more than 0.0"
expect 0 --dsf2text built.dsf built.txt
has built.txt "BEGIN_POLYGON 0 0 4"
equal "$(awk '/^BEGIN_SEGMENT/ { printf "%s-", $4 } /^END_SEGMENT/ { printf "%s ", $2 }' built.txt)" \
    "1-2 2-3 "

printf abcd >samples
rows "RASTER_DEF sea_level / RASTER_DEF elevation" >>built.txt
for offset in 1 2; do
    echo "RASTER_DATA version=1 bpp=1 flags=2 width=2 height=2 scale=1 offset=$offset samples"
done >>built.txt
expect 0 --text2dsf built.txt donor.dsf

example 05-edit-tile "$DATA/+47-009.dsf" donor.dsf edited.dsf
expect 0 --dsf2text "$DATA/+47-009.dsf" before.txt
expect 0 --dsf2text edited.dsf edited.txt
has edited.txt "offset=2.000000"
cmp samples edited.txt.elevation.raw
{
    items before.txt | sed '/^OBJECT 2 /d; /^OBJECT 0 /s/ 0.000$/ 180.000/'
    rows "PROPERTY sim/creation_agent 05-edit-tile / PROPERTY sim/exclude_obj -8.51/47.49/-8.49/47.51"
    rows "OBJECT_DEF objects/mast.obj / RASTER_DEF elevation / FILTER -1"
    echo "OBJECT_AGL 4 -8.500000000 47.500000000 12.00000 0.000"
} | sort | cmp - <(items edited.txt | sort)

if [ -x "${XPSC_PEER_DSFTOOL:-}" ]; then
    "$XPSC_PEER_DSFTOOL" --dsf2text edited.dsf theirs.txt >log
    cmp <(items theirs.txt) <(items edited.txt)
    cmp samples theirs.txt.elevation.raw
fi
