/* Each rule fires where it should, and not on the nearest thing that is right. */
#include "judging.h"

#define NODES "1201 10.01 20 both 0 / 1201 10.01 20.001 both 1 / "
#define ONLY(runway) "1 0 0 0 TEST Test / " runway

/* The rows start on line 3, so what follows AIRPORT is on line 5. */
static const example airports[] = {
    {AIRPORT PAVEMENT SQUARE, ""},
    {"19 10 20 1 / 19 10 20 1 / " AIRPORT, "!no-airport:3"},
    {AIRPORT "1301 C airline / 1001 TEST 0 360 999", "!no-parent:5 !no-parent:6"},
    {AIRPORT "1000 Calm / 1 0 0 0 NEXT Next / " RUNWAY " / 1002 NEXT 0",
     "bad-flow:5 bad-flow:5 !no-parent:8"},
    {AIRPORT "1300 10 x 0 gate all / 1301 C airline", "!bad-number:5"},
    {AIRPORT "19 10 / 19 10,5 20 1 / 19 91 20 1 / 9999",
     "!missing-field:5 !decimal-comma:6 !off-the-map:7 unknown-row:8"},
    {AIRPORT "18 10 20 1 / 18 10 20 1", "repeated-row:6"},
    {AIRPORT "1000 A / 1002 TEST 0 / 1000 B / 1002 TEST 0 / 1002 TEST 9",
     "bad-flow:5 bad-flow:5 repeated-row:9 bad-flow:7 bad-flow:7"},
    {AIRPORT "1 0 0 0 test Again / " RUNWAY, "!duplicate-airport:5"},
    {AIRPORT "55 11930 APP / 1055 119305 APP / 55 11930", ""},
    {AIRPORT "1300 10 20 0 dock jets|blimps", "!illegal-value:5 unknown-word:5"},
    {AIRPORT "1500 10 20 0 0 20 0 15 0 / 1500 10 20 0 0 13 0 15 0", "!illegal-value:5"},
    {AIRPORT "18 10 20 5 / 20 10 20 361 0 6 {@Y}A", "out-of-range:5 out-of-range:6"},
    {AIRPORT "110 13 0.25 0 / " SQUARE " / 110 39 0.25 0 / " SQUARE,
     "bad-surface:5 bad-surface:10"},
    {"1 0 0 0 T-1 / " RUNWAY, "airport-id:3 airport-name:3"},
    {"1 0 0 0 T 123456789012345678901234567890x / " RUNWAY, "airport-name:3"},
    {"1 0 0 0 T 12345678901234567890123456789\xc3\xa9 / " RUNWAY, ""},
    {"17 0 0 0 T Pad / " RUNWAY, "no-runway:3"},
    {"1 0 0 0 T Old / 10 10 20 09x 90 3000 0.0 0.0 60 111111 1 0 0 0.25 0", ""},
    {"1 0 0 0 T Old / 10 10 20 xxx 90 3000 0.0 0.0 60 111111 1 0 0 0.25 0", "no-runway:3"},
    {AIRPORT "19 10.12 20 1", "airport-span:3"},
    {AIRPORT "19 10.11 20 1", ""},
    {"16 0 0 0 T Date line / 101 30 0 09 -16 179.995 27 -16 -179.995", ""},

    {ONLY(RUNWAY_ROW("4", "1", "09", "27", "20.01")), "runway-size:4"},
    {ONLY(RUNWAY_ROW("30", "1", "09", "27", "20.0009")), "runway-size:4"},
    {ONLY(RUNWAY_ROW("30", "1", "27", "09", "20.01")), "runway-name:4"},
    {ONLY(RUNWAY_ROW("30", "1", "09", "28", "20.01")), "runway-name:4"},
    {ONLY(RUNWAY_ROW("30", "1", "09L", "27L", "20.01")), "runway-name:4"},
    {ONLY(RUNWAY_ROW("30", "1", "09X", "27X", "20.01")), "runway-name:4"},
    {ONLY(RUNWAY_ROW("30", "1", "9R", "27L", "20.01")), ""},
    {ONLY(RUNWAY_ROW("30", "1", "09", "xxx", "20.01")), ""},
    {AIRPORT RUNWAY_ROW("30", "1", "9", "27", "20.01"), "duplicate-runway:5"},
    {ONLY("100 30 1 0 0.25 0 0 0 09 10 20 600 0 0 0 0 0 27 10 20.01 500 0 0 0 0 0"),
     "displaced-thresholds:4"},
    {AIRPORT "102 H100 10 20 0 0.5 9 1 0 0 0.25 0", "helipad-name:5 runway-size:5"},

    {AIRPORT "1202 0 1 twoway taxiway / " NODES, ""},
    {AIRPORT NODES "1202 0 2 twoway taxiway", "!unknown-node:7"},
    {AIRPORT NODES "1201 10 20.002 both 1", "!duplicate-node:7"},
    {AIRPORT NODES "1201 10.010008 20 both 2 / 1201 10.01001 20.001 both 3", "doubled-node:7"},
    {AIRPORT NODES "1201 10.01008 20 both 2 / 1202 0 2 twoway taxiway_B / 1202 0 2 twoway "
                   "taxiway_C / 1206 0 2 twoway",
     "short-edge:9"},
    {AIRPORT "1400 10 20 0 gpu 0", "no-truck-route:5"},

    {AIRPORT "120 / 115 10 20", "too-few-vertices:6"},
    {AIRPORT PAVEMENT "111 10 20 / 113 10 20.001", "too-few-vertices:6"},
    {AIRPORT PAVEMENT "111 10 20 / 111 10 20.001 / 115 10.001 20", "open-ring:8"},
    {AIRPORT PAVEMENT
     "111 10 20 / 111 10 20.001 / 111 10.001 20 / 120 Next / 111 10 20 / 115 10 20.001",
     "unclosed-chain:8"},
    {AIRPORT "120 / 111 10 20 1 / 111 10 20 2 / 115 10 20.001", "repeated-vertex:7"},
    {AIRPORT "120 / 111 10 20 / 111 10 20.001 / 112 10 20.001 10.001 20.001 / 115 10 20.002", ""},
    {AIRPORT "120 / 111 10 20 / 117 10 20.001 / 115 10 20.002 / 19 10 20 2",
     "!control-count:7 out-of-range:9"},
    {AIRPORT "111 10 20 / 115 10 20.001", "!orphan-node:5"},
    {AIRPORT PAVEMENT "111 10 20 / 111 10 20.0000008 / 111 10 20.001 / 113 10.001 20",
     "short-side:6"},
    {AIRPORT PAVEMENT "111 10 20 / 111 10.001 20 / 113 10 20.001", "wrong-winding:6"},
    {AIRPORT PAVEMENT SQUARE " / 111 10.0002 20.0002 / 111 10.0002 20.0004 / 113 10.0004 20.0002",
     "wrong-winding:10"},
    {AIRPORT PAVEMENT "111 10 20 / 111 10.001 20.001 / 111 10 20.001 / 113 10.001 20",
     "self-crossing:6"},
    /* Only the curve crosses the far side; then only its controls do. */
    {AIRPORT PAVEMENT "111 10 20 / 117 10.0014 20.0003 / 117 10.0014 20.0007 / 111 10 20.001 / 111 "
                      "10.001 20.001 / 113 10.001 20",
     "self-crossing:6"},
    {AIRPORT PAVEMENT "111 10 20 / 117 10.0013 20.0003 / 117 10.0013 20.0007 / 111 10 20.001 / 111 "
                      "10.001 20.001 / 113 10.001 20",
     ""},
    /* A curve leaves a cusp along the side that arrived there, a millimetre over it. */
    {AIRPORT PAVEMENT
     "111 10 20 / 111 10 20.001 / 117 9.99999999 20.0008 / 117 10.00001 20.0005 / 113 10.001 20",
     ""},
    {AIRPORT PAVEMENT
     "111 10 20 / 111 10 20.001 / 117 9.99999 20.0008 / 117 10.00001 20.0005 / 113 10.001 20",
     "self-crossing:6"},
    /* Its vertices run clockwise, but the curve makes it run the right way. */
    {AIRPORT PAVEMENT
     "111 10 20 / 117 9.999 20 / 117 9.999 20.001 / 111 10 20.001 / 113 9.9999 20.0005",
     ""},
    {"17 0 0 0 T Pole / 102 H1 -90 0 0 9 9 1 0 0 0.25 0 / " PAVEMENT
     "111 -89.999 0 / 111 -89.999 -120 / 113 -89.999 120",
     ""},
};

