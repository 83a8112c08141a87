/* The feature reader, whatever the format. */
#include "features/reader.h"

#include "base/context.h"
#include "dsf/levels.h"
#include "features/traits.h"
#include "formats/scenery.h"

const char *xpsc_feature_kind_name(xpsc_feature_kind kind)
{
    static const char *const names[] = {
        "other", "airport", "runway", "water_runway", "helipad", "pavement", "line",     "boundary",
        "point", "route",   "object", "polygon",      "road",    "terrain",  "exclusion"};
    return (size_t)kind < XPI_COUNT_OF(names) ? names[kind] : NULL;
}

static xpsc_status open_reader(xpsc_feature_reader *reader, xpsc_source *source,
                               const xpsc_feature_options *options, xpsc_error *err)
{
    xpsc_format format;
    XPI_TRY(xpi_scenery_format(source, &format, err));
    if (options->flags & ~XPSC_FEATURES_INTERPRET)
        return xpi_fail_argument(err, "a feature reader has no such flag");
    reader->interpret = options->flags;
    reader->one_airport = options->airport != NULL;
    if (format == XPSC_FORMAT_DSF)
        return xpi_open_dsf_features(reader, source, options, err);
    XPI_TRY(xpsc_apt_reader_new(source, NULL, &reader->apt, err));
    return options->airport ? xpsc_apt_find_airport(reader->apt, options->airport, err) : XPSC_OK;
}

xpsc_status xpsc_feature_reader_new(xpsc_source *source, const xpsc_feature_options *options,
                                    xpsc_feature_reader **reader, xpsc_error *err)
{
    XPI_NEED(reader, err);
    *reader = NULL;
    XPI_NEED(source, err);
    xpsc_feature_options chosen;
    XPI_TRY(xpi_sized_read(&chosen, sizeof chosen, options, err));

    const xpsc_context *context = xpi_source_context(source);
    xpsc_feature_reader *made = xpi_alloc_zeroed(context, 1, sizeof *made);
    if (!made)
        return xpi_fail_memory(err);
    made->context = context;
    xpsc_status status = open_reader(made, source, &chosen, err);
    if (status == XPSC_OK)
        *reader = made;
    else
        xpsc_feature_reader_free(made);
    return status;
}

void xpsc_feature_reader_free(xpsc_feature_reader *reader)
{
    if (!reader)
        return;
    xpsc_apt_reader_free(reader->apt);
    xpsc_dsf_reader_free(reader->dsf);
    xpi_free(reader->context, reader->airport.items);
    xpi_free(reader->context, reader->name.items);
    xpi_free(reader->context, reader->nodes.items);
    xpi_free(reader->context, reader->node_index.slots);
    xpi_free(reader->context, reader->ring.items);
    xpi_free(reader->context, reader);
}

xpsc_status xpsc_feature_next(xpsc_feature_reader *reader, const xpsc_feature **feature,
                              xpsc_error *err)
{
    XPI_NEED(feature, err);
    *feature = NULL;
    XPI_NEED(reader, err);
    XPI_TRY(xpi_rethrow(&reader->failure, err));

    reader->feature = (xpsc_feature){.size = sizeof reader->feature};
    xpsc_status status = reader->apt ? xpi_next_apt_feature(reader, &reader->failure)
                                     : xpi_next_dsf_feature(reader, &reader->failure);
    reader->given += status == XPSC_OK;
    if (status == XPSC_OK)
        *feature = &reader->feature;
    else if (status != XPSC_END)
        xpi_rethrow(&reader->failure, err);
    return status;
}

xpsc_feature_traits xpi_feature_traits(const xpsc_feature_reader *reader)
{
    const xpsc_dsf_item *item = reader->feature.item;
    xpsc_feature_traits traits = xpi_traits_of(&reader->feature);
    traits.draw_order = reader->given;
    if (item && (item->kind == XPSC_DSF_OBJECT || item->kind == XPSC_DSF_POLYGON) &&
        xpi_dsf_takes_level(item->table, item->name))
        traits.density_level = &reader->density_level;
    return traits;
}

xpsc_status xpsc_feature_get_traits(const xpsc_feature_reader *reader, xpsc_feature_traits *traits,
                                    xpsc_error *err)
{
    XPI_NEED(reader && traits, err);
    XPI_TRY(xpi_sized_check(traits, err));
    XPI_TRY(xpi_rethrow(&reader->failure, err));
    xpsc_feature_traits found = xpi_feature_traits(reader);
    xpi_sized_write(traits, &found, sizeof found);
    return XPSC_OK;
}
