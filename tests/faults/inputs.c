/* Making the inputs. */
#include "inputs.h"

static const char plain_geojson[] =
    "{\"type\":\"FeatureCollection\",\"features\":["
    "{\"type\":\"Feature\",\"properties\":{\"name\":\"Bend\"},\"geometry\":{\"type\":"
    "\"MultiLineString\",\"coordinates\":[[[-8.5,47.5],[-8.4999,47.500002],[-8.4998,47.500008],"
    "[-8.4997,47.500018],[-8.4996,47.500032],[-8.4995,47.50005],[-8.4994,47.500072]],"
    "[[-8.4997,47.4],[-8.4997,47.500018],[-8.4997,47.6]]]}}]}";

bool input_is_supported(input which)
{
    bool lacking = false;
#ifndef HAVE_LIBARCHIVE
    lacking |= which == TILE_7Z;
#endif
#ifndef HAVE_LIBZSTD
    lacking |= which == APT_APZ;
#endif
#ifndef HAVE_JANSSON
    lacking |= (which >= APT_GEOJSON && which <= PLAIN_GEOJSON) || which >= APT_HERMITE;
#endif
#ifndef HAVE_EXPAT
    lacking |= which == APT_SVG || which == DRAWN_SVG;
#endif
    return which < INPUTS && !lacking;
}

static void put(xpsc_sink *sink, const void *data, size_t size)
{
    ASSERT_OK(xpsc_sink_write(sink, data, size, &test_error));
}

static void copy_sample(xpsc_sink *sink, const char *name)
{
    xpsc_source *source = sample_source(NULL, name);
    char buffer[4096];
    for (size_t size = 1; size; put(sink, buffer, size))
        ASSERT_OK(xpsc_source_read(source, buffer, sizeof buffer, &size, &test_error));
    xpsc_source_free(source);
}

static void convert(xpsc_sink *sink, const char *sample, xpsc_format format)
{
    xpsc_convert_options options = {.size = sizeof options, .read_side_files = true};
    xpsc_source *source = sample_source(NULL, sample);
    ASSERT_OK(xpsc_convert(source, sink, format, &options, &test_error));
    xpsc_source_free(source);
}

/* The sample's airport, from its header up to the final 99. */
static xpsc_text sample_airport(void)
{
    const char *text = input_bytes(APT).data, *start = strstr(text, "\n1 ");
    const char *end = strstr(text, "\n99");
    REQUIRE(start && end);
    return (xpsc_text){start + 1, (size_t)(end - start)};
}

static void repeat_airport(xpsc_sink *sink)
{
    xpsc_text airport = sample_airport();
    put(sink, "I\n1200\n", 7);
    for (int i = 0; i < 90; i++)
        put(sink, airport.data, airport.size);
    put(sink, "99\n", 3);
}

static void change_airport(xpsc_sink *sink)
{
    const char *first = "I\n1130 Another\n1 0 0 0 XONE One\n19 47.1 -8.1 1 Sock\n";
    xpsc_text airport = sample_airport();
    put(sink, first, strlen(first));
    for (size_t i = 0; i < airport.size; i++) {
        bool moved = i > 7 && i % 5 == 0 && memcmp(airport.data + i - 7, "47.", 3) == 0;
        put(sink, moved ? "5" : airport.data + i, 1);
    }
    put(sink, "99\n", 3);
}

static void migrate_tile(xpsc_sink *sink)
{
    xpsc_source *source = source_of_bytes(NULL, input_bytes(TILE));
    ASSERT_OK(xpsc_migrate(source, sink, XPSC_ENCODING_VC, NULL, NULL, &test_error));
    xpsc_source_free(source);
}

static void save_stats(xpsc_sink *sink)
{
    xpsc_stats_options options = {.size = sizeof options, .airports = true};
    xpsc_report_options report = {
        .size = sizeof report, .format = XPSC_REPORT_JSON, .by = XPSC_BY_AIRPORT};
    xpsc_source *sources[] = {source_of_bytes(NULL, input_bytes(APT)),
                              source_of_bytes(NULL, input_bytes(TILE))};
    xpsc_stats *stats;
    ASSERT_OK(xpsc_stats_new(NULL, &options, &stats, &test_error));
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        ASSERT_OK(xpsc_stats_add(stats, sources[i], &test_error));
        xpsc_source_free(sources[i]);
    }
    ASSERT_OK(xpsc_stats_write(stats, sink, &report, &test_error));
    xpsc_stats_free(stats);
}

static void put_plain_geojson(xpsc_sink *sink)
{
    put(sink, plain_geojson, strlen(plain_geojson));
}

/* A sample, converted if there is a format; or else what a function writes. */
static const struct {
    const char *sample;
    xpsc_format format;
    xpsc_compression compression;
    void (*write)(xpsc_sink *sink);
} recipes[INPUTS] = {
    [APT] = {.sample = "sample.dat"},
    [APT_VC] = {.sample = "sample.vc.dat"},
    [APT_GZIP] = {.sample = "sample.dat", .compression = XPSC_COMPRESSION_GZIP},
    [APT_APZ] = {.sample = "sample.dat", .compression = XPSC_COMPRESSION_APZ},
    [APT_OTHER] = {.write = change_airport},
    [APT_LARGE] = {.write = repeat_airport},
    [TILE] = {.sample = "+47-009.dsf"},
    [TILE_VC] = {.write = migrate_tile},
    [TILE_7Z] = {.sample = "+47-009.dsf", .compression = XPSC_COMPRESSION_7Z},
    [TILE_TERRAIN] = {.sample = "terrain.txt", .format = XPSC_FORMAT_DSF},
    [TILE_TEXT] = {.sample = "+47-009.dsf", .format = XPSC_FORMAT_DSF_TEXT},
    [PACKS_INI] = {.sample = "../tests/packs/scenery_packs.ini"},
    [LIBRARY] = {.sample = "../tests/packs/library.txt"},
    [APT_GEOJSON] = {.sample = "sample.dat", .format = XPSC_FORMAT_GEOJSON},
    [TILE_GEOJSON] = {.sample = "+47-009.dsf", .format = XPSC_FORMAT_GEOJSON},
    [PLAIN_GEOJSON] = {.write = put_plain_geojson},
    [APT_SVG] = {.sample = "sample.dat", .format = XPSC_FORMAT_SVG},
    [DRAWN_SVG] = {.sample = "drawing.svg"},
    [APT_HERMITE] = {.sample = "sample.dat", .format = XPSC_FORMAT_HERMITE},
    [SAVED_STATS] = {.write = save_stats},
};

xpsc_text input_bytes(input which)
{
    static xpsc_text made[INPUTS];
    if (made[which].data)
        return made[which];
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_sink_compress(sink, recipes[which].compression, &test_error));
    if (recipes[which].write)
        recipes[which].write(sink);
    else if (recipes[which].format)
        convert(sink, recipes[which].sample, recipes[which].format);
    else
        copy_sample(sink, recipes[which].sample);
    made[which].data = sink_result(sink, &made[which].size);
    return made[which];
}
