/* GeoJSON as a tile: objects, polygons, and roads with their junctions. */
#include "cases.h"
#include "exchange/geojson.h"

#define WEST_TO_EAST(properties) LINE(properties, "[8.1,47.5],[8.2,47.5],[8.3,47.5]")

/* The junction IDs of each road, as "1-2 2-3". */
static void list_junctions(const char *text, char *out, size_t size)
{
    *out = '\0';
    for (const char *at = text; (at = strstr(at, "\nBEGIN_SEGMENT ")); at++) {
        char *field = (char *)at + strlen("\nBEGIN_SEGMENT ");
        const char *end = strstr(at, "\nEND_SEGMENT ");
        long from = 0;
        REQUIRE(end);
        for (int i = 0; i < 3; i++)
            from = strtol(field, &field, 10);
        snprintf(out + strlen(out), size - strlen(out), "%s%ld-%ld", *out ? " " : "", from,
                 strtol(end + strlen("\nEND_SEGMENT "), NULL, 10));
    }
}

static const struct {
    const char *json, *junctions;
} meetings[] = {
    /* End to end, also after rounding; and just too far apart. */
    {WEST_TO_EAST("") LINE("", "[8.3,47.5],[8.3,47.6]"), "1-2 2-3"},
    {WEST_TO_EAST("") LINE("", "[8.3,47.6],[8.3000001,47.5000001]"), "1-2 3-2"},
    {WEST_TO_EAST("") LINE("", "[8.300002,47.5],[8.3,47.6]"), "1-2 3-4"},
    /* An end on a vertex, and on the middle of a segment. */
    {WEST_TO_EAST("") LINE("", "[8.2,47.5],[8.2,47.6]"), "1-2 2-3 2-4"},
    {WEST_TO_EAST("") LINE("", "[8.25,47.6],[8.25,47.5]"), "1-2 2-3 4-2"},
    /* A shared vertex is a crossroads, unless the levels differ; a mere crossing is a bridge. */
    {WEST_TO_EAST("") LINE("", "[8.2,47.4],[8.2,47.5],[8.2,47.6]"), "1-2 2-3 4-2 2-5"},
    {WEST_TO_EAST("'level':1") LINE("", "[8.2,47.4],[8.2,47.5],[8.2,47.6]"), "1-2 3-4"},
    {WEST_TO_EAST("") LINE("", "[8.25,47.4],[8.25,47.6]"), "1-2 3-4"},
    /* A road that ends or starts on itself, a ring, and a ring with a side road. A loop is halved.
     */
    {LINE("", "[8.1,47.5],[8.2,47.5],[8.3,47.5],[8.3,47.6],[8.2,47.5]"), "1-2 2-3 3-2"},
    {LINE("", "[8.1,47.5],[8.3,47.5],[8.3,47.6],[8.2,47.5]"), "1-2 2-3 3-2"},
    {LINE("", "[8.2,47.5],[8.3,47.6],[8.3,47.5],[8.1,47.5]"), "1-2 2-1 1-3"},
    {SQUARE("'kind':'road'"), "1-2 2-1"},
    {SQUARE("'kind':'road'") LINE("", "[8.501,47.501],[8.6,47.6]"), "1-2 2-1 2-3"},
};

START_TEST(roads_that_meet_share_a_junction)
{
    char *text = imported(meetings[_i].json, XPSC_FORMAT_DSF, NULL), junctions[128];
    list_junctions(text, junctions, sizeof junctions);
    ck_assert_str_eq(junctions, meetings[_i].junctions);
    ASSERT_HAS(text, "NETWORK_DEF lib/g10/roads.net\n");
    ASSERT_HAS(text, "PROPERTY sim/west 8\n");
    free(text);
}
END_TEST

