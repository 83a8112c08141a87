/* SVG's path data and transforms, and the nesting of rings. */
#include "cases.h"

#ifdef HAVE_EXPAT
#include "exchange/svg/reader.h"
#include "exchange/svg/syntax.h"

static const xpi_svg_site site = {.place = {.file = "test", .line = 1, .offset = -1},
                                  .label = "<path>"};
static xpsc_path_builder *builder;
static const xpsc_path *paths;
static size_t path_count;

static void open_builder(void)
{
    ASSERT_OK(xpsc_path_builder_new(NULL, &builder, &test_error));
}

static void close_builder(void)
{
    xpsc_path_builder_free(builder);
}

static xpsc_status draw_within(const char *data, double tolerance)
{
    xpi_svg_pen pen = {builder, xpi_svg_scaling(1, 1), tolerance, .most_points = 100000};
    xpsc_path_builder_clear(builder);
    XPI_TRY(xpi_svg_path_data(&site, xpsc_text_of(data), &pen, &test_error));
    return xpsc_path_builder_paths(builder, &paths, &path_count, &test_error);
}

/* The paths as text: each vertex bare, each control in brackets. */
static const char *drawn(const char *data)
{
    static char text[1024];
    char *out = text;
    ASSERT_OK(draw_within(data, 1));
    *out = '\0';
    for (size_t i = 0; i < path_count; i++) {
        for (const xpsc_path_point *p = paths[i].points; p < paths[i].points + paths[i].count; p++)
            out += sprintf(out, p->role == XPSC_CONTROL ? "(%.4g,%.4g) " : "%.4g,%.4g ",
                           round(p->x * 1e6) / 1e6 + 0.0, round(p->y * 1e6) / 1e6 + 0.0);
        out += sprintf(out, paths[i].closed ? "z;" : ";");
    }
    return text;
}

static const char *const commands[][2] = {
    {"", ""},
    {"M1 2L3 4H5V6", "1,2 3,4 5,4 5,6 ;"},
    {"m1 2l3 4h5v6", "1,2 4,6 9,6 9,12 ;"},
    {"m1,2 3,4 1,1", "1,2 4,6 5,7 ;"},
    {"M.5.5-1-1e1+2E-1,3", "0.5,0.5 -1,-10 0.2,3 ;"},
    {"M0 0C0 1 1 1 1 0S2-1 2 0", "0,0 (0,1) (1,1) 1,0 (1,-1) (2,-1) 2,0 ;"},
    {"m1 1c0 1 1 1 1 0s1-1 1 0", "1,1 (1,2) (2,2) 2,1 (2,0) (3,0) 3,1 ;"},
    {"M0 0Q3 3 6 0T12 0", "0,0 (2,2) (4,2) 6,0 (8,-2) (10,-2) 12,0 ;"},
    {"m3 0q3 3 6 0t6 0", "3,0 (5,2) (7,2) 9,0 (11,-2) (13,-2) 15,0 ;"},
    /* A smooth command mirrors only its own kind. */
    {"M0 0Q3 3 6 0S9 3 9 0", "0,0 (2,2) (4,2) 6,0 (6,0) (9,3) 9,0 ;"},
    {"M0 0C0 1 3 1 3 0T6 0", "0,0 (0,1) (3,1) 3,0 (3,0) (4,0) 6,0 ;"},
    {"M1 1h2v2zl-1 0", "1,1 3,1 3,3 z;1,1 0,1 ;"},
    {"M1 1h2v2zm1 1h1", "1,1 3,1 3,3 z;2,2 3,2 ;"},
    {"M0 0h9c0 9-9 9-9.0004 0z", "0,0 9,0 (9,9) (0,9) z;"},
    {"M1 0A1 1 0 0 1 0 1", "1,0 (1,0.5523) (0.5523,1) 0,1 ;"},
    {"M1 0a1 1 0 00-1 1", "1,0 (0.4477,0) (0,0.4477) 0,1 ;"},
    {"M0 0A0 5 0 0 0 3 4A5 5 0 0 0 3 4", "0,0 3,4 ;"},
    /* Radii that are too small grow. */
    {"M-1 0A.1 .1 0 0 0 1 0", "-1,0 (-1,0.5523) (-0.5523,1) 0,1 (0.5523,1) (1,0.5523) 1,0 ;"},
};

START_TEST(every_command)
{
    ck_assert_str_eq(drawn(commands[_i][0]), commands[_i][1]);
}
END_TEST

static const char *const malformed[] = {
    "L1 1", "1 1", "M1", "M0 0L1 1 2", "M0 0z1 1", "M0 0X", "M0 0A1 1 0 2 0 1 1", "M0 0L1e999 0",
};

START_TEST(malformed_data_is_refused)
{
    ASSERT_FAILS(draw_within(malformed[_i], 1), XPSC_E_DATA, "svg-path");
    ck_assert_ptr_nonnull(strstr(test_error.message, "<path>"));
}
END_TEST

