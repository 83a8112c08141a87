/* A file's name, and its place in a scenery pack. */
#include "check/checker.h"

#include "base/text.h"
#include <stdio.h>
#include <stdlib.h>

#define DATA_FOLDER "Earth nav data"

typedef struct tile_name {
    char text[32];
} tile_name;

/* The name of the square of `degrees` that holds a corner, such as "+47-123". */
static tile_name name_of(const int corner[2], int degrees)
{
    tile_name name;
    int west = corner[0] - (corner[0] + 360) % degrees;
    int south = corner[1] - (corner[1] + 360) % degrees;
    snprintf(name.text, sizeof name.text, "%+03d%+04d", south, west);
    return name;
}

static bool starts_like_a_tile(xpsc_text name)
{
    static const char pattern[] = "+00+000";
    for (size_t i = 0; pattern[i]; i++) {
        if (i == name.size)
            return false;
        char c = name.data[i];
        if (pattern[i] == '+' ? c != '+' && c != '-' : c < '0' || c > '9')
            return false;
    }
    return true;
}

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
    bool at_top = is_named(folder, DATA_FOLDER), one_down = is_named(above, DATA_FOLDER);

    char wanted[64] = "apt.dat";
    bool placed = at_top && is_named(name, wanted);
    if (corner) {
        tile_name tile = name_of(corner, 1), block = name_of(corner, 10);
        if (starts_like_a_tile(name) && !xpi_text_starts_with(name, tile.text)) {
            xpi_find(checker, XPI_RULE_TILE_NAME, place,
                     "the file is named for the tile %.7s, but its bounds are those of %s",
                     name.data, tile.text);
            return;
        }
        snprintf(wanted, sizeof wanted, "%.7s/%.7s.dsf", block.text, tile.text);
        placed =
            one_down && is_named(folder, block.text) && is_named(name, strchr(wanted, '/') + 1);
    }
    if ((at_top || one_down) && !placed)
        xpi_find(checker, XPI_RULE_MISPLACED_FILE, place,
                 "in a pack, this file belongs at " DATA_FOLDER "/%s", wanted);
}
