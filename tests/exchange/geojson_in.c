/* GeoJSON as apt.dat, and GeoJSON that is refused. */
#include "cases.h"
#include "exchange/geojson.h"

#include <locale.h>
#include <math.h>

#define CURVED_APRON                                                                               \
    "110 2 0.25 90.0 Apron\n111 47.5 8.5 3\n111 47.5 8.502\n"                                      \
    "112 47.501 8.502 47.5015 8.5015 102\n113 47.501 8.5\n"
#define RUNWAY "100 30.00 1 0 0.25 0 0 0 09 0.5 8.5 0 0 0 0 0 0 27 0.5 8.51 0 0 0 0 0 0\n"

static const char whole[] =
    "I\n1100 Made up\n\n1 10 0 0 XAMP Example\n1302 city Nowhere\n" RUNWAY CURVED_APRON
    "120 Dateline\n111 -16 179.9995 1\n116 -16 -179.9995 -16.0001 -179.999\n"
    "1300  47.5 8.5 90 gate jets A1\n1301 C airline aaa\n1201 47.5 8.5 both 0\n"
    "1201 47.6 8.5 both 1\n1202 0 1 twoway taxiway A\n1204 ils 09\n1204 arrival 27\n"
    "7777 a row of the future\n\n17 0 0 0 XHEL Pad\n102 H1 47 8 45.0 20 20 2 0 0 0.25 0\n\n99\n";

/* Take an apt.dat to GeoJSON, edit that, and come back. */
static char *edited(const char *apt, const char *old, const char *replacement)
{
    char *json = converted(apt, XPSC_FORMAT_GEOJSON, NULL);
    char *changed = replaced(json, old, replacement);
    char *result = converted(changed, XPSC_FORMAT_APT, NULL);
    free(json);
    free(changed);
    return result;
}

static void expect_edit(const char *apt, const char *old, const char *replacement,
                        const char *result)
{
    char *text = edited(apt, old, replacement);
    ASSERT_HAS(text, result);
    free(text);
}

START_TEST(an_unedited_file_comes_back)
{
    char *text = edited(whole, "", "");
    ck_assert_str_eq(text, whole);
    free(text);
}
END_TEST

START_TEST(edited_properties_win)
{
    expect_edit(whole, "\"concrete\"", "\"Gravel\"", "\n110 5 0.25 90.0 Apron\n111 47.5 8.5 3\n");
    expect_edit(whole, "\"Example\"", "\"Renamed\"", "\n1 10 0 0 XAMP Renamed\n");
    expect_edit(whole, "\"09/27\"", "\"10/28\"", " 10 0.5 8.5 0 0 0 0 0 0 28 0.5 8.51 ");
    expect_edit(whole, "\"start_use_size\":\"C\"", "\"start_use_size\":\"E\"",
                "\n1301 E airline aaa\n");

    char *text = edited(AIRPORT_WITH(CURVED_APRON), "double_yellow,blue_lights", "solid_white");
    ck_assert_uint_eq(occurrences(text, " 20\n"), 4);
    ck_assert_uint_eq(occurrences(text, "\n112 "), 1);
    free(text);
}
END_TEST

/* The first path of the first feature of a kind. */
static void read_shape(const char *apt, xpsc_feature_kind kind, xpsc_path_builder *out,
                       xpsc_feature *copy)
{
    xpsc_source *source = source_of(NULL, apt);
    xpsc_feature_reader *reader;
    const xpsc_feature *feature;
    ASSERT_OK(xpsc_feature_reader_new(source, NULL, &reader, &test_error));
    do
        ASSERT_OK(xpsc_feature_next(reader, &feature, &test_error));
    while (feature->kind != kind);
    if (out)
        xpsc_path_add(out, feature->paths[0]);
    *copy = *feature;
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
}