START_TEST(airports_are_judged)
{
    EXPECT(check(apt_scene(airports[_i].text), false), airports[_i].findings);
}
END_TEST

static const example submissions[] = {
    {FIELD FENCE PAVEMENT SQUARE " / 19 10.015 20 1", ""},
    {FIELD, "no-boundary:3"},
    {FIELD FENCE "1300 10.011 20 0 gate all", "outside-boundary:10"},
    {FIELD FENCE "19 10.021 20 1", "far-from-boundary:10"},
    {FIELD FENCE PAVEMENT
     "111 10.009 20 / 111 10.008 20.001 / 112 10.009 20.002 10.02 20.002 / 113 10.009 20.001",
     "outside-boundary:10"},
    {FIELD FENCE
     "130 / 111 10 20 / 112 10 20.001 10.0001 20.0011 / 111 10.001 20.001 / 113 10.0002 20",
     "curved-boundary:11 dense-boundary:14"},
    {FIELD FENCE "120 / 111 10 20 / 117 10 20.001 / 117 10.001 20.001 / 115 10 20.002",
     "gateway-encoding:10"},
};

START_TEST(gateway_rules_run_only_on_request)
{
    listing plain = check(apt_scene(submissions[_i].text), false);
    ck_assert_ptr_null(strstr(plain.text, "boundary"));
    ck_assert_ptr_null(strstr(plain.text, "gateway"));
    EXPECT(check(apt_scene(submissions[_i].text), true), submissions[_i].findings);
}
END_TEST

