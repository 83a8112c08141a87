/* The length, area and bounds of features, and their totals. */
#include <xpsc/survey.h>

#include "apt/styles.h"
#include "base/context.h"
#include "base/hash.h"
#include "geom/arguments.h"
#include "geom/earth.h"

#define TOLERANCE 0.001
#define MOST_TOTALS 100000

typedef struct tally {
    xpsc_total total;
    uint64_t last_feature; /* The one that was counted last, from 1. */
} tally;

typedef struct ledger {
    xpi_text_set names;
    XPI_ARRAY(tally) tallies;
} ledger;

struct xpsc_survey {
    const xpsc_context *context;
    ledger ledgers[XPSC_TOTAL_GROUPINGS];
    uint64_t features;
    XPI_ARRAY(double) tag_lengths; /* Of the feature in hand, for each of its lists of styles. */
};

xpsc_status xpsc_survey_new(const xpsc_context *context, xpsc_survey **survey, xpsc_error *err)
{
    XPI_NEED(survey, err);
    *survey = xpi_alloc_zeroed(context, 1, sizeof **survey);
    if (!*survey)
        return xpi_fail_memory(err);
    (*survey)->context = context;
    return XPSC_OK;
}

void xpsc_survey_free(xpsc_survey *survey)
{
    if (!survey)
        return;
    for (size_t i = 0; i < XPSC_TOTAL_GROUPINGS; i++) {
        xpi_text_set_free(survey->context, &survey->ledgers[i].names);
        xpi_free(survey->context, survey->ledgers[i].tallies.items);
    }
    xpi_free(survey->context, survey->tag_lengths.items);
    xpi_free(survey->context, survey);
}

const xpsc_total *xpsc_survey_total(const xpsc_survey *survey, xpsc_total_by grouping, size_t index)
{
    if (!survey || (unsigned)grouping >= XPSC_TOTAL_GROUPINGS ||
        index >= survey->ledgers[grouping].tallies.count)
        return NULL;
    return &survey->ledgers[grouping].tallies.items[index].total;
}

static xpsc_status add_to(xpsc_survey *survey, xpsc_total_by grouping, xpsc_text name,
                          double length, double area, xpsc_error *err)
{
    ledger *book = &survey->ledgers[grouping];
    uint32_t number;
    if (!xpi_text_set_find(&book->names, name, &number)) {
        if (book->tallies.count == MOST_TOTALS)
            return xpi_fail(err, XPSC_E_LIMIT, xpi_nowhere(), "too-many-totals",
                            "measure a part of the file",
                            "there are more than %d surfaces, styles or definitions", MOST_TOTALS);
        XPI_TRY(XPI_RESERVE(survey->context, book->tallies, book->tallies.count + 1, err));
        XPI_TRY(xpi_text_set_add(survey->context, &book->names, name, &number, err));
        book->tallies.items[book->tallies.count++] =
            (tally){.total = {.size = sizeof(xpsc_total), .name = book->names.texts.items[number]}};
    }
    tally *entry = &book->tallies.items[number];
    entry->total.features += entry->last_feature != survey->features;
    entry->total.length += length;
    entry->total.area += area;
    entry->last_feature = survey->features;
    return XPSC_OK;
}

/* Only the start is searched, so that a row of a great many styles takes linear time. */
static bool is_repeat(xpsc_apt_styles styles, size_t index)
{
    for (size_t i = 0; i < index && i < XPI_MOST_STYLES; i++)
        if (styles.values[i] == styles.values[index])
            return true;
    return false;
}

static xpsc_status add_styles(xpsc_survey *survey, const xpsc_apt_feature *feature, xpsc_error *err)
{
    for (size_t tag = 0; tag < feature->style_count; tag++) {
        xpsc_apt_styles styles = feature->styles[tag];
        double length = survey->tag_lengths.items[tag];
        for (size_t i = 0; i < styles.count && length > 0; i++) {
            if (styles.values[i] == 0 || is_repeat(styles, i))
                continue;
            xpi_apt_label label = xpi_style_label(styles.values[i]);
            XPI_TRY(add_to(survey, XPSC_TOTAL_BY_STYLE, xpsc_text_of(label.name), length, 0, err));
        }
    }
    return XPSC_OK;
}