START_TEST(edited_coordinates_win_and_keep_their_styles)
{
    const char *replacements[] = {"[8.5021,47.4999]", "[8.502,47.5],[8.5021,47.5001]"};
    char *text = edited(AIRPORT_WITH(CURVED_APRON), "[8.502,47.5]", replacements[_i]);
    ASSERT_HAS(text, "8.50210000");
    ASSERT_HAS(text, "\n110 2 0.25 90.0 Apron\n");
    ASSERT_HAS(text, "8.50000000 3\n");
    ASSERT_HAS(text, " 102\n");
    ASSERT_HAS(text, "\n112 ");
    ck_assert_uint_lt(occurrences(text, "\n11"), 14);
    free(text);
}
END_TEST

START_TEST(a_move_of_millimetres_counts)
{
    expect_edit(AIRPORT_WITH(CURVED_APRON), "[8.502,47.5]", "[8.50200003,47.5]", "8.50200003");
    expect_edit(whole, "[8.5,47.5]},\"properties\":{\"kind\":\"start\"",
                "[8.6,47.5]},\"properties\":{\"kind\":\"start\"", "47.5 8.6");
}
END_TEST

START_TEST(a_redrawn_runway_follows_its_corners)
{
    char *text = edited(AIRPORT_WITH(RUNWAY), "\"geometry\":{",
                        "\"geometry\":{\"type\":\"Polygon\",\"coordinates\":[[[8.52,0.5002],[8.52,"
                        "0.4998],[8.5,0.4998],[8.5,0.5002],[8.52,0.5002]]]},\"old\":{");
    xpsc_feature runway;
    read_shape(text, XPSC_FEATURE_RUNWAY, NULL, &runway);
    ck_assert_double_eq_tol(runway.ends[0].x, 8.5, 1e-7);
    ck_assert_double_eq_tol(runway.ends[1].x, 8.52, 1e-7);
    ck_assert_double_eq_tol(runway.width, 44.23, 0.01);
    free(text);
}
END_TEST

START_TEST(a_damaged_original_gives_way)
{
    expect_edit(AIRPORT_WITH(CURVED_APRON), "\\n111 47.5 8.502", "\\n111 47.5 x", "\n110 2 ");
}
END_TEST

START_TEST(an_apt_property_that_does_not_fit_is_passed_over)
{
    expect_edit(AIRPORT_WITH("19 47 8 1 W\n"), "\"windsock\"", "\"beacon\"", "\n18 ");
    char *text = imported(SQUARE("'apt':'KSEA'") SQUARE("'apt':120"), XPSC_FORMAT_APT, NULL);
    ck_assert_uint_eq(occurrences(text, "\n110 "), 2);
    free(text);
}
END_TEST

START_TEST(plain_data_takes_the_defaults)
{
    char *text =
        imported(COLLECTION(SQUARE("") "," LINE("'NAME':7", "[8,47],[8.1,47]")), XPSC_FORMAT_APT,
                 OPTIONS(.airport = "XNEW", .surface = "grass", .style = "broken white,102"));
    ASSERT_HAS(text, " XNEW XNEW\n110 3 ");
    ASSERT_HAS(text, "\n120 7\n");
    ck_assert_uint_eq(occurrences(text, " 22 102\n"), 5);

    xpsc_path_builder *builder;
    const xpsc_path *paths;
    size_t count;
    xpsc_feature pavement;
    ASSERT_OK(xpsc_path_builder_new(NULL, &builder, &test_error));
    read_shape(text, XPSC_FEATURE_PAVEMENT, builder, &pavement);
    ASSERT_OK(xpsc_path_builder_paths(builder, &paths, &count, &test_error));
    ck_assert_uint_eq(paths[0].count, 4);
    ck_assert_double_gt(xpsc_path_area(paths[0]), 0);
    xpsc_path_builder_free(builder);
    free(text);
}
END_TEST

