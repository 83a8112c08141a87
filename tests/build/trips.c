/* What a tile means is in its features, and comes back from them. */
#include "cases.h"

#include "workshop.h"

#define HEAD                                                                                       \
    "I\n800\nDSF2TEXT\nPROPERTY sim/west -9\nPROPERTY sim/south 47\nPROPERTY sim/east -8\n"        \
    "PROPERTY sim/north 48\nPROPERTY sim/overlay 1\n"

static const char two_airports[] =
    HEAD "PROPERTY sim/require_object 3/1\nPROPERTY sim/exclude_net -8.6/47.4/-8.5/47.5\n"
         "PROPERTY sim/filter/aptid Xaaa\nPROPERTY sim/exclude_obj nonsense\n"
         "PROPERTY sim/filter/aptid XBBB\n"
         "PROPERTY sim/exclude_fac -8.6/47.4/-8.5/47.5;-8.6/47.4,-8.5/47.4,-8.5/47.5\n"
         "OBJECT_DEF clutter.obj\nOBJECT_DEF tower.obj\nPOLYGON_DEF a.fac\nPOLYGON_DEF a.pol\n"
         "FILTER 0\nOBJECT 1 -8.5 47.5 90\nFILTER 1\nOBJECT 0 -8.5 47.5 0\n"
         "BEGIN_POLYGON 0 10 3\nBEGIN_WINDING\nPOLYGON_POINT -8.5 47.5 0\n"
         "POLYGON_POINT -8.5 47.501 0\nEND_WINDING\nEND_POLYGON\nFILTER -1\n"
         "BEGIN_POLYGON 1 23085 2\nBEGIN_WINDING\nPOLYGON_POINT -8.5 47.5\n"
         "POLYGON_POINT -8.4 47.5\nPOLYGON_POINT -8.4 47.6\nEND_WINDING\nEND_POLYGON\n";

/* A line for each feature of a tile that has a kind. Each also goes to the workshop, if any. */
static const char *meaning_of(const char *text, const char *airport, const workshop *shop)
{
    static char lines[1024];
    xpsc_text tile;
    ASSERT_OK(try_converting(NULL, xpsc_text_of(text), XPSC_FORMAT_DSF, NULL, &tile));
    xpsc_source *source = source_of_bytes(NULL, tile);
    xpsc_feature_options options = {sizeof options, airport, NULL, XPSC_FEATURES_INTERPRET};
    xpsc_feature_reader *reader;
    const xpsc_feature *feature;
    ASSERT_OK(xpsc_feature_reader_new(source, &options, &reader, &test_error));
    for (size_t used = 0; xpsc_feature_next(reader, &feature, &test_error) == XPSC_OK;) {
        xpsc_feature_traits traits = {.size = sizeof traits};
        ASSERT_OK(xpsc_feature_get_traits(reader, &traits, &test_error));
        if (shop)
            ASSERT_OK(xpsc_feature_write(shop->writer, feature, &traits, &test_error));
        if (feature->kind)
            used += (size_t)snprintf(
                lines + used, sizeof lines - used,
                "%.*s [%.*s] %zu points, level %d, heading %.1f%s\n", (int)feature->name.size,
                feature->name.data, (int)feature->airport.size,
                feature->airport.size ? feature->airport.data : "", feature->paths->count,
                traits.density_level ? (int)*traits.density_level : 0, traits.heading,
                traits.walls ? ", walls" : "");
    }
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
    free((char *)tile.data);
    return lines;
}

#define EXCLUSION_OF_XBBB "fac [XBBB] 3 points, level 0, heading 0.0\n"
#define ITEMS_OF_XBBB                                                                              \
    "clutter.obj [XBBB] 1 points, level -1, heading 0.0\n"                                         \
    "a.fac [XBBB] 2 points, level -1, heading 0.0, walls\n"

START_TEST(a_tile_comes_back_from_its_features)
{
    static const char meaning[] = "net [] 4 points, level 0, heading 0.0\n" EXCLUSION_OF_XBBB
                                  "tower.obj [Xaaa] 1 points, level 3, heading 90.0\n" ITEMS_OF_XBBB
                                  "a.pol [] 3 points, level 0, heading 45.5\n";
    workshop shop;
    open_workshop(&shop, XPSC_FORMAT_DSF, NULL);
    ck_assert_str_eq(meaning_of(two_airports, NULL, &shop), meaning);
    char *text = result_of(&shop);
    ck_assert_str_eq(shop.log.codes, "");
    ck_assert_str_eq(meaning_of(text, NULL, NULL), meaning);
    ASSERT_HAS(text, "aptid Xaaa\nPROPERTY sim/exclude_obj nonsense\n");
    free(text);
}
END_TEST

