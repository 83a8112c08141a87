/* Scenery as GeoJSON. */
#include "cases.h"
#include "support/converting.h"

#include "exchange/geojson/outline.h"

static char *exported(const char *apt)
{
    return converted(apt, XPSC_FORMAT_GEOJSON, NULL);
}

START_TEST(a_lone_handle_makes_a_cubic)
{
    char *json = converted(AIRPORT_WITH("120 L\n111 10 20\n116 10 20.002 9.999 20.003\n"),
                           XPSC_FORMAT_GEOJSON, OPTIONS(.tolerance = 0.001));
    const char *at = strstr(json, "\"coordinates\":[");
    REQUIRE(at);
    double peak = 0;
    for (char *end = (char *)at; strncmp(end, "]]", 2) != 0;)
        peak = fmax(peak, strtod(strchr(strchr(end, '['), ',') + 1, &end));
    ck_assert_double_eq_tol(peak, 10 + 0.001 * 4 / 9, 2e-8);
    free(json);
}
END_TEST

START_TEST(the_first_ring_is_the_outline_and_rings_are_rewound)
{
    char *json = exported(AIRPORT_WITH("110 2 0.25 90 Apron\n111 0 0\n111 3 0\n111 3 3\n113 0 3\n"
                                       "111 1 1\n111 1 2\n113 2 2\n"));
    ASSERT_HAS(json, "\"Polygon\",\"coordinates\":[[[0,0],[3,0],[3,3],[0,3],[0,0]],"
                     "[[1,1],[2,2],[2,1],[1,1]]]}");
    ASSERT_HAS(json, "\"kind\":\"pavement\",\"airport\":\"XAMP\",\"surface\":\"concrete\"");
    free(json);
}
END_TEST

START_TEST(a_line_is_cut_at_180)
{
    char *json = exported(AIRPORT_WITH("120 L\n111 -16 179.9995\n115 -16 -179.9995\n"));
    ASSERT_HAS(json, "\"MultiLineString\",\"coordinates\":[[[179.9995,-16],[180,-16]],"
                     "[[-180,-16],[-179.9995,-16]]]");
    free(json);
}
END_TEST

START_TEST(a_line_that_starts_on_180_is_not_cut)
{
    char *json = exported(AIRPORT_WITH("120 L\n111 5 180\n115 5 -179.9\n"));
    ASSERT_HAS(json, "\"LineString\",\"coordinates\":[[-180,5],[-179.9,5]]");
    free(json);
}
END_TEST

static double area_of(const xpi_outline *outline, size_t *shells)
{
    double area = 0;
    *shells = 0;
    for (size_t i = 0, shell = 0; i < outline->parts.count; i++) {
        xpsc_path ring = xpi_outline_path(outline, i);
        bool hole = outline->parts.items[i].hole;
        REQUIRE(ring.count >= 4);
        REQUIRE(xpi_same(xpi_place_of(ring.points), xpi_place_of(&ring.points[ring.count - 1])));
        for (size_t j = 0; j < ring.count; j++)
            REQUIRE(fabs(ring.points[j].x) <= 180);
        REQUIRE((xpsc_path_area(ring) < 0) == hole);
        shell = hole ? shell : i;
        REQUIRE(!hole ||
                xpsc_path_winding(xpi_outline_path(outline, shell), xpi_place_of(ring.points)));
        area += xpsc_path_area(ring);
        *shells += !hole;
    }
    return area;
}

/* Stars with a hole, across 180 degrees: cutting keeps the area and puts the hole in its shell. */
START_TEST(polygons_are_cut_at_180)
{
    test_random random = {7};
    xpi_outline outline = {0};
    size_t most_shells = 0;
    for (int round = 0; round < 300; round++) {
        xpsc_path_point points[2][20];
        xpsc_path rings[2] = {{points[0], 20, true}, {points[1], 20, true}};
        double centre = 180 + random_between(&random, -0.5, 0.5), way = round % 2 ? 1 : -1;
        for (size_t i = 0; i < 40; i++) {
            double radius =
                i < 20 ? random_between(&random, 0.3, 1) : random_between(&random, 0.1, 0.2);
            double angle = way * (double)i * XPI_PI / 10;
            points[i / 20][i % 20] =
                (xpsc_path_point){.x = centre + radius * cos(angle), .y = 40 + radius * sin(angle)};
        }
        double expected = fabs(xpsc_path_area(rings[0])) - fabs(xpsc_path_area(rings[1]));
        for (size_t i = 0; i < 40; i++)
            points[i / 20][i % 20].x = xpsc_longitude_near(points[i / 20][i % 20].x, 0);
        ASSERT_OK(
            xpi_outline_set(NULL, &outline, XPSC_GEOMETRY_AREA, rings, 2, 1, false, &test_error));
        size_t shells;
        REQUIRE(fabs(area_of(&outline, &shells) - expected) < 1e-9);
        most_shells = shells > most_shells ? shells : most_shells;
    }
    ck_assert_uint_gt(most_shells, 2);
    xpi_outline_free(NULL, &outline);
}
END_TEST

