/* Styles and walls that change along a geometry, as text. */
#include "exchange/geojson/runs.h"

#include "exchange/geojson/fields.h"

/* Steps through the points that start a segment. It starts zeroed but for the outline. */
typedef struct segments {
    const xpi_outline *outline;
    size_t part, next;
} segments;

static xpsc_path_point *next_segment(segments *at)
{
    for (; at->part < at->outline->parts.count; at->part++, at->next = 0) {
        const xpi_outline_part *part = &at->outline->parts.items[at->part];
        if (at->next + 1 < part->count)
            return &at->outline->points.items[part->first + at->next++];
    }
    return NULL;
}

static xpsc_status add_run(const xpsc_context *context, const xpsc_apt_feature *chains,
                           uint32_t tag, size_t count, xpi_bytes *text, xpsc_error *err)
{
    char room[XPI_STYLE_TEXT_MAX], digits[XPI_NUMBER_MAX + 2] = "*";
    xpsc_text value = chains ? xpi_style_text(chains->styles + tag, tag < chains->style_count, room)
                             : xpi_text_between(room, xpi_format_uint(room, tag));
    value = value.size ? value : xpsc_text_of("none");
    XPI_TRY(xpi_bytes_append(context, text, ";", text->count > 0, err));
    XPI_TRY(xpi_bytes_append(context, text, value.data, value.size, err));
    return xpi_bytes_append(context, text, digits,
                            (size_t)(xpi_format_uint(digits + 1, count) - digits), err);
}

xpsc_status xpi_runs_spell(const xpsc_context *context, const xpi_outline *outline,
                           const xpsc_apt_feature *chains, xpi_bytes *text, xpsc_error *err)
{
    segments at = {.outline = outline};
    text->count = 0;
    for (const xpsc_path_point *point = next_segment(&at); point;) {
        uint32_t tag = point->tag;
        size_t count = 0;
        for (; point && point->tag == tag; point = next_segment(&at))
            count++;
        bool uniform = chains && !point && !text->count;
        for (size_t i = 0; uniform && i < chains->style_count; i++)
            uniform = i == tag || !chains->styles[i].count;
        if (!uniform)
            XPI_TRY(add_run(context, chains, tag, count, text, err));
    }
    return XPSC_OK;
}

static bool read_whole(xpsc_text text, int64_t most, int64_t *value)
{
    text = xpi_text_trim(text);
    return text.size && xpi_parse_int(text.data, xpi_end_of(text), value) == xpi_end_of(text) &&
           *value >= 0 && *value <= most;
}

/* Count the segments of the runs, or with `at`, tag them. Styles go into the table of `styled`. */
static xpsc_status read_runs(xpi_geojson_record *record, const char *key,
                             xpi_import_feature *styled, segments *at, uint64_t *total,
                             xpsc_error *err)
{
    *total = 0;
    for (xpsc_text rest = xpi_text_trim(xpi_record_text(record, key)); rest.size;) {
        xpsc_text run = xpi_text_until(&rest, ';'), number = run,
                  value = xpi_text_until(&number, '*');
        int64_t count, wall = 0;
        if (!read_whole(number, INT32_MAX, &count) ||
            (!styled && !read_whole(value, UINT16_MAX, &wall)))
            return xpi_import_fail(
                err, &record->about, "bad-property",
                "give each run as its value, an asterisk and its number of segments",
                "\"%.*s\" in its %s is not a run", XPI_QUOTE(run), key);
        uint32_t tag = (uint32_t)wall;
        if (styled)
            XPI_TRY(xpi_style_table_tag(record->context, &record->styles, styled,
                                        xpi_text_trim(value), &tag, err));
        *total += (uint64_t)count;
        while (at && count--)
            next_segment(at)->tag = tag;
    }
    return XPSC_OK;
}

/* Whether every style of one feature is among those of another. */
static bool is_among(const xpi_import_feature *some, const xpi_import_feature *all)
{
    char room[XPI_STYLE_TEXT_MAX];
    xpi_style_list lists[2];
    xpsc_text fault;
    xpi_styles_from_names(xpi_style_text(some->styles, some->style_count, room), &lists[0], &fault);
    xpi_styles_from_names(xpi_style_text(all->styles, all->style_count, room), &lists[1], &fault);
    size_t found = 0;
    for (size_t i = 0; i < lists[0].count; i++)
        for (size_t j = 0; j < lists[1].count; j++)
            found += lists[0].values[i] == lists[1].values[j];
    return found == lists[0].count;
}

xpsc_status xpi_runs_apply(xpi_geojson_record *record, bool walls, xpi_import_feature *feature,
                           xpsc_error *err)
{
    if (!xpi_import_takes(record->importer, walls ? XPSC_FORMAT_DSF : XPSC_FORMAT_APT))
        return XPSC_OK;
    const char *key = walls ? "wall_runs" : "style_runs";
    xpi_import_feature changed = *feature, *styled = walls ? NULL : &changed;
    uint64_t total, count = record->geometry.points.count - record->geometry.parts.count;
    xpi_style_table_clear(record->context, &record->styles);
    XPI_TRY(read_runs(record, key, styled, NULL, &total, err));
    if (total != count)
        return xpi_import_warn(
            record->importer, err, feature, "not-carried", "correct the property, or delete it",
            "it has %" PRIu64 " segments, but its %s are for %" PRIu64 ", so they are not used",
            count, key, total);
    /* With its original at hand, a feature has styles of its own only if `style` was edited. */
    if (!walls && feature->styles == &record->values.styles &&
        !(is_among(feature, &changed) && is_among(&changed, feature)))
        return xpi_import_warn(
            record->importer, err, feature, "not-carried", "delete one of the two properties",
            "its style is not that of its style_runs, and is used for every segment");
    XPI_TRY(read_runs(record, key, styled, &(segments){.outline = &record->geometry}, &total, err));
    *feature = changed;
    feature->walls = feature->tile_tags = walls;
    return XPSC_OK;
}