START_TEST(one_airport_is_what_its_filter_covers)
{
    ck_assert_str_eq(meaning_of(two_airports, "xbbb", NULL), EXCLUSION_OF_XBBB ITEMS_OF_XBBB);
}
END_TEST

START_TEST(a_faulty_feature_is_refused)
{
    static const xpsc_path_point points[] = {{.x = 0}, {.x = 0.001}};
    const xpsc_path line = {points, 2, false}, dot = {points, 1, false}, hollow = {NULL, 2, false};
    const xpsc_feature_kind road = XPSC_FEATURE_ROAD;
    const xpsc_geometry lines = XPSC_GEOMETRY_LINES;
    xpsc_feature faulty[] = {
        {.kind = road, .geometry = lines},
        {.kind = road, .geometry = lines, .paths = &hollow},
        {.kind = road, .paths = &line},
        {.kind = road, .geometry = lines, .paths = &line, .textures = &dot},
        {.kind = XPSC_FEATURE_RUNWAY, .geometry = lines, .paths = &line},
    };
    faulty[_i].size = sizeof *faulty;
    faulty[_i].path_count = 1;
    workshop shop;
    open_workshop(&shop, XPSC_FORMAT_DSF, NULL);
    ASSERT_FAILS(xpsc_feature_writer_set(shop.writer, "osm_id", "7", &test_error), XPSC_E_NOT_FOUND,
                 NULL);
    ASSERT_FAILS(xpsc_feature_write(shop.writer, &faulty[_i], NULL, &test_error), XPSC_E_DATA,
                 "bad-argument");
    close_workshop(&shop);
}
END_TEST

#ifdef HAVE_JANSSON
/* Release 1.0 wrote a tile's requirements as they were, and its objects without their numbers. */
static const struct {
    const char *agent, *requirements[2], *names, *levels, *warnings;
} old_files[] = {
    {"WorldEditor2.5", {"3/0", "3/0"}, "ab", "33", ""},
    {"WorldEditor2.5", {"1/2", "4/0"}, "abac", "4411", "guessed-density"},
    {"Another", {"1/2", "4/0"}, "abac", "1111", "guessed-density"},
};

#define OLD_PROPERTY(key)                                                                          \
    "{\"type\":\"Feature\",\"geometry\":null,\"properties\":{\"kind\":\"property\",\"key\":\"" key \
    "\",\"value\":\"%s\"}}"
#define OLD_OBJECT                                                                                 \
    ",{\"type\":\"Feature\",\"geometry\":{\"type\":\"Point\",\"coordinates\":[-8.5,47.5]},"        \
    "\"properties\":{\"kind\":\"object\",\"definition\":\"%c.obj\"}}"

START_TEST(old_geojson_gets_the_levels_that_it_shows)
{
    char json[2048], levels[8] = "";
    size_t used = (size_t)snprintf(
        json, sizeof json,
        "{\"type\":\"FeatureCollection\",\"features\":[" OLD_PROPERTY(
            "sim/creation_agent") "," OLD_PROPERTY("sim/require_object") "," OLD_PROPERTY("sim/"
                                                                                          "require_"
                                                                                          "object"),
        old_files[_i].agent, old_files[_i].requirements[0], old_files[_i].requirements[1]);
    for (const char *name = old_files[_i].names; *name; name++)
        used += (size_t)snprintf(json + used, sizeof json - used, OLD_OBJECT "%s", *name,
                                 name[1] ? "" : "]}");
    workshop shop;
    xpsc_source *source = source_of(NULL, json);
    open_workshop(&shop, XPSC_FORMAT_DSF, NULL);
    ASSERT_OK(xpsc_feature_writer_import(shop.writer, source, &test_error));
    xpsc_source_free(source);
    char *text = result_of(&shop);
    for (const char *at = meaning_of(text, NULL, NULL); (at = strstr(at, "level ")); at++)
        levels[strlen(levels)] = at[6];
    ck_assert_str_eq(levels, old_files[_i].levels);
    ck_assert_str_eq(shop.log.codes, old_files[_i].warnings);
    free(text);
}
END_TEST
#endif

TCase *trips_case(void)
{
    TCase *tests = tcase_create("trips");
    tcase_add_test(tests, a_tile_comes_back_from_its_features);
    tcase_add_test(tests, one_airport_is_what_its_filter_covers);
    tcase_add_loop_test(tests, a_faulty_feature_is_refused, 0, 5);
#ifdef HAVE_JANSSON
    tcase_add_loop_test(tests, old_geojson_gets_the_levels_that_it_shows, 0, COUNT_OF(old_files));
#endif
    return tests;
}
