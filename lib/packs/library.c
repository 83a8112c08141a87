/* Reading library.txt. */
#include "packs/library.h"

#include "base/hash.h"
#include "packs/files.h"
#include "packs/text_file.h"

static const struct {
    const char *keyword;
    xpi_export_kind kind;
    bool seasonal, weighted;
} forms[] = {
    {"EXPORT", XPI_EXPORT_PLAIN, false, false},
    {"EXPORT_EXTEND", XPI_EXPORT_EXTEND, false, false},
    {"EXPORT_EXCLUDE", XPI_EXPORT_EXCLUDE, false, false},
    {"EXPORT_BACKUP", XPI_EXPORT_BACKUP, false, false},
    {"EXPORT_RATIO", XPI_EXPORT_PLAIN, false, true},
    {"EXPORT_SEASON", XPI_EXPORT_PLAIN, true, false},
    {"EXPORT_EXTEND_SEASON", XPI_EXPORT_EXTEND, true, false},
    {"EXPORT_EXCLUDE_SEASON", XPI_EXPORT_EXCLUDE, true, false},
    {"EXPORT_RATIO_SEASON", XPI_EXPORT_PLAIN, true, true},
};

/* One that this file does not define. */
static const xpi_region unknown_region = {.has_dataref = true};

typedef struct library_reading {
    const xpsc_context *context;
    xpi_arena *arena;
    xpi_export_taker *take;
    void *user;
    xpi_place place;
    xpi_text_header header;

    xpi_text_set region_names;
    XPI_ARRAY(xpi_region *) regions;
    xpi_region *defining;
    const xpi_region *region; /* That of the exports which follow. */
    xpi_bytes name, file;
} library_reading;

xpsc_status xpi_with_slashes(const xpsc_context *context, xpi_bytes *buffer, xpsc_text *path,
                             xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, *buffer, path->size, err));
    for (size_t i = 0; i < path->size; i++)
        buffer->items[i] =
            (char)(path->data[i] == '\\' || path->data[i] == ':' ? '/' : path->data[i]);
    buffer->count = path->size;
    path->data = buffer->items;
    return XPSC_OK;
}

static bool is(xpsc_text word, const char *keyword)
{
    return xpi_text_equal_folded(word, xpsc_text_of(keyword));
}

static xpsc_status pass_over(const library_reading *reading, const char *cause, const char *remedy,
                             xpsc_error *err)
{
    return xpi_warn(reading->context, err, reading->place, "library-line", remedy,
                    "%s, so the line is passed over", cause);
}

/* 0 if the list has anything else. */
static unsigned parse_seasons(xpsc_text list)
{
    static const char *const names[] = {"spr", "sum", "fal", "win"};
    unsigned seasons = 0;
    while (list.size) {
        xpsc_text name = xpi_text_until(&list, ',');
        size_t i = 0;
        while (i < XPI_COUNT_OF(names) && !is(name, names[i]))
            i++;
        if (i == XPI_COUNT_OF(names))
            return 0;
        seasons |= 1u << i;
    }
    return seasons;
}

/* The file is the rest of the line. */
static xpsc_status give(library_reading *reading, xpi_export *entry, xpsc_text rest,
                        xpsc_error *err)
{
    entry->line = reading->place.line;
    entry->file = xpi_text_trim(rest);
    if (!entry->file.size)
        return pass_over(reading, "no file is named", "end the line with the file's path", err);
    XPI_TRY(xpi_with_slashes(reading->context, &reading->name, &entry->name, err));
    XPI_TRY(xpi_with_slashes(reading->context, &reading->file, &entry->file, err));
    if (xpi_leads_out(entry->file, 0))
        return pass_over(
            reading, "the file's path leads out of the pack",
            "copy the file into the pack, or use the name that its own library exports", err);
    return reading->take(reading->user, entry, err);
}

static xpsc_status read_export(library_reading *reading, size_t form, xpsc_text rest,
                               xpsc_error *err)
{
    xpi_export entry = {.region = reading->region, .weight = 1, .kind = forms[form].kind};
    entry.seasons = forms[form].seasonal ? parse_seasons(xpi_text_word(&rest)) : XPI_ALL_SEASONS;
    if (!entry.seasons)
        return pass_over(reading, "the seasons are not understood",
                         "list some of spr,sum,fal,win, with no blanks", err);
    if (forms[form].weighted && !xpi_word_is_number(xpi_text_word(&rest), &entry.weight))
        return pass_over(reading, "the ratio is not a number", "write it with a decimal point",
                         err);
    entry.name = xpi_text_word(&rest);
    return give(reading, &entry, rest, err);
}

static xpsc_status define_region(library_reading *reading, xpsc_text name, xpsc_error *err)
{
    uint32_t number;
    xpi_region *region = xpi_arena_alloc(reading->context, reading->arena, 1, sizeof *region);
    if (!region)
        return xpi_fail_memory(err);
    *region = (xpi_region){0};
    XPI_TRY(xpi_text_set_add(reading->context, &reading->region_names, name, &number, err));
    if (number == reading->regions.count)
        XPI_TRY(XPI_PUSH(reading->context, reading->regions, region, err));
    reading->regions.items[number] = reading->defining = region;
    return XPSC_OK;
}