static const char small_tile[] =
    "I\n800\nDSF2TEXT\nPROPERTY sim/west 8\nPROPERTY sim/south 47\nPROPERTY sim/east 9\n"
    "PROPERTY sim/north 48\nNETWORK_DEF lib/g10/roads.net\nPOLYGON_DEF a.pol\nPOLYGON_DEF b.fac\n"
    "BEGIN_SEGMENT 0 40 7 8.5 47.5 1\nSHAPE_POINT 8.5 47.501 1\nSHAPE_POINT 8.501 47.501 1\n"
    "END_SEGMENT 9 8.501 47.5 0\n"
    "BEGIN_POLYGON 0 65535 4\nBEGIN_WINDING\nPOLYGON_POINT 8.25 47.25 0 0\n"
    "POLYGON_POINT 8.26 47.25 1 0\nPOLYGON_POINT 8.26 47.26 1 1\nEND_WINDING\nEND_POLYGON\n"
    "BEGIN_POLYGON 1 12 3\nBEGIN_WINDING\nPOLYGON_POINT 8.75 47.75 2\n"
    "POLYGON_POINT 8.751 47.75 5\nPOLYGON_POINT 8.751 47.751 3\nEND_WINDING\nEND_POLYGON\n";

/* Take the small tile to GeoJSON, edit that, and come back. */
static char *edited(const char *old, const char *replacement, xpsc_encoding encoding)
{
    xpsc_text tile, json;
    ASSERT_OK(try_converting(NULL, xpsc_text_of(small_tile), XPSC_FORMAT_DSF, NULL, &tile));
    ASSERT_OK(try_converting(NULL, tile, XPSC_FORMAT_GEOJSON, NULL, &json));
    char *from = json_of(old), *to = json_of(replacement), *changed = replaced(json.data, from, to);
    char *text = converted(changed, XPSC_FORMAT_DSF, OPTIONS(.encoding = encoding));
    free((char *)tile.data);
    free((char *)json.data);
    free(from);
    free(to);
    free(changed);
    return text;
}

START_TEST(a_tile_keeps_its_curves_walls_and_textures)
{
    char *text = edited("", "", (xpsc_encoding)_i);
    ck_assert_uint_eq(occurrences(text, _i ? "\nCONTROL_POINT " : "\nSHAPE_POINT "), 2);
    ASSERT_HAS(text, "\nBEGIN_SEGMENT 0 40 1 8.500000000 47.500000000 1.000000000\n");
    ASSERT_HAS(text, " 65535 4\n");
    ASSERT_HAS(text, " 1.000000000 1.000000000\nEND_WINDING");
    ASSERT_HAS(text, " 12 3\n");
    ASSERT_HAS(text, " 5.000000000\n");
    free(text);
}
END_TEST

START_TEST(a_new_road_cuts_an_exported_curve)
{
    char junctions[128];
    char *text =
        edited("[", "[" LINE("", "[8.5005,47.50075],[8.5005,47.51]") ",", XPSC_ENCODING_LEGACY);
    list_junctions(text, junctions, sizeof junctions);
    ck_assert_str_eq(junctions, "1-3 3-2 3-4");
    ck_assert_uint_eq(occurrences(text, "\nSHAPE_POINT "), 4);
    free(text);
}
END_TEST

#define POLYGON_END(name) "]]},'properties':{'kind':'polygon','definition':'" name "'"

START_TEST(an_edited_polygon_keeps_its_image_and_walls)
{
    char *text =
        edited(POLYGON_END("a.pol"), ",[8.251,47.2505]" POLYGON_END("a.pol"), XPSC_ENCODING_LEGACY);
    ASSERT_HAS(text, " 65535 4\n");
    char *field = strstr(text, "\nEND_WINDING");
    REQUIRE(field);
    while (*--field != '_')
        continue;
    double values[4];
    field += strlen("_POINT");
    for (size_t i = 0; i < 4; i++)
        values[i] = strtod(field, &field);
    ck_assert_double_eq_tol(values[2], 0.1, 1e-3);
    ck_assert_double_eq_tol(values[3], 0.05, 1e-3);
    free(text);

    text = edited(POLYGON_END("b.fac"), ",[8.7501,47.7502]" POLYGON_END("b.fac"),
                  XPSC_ENCODING_LEGACY);
    ASSERT_HAS(text, " 5.000000000\n");
    free(text);
}
END_TEST