/* The ends are taken from a known ellipse, so the centre and the sweep are known too. */
START_TEST(arcs_stay_on_their_ellipse)
{
    test_random random = {7};
    for (int round = 0; round < 500; round++) {
        xpsc_point radii = {random_between(&random, 20, 900), random_between(&random, 20, 900)};
        double turn = random_between(&random, -400, 400), from = random_between(&random, 0, 6);
        double sweep = random_between(&random, 0.1, 6.1) * (round % 2 ? 1 : -1);
        xpi_svg_matrix back,
            ellipse = xpi_svg_compose(xpi_svg_rotation(turn), xpi_svg_scaling(radii.x, radii.y));
        xpsc_point a = xpi_svg_apply(&ellipse, (xpsc_point){cos(from), sin(from)});
        xpsc_point b = xpi_svg_apply(&ellipse, (xpsc_point){cos(from + sweep), sin(from + sweep)});
        char data[512];
        sprintf(data, "M%.17g %.17gA%.17g %.17g %.17g %d %d %.17g %.17g", a.x, a.y, radii.x,
                radii.y, turn, fabs(sweep) > XPI_PI, sweep > 0, b.x, b.y);
        ASSERT_OK(draw_within(data, 0.01));
        REQUIRE(xpi_svg_invert(ellipse, &back));

        xpsc_segment segment;
        for (size_t cursor = 0; xpsc_path_next_segment(paths[0], &cursor, &segment);) {
            xpsc_point on = xpi_svg_apply(&back, xpsc_cubic_point(&segment.curve, 0.2113));
            REQUIRE(fabs(xpi_norm(on) - 1) * xpi_max(radii.x, radii.y) <= 0.01);
        }
        double area = radii.x * radii.y * (sweep - sin(sweep)) / 2;
        REQUIRE(fabs(xpsc_path_area(paths[0]) - area) < 0.01 * 900 * fabs(sweep));
    }
}
END_TEST

static const struct {
    const char *text;
    xpsc_point to; /* Of (1, 2). */
} transforms[] = {
    {"", {1, 2}},
    {"translate(3)", {4, 2}},
    {" translate (3, 4) , scale(2)", {5, 8}},
    {"scale(2)translate(3 4)", {8, 12}},
    {"scale(2,-1)", {2, -2}},
    {"rotate(90)", {-2, 1}},
    {"rotate(90 1 1)", {0, 1}},
    {"skewX(45)", {3, 2}},
    {"skewY(45)", {1, 3}},
    {"matrix(1 2 3 4 5 6)", {12, 16}},
};

START_TEST(every_transform)
{
    xpi_svg_matrix matrix = xpi_svg_scaling(1, 1);
    ASSERT_OK(xpi_svg_transform(&site, xpsc_text_of(transforms[_i].text), &matrix, &test_error));
    REQUIRE(xpi_distance(xpi_svg_apply(&matrix, (xpsc_point){1, 2}), transforms[_i].to) < 1e-12);
}
END_TEST

START_TEST(malformed_transforms_are_refused)
{
    static const char *const texts[] = {"scale()", "rotate(1 2)",           "spin(1)",
                                        "scale(2", "matrix(1 2 3 4 5 6 7)", "translate(1px)"};
    xpi_svg_matrix matrix = xpi_svg_scaling(1, 1);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ASSERT_FAILS(xpi_svg_transform(&site, xpsc_text_of(texts[i]), &matrix, &test_error),
                     XPSC_E_DATA, "svg-transform");
}
END_TEST

#define BIG "M0 0h90v90h-90z"
#define MIDDLE "M10 10h70v70h-70z"
#define MIDDLE_BACKWARDS "M10 10v70h70v-70z"
#define SMALL "M20 20h9v9h-9z"
#define APART "M100 0h20v20h-20z"

static const struct {
    const char *data;
    bool even_odd;
    const char *groups; /* Each outline's number, and those of its holes. */
} nestings[] = {
    {MIDDLE BIG, true, "10 "},
    {BIG MIDDLE, false, "0 "},
    {BIG MIDDLE_BACKWARDS, false, "01 "},
    {SMALL APART BIG MIDDLE, true, "23 1 0 "},
    {BIG MIDDLE "M20 20v9h9v-9z", false, "0 "},
    {BIG "M0 0l50 10l-40 40z", true, "01 "},
};

START_TEST(rings_nest_by_the_fill_rule)
{
    xpi_svg_rings rings = {0};
    char groups[32], *out = groups;
    ASSERT_OK(draw_within(nestings[_i].data, 1));
    ASSERT_OK(
        xpi_svg_sort_rings(NULL, &rings, paths, path_count, nestings[_i].even_odd, &test_error));
    for (size_t i = 0; i < rings.list.count; i++) {
        if (!rings.list.items[i].outline)
            continue;
        for (size_t j = i; j != XPI_NO_RING; j = rings.list.items[j].next)
            *out++ = (char)('0' + rings.list.items[j].path);
        *out++ = ' ';
    }
    *out = '\0';
    ck_assert_str_eq(groups, nestings[_i].groups);
    xpi_svg_rings_free(NULL, &rings);
}
END_TEST
#endif

TCase *svg_syntax_case(void)
{
    TCase *tests = tcase_create("svg_syntax");
#ifdef HAVE_EXPAT
    tcase_add_checked_fixture(tests, open_builder, close_builder);
    tcase_add_loop_test(tests, every_command, 0, COUNT_OF(commands));
    tcase_add_loop_test(tests, malformed_data_is_refused, 0, COUNT_OF(malformed));
    tcase_add_test(tests, arcs_stay_on_their_ellipse);
    tcase_add_loop_test(tests, every_transform, 0, COUNT_OF(transforms));
    tcase_add_test(tests, malformed_transforms_are_refused);
    tcase_add_loop_test(tests, rings_nest_by_the_fill_rule, 0, COUNT_OF(nestings));
#endif
    return tests;
}