START_TEST(rows_are_made_from_properties)
{
    char *text = imported(FEATURE("'kind':'windsock','lit':true,'name':'W'", "Point", "[8,47]")
                              LINE("'kind':'runway','name':'09/27','width':'30','surface':'grass'",
                                   "[8,47],[8.01,47]"),
                          XPSC_FORMAT_APT, NULL);
    ASSERT_HAS(text, "8.00000000 1 W\n");
    ASSERT_HAS(text, "\n100 30.00 3 ");
    ASSERT_HAS(text, " 27 ");
    free(text);
}
END_TEST

#define NAMED(airport, name) LINE("'airport':'" airport "','name':'" name "'", "[8,47],[9,47]")

START_TEST(each_airport_gathers_its_features)
{
    char *text = imported(NAMED("A", "a1") NAMED("B", "b1")
                              NAMED("A", "a2") "{'type':'Feature','geometry':null,'properties':"
                                               "{'kind':'airport','airport':'A','name':'Late'}}",
                          XPSC_FORMAT_APT, NULL);
    ASSERT_HAS(text, " A Late\n120 a1\n");
    ck_assert(strstr(text, "120 a2") < strstr(text, " B B\n120 b1"));
    ck_assert_uint_eq(occurrences(text, "\n1 "), 2);
    free(text);
}
END_TEST

START_TEST(a_dense_arc_is_fitted_in_either_encoding)
{
    char json[8192] = "{\"type\":\"LineString\",\"coordinates\":[";
    xpsc_point scale = xpsc_earth_scale(47);
    for (int i = 0; i <= 100; i++)
        snprintf(json + strlen(json), 64, "[%.8f,%.8f]%s", 8 + 50 * cos(i * 0.03) / scale.x,
                 47 + 50 * sin(i * 0.03) / scale.y, i < 100 ? "," : "]}");
    char *text = converted(json, XPSC_FORMAT_APT, OPTIONS(.encoding = (xpsc_encoding)_i));
    ck_assert_uint_lt(occurrences(text, "\n11"), 12);
    ck_assert_int_eq(strstr(text, "\n117 ") != NULL, _i);

    xpsc_path_builder *builder;
    const xpsc_path *paths;
    size_t count;
    xpsc_feature line;
    xpsc_segment segment;
    ASSERT_OK(xpsc_path_builder_new(NULL, &builder, &test_error));
    read_shape(text, XPSC_FEATURE_LINE, builder, &line);
    ASSERT_OK(xpsc_path_builder_paths(builder, &paths, &count, &test_error));
    for (size_t cursor = 0; xpsc_path_next_segment(paths[0], &cursor, &segment);) {
        for (int step = 0; step <= 20; step++) {
            xpsc_point at = xpsc_cubic_point(&segment.curve, step / 20.0);
            /* The polyline itself is up to 6 mm inside the circle. */
            REQUIRE(fabs(hypot((at.x - 8) * scale.x, (at.y - 47) * scale.y) - 50) < 0.057);
        }
    }
    xpsc_path_builder_free(builder);
    free(text);

    text = converted(json, XPSC_FORMAT_APT, OPTIONS(.straight = true));
    ck_assert_uint_eq(occurrences(text, "\n111 "), 100);
    free(text);
}
END_TEST

#define TWO_LINES "'type':'MultiLineString','coordinates':[[[8,47],[9,47]],[[8,48],[9,48]]]"

