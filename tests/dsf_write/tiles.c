/* Making small tiles in memory and reading them back. */
#include "tiles.h"

#include "dsf/migrate.h"
#include <math.h>

void tile_begin(test_tile *tile, const xpsc_context *context, const xpsc_dsf_write_options *options)
{
    *tile = (test_tile){.sink = memory_sink(context), .report = {.size = sizeof tile->report}};
    ASSERT_OK(xpsc_dsf_writer_new(tile->sink, options, &tile->writer, &test_error));
    ASSERT_OK(xpsc_dsf_set_tile(tile->writer, 12, 47, &test_error));
}

void tile_add(test_tile *tile, xpsc_dsf_item item)
{
    item.size = sizeof item;
    ASSERT_OK(xpsc_dsf_write(tile->writer, &item, &test_error));
}

static xpsc_source *bytes_of(const test_tile *tile, const xpsc_context *context)
{
    return source_of_bytes(context, xpsc_sink_data(tile->sink));
}

void tile_end(test_tile *tile)
{
    if (tile->writer)
        ASSERT_OK(xpsc_dsf_writer_finish(tile->writer, &tile->report, &test_error));
    ASSERT_OK(xpsc_sink_commit(tile->sink, &test_error));
    tile->source = bytes_of(tile, NULL);
    ASSERT_OK(xpsc_dsf_reader_new(tile->source, NULL, &tile->reader, &test_error));
}

void tile_free(test_tile *tile)
{
    xpsc_dsf_reader_free(tile->reader);
    xpsc_source_free(tile->source);
    xpsc_dsf_writer_free(tile->writer);
    xpsc_sink_free(tile->sink);
}

xpsc_status tile_from_text(test_tile *tile, const xpsc_context *context, const char *text)
{
    xpsc_source *source = source_of(context, text);

    *tile = (test_tile){.sink = memory_sink(context), .report = {.size = sizeof tile->report}};
    xpsc_status status = xpsc_dsf_from_text(source, tile->sink, NULL, &tile->report, &test_error);
    xpsc_source_free(source);
    if (status == XPSC_OK)
        tile_end(tile);
    return status;
}

char *tile_to_text(const test_tile *tile, const xpsc_context *context)
{
    xpsc_source *source = bytes_of(tile, context);
    xpsc_sink *sink = memory_sink(context);

    ASSERT_OK(xpsc_dsf_to_text(&source, 1, sink, NULL, &test_error));
    xpsc_source_free(source);
    return sink_result(sink, NULL);
}

const xpsc_dsf_item *tile_next(test_tile *tile)
{
    const xpsc_dsf_item *item;
    xpsc_status status;

    while ((status = xpsc_dsf_next(tile->reader, &item, &test_error)) == XPSC_OK)
        if (item->kind != XPSC_DSF_PROPERTY && item->kind != XPSC_DSF_DEFINITION)
            return item;
    REQUIRE(status == XPSC_END);
    return NULL;
}

void assert_same_tiles(const test_tile *one, const test_tile *other)
{
    xpsc_source *first = bytes_of(one, NULL), *second = bytes_of(other, NULL);

    ASSERT_OK(xpi_dsf_verify(first, second, NULL, &test_error));
    xpsc_source_free(first);
    xpsc_source_free(second);
}

xpsc_dsf_item item_of(xpsc_dsf_kind kind, const char *name, const double *values, size_t count,
                      size_t planes)
{
    return (xpsc_dsf_item){
        .size = sizeof(xpsc_dsf_item),
        .kind = kind,
        .name = xpsc_text_of(name),
        .points = {.count = count, .planes = planes, .values = values},
    };
}

double metres_apart(double lon, double lat, double other_lon, double other_lat)
{
    return 111200 * hypot((lon - other_lon) * cos(lat / 57.29577951308232), lat - other_lat);
}