START_TEST(files_have_their_place_in_a_pack)
{
    static const example paths[] = {
        {"Pack/Earth nav data/+10+020/+10+020.dsf", ""},
        {"Pack\\earth NAV data\\+10+020\\+10+020.DSF", ""},
        {"elsewhere/+10+020-old.dsf", ""},
        {"Pack/Earth nav data/+10+020.dsf", "misplaced-file"},
        {"Pack/Earth nav data/+10+010/+10+020.dsf", "misplaced-file"},
        {"Pack/Earth nav data/+10+020/+10+020-old.dsf", "misplaced-file"},
        {"+10-020.dsf", "tile-name"},
    };
    const xpsc_check_options plain = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        EXPECT(check_named(paths[i].text, tile_scene(OVERLAY), plain, false), paths[i].findings);
    EXPECT(check_named("Earth nav data/-40-060/-35-057.dsf",
                       tile_scene("PROPERTY sim/west -57 / PROPERTY sim/south -35 / PROPERTY "
                                  "sim/east -56 / PROPERTY sim/north -34 / PROPERTY sim/overlay 1"),
                       plain, false),
           "");
    EXPECT(check_named("Earth nav data/apt.dat", apt_scene(AIRPORT), plain, false), "");
    EXPECT(check_named("Earth nav data/TEST.dat", apt_scene(AIRPORT), plain, false),
           "misplaced-file");
}
END_TEST

static scene packed(scene plain, xpsc_compression compression)
{
    scene made;
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_sink_compress(sink, compression, &test_error));
    ASSERT_OK(xpsc_sink_write(sink, plain.bytes, plain.size, &test_error));
    made.bytes = sink_result(sink, &made.size);
    free(plain.bytes);
    return made;
}

