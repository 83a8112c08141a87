/* A file's name, and its place in a scenery pack. */
#include "check/checker.h"

#include "base/text.h"
#include "dsf/properties.h"
#include "packs/installation.h"
#include <stdio.h>

/* Take the last part off a path. */
static xpsc_text last_part(xpsc_text *path)
{
    size_t start = path->size;
    while (start > 0 && path->data[start - 1] != '/' && path->data[start - 1] != '\\')
        start--;
    xpsc_text part = {path->data + start, path->size - start};
    for (path->size = start; path->size > 0 && strchr("/\\", path->data[path->size - 1]);)
        path->size--;
    return part;
}

static bool is_named(xpsc_text part, const char *name)
{
    return xpi_text_equal_folded(part, xpsc_text_of(name));
}

void xpi_check_path(xpi_checker *checker, const int corner[2])
{
    xpi_place place = xpi_in_file(checker->file);
    xpsc_text path = xpsc_text_of(checker->file);
    xpsc_text name = last_part(&path), folder = last_part(&path), above = last_part(&path);
    bool at_top = is_named(folder, XPI_DATA_FOLDER), one_down = is_named(above, XPI_DATA_FOLDER);

    char wanted[64] = XPI_APT_NAME;
    bool placed = at_top && is_named(name, wanted);
    if (corner) {
        xpi_dsf_name tile = xpi_dsf_tile_name(corner[0], corner[1], 1);
        xpi_dsf_name block = xpi_dsf_tile_name(corner[0], corner[1], 10);
        int west, south;
        if (xpi_dsf_parse_tile_name(name, &west, &south) &&
            !xpi_text_starts_with(name, tile.text)) {
            xpi_find(checker, XPI_RULE_TILE_NAME, place,
                     "the file is named for the tile %.7s, but its bounds are those of %s",
                     name.data, tile.text);
            return;
        }
        snprintf(wanted, sizeof wanted, "%.7s/%.7s.dsf", block.text, tile.text);
        placed =
            one_down && is_named(folder, block.text) && is_named(name, strchr(wanted, '/') + 1);
    }
    checker->opened = placed;
    if (placed &&
        !xpsc_is_loadable(corner ? XPSC_FORMAT_DSF : XPSC_FORMAT_APT, checker->compression))
        xpi_find(checker, XPI_RULE_NOT_LOADABLE, place,
                 "X-Plane does not read %s that is packed with %s",
                 corner ? "a tile" : "an apt.dat", xpsc_compression_name(checker->compression));
    if ((at_top || one_down) && !placed)
        xpi_find(checker, XPI_RULE_MISPLACED_FILE, place,
                 "in a pack, this file belongs at " XPI_DATA_FOLDER "/%s", wanted);
}

void xpi_check_encoding(xpi_checker *checker, xpi_place place, const char *what)
{
    if (!checker->vc_found && checker->opened)
        xpi_find(checker, XPI_RULE_VC_ENCODING, place, "%s, which X-Plane does not load", what);
    if (!checker->vc_found && checker->options.gateway)
        xpi_find(checker, XPI_RULE_GATEWAY_ENCODING, place, "%s, which X-Plane does not load",
                 what);
    checker->vc_found = true;
}