START_TEST(definitions_choose_what_a_feature_becomes)
{
    char *text = imported(
        SQUARE("") SQUARE("'definition':'a.lin'") SQUARE("'definition':'b.fac','height':21.4")
            SQUARE("'definition':'c.str'")
                FEATURE("'definition':'d.obj','heading':-90,'height':5,'height_mode':'agl'",
                        "MultiPoint", "[[8.5,47.5],[8.6,47.5]]"),
        XPSC_FORMAT_DSF, OPTIONS(.definition = "trees.for"));
    ASSERT_HAS(text, "\nBEGIN_POLYGON 0 255 2\n");
    ASSERT_HAS(text, "\nBEGIN_POLYGON 1 1 2\n");
    ASSERT_HAS(text, "\nBEGIN_POLYGON 2 21 2\n");
    ck_assert_uint_eq(occurrences(text, "\nPOLYGON_POINT "), 4 + 4 + 4 + 5);
    ck_assert_uint_eq(occurrences(text, "\nOBJECT_AGL 0 "), 2);
    free(text);
}
END_TEST

static const struct {
    const char *json, *code;
} refusals[] = {
    {SQUARE(""), "nothing-to-import"},
    {SQUARE("'kind':'polygon'"), "no-definition"},
    {SQUARE("'definition':'a.obj'"), "wrong-geometry"},
    {SQUARE("'definition':'a.png'"), "bad-definition"},
    {SQUARE("'kind':'road','definition':'a.pol'"), "bad-definition"},
    {SQUARE("'definition':'a.pol','parameter':65535"), "bad-property"},
    {WEST_TO_EAST("'subtype':256"), "bad-property"},
    {WEST_TO_EAST("'definition':'a.pol'"), "open-ring"},
    {WEST_TO_EAST("") LINE("", "[10,47.5],[10.1,47.5]"), "outside-tile"},
};

START_TEST(what_a_tile_cannot_hold_is_refused)
{
    char *json = json_of(refusals[_i].json);
    xpsc_text output;
    ASSERT_FAILS(try_converting(NULL, xpsc_text_of(json), XPSC_FORMAT_DSF, NULL, &output),
                 XPSC_E_DATA, refusals[_i].code);
    free(json);
}
END_TEST

START_TEST(a_bound_without_a_value_is_worked_out)
{
    char *text =
        imported(COLLECTION("{'type':'Feature','geometry':null,'properties':"
                            "{'kind':'property','key':'sim/west'}}," WEST_TO_EAST("'kind':'road'")),
                 XPSC_FORMAT_DSF, NULL);
    ASSERT_HAS(text, "PROPERTY sim/west 8\n");
    free(text);
}
END_TEST

TCase *geojson_tile_case(void)
{
    TCase *tests = tcase_create("geojson_tile");
#ifndef HAVE_JANSSON
    return tests;
#endif
    tcase_add_loop_test(tests, roads_that_meet_share_a_junction, 0, (int)COUNT_OF(meetings));
    tcase_add_loop_test(tests, a_tile_keeps_its_curves_walls_and_textures, 0, 2);
    tcase_add_test(tests, a_bound_without_a_value_is_worked_out);
    tcase_add_test(tests, a_new_road_cuts_an_exported_curve);
    tcase_add_test(tests, an_edited_polygon_keeps_its_image_and_walls);
    tcase_add_test(tests, definitions_choose_what_a_feature_becomes);
    tcase_add_loop_test(tests, what_a_tile_cannot_hold_is_refused, 0, (int)COUNT_OF(refusals));
    return tests;
}