START_TEST(every_form_of_geojson_is_read)
{
    static const char *const forms[] = {
        "\xef\xbb\xbf" LINE("", "[8,47],[9,47]") "\r\n" LINE("", "[8,48],[9,48]"),
        "[" LINE("", "[8,47],[9,47]") "," LINE("", "[8,48,0],[9,48,0,5]") "]",
        "{'features':[" FEATURE(
            "", "MultiLineString",
            "[[[8,47],[9,47]],[],[[8,48],[9,48]]]") "],'bbox':[8,47,9,48],'n':1,'type':'"
                                                    "FeatureCollection'}",
        "{'type':'GeometryCollection','geometries':[{'type':'GeometryCollection','geometries':["
        "{'type':'LineString','coordinates':[[8,47],[9,47]]}]},null,"
        "{'type':'LineString','coordinates':[[8,48],[9,48]]}]}",
        FEATURE("", "MultiLineString", "[[[179,5],[180,5]],[[-180,5],[-179,5]],[[8,47],[9,47]]]"),
        "{'crs':{'type':'EPSG','properties':{'code':4326}}," TWO_LINES "}",
        "{'crs':null,'type':'Feature','features':[],'geometry':{" TWO_LINES "}}",
        "{'features':['lit',{'a':1}],'geometry':{" TWO_LINES "},'type':'Feature'}",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char *text = imported(forms[i], XPSC_FORMAT_APT, NULL);
        ck_assert_uint_eq(occurrences(text, "\n115 "), 2);
        free(text);
    }
}
END_TEST

#define DEEP "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[["
#define SECOND(feature) COLLECTION(SQUARE("") ",\n" feature)

static const struct {
    const char *json, *code, *message;
} refusals[] = {
    {SECOND(LINE("'name':'A'", "[500000,5200000],[500010,5200000]")), "projected-coordinates",
     "feature 2 (\"A\"): (500000, 5200000)"},
    {SECOND(LINE("", "[47,-122],[47,-123]")), "swapped-coordinates", "feature 2: in (47, -122)"},
    {SECOND(SQUARE("'surface':'lava'")), "unknown-surface", "feature 2: unknown surface \"lava\""},
    {SECOND(SQUARE("'style':[1,'tartan']")), "unknown-style", "\"tartan\""},
    {SECOND(SQUARE("'kind':'lake'")), "unknown-kind", "\"lake\""},
    {SECOND(SQUARE("'roughness':'0,25'")), "bad-property", "\"0,25\", is not a number"},
    {SECOND(SQUARE("'airport':'Sea Tac'")), "bad-property", "has a blank"},
    {SECOND(SQUARE("'name':'a\\n99'")), "bad-field", "feature 2"},
    {SECOND(SQUARE("'kind':'windsock'")), "wrong-geometry", "one point"},
    {SECOND(FEATURE("'kind':'start'", "Point", "[8,47]")), "missing-property", "\"type\""},
    {SECOND(LINE("'kind':'truck_edge','direction':'twoway'", "[8,47],[9,47]")), "missing-property",
     "\"from\""},
    {SECOND(LINE("'kind':'pavement'", "[8,47],[9,47],[9,48]")), "open-ring", "feature 2"},
    {SECOND(LINE("", "[8,47],[8,47]")), "too-few-points", "feature 2"},
    {SECOND(LINE("", "['8','47'],['9','47']")), "bad-geometry", "in numbers"},
    {SECOND(FEATURE("", "Circle", "[8,47]")), "bad-geometry", "\"Circle\""},
    {SECOND(SQUARE("'a':" DEEP)), "too-deep", "feature 2: the JSON is nested more than 32"},
    {SECOND(SQUARE("'a':1,")), "bad-json", "feature 2"},
    {SECOND(SQUARE("'name':'Z\xfcrich'")), "bad-json", "0xfc"},
    {SECOND("7"), "bad-geojson", "feature 2"},
    {"{'type':'FeatureCollection','features':[\n{'type':'Fea", "bad-json", "ends in the middle"},
    {"\n{'crs':{'properties':{'name':'urn:ogc:def:crs:EPSG::3857'}},'features':[" SQUARE("") "]}",
     "projected-coordinates", "3857"},
    {"\n{'crs':{'type':'EPSG','properties':{'code':4277}},'features':[]}", "projected-coordinates",
     "EPSG:4277"},
    {"\n{'crs':{'type':'link','properties':{'href':'data.crs'}},'features':[]}",
     "projected-coordinates", "data.crs"},
    {"\n{'crs':{'type':'local'},'features':[]}", "projected-coordinates", "without a name"},
    {SECOND("{'geometry':{'type':'Point','crs':'EPSG:4277','coordinates':[8,47]}}"),
     "projected-coordinates", "feature 2"},
    {"{'features':[\n'lit'],'type':'FeatureCollection'}", "bad-geojson", "feature 1"},
    {"\n{'features':[" SQUARE("") "],'type':'Feature','geometry':null}", "bad-geojson",
     "no collection"},
};

