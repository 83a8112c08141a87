/* Meshes and Hermite splines: their units, axes and winding. */
#include "cases.h"

#include "support/converting.h"
#include <math.h>

static const xpsc_point origin = {20, 10};

/* 110.608 m due north from the origin. */
#define NORTHWARD "120 L\n111 10 20\n115 10.001 20\n"

static size_t read_numbers(const char *line, const char *word, double *numbers, size_t most)
{
    size_t count = 0;
    if (strncmp(line, word, strlen(word)) != 0)
        return 0;
    for (line += strlen(word); count < most && *line != '\n'; line += strcspn(line, " \n")) {
        char *end;
        numbers[count++] = strtod(line, &end);
        line = end;
    }
    return count;
}

/* The area of all triangles, positive where they run counter-clockwise seen from above. */
static double area_of(const char *mesh, bool obj8, xpsc_box *bounds)
{
    static double vertices[2048][3], corners[8192];
    size_t count = 0, corner_count = 0;
    *bounds = (xpsc_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (const char *line = mesh; *line; line = strchr(line, '\n') + 1) {
        double *v = vertices[count];
        REQUIRE(count + 1 < COUNT_OF(vertices) && corner_count + 10 < COUNT_OF(corners));
        if (read_numbers(line, obj8 ? "VT " : "v ", v, 3)) {
            *bounds = (xpsc_box){{fmin(bounds->min.x, v[0]), fmin(bounds->min.y, v[2])},
                                 {fmax(bounds->max.x, v[0]), fmax(bounds->max.y, v[2])}};
            count++;
        }
        corner_count += read_numbers(line, obj8 ? "IDX " : "f ", corners + corner_count, 3);
        corner_count += read_numbers(line, "IDX10 ", corners + corner_count, 10);
    }
    double area = 0;
    REQUIRE(corner_count % 3 == 0);
    for (size_t i = 0; i < corner_count; i += 3) {
        const double *p[3];
        for (size_t j = 0; j < 3; j++) {
            REQUIRE((size_t)corners[i + j] - !obj8 < count);
            p[j] = vertices[(size_t)corners[i + j] - !obj8];
        }
        area += ((p[1][2] - p[0][2]) * (p[2][0] - p[0][0]) -
                 (p[1][0] - p[0][0]) * (p[2][2] - p[0][2])) /
                2;
    }
    return area;
}

START_TEST(each_mesh_has_its_axes_and_winding)
{
    bool obj8 = _i;
    xpsc_box bounds;
    char *mesh =
        converted(AIRPORT_WITH(NORTHWARD NORTHWARD), obj8 ? XPSC_FORMAT_OBJ8 : XPSC_FORMAT_OBJ,
                  OPTIONS(.width = 4, .origin = &origin));
    ck_assert_double_eq_tol(area_of(mesh, obj8, &bounds), (obj8 ? -2 : 2) * 4 * 110.608, 0.01);
    REQUIRE(bounds.min.x == -2 && bounds.max.x == 2 && bounds.max.y == 0);
    ck_assert_double_eq_tol(bounds.min.y, -110.608, 0.001);
    ASSERT_HAS(mesh, obj8 ? "POINT_COUNTS 8 0 0 12\n" : "\nvn 0 1 0\n");
    free(mesh);
}
END_TEST

START_TEST(an_obj8_drapes_all_but_roads_with_true_heights)
{
    char *mesh = converted(AIRPORT_WITH(NORTHWARD NORTHWARD), XPSC_FORMAT_OBJ8, NULL);
    ASSERT_HAS(mesh, "\nTEXTURE_DRAPED\n");
    ASSERT_HAS(mesh, "\nATTR_draped\nTRIS 0 12\n");
    ck_assert_uint_eq(occurrences(mesh, "ATTR_poly_os"), 0);
    free(mesh);

    xpsc_text tile, both;
    ASSERT_OK(try_converting(
        NULL,
        xpsc_text_of(
            "I\n800\nDSF2TEXT\nPROPERTY sim/west 8\nPROPERTY sim/south 47\nPROPERTY sim/east 9\n"
            "PROPERTY sim/north 48\nNETWORK_DEF lib/g8/roads.net\nPOLYGON_DEF a.lin\n"
            "BEGIN_POLYGON 0 0 2\nBEGIN_WINDING\nPOLYGON_POINT 8.5 47.5\nPOLYGON_POINT 8.5 47.501\n"
            "END_WINDING\nEND_POLYGON\nBEGIN_SEGMENT 0 3 1 8.5 47.5 400\nEND_SEGMENT 2 8.501 47.5 "
            "400\n"),
        XPSC_FORMAT_DSF, NULL, &tile));
    ASSERT_OK(try_converting(NULL, tile, XPSC_FORMAT_OBJ8, NULL, &both));
    ASSERT_HAS(both.data, "\nATTR_draped\nTRIS 0 6\nATTR_no_draped\nTRIS 6 6\n");
    free((char *)tile.data);
    free((char *)both.data);
}
END_TEST

START_TEST(a_ribbon_follows_the_cubic)
{
    xpsc_box bounds;
    char *mesh =
        converted(AIRPORT_WITH("120 L\n111 10 20\n116 10 20.002 9.999 20.003\n"), XPSC_FORMAT_OBJ,
                  OPTIONS(.width = 2, .origin = &origin, .tolerance = 0.01));
    REQUIRE(area_of(mesh, false, &bounds) > 0);
    ck_assert_double_eq_tol(bounds.min.y, -(110.608 * 4 / 9 + 1), 0.02);
    free(mesh);
}
END_TEST

START_TEST(a_mesh_needs_lines_on_one_plane)
{
    xpsc_text output;
    ASSERT_FAILS(
        try_converting(NULL, xpsc_text_of(AIRPORT_WITH("")), XPSC_FORMAT_OBJ, NULL, &output),
        XPSC_E_NOT_FOUND, "no-lines");
    ASSERT_FAILS(
        try_converting(NULL, xpsc_text_of(AIRPORT_WITH(NORTHWARD "120 M\n111 50 20\n115 50 21\n")),
                       XPSC_FORMAT_OBJ8, NULL, &output),
        XPSC_E_UNSUPPORTED, "too-far");
}
END_TEST

START_TEST(a_tangent_is_three_handles_in_centimetres)
{
    char *json = converted(AIRPORT_WITH("120 <\"\xe9\n112 10 20 10.001 20\n115 10.002 20\n"),
                           XPSC_FORMAT_HERMITE, OPTIONS(.origin = &origin));
    ASSERT_HAS(json, "{\"position\": [0, 0, 0], \"arrive\": [0, -33182.33");
    ASSERT_HAS(json, "{\"position\": [0, -22121.55");
    ASSERT_HAS(json, "\"arrive\": [0, 0, 0], \"leave\": [0, 0, 0]}");
    ASSERT_HAS(json, "\"name\": \"\\u003c\\\"\xc3\xa9\"");
    free(json);
}
END_TEST

#ifdef HAVE_JANSSON
START_TEST(splines_return_exactly)
{
#define ROWS                                                                                       \
    "110 2 0.25 90.0 Apron\n111  10.00000000  020.00000000 3\n"                                    \
    "112  10.00000000  020.00100000  10.00010000  020.00110000\n113  10.00100000  020.00100000\n"  \
    "111  10.00020000  020.00060000\n111  10.00040000  020.00080000\n"                             \
    "113  10.00020000  020.00080000\n"                                                             \
    "120 L\n111  10.00000000  020.00000000 1 101\n111  10.00100000  020.00000000 1 101\n"          \
    "116  10.00200000  020.00200000  10.00200000  020.00300000\n"
    char *json = converted(AIRPORT_WITH(ROWS), XPSC_FORMAT_HERMITE, NULL);
    char *apt = converted(json, XPSC_FORMAT_APT, NULL);
    ASSERT_HAS(apt, ROWS);
    free(apt);
    free(json);
}
END_TEST

/* Each is the same arch: 100 m east, with handles of 100 m to the north. */
static const char *const arches[] = {
    "[{\"position\":[0,0],\"arrive\":[0,0],\"leave\":[0,-30000]},"
    "{\"position\":[10000,0],\"arrive\":[0,30000],\"leave\":[0,0]}]",
    "{\"splines\":[{\"points\":[{\"position\":[0,0,0],\"arrive\":[0,0,0],\"leave\":[0,-300,0]},"
    "{\"position\":[100,0,0],\"arrive\":[0,300,0],\"leave\":[0,0,0]}]}],\"units\":\"m\"}",
    "{\"splines\":[{\"Points\":[{\"InVal\":1,\"OutVal\":{\"X\":0,\"Y\":0},\"ArriveTangent\":[0,0],"
    "\"LeaveTangent\":{\"X\":0,\"Y\":-15000}},{\"InVal\":3,\"OutVal\":[10000,0],"
    "\"ArriveTangent\":[0,15000],\"LeaveTangent\":[0,0]}]}]}",
};

START_TEST(unreal_spellings_are_read)
{
    char *apt = converted(arches[_i], XPSC_FORMAT_APT, OPTIONS(.origin = &origin, .airport = "X"));
    ASSERT_HAS(apt, "112  10.00000000  020.00000000  10.00090410  020.00000000\n"
                    "116  10.00000000  020.00091208  09.99909591  020.00091208\n");
    free(apt);
}
END_TEST

#define SPLINES(list) "{\"origin\":{\"lon\":20,\"lat\":10},\"splines\":[" list "]}"
#define POINT(x) "{\"position\":[" #x ",0],\"arrive\":[1,0],\"leave\":[1,0]}"

static const char *const refusals[][3] = {
    {"{\"splines\":[]}", "no-origin", "origin"},
    {"{\"origin\":{\"lon\":47,\"lat\":-122},\"splines\":[]}", "swapped-coordinates", "origin"},
    {"{\"origin\":{\"lon\":500000,\"lat\":5e6},\"splines\":[]}", "projected-coordinates", "origin"},
    {"{\"units\":\"ft\",\"splines\":[]}", "bad-spline", "units"},
    {SPLINES("{\"name\":\"a\"}"), "bad-spline", "spline 1 (\"a\")"},
    {SPLINES("{\"points\":[" POINT(0) ",{\"position\":[1,2]}]}"), "bad-spline", "point 2"},
    {SPLINES("{\"ring\":\"hole\",\"points\":[]}"), "bad-spline", "no outline"},
    {SPLINES("{\"surface\":\"lava\"}"), "unknown-surface", "spline 1"},
    {SPLINES("{\"points\":[" POINT(0) "," POINT(1e12) "]}"), "off-the-earth", "spline 1"},
};

START_TEST(bad_splines_are_named)
{
    xpsc_text output;
    ASSERT_FAILS(
        try_converting(NULL, xpsc_text_of(refusals[_i][0]), XPSC_FORMAT_APT, NULL, &output),
        XPSC_E_DATA, refusals[_i][1]);
    ASSERT_HAS(test_error.message, refusals[_i][2]);
}
END_TEST
#endif

TCase *engines_case(void)
{
    TCase *tests = tcase_create("engines");
    tcase_add_loop_test(tests, each_mesh_has_its_axes_and_winding, 0, 2);
    tcase_add_test(tests, an_obj8_drapes_all_but_roads_with_true_heights);
    tcase_add_test(tests, a_ribbon_follows_the_cubic);
    tcase_add_test(tests, a_mesh_needs_lines_on_one_plane);
    tcase_add_test(tests, a_tangent_is_three_handles_in_centimetres);
#ifdef HAVE_JANSSON
    tcase_add_test(tests, splines_return_exactly);
    tcase_add_loop_test(tests, unreal_spellings_are_read, 0, COUNT_OF(arches));
    tcase_add_loop_test(tests, bad_splines_are_named, 0, COUNT_OF(refusals));
#endif
    return tests;
}
