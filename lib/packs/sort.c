/*
 * Writing scenery_packs.ini in the recommended order.
 *
 * Each line has a tier, or none if its place does not matter. The result is the stable sort by
 * tier, so that no pack changes places with one of its own kind. The lines that stay are a longest
 * subsequence whose tiers never fall, and those without a tier; the others are put in around them.
 */
#include "packs/installation.h"

#include "io/sink.h"

typedef enum pack_tier {
    AIRPORTS,
    AIRPORTS_WITH_MESH,
    GLOBAL_AIRPORTS,
    OVERLAYS,
    MESHES,
    TIERS,
    NO_TIER = TIERS
} pack_tier;

static const char *const reasons[] = {
    [AIRPORTS] = "airports belong at the top, above Global Airports",
    [AIRPORTS_WITH_MESH] = "an airport with a base mesh belongs just above Global Airports",
    [GLOBAL_AIRPORTS] = "Global Airports belongs below other airports, and above the rest",
    [OVERLAYS] = "overlays belong below Global Airports, and above base meshes",
    [MESHES] = "base meshes belong at the bottom, as they hide all that is below them",
    [NO_TIER] = "X-Plane puts a new pack at the top",
};

typedef struct sorted_line {
    const xpi_ini_line *old; /* NULL for one that is added. */
    const xpi_pack *pack;
    uint64_t from;
    pack_tier tier;
    bool stays;
    size_t previous; /* In the best subsequence that ends here, plus 1. */
} sorted_line;

typedef struct ini_sorting {
    xpsc_installation *installation;
    XPI_ARRAY(sorted_line) lines;
    xpsc_sink *sink;
    xpsc_text newline;
    uint64_t written;
    xpsc_pack_move_fn *moved;
    void *user;
    /* How far the lines that move have been written, in the order of the result. */
    pack_tier next_tier;
    size_t next_line;
} ini_sorting;

static xpsc_status tier_of(xpsc_installation *self, xpi_pack *pack, pack_tier *tier,
                           xpsc_error *err)
{
    xpsc_pack_contents contents = {0};
    *tier = pack->view.kind == XPSC_PACK_GLOBAL_AIRPORTS ? GLOBAL_AIRPORTS : NO_TIER;
    if (*tier == GLOBAL_AIRPORTS || !pack->view.enabled)
        return XPSC_OK;
    XPI_TRY(xpi_installation_progress(self, pack, self->packs.count, err));
    XPI_TRY(xpi_pack_read_airports(self, pack, err));
    XPI_TRY(xpi_pack_count_tiles(self, pack, &contents, err));
    /* X-Plane's own demo areas are meant to lose their airports to Global Airports. */
    if (pack->airport_count && pack->view.kind == XPSC_PACK_CUSTOM)
        *tier = contents.meshes ? AIRPORTS_WITH_MESH : AIRPORTS;
    else if (contents.meshes || contents.overlays)
        *tier = contents.meshes ? MESHES : OVERLAYS;
    return XPSC_OK;
}

static xpsc_status add_line(ini_sorting *sorting, const xpi_ini_line *old, xpi_pack *pack,
                            uint64_t from, xpsc_error *err)
{
    sorted_line line = {.old = old, .pack = pack, .from = from, .tier = NO_TIER};
    if (pack)
        XPI_TRY(tier_of(sorting->installation, pack, &line.tier, err));
    else if (xpi_ini_is_global_airports(old))
        line.tier = GLOBAL_AIRPORTS;
    line.stays = line.tier == NO_TIER;
    return XPI_PUSH(sorting->installation->context, sorting->lines, line, err);
}

/* Add a line for each pack that should have one: those of Custom Scenery, or else the others. */
static xpsc_status add_unlisted(ini_sorting *sorting, bool custom, xpsc_error *err)
{
    const xpi_pack_root *root = &sorting->installation->root;
    for (size_t i = 0; i < root->packs.count; i++) {
        xpi_pack *pack = root->packs.items[i];
        if (!pack->ini_line && pack->in_custom_scenery == custom &&
            (custom || pack->view.kind == XPSC_PACK_GLOBAL_AIRPORTS))
            XPI_TRY(add_line(sorting, NULL, pack, 0, err));
    }
    return XPSC_OK;
}

/* All lines in today's order. `*end` follows the last entry. */
static xpsc_status gather(ini_sorting *sorting, size_t *end, xpsc_error *err)
{
    const xpi_ini *ini = &sorting->installation->root.ini;
    const xpi_ini_line *lines = ini->lines.items;
    size_t first = 0, last = ini->lines.count;
    while (first < last && !lines[first].path.size)
        first++;
    while (last > first && !lines[last - 1].path.size)
        last--;
    for (size_t i = 0; i <= ini->lines.count; i++) {
        if (i == first)
            XPI_TRY(add_unlisted(sorting, true, err));
        if (i == last) {
            XPI_TRY(add_unlisted(sorting, false, err));
            *end = sorting->lines.count;
        }
        if (i < ini->lines.count)
            XPI_TRY(add_line(sorting, &lines[i], lines[i].pack, i + 1, err));
    }
    return XPSC_OK;
}