START_TEST(bad_input_is_named)
{
    char *json = json_of(refusals[_i].json);
    xpsc_text output;
    xpsc_status status = try_converting(NULL, xpsc_text_of(json), XPSC_FORMAT_APT, NULL, &output);
    ck_assert(status == XPSC_E_DATA || status == XPSC_E_LIMIT);
    ck_assert_str_eq(test_error.code, refusals[_i].code);
    ASSERT_HAS(test_error.message, refusals[_i].message);
    ck_assert_uint_eq(test_error.line, 2);
    free(json);
}
END_TEST

START_TEST(limits_and_losses_are_reported)
{
    test_log log;
    xpsc_text output;
    char *json = json_of(COLLECTION(SQUARE("'owner':'me'") "," FEATURE("", "Point", "[8,47]")));
    log_open(&log);
    ASSERT_OK(try_converting(log.context, xpsc_text_of(json), XPSC_FORMAT_APT, NULL, &output));
    ck_assert_uint_eq(occurrences(log.codes, "not-carried"), 2);
    ASSERT_HAS(log.codes, "no-airport");
    free((char *)output.data);

    ASSERT_OK(xpsc_context_set_limit(log.context, XPSC_LIMIT_CHAIN, 3));
    ASSERT_FAILS(try_converting(log.context, xpsc_text_of(json), XPSC_FORMAT_APT, NULL, &output),
                 XPSC_E_LIMIT, NULL);
    log_close(&log);
    free(json);
}
END_TEST

START_TEST(a_decimal_comma_changes_nothing)
{
    REQUIRE(setlocale(LC_ALL, "de_DE.UTF-8") && *localeconv()->decimal_point == ',');
    char *text = edited(whole, "[8.502,47.5]", "[8.5021,4.74999e1]");
    setlocale(LC_ALL, "C");
    char *expected = edited(whole, "[8.502,47.5]", "[8.5021,47.4999]");
    ck_assert_str_eq(text, expected);
    free(text);
    free(expected);
}
END_TEST

TCase *geojson_in_case(void)
{
    TCase *tests = tcase_create("geojson_in");
#ifndef HAVE_JANSSON
    return tests;
#endif
    tcase_add_test(tests, an_unedited_file_comes_back);
    tcase_add_test(tests, edited_properties_win);
    tcase_add_loop_test(tests, edited_coordinates_win_and_keep_their_styles, 0, 2);
    tcase_add_test(tests, a_move_of_millimetres_counts);
    tcase_add_test(tests, a_redrawn_runway_follows_its_corners);
    tcase_add_test(tests, a_damaged_original_gives_way);
    tcase_add_test(tests, an_apt_property_that_does_not_fit_is_passed_over);
    tcase_add_test(tests, plain_data_takes_the_defaults);
    tcase_add_test(tests, rows_are_made_from_properties);
    tcase_add_test(tests, each_airport_gathers_its_features);
    tcase_add_loop_test(tests, a_dense_arc_is_fitted_in_either_encoding, 0, 2);
    tcase_add_test(tests, every_form_of_geojson_is_read);
    tcase_add_loop_test(tests, bad_input_is_named, 0, (int)COUNT_OF(refusals));
    tcase_add_test(tests, limits_and_losses_are_reported);
    /* tests/cli/geojson-locale.sh provides the locale. */
    if (setlocale(LC_ALL, "de_DE.UTF-8") && setlocale(LC_ALL, "C"))
        tcase_add_test(tests, a_decimal_comma_changes_nothing);
    return tests;
}
