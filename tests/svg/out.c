/* Scenery as a diagram. */
#include "cases.h"

#include "draw/picture.h"
#include "support/converting.h"
#include <math.h>

#define ARCH "120 L\n111 10 20\n116 10 20.002 9.999 20.003\n"

/* The first `count` numbers of the path data that follows `mark`. */
static void read_path(const char *svg, const char *mark, double *numbers, size_t count)
{
    const char *at = strstr(svg, mark);
    REQUIRE(at && (at = strstr(at, " d=\"")));
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(at + strcspn(at, "-0123456789"), &end);
        at = end;
    }
}

START_TEST(a_curve_with_one_handle_is_a_cubic)
{
    double n[8];
    char *svg = converted(AIRPORT_WITH(ARCH), XPSC_FORMAT_SVG, NULL);
    read_path(svg, "data-xpsc-name=\"L\"", n, 8);
    ASSERT_HAS(svg, "data-xpsc-origin=\"20 10\"");
    ASSERT_HAS(svg, "M0 0C0 0 ");
    xpsc_cubic curve = {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}, {n[6], n[7]}};
    double peak = 10 - xpsc_cubic_bounds(&curve).min.y / xpsc_earth_scale(10).y;
    ck_assert_double_eq_tol(peak, 10.000444, 1e-6);
    free(svg);
}
END_TEST

START_TEST(a_line_across_180_degrees_is_short)
{
    double n[4];
    char *svg = converted(AIRPORT_WITH("120 L\n111 -16 179.9995\n115 -16 -179.9995\n"),
                          XPSC_FORMAT_SVG, NULL);
    read_path(svg, "data-xpsc-name=\"L\"", n, 4);
    ck_assert_double_eq_tol(n[2] - n[0], 107.03, 0.01);
    free(svg);
}
END_TEST

START_TEST(names_stay_text)
{
    char *svg = converted("I\n1200\n1 10 0 0 X<Y <b>&\"x\xe9\n" ARCH "1 0 0 0 Z\" Z\n99\n",
                          XPSC_FORMAT_SVG, NULL);
    ASSERT_HAS(svg, ">&lt;b&gt;&amp;&quot;x\xc3\xa9<");
    REQUIRE(!strstr(svg, "<b>") && !strstr(svg, "X<Y") && !strstr(svg, "Z\"\""));
    free(svg);
}
END_TEST

START_TEST(runways_paint_and_scale_are_drawn)
{
    char *svg = converted(
        AIRPORT_WITH("100 30 1 0 0.25 0 0 0 09L 10 20 0 0 3 0 0 0 27R 10 20.01 0 0 3 0 0 0\n"
                     "120 L\n111 10.001 20 30\n111 10.001 20.001 20 102\n115 10.001 20.002\n"),
        XPSC_FORMAT_SVG, NULL);
    static const char *const parts[] = {
        "inkscape:groupmode=\"layer\" inkscape:label=\"Runways\"",
        ">09L</text>",
        ">27</text>",
        "stroke=\"#d62f2f\"",
        "stroke=\"#2f6fe0\"",
        "\"1:solid_red ",
        ">100 m</text>",
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        ASSERT_HAS(svg, parts[i]);
    free(svg);
}
END_TEST

START_TEST(a_stray_point_does_not_change_the_scale)
{
    char *svg = converted(AIRPORT_WITH(ARCH ARCH "19 11 21 0 Far\n"), XPSC_FORMAT_SVG, NULL);
    ASSERT_HAS(svg, ">20 m</text>");
    free(svg);
}
END_TEST

static size_t vertices_of_class(const char *svg, const char *name)
{
    char mark[64];
    snprintf(mark, sizeof mark, "<g class=\"%s\"", name);
    const char *start = strstr(svg, mark), *end = start ? strstr(start, "</g>") : NULL;
    size_t count = 0;
    REQUIRE(start && end);
    /* A feature's vertices are the last of its paths. */
    for (const char *at = end - 1; at > start && *at != '<'; at--)
        count += *at == 'Z';
    return count;
}

START_TEST(vertices_are_drawn_by_class)
{
    char *svg = converted(AIRPORT_WITH("120 L\n111 10 20\n111 10 20.001\n"
                                       "112 10.00000003 20.00200001 10.00010007 20.0023\n"
                                       "112 10 20.003 10.0001 20.0033\n111 10 20.003\n"
                                       "112 10 20.003 10.0002 20.0031\n116 10 20.004 10 20.005\n"),
                          XPSC_FORMAT_SVG, OPTIONS(.views = XPSC_VIEW_VERTICES));
    for (int i = 0; i < XPSC_VERTEX_CLASSES; i++)
        ck_assert_uint_eq(vertices_of_class(svg, xpsc_vertex_class_name((xpsc_vertex_class)i)),
                          i != XPSC_CLASS_TRANSITION && i != XPSC_CLASS_ONE_HANDLE);
    free(svg);
}
END_TEST

static size_t rings_after(const char *svg, const char *mark)
{
    size_t count = 0;
    const char *at = strstr(svg, mark);
    for (REQUIRE(at); *at != '>'; at++)
        count += *at == 'Z';
    return count;
}

/* The line is 109.6 m long, and the square 109.6 m by 110.6 m. */
START_TEST(zones_show_boxes_and_fill)
{
    const char *apt = AIRPORT_WITH("120 L\n111 10 20\n115 10 20.001\n110 1 0 0 P\n111 10 20\n"
                                   "111 10 20.001\n111 10.001 20.001\n113 10.001 20\n");
    char *svg = converted(apt, XPSC_FORMAT_SVG, OPTIONS(.views = XPSC_VIEW_ZONES, .spacing = 25));
    ck_assert_uint_eq(rings_after(svg, "class=\"boxes\""), 5);
    ck_assert_uint_eq(rings_after(svg, "class=\"fill\""), 16);
    free(svg);

    xpsc_text output;
    ASSERT_FAILS(try_converting(NULL, xpsc_text_of(apt), XPSC_FORMAT_SVG,
                                OPTIONS(.views = XPSC_VIEW_ZONES, .spacing = 0.01), &output),
                 XPSC_E_LIMIT, "too-many-points");
}
END_TEST

START_TEST(a_picture_can_stand_in_html)
{
    test_log log;
    log_open(&log);
    xpsc_source *source = sample_source(log.context, "sample.dat");
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpi_svg_picture(source, sink, &test_error));
    char *svg = sink_result(sink, NULL);
    REQUIRE(strncmp(svg, "<svg role=", 10) == 0 && log.count == 0);
    REQUIRE(!strstr(svg, "inkscape") && !strstr(svg, "data-xpsc") && !strstr(svg, " id="));
    ASSERT_HAS(svg, ">XPSC<");
    free(svg);
    xpsc_source_free(source);
    log_close(&log);
}
END_TEST

TCase *svg_out_case(void)
{
    TCase *tests = tcase_create("svg_out");
    tcase_add_test(tests, a_curve_with_one_handle_is_a_cubic);
    tcase_add_test(tests, a_line_across_180_degrees_is_short);
    tcase_add_test(tests, names_stay_text);
    tcase_add_test(tests, runways_paint_and_scale_are_drawn);
    tcase_add_test(tests, a_stray_point_does_not_change_the_scale);
    tcase_add_test(tests, vertices_are_drawn_by_class);
    tcase_add_test(tests, zones_show_boxes_and_fill);
    tcase_add_test(tests, a_picture_can_stand_in_html);
    return tests;
}