START_TEST(a_ring_round_a_pole_takes_the_pole_in)
{
    double latitude = _i % 2 ? -88 : 88, way = _i / 2 ? -1 : 1;
    xpsc_path_point points[4];
    for (size_t i = 0; i < 4; i++)
        points[i] = (xpsc_path_point){.x = way * (90 * (double)i - 135), .y = latitude};
    xpi_outline outline = {0};
    ASSERT_OK(xpi_outline_set(NULL, &outline, XPSC_GEOMETRY_AREA, &(xpsc_path){points, 4, true}, 1,
                              1, false, &test_error));
    size_t shells;
    ck_assert_double_eq_tol(area_of(&outline, &shells), 2 * 360, 1e-9);
    ck_assert_uint_eq(shells, 1);
    xpi_outline_free(NULL, &outline);
}
END_TEST

START_TEST(names_stay_text)
{
    char *json = exported("I\n1200\n1 0 0 0 XAMP <b>&\"x Z\xfcrich\n120 0123456789\"\t\\\n"
                          "111\t1 2\n115 1 3\n99\n");
    ASSERT_HAS(json, "\"name\":\"\\u003cb>&\\\"x Z\xc3\xbcrich\"");
    ASSERT_HAS(json, "\"name\":\"0123456789\\\"\\u0009\\\\\"");
    ASSERT_HAS(json, "\\n111\\u00091 2\\n");
    free(json);
}
END_TEST

START_TEST(rows_have_readable_properties)
{
    char *json = exported(AIRPORT_WITH("1300 47 8 90 gate jets A1\n1301 C airline aaa bbb\n"
                                       "1054 118100 Tower\n120\n111 47 8 51 101\n115 47 8.001\n"));
    ASSERT_HAS(json, "[8,47]},\"properties\":{\"kind\":\"start\",\"airport\":\"XAMP\",\"row\":1300,"
                     "\"heading\":90,\"type\":\"gate\",\"aircraft\":\"jets\",\"name\":\"A1\","
                     "\"start_use_size\":\"C\"");
    ASSERT_HAS(json, "\"geometry\":null,\"properties\":{\"kind\":\"tower_frequency\"");
    ASSERT_HAS(json, "\"style\":\"solid_yellow_bordered,green_lights\"");
    free(json);
}
END_TEST

START_TEST(what_is_left_out_is_counted)
{
    test_log log;
    xpsc_text json;
    log_open(&log);
    ASSERT_OK(try_converting(log.context, xpsc_text_of(AIRPORT_WITH("# one\n# two\n")),
                             XPSC_FORMAT_GEOJSON, NULL, &json));
    ck_assert_str_eq(log.last.code, "not-carried");
    ASSERT_HAS(log.last.message, "comments (2)");
    free((char *)json.data);
    log_close(&log);
}
END_TEST

TCase *geojson_out_case(void)
{
    TCase *tests = tcase_create("geojson_out");
    tcase_add_test(tests, a_lone_handle_makes_a_cubic);
    tcase_add_test(tests, the_first_ring_is_the_outline_and_rings_are_rewound);
    tcase_add_test(tests, a_line_is_cut_at_180);
    tcase_add_test(tests, a_line_that_starts_on_180_is_not_cut);
    tcase_add_test(tests, polygons_are_cut_at_180);
    tcase_add_loop_test(tests, a_ring_round_a_pole_takes_the_pole_in, 0, 4);
    tcase_add_test(tests, names_stay_text);
    tcase_add_test(tests, rows_have_readable_properties);
    tcase_add_test(tests, what_is_left_out_is_counted);
    return tests;
}