static xpsc_status add_box(library_reading *reading, xpsc_text rest, xpsc_error *err)
{
    double sides[4];
    for (size_t i = 0; i < XPI_COUNT_OF(sides); i++)
        if (!xpi_word_is_number(xpi_text_word(&rest), &sides[i]))
            return pass_over(reading, "the rectangle is not four numbers",
                             "give west, south, east and north in whole degrees", err);
    xpi_region_box *box = xpi_arena_alloc(reading->context, reading->arena, 1, sizeof *box);
    if (!box)
        return xpi_fail_memory(err);
    *box = (xpi_region_box){sides[0], sides[1], sides[2], sides[3], reading->defining->boxes};
    reading->defining->boxes = box;
    reading->defining->everywhere |=
        box->west <= -180 && box->south <= -90 && box->east >= 179 && box->north >= 89;
    return XPSC_OK;
}

static xpsc_status describe_region(library_reading *reading, xpsc_text word, xpsc_text rest,
                                   xpsc_error *err)
{
    xpi_region *region = reading->defining;
    if (!region)
        return pass_over(reading, "no region is being defined", "put REGION_DEFINE before it", err);
    if (is(word, "REGION_RECT"))
        return add_box(reading, rest, err);
    region->everywhere |= is(word, "REGION_ALL");
    region->has_dataref |= is(word, "REGION_DREF");
    if (!is(word, "REGION_BITMAP"))
        return XPSC_OK;
    region->has_bitmap = true;
    return give(reading, &(xpi_export){.kind = XPI_EXPORT_BITMAP}, rest, err);
}

static xpsc_status take_line(void *user, xpi_line line, uint64_t number, xpsc_error *err)
{
    library_reading *reading = user;
    xpsc_text rest = line.text, word = xpi_text_word(&rest);
    uint32_t region;
    reading->place.line = number;
    for (size_t form = 0; form < XPI_COUNT_OF(forms); form++)
        if (is(word, forms[form].keyword))
            return read_export(reading, form, rest, err);
    if (is(word, "REGION_DEFINE"))
        return define_region(reading, xpi_text_word(&rest), err);
    if (is(word, "REGION_RECT") || is(word, "REGION_ALL") || is(word, "REGION_DREF") ||
        is(word, "REGION_BITMAP"))
        return describe_region(reading, word, rest, err);
    if (is(word, "REGION")) {
        bool known = xpi_text_set_find(&reading->region_names, xpi_text_word(&rest), &region);
        reading->region = known ? reading->regions.items[region] : &unknown_region;
        return XPSC_OK;
    }

    /* Real files have rules of dashes and notes with no #, so only a near miss is reported. */
    if (xpi_text_header_takes(&reading->header, word) || !xpi_text_starts_with(word, "EXPORT"))
        return XPSC_OK;
    return xpi_warn(reading->context, err, reading->place, "library-line", "correct the keyword",
                    "'%.*s' is no form of export, so the line is passed over", XPI_QUOTE(word));
}

xpsc_status xpi_library_read(const xpsc_context *context, xpsc_source *source, xpi_arena *arena,
                             xpi_export_taker *take, void *user, xpsc_error *err)
{
    library_reading reading = {.context = context,
                               .arena = arena,
                               .take = take,
                               .user = user,
                               .place = xpi_at_line(xpsc_source_name(source), 1, 1),
                               .header = {.kind = "LIBRARY"}};
    xpsc_status status = xpi_each_line(source, take_line, &reading, err);
    xpi_text_set_free(context, &reading.region_names);
    xpi_free(context, reading.regions.items);
    xpi_free(context, reading.name.items);
    xpi_free(context, reading.file.items);
    if (status != XPSC_OK || xpi_text_header_is_whole(&reading.header))
        return status;
    return xpi_warn(context, err, xpi_at_line(reading.place.file, 1, 1), "library-line",
                    "start it with the three lines A, 800 and LIBRARY",
                    "the file's header is missing or incomplete");
}

xpi_applies xpi_region_applies(const xpi_region *region, const int32_t corner[2])
{
    if (!region)
        return XPI_APPLIES_ALWAYS;
    bool inside = region->everywhere;
    for (const xpi_region_box *box = region->boxes; box && corner && !inside; box = box->next)
        inside = corner[0] >= box->west && corner[0] <= box->east && corner[1] >= box->south &&
                 corner[1] <= box->north;
    if (inside)
        return region->has_dataref ? XPI_APPLIES_PERHAPS : XPI_APPLIES_ALWAYS;
    return corner && region->boxes && !region->has_bitmap ? XPI_APPLIES_NEVER : XPI_APPLIES_PERHAPS;
}