static xpsc_status add_totals(xpsc_survey *survey, const xpsc_feature *feature,
                              const xpsc_measurement *size, xpsc_error *err)
{
    survey->features++;
    xpsc_text kind = xpsc_text_of(xpsc_feature_kind_name(feature->kind));
    XPI_TRY(add_to(survey, XPSC_TOTAL_BY_KIND, kind, size->length, size->area, err));
    if (feature->surface) {
        xpi_apt_label label = xpi_surface_label(feature->surface);
        XPI_TRY(add_to(survey, XPSC_TOTAL_BY_SURFACE, xpsc_text_of(label.name), size->length,
                       size->area, err));
    }
    if (feature->item)
        XPI_TRY(
            add_to(survey, XPSC_TOTAL_BY_DEFINITION, feature->name, size->length, size->area, err));
    return feature->apt ? add_styles(survey, feature->apt, err) : XPSC_OK;
}

static void note_length(void *user, uint32_t tag, double metres)
{
    xpsc_survey *survey = user;
    if (tag < survey->tag_lengths.count)
        survey->tag_lengths.items[tag] += metres;
}

static xpsc_status measure_paths(xpsc_survey *survey, const xpsc_feature *feature,
                                 xpsc_measurement *size, xpsc_error *err)
{
    size_t tags = feature->apt ? feature->apt->style_count : 0;
    XPI_TRY(XPI_RESERVE(survey->context, survey->tag_lengths, tags, err));
    memset(survey->tag_lengths.items, 0, tags * sizeof(double));
    survey->tag_lengths.count = tags;

    for (size_t i = 0; i < feature->path_count; i++) {
        xpi_extent extent = xpi_earth_extent(feature->paths[i], TOLERANCE, note_length, survey);
        size->length += extent.length;
        size->area += i == 0 ? fabs(extent.area) : -fabs(extent.area);
        size->bounds = xpsc_earth_bounds_union(size->bounds, extent.bounds);
    }
    /* Holes that stray outside their outline, or overlap, could leave less than nothing. */
    size->area = feature->geometry == XPSC_GEOMETRY_AREA ? xpi_max(size->area, 0) : 0;

    /* A runway is as long as its middle, not its perimeter. */
    if (feature->width > 0 && feature->kind != XPSC_FEATURE_PAVEMENT &&
        xpsc_earth_distance(feature->ends[0], feature->ends[1], &size->length, NULL) != XPSC_OK)
        size->length = xpi_max(size->length / 2 - feature->width, 0);
    return XPSC_OK;
}

xpsc_status xpsc_survey_add(xpsc_survey *survey, const xpsc_feature *feature,
                            xpsc_measurement *measurement, xpsc_error *err)
{
    XPI_NEED(survey && feature, err);
    XPI_TRY(xpi_sized_check(measurement, err));
    for (size_t i = 0; i < feature->path_count; i++)
        XPI_TRY(xpi_require_path(feature->paths[i], err));

    xpsc_measurement size = {.size = sizeof size, .bounds = xpi_box_empty()};
    if (feature->geometry == XPSC_GEOMETRY_LINES || feature->geometry == XPSC_GEOMETRY_AREA) {
        XPI_TRY(measure_paths(survey, feature, &size, err));
        XPI_TRY(add_totals(survey, feature, &size, err));
    } else {
        for (size_t i = 0; i < feature->path_count; i++)
            for (size_t j = 0; j < feature->paths[i].count; j++)
                size.bounds = xpsc_earth_bounds_union(
                    size.bounds,
                    xpi_earth_bounds((xpsc_path){&feature->paths[i].points[j], 1, false}));
    }
    xpi_sized_write(measurement, &size, sizeof size);
    return XPSC_OK;
}