/* Of several longest subsequences, one with Global Airports in it: users know its place. */
static void choose_those_that_stay(ini_sorting *sorting)
{
    struct {
        size_t weight, last; /* The second is a line's index plus 1. */
    } best[TIERS] = {{0}};   /* That ends in each tier or an earlier one. */
    for (size_t i = 0; i < sorting->lines.count; i++) {
        sorted_line *line = &sorting->lines.items[i];
        if (line->tier == NO_TIER || !line->old)
            continue;
        size_t weight = best[line->tier].weight + 1024 + (line->tier == GLOBAL_AIRPORTS);
        line->previous = best[line->tier].last;
        for (size_t tier = line->tier; tier < TIERS && best[tier].weight < weight; tier++) {
            best[tier].weight = weight;
            best[tier].last = i + 1;
        }
    }
    for (size_t i = best[TIERS - 1].last; i; i = sorting->lines.items[i - 1].previous)
        sorting->lines.items[i - 1].stays = true;
}

static void end_line(ini_sorting *sorting)
{
    xpi_put_text(sorting->sink, sorting->newline);
    sorting->written++;
}

static void put_line(ini_sorting *sorting, const sorted_line *line)
{
    const char *name = line->pack ? line->pack->view.name : XPI_INI_GLOBAL_AIRPORTS;
    if (line->old)
        xpi_put_text(sorting->sink, line->old->text);
    else if (!line->pack || !line->pack->in_custom_scenery)
        xpi_put_string(sorting->sink, XPI_INI_KEYWORD " " XPI_INI_GLOBAL_AIRPORTS);
    else if (!strpbrk(name, "\r\n\\"))
        xpi_put_format(sorting->sink, XPI_INI_KEYWORD " " XPI_CUSTOM_SCENERY "/%s/", name);
    else
        return; /* No line can name it, so it stays unlisted. */
    end_line(sorting);

    xpsc_pack_move move = {sizeof move, name, line->from, sorting->written, reasons[line->tier]};
    if (sorting->moved && !(line->stays && line->old))
        sorting->moved(sorting->user, &move);
}

/* Write the lines that move and that sort before the line `index` of `tier`. */
static void put_moved(ini_sorting *sorting, pack_tier tier, size_t index)
{
    while (sorting->next_tier < tier || (tier < TIERS && sorting->next_line < index)) {
        if (sorting->next_line == sorting->lines.count) {
            sorting->next_tier++;
            sorting->next_line = 0;
            continue;
        }
        const sorted_line *line = &sorting->lines.items[sorting->next_line++];
        if (!line->stays && line->tier == sorting->next_tier)
            put_line(sorting, line);
    }
}

static xpsc_status write_sorted(ini_sorting *sorting, xpsc_error *err)
{
    static const char *const header[] = {"I", "1000 Version", "SCENERY", ""};
    const xpi_ini *ini = &sorting->installation->root.ini;
    size_t end = 0;
    XPI_TRY(gather(sorting, &end, err));
    choose_those_that_stay(sorting);

    sorting->newline = ini->newline.size ? ini->newline : xpsc_text_of("\n");
    for (size_t i = 0; i < XPI_COUNT_OF(header) && !ini->has_header; i++) {
        xpi_put_string(sorting->sink, header[i]);
        end_line(sorting);
    }
    for (size_t i = 0; i <= sorting->lines.count; i++) {
        if (i == end)
            put_moved(sorting, TIERS, 0);
        if (i == sorting->lines.count || !sorting->lines.items[i].stays)
            continue;
        const sorted_line *line = &sorting->lines.items[i];
        if (line->tier != NO_TIER)
            put_moved(sorting, line->tier, i);
        put_line(sorting, line);
    }
    return XPSC_OK;
}

static xpsc_status sort_into(ini_sorting *sorting, xpsc_error *err)
{
    xpsc_installation *self = sorting->installation;
    xpi_place place = xpi_in_file(self->root.folder->path);
    XPI_TRY(xpi_rethrow(&self->failure, err));
    if (!self->root.custom)
        return xpi_fail(err, XPSC_E_FORMAT, place, "no-order",
                        "name an X-Plane folder, or its " XPI_CUSTOM_SCENERY,
                        "there is no " XPI_CUSTOM_SCENERY " here whose packs could be sorted");
    if (self->root.ini_failed)
        return xpi_fail(err, XPSC_E_FORMAT, place, "no-order", "mend that file first",
                        XPI_INI_NAME " could not be read, so sorting would lose its order");
    XPI_TRY(xpi_installation_outcome(self, write_sorted(sorting, &self->failure), err));
    return xpi_sink_status(sorting->sink, err);
}

xpsc_status xpsc_installation_write_sorted(xpsc_installation *installation, xpsc_sink *sink,
                                           xpsc_pack_move_fn *moved, void *user, xpsc_error *err)
{
    XPI_NEED(installation && sink, err);
    ini_sorting sorting = {
        .installation = installation, .sink = sink, .moved = moved, .user = user};
    xpsc_error failure;
    xpsc_status status = sort_into(&sorting, &failure);
    xpi_free(installation->context, sorting.lines.items);
    return xpi_sink_outcome(sink, status, &failure, err);
}