START_TEST(a_pack_holds_only_what_x_plane_reads)
{
    const char *apt = "Earth nav data/apt.dat", *tile = "Earth nav data/+10+020/+10+020.dsf";
    const char *curved =
        AIRPORT "120 / 111 10 20 / 117 10 20.001 / 117 10.001 20.001 / 115 10 20.002";
    const char *road = OVERLAY NETWORK
        "BEGIN_SEGMENT 0 1 1 20.1 10.1 0 / SHAPE_POINT 20.2 10.1 1 / END_SEGMENT 2 20.2 10.2 0";
    const xpsc_check_options plain = {0};
    EXPECT(check_named(apt, packed(apt_scene(AIRPORT), XPSC_COMPRESSION_GZIP), plain, false),
           "!not-loadable");
    EXPECT(check_named(tile, packed(tile_scene(OVERLAY), XPSC_COMPRESSION_GZIP), plain, false),
           "!not-loadable");
    EXPECT(check(packed(apt_scene(AIRPORT), XPSC_COMPRESSION_GZIP), false), "");
    EXPECT(check_named(apt, apt_scene(curved), plain, false), "vc-encoding:5");
    EXPECT(check(apt_scene(curved), false), "");

    scene legacy = tile_scene(road), migrated;
    xpsc_source *source = scene_source(NULL, "tile", legacy);
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_migrate(source, sink, XPSC_ENCODING_VC, NULL, NULL, &test_error));
    migrated.bytes = sink_result(sink, &migrated.size);
    xpsc_source_free(source);
    EXPECT(check_named(tile, legacy, plain, false), "");
    EXPECT(check_named(tile, migrated, plain, false), "vc-encoding");
}
END_TEST

START_TEST(options_change_what_is_found)
{
    const char *rows = AIRPORT PAVEMENT "111 10 20 / 111 10.001 20 / 113 10 20.001 / 19 10 20 2";
    EXPECT(check_named("test", apt_scene(rows), (xpsc_check_options){0}, true),
           "!wrong-winding:6 !out-of-range:9");
    EXPECT(check_named("test", apt_scene(rows), (xpsc_check_options){.no_geometry = true}, false),
           "out-of-range:9");
}
END_TEST

START_TEST(whole_files_are_judged)
{
    EXPECT(check(bare_scene("I / 1200 / 1 0 0 0 TEST Test / " RUNWAY), false), "missing-end:4");
    EXPECT(check(bare_scene("I / 1200 / " AIRPORT "99 / 1301 C none"), false), "after-end:6");
    EXPECT(check(bare_scene("I / 1100 / " AIRPORT "21 10 20 7 90 3 / 21 10 20 6 90 3 / 99"), false),
           "row-too-new:5");
    EXPECT(check(bare_scene("Dear Sir"), false), "!not-scenery:1");
}
END_TEST

START_TEST(a_summary_without_its_size_is_refused)
{
    xpsc_check_summary summary = {0};
    xpsc_source *source = source_of(NULL, "Dear Sir");
    ASSERT_FAILS(xpsc_check(source, NULL, &summary, &test_error), XPSC_E_ARGUMENT, NULL);
    xpsc_source_free(source);
}
END_TEST

TCase *rules_case(void)
{
    TCase *tests = tcase_create("rules");
    tcase_add_loop_test(tests, airports_are_judged, 0, COUNT_OF(airports));
    tcase_add_loop_test(tests, gateway_rules_run_only_on_request, 0, COUNT_OF(submissions));
    tcase_add_test(tests, files_have_their_place_in_a_pack);
    tcase_add_test(tests, a_pack_holds_only_what_x_plane_reads);
    tcase_add_test(tests, options_change_what_is_found);
    tcase_add_test(tests, whole_files_are_judged);
    tcase_add_test(tests, a_summary_without_its_size_is_refused);
    return tests;
}
