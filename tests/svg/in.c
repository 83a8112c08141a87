/* Drawings as scenery. */
#include "cases.h"

#include "support/converting.h"
#include <math.h>

#define SVG(content)                                                                               \
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'>" content  \
    "</svg>"

static const xpsc_point origin = {20, 10};
#define PLACED(...) OPTIONS(.origin = &origin, .airport = "XAMP", __VA_ARGS__)

static xpsc_status try_importing(const xpsc_context *context, const char *svg,
                                 const xpsc_convert_options *options)
{
    xpsc_text output;
    xpsc_status status =
        try_converting(context, xpsc_text_of(svg), XPSC_FORMAT_APT, options, &output);
    free((char *)output.data);
    return status;
}

#ifdef HAVE_EXPAT
/* Each feature of an apt.dat as its kind, rings and box in metres from the origin. */
static const char *outline_of(char *apt)
{
    static char text[1024];
    char *out = text;
    xpsc_source *source = source_of(NULL, apt);
    xpsc_feature_reader *reader;
    const xpsc_feature *feature;
    xpsc_frame frame;
    ASSERT_OK(xpsc_frame_at(origin, &frame, NULL));
    ASSERT_OK(xpsc_feature_reader_new(source, NULL, &reader, &test_error));
    for (*out = '\0'; xpsc_feature_next(reader, &feature, NULL) == XPSC_OK;) {
        xpsc_path_point points[64];
        if (!feature->apt)
            continue;
        REQUIRE(feature->paths->count <= COUNT_OF(points));
        xpsc_path path = xpsc_frame_project_path(&frame, feature->paths[0], points);
        xpsc_box box = xpsc_path_bounds(path);
        REQUIRE(feature->kind == XPSC_FEATURE_LINE || xpsc_path_area(path) > 0);
        out += sprintf(out, "%s/%zu %g,%g %g,%g;", xpsc_feature_kind_name(feature->kind),
                       feature->path_count, round(box.min.x * 10) / 10 + 0.0,
                       round(box.min.y * 10) / 10 + 0.0, round(box.max.x * 10) / 10 + 0.0,
                       round(box.max.y * 10) / 10 + 0.0);
    }
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
    free(apt);
    return text;
}

static const char *const drawings[][2] = {
    {SVG("<path d='M0 0L100 50'/>"), "line/1 0,-50 100,0;"},
    {SVG("<line x1='1in' y2='-3'/>"), "line/1 0,0 96,3;"},
    {SVG("<rect x='1' y='2' width='30' height='40' rx='5'/>"), "pavement/1 1,-42 31,-2;"},
    {SVG("<circle cx='5' r='10'/><ellipse rx='3' ry='4'/>"),
     "pavement/1 -5,-10 15,10;pavement/1 -3,-4 3,4;"},
    {SVG("<polygon points='0,0 9,0 9,9'/><polyline points='0,0 9,0 9,9'/>"),
     "pavement/1 0,-9 9,0;line/1 0,-9 9,0;"},
    {SVG("<path d='M0 0h9v9L0 0'/>"), "pavement/1 0,-9 9,0;"},
    {SVG("<g transform='translate(100)'><g transform='rotate(90) scale(2)'>"
         "<path transform='translate(1)' d='M0 0h10'/></g></g>"),
     "line/1 100,-22 100,-2;"},
    {SVG("<path fill-rule='evenodd' d='M2 2h2v2h-2zM0 0h9v9h-9zM20 0h5v5z'/>"),
     "pavement/2 0,-9 9,0;pavement/1 20,-5 25,0;"},
    {SVG("<g fill='none'><rect width='5' height='5'/>"
         "<rect style='stroke:red; fill : red' width='6' height='6'/></g>"),
     "line/1 0,-5 5,0;pavement/1 0,-6 6,0;"},
    {SVG("<style>/* .a{} */ .a,.b{fill:none} #c{fill:red} rect{fill:blue}</style>"
         "<rect class='x b' width='5' height='5'/><rect id='c' class='a' width='6' height='6'/>"),
     "line/1 0,-5 5,0;pavement/1 0,-6 6,0;"},
    {SVG("<style>@charset \"utf-8\";\n.a{display:none}</style><path d='M0 0h1'/>"
         "<rect class='a' width='5' height='5'/><rect style='DISPLAY:None' width='6' height='6'/>"),
     "line/1 0,0 1,0;"},
    {SVG("<style>rect{fill:none ! important} #c{fill:red}</style>"
         "<rect id='c' style='fill:red' width='5' height='5'/><circle fill='None' r='1'/>"),
     "line/1 0,-5 5,0;line/1 -1,-1 1,1;"},
    {SVG("<g fill-opacity='0'><rect fill='red' width='5' height='5'/>"
         "<rect style='fill-opacity:1%' width='6' height='6'/></g><circle opacity='0.0' r='1'/>"),
     "line/1 0,-5 5,0;pavement/1 0,-6 6,0;"},
    {SVG("<circle fill='#f000' r='1'/><circle fill='rgba(9,9,9,0)' r='2'/>"
         "<circle fill='hsl(9 9% 9% / 0%)' r='3'/><circle fill='rgb(9,9,0)' r='4'/>"
         "<circle fill='#ff0000' r='5'/>"),
     "line/1 -1,-1 1,1;line/1 -2,-2 2,2;line/1 -3,-3 3,3;pavement/1 -4,-4 4,4;"
     "pavement/1 -5,-5 5,5;"},
    {SVG("<path transform='scale(2)' transform-origin='10 20' d='M10 20h1'/>"),
     "line/1 10,-20 12,-20;"},
    {"<svg viewBox='0 0 40 20'><style>.a{transform-origin:bottom right}</style>"
     "<path transform='rotate(180)' style='transform-origin:center' d='M0 0h1'/>"
     "<path transform='scale(2)' class='a' d='M40 20h1'/></svg>",
     "line/1 39,-20 40,-20;line/1 40,-20 42,-20;"},
    {SVG("<use xlink:href='#a' x='10' transform='scale(2)'/><defs><path id='a' d='M0 "
         "0h1'/></defs>"),
     "line/1 20,0 22,0;"},
    {SVG("<symbol id='s' viewBox='0 0 1 1'><path d='M0 0L1 1'/></symbol>"
         "<use href='#s' width='40' height='20'/>"),
     "line/1 10,-20 30,0;"},
    {SVG("<svg x='5' width='40' height='20' viewBox='1 1 2 2' preserveAspectRatio='none'>"
         "<path d='M1 1L3 3'/></svg>"),
     "line/1 5,-20 45,0;"},
    {SVG("<switch><g requiredExtensions='x'/><path d='M0 0h1'/><path d='M0 0h2'/></switch>"),
     "line/1 0,0 1,0;"},
    {SVG("<g data-xpsc-kind='boundary'><path fill='none' d='M0 0h9v9'/></g>"),
     "boundary/1 0,-9 9,0;"},
    {"<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'>]>"
     "<s:svg xmlns:s='&ns;' viewBox='0 0 50 50'><s:line x2='10%'/></s:svg>",
     "line/1 0,0 5,0;"},
};

START_TEST(shapes_land_where_they_are_drawn)
{
    ck_assert_str_eq(outline_of(converted(drawings[_i][0], XPSC_FORMAT_APT, PLACED())),
                     drawings[_i][1]);
}
END_TEST

START_TEST(options_give_scale_kind_and_looks)
{
    const char *svg = SVG("<rect id='apron' width='10' height='20'/>");
    ck_assert_str_eq(outline_of(converted(svg, XPSC_FORMAT_APT,
                                          PLACED(.scale = 2.5, .kind = XPSC_FEATURE_LINE))),
                     "line/1 0,-50 25,0;");
    char *apt = converted(svg, XPSC_FORMAT_APT, PLACED(.surface = "concrete", .style = "3"));
    ASSERT_HAS(apt, "110 2 0.25 0.0 apron\n111  10.00000000  020.00000000 3\n");
    free(apt);
}
END_TEST

START_TEST(a_smooth_vertex_takes_one_row)
{
    char *apt =
        converted(SVG("<path d='M0 0c0 90 70 80 99 10s80-70 99 0s70 60 99 0'/>"), XPSC_FORMAT_APT,
                  OPTIONS(.origin = &(xpsc_point){20, 65}, .airport = "X"));
    ck_assert_uint_eq(occurrences(apt, "\n11"), 4);
    free(apt);
}
END_TEST

START_TEST(what_is_left_out_is_counted)
{
    test_log log;
    log_open(&log);
    ASSERT_OK(try_importing(log.context,
                            SVG("<path d='M0 0h1'/><text>a</text><image/><use href='b.svg#a'/>"
                                "<g style='display:none'><path d='M0 0h2'/><path d='M0 0h3'/></g>"),
                            PLACED()));
    ck_assert_uint_eq(log.count, 4);
    ASSERT_HAS(log.last.message, "hidden shapes (2)");
    log_close(&log);
}
END_TEST

static const char *const unread_styles[][2] = {
    {SVG("<style>@media screen{path{display:none}}</style><path d='M0 0h1'/>"), "style rules"},
    {SVG("<style>@import 'more.css';</style><path d='M0 0h1'/>"), "style rules"},
    {SVG("<style>g path{fill:none}</style><path d='M0 0h1'/>"), "style rules"},
    {SVG("<path id='p' style='/**/display:none' d='M0 0h1'/>"),
     "id=\"p\">: the style \"/**/display"},
    {SVG("<path style='fill:var(--paint)' d='M0 0h1'/>"), "fill:var(--paint)"},
    {SVG("<path style='rotate:9deg' d='M0 0h1'/>"), "rotate:9deg"},
    {SVG("<path transform='scale(2)' style='transform-box:fill-box' d='M0 0h1'/>"),
     "transform-box"},
    {SVG("<path transform='scale(2)' transform-origin='1em 0' d='M0 0h1'/>"), "transform-origin"},
};

START_TEST(a_style_that_is_not_understood_is_reported)
{
    test_log log;
    log_open(&log);
    ASSERT_OK(try_importing(log.context, unread_styles[_i][0], PLACED()));
    ck_assert_uint_eq(log.count, 1);
    ASSERT_HAS(log.last.message, unread_styles[_i][1]);
    log_close(&log);
}
END_TEST

static const struct {
    const char *svg;
    xpsc_status status;
    const char *code, *message;
} refusals[] = {
    {"<svg><path></svg>", XPSC_E_DATA, "bad-xml", "mismatched tag"},
    {"<html><svg/></html>", XPSC_E_FORMAT, "not-svg", "outermost"},
    {SVG("<path id='p' d='M0 0L5'/>"), XPSC_E_DATA, "svg-path", "<path id=\"p\">"},
    {SVG("<g transform='warp(1)'/>"), XPSC_E_DATA, "svg-transform", "warp"},
    {SVG("<g style='transform:scale(2)'/>"), XPSC_E_DATA, "svg-transform", "style"},
    {SVG("<rect width='2em' height='1'/>"), XPSC_E_DATA, "svg-length", "2em"},
    {SVG("<circle r='-1'/>"), XPSC_E_DATA, "svg-length", "negative"},
    {SVG("<path id='p' d='M0 0h9e6'/>"), XPSC_E_DATA, "off-the-earth", "id=\"p\""},
    {SVG("<path transform='scale(1e300)' d='M0 0h1e300'/>"), XPSC_E_DATA, "bad-argument", "finite"},
    {SVG("<rect id='r' data-xpsc-surface='lava' width='1' height='1'/>"), XPSC_E_DATA,
     "unknown-surface", "id=\"r\""},
    {SVG("<path data-xpsc-style='1:plaid' d='M0 0h1'/>"), XPSC_E_DATA, "unknown-style", "plaid"},
    {SVG("<g id='a'><use href='#a'/></g>"), XPSC_E_LIMIT, "too-deep", "256"},
    {"<!DOCTYPE svg [<!ENTITY e SYSTEM 'other.xml'>]><svg>&e;</svg>", XPSC_E_UNSUPPORTED,
     "svg-entity", "external"},
    {"<!DOCTYPE svg [<!ENTITY a 'x'><!ENTITY b '&a;&a;'>]><svg>&b;</svg>", XPSC_E_UNSUPPORTED,
     "svg-entity", "built from others"},
};

START_TEST(bad_input_names_its_place_and_cause)
{
    ASSERT_FAILS(try_importing(NULL, refusals[_i].svg, PLACED()), refusals[_i].status,
                 refusals[_i].code);
    ASSERT_HAS(test_error.message, refusals[_i].message);
    ck_assert_uint_eq(test_error.line, 1);
}
END_TEST

START_TEST(limits_hold)
{
    char svg[4096] = "<svg>", *out = svg + 5;
    for (int i = 0; i < 300; i++)
        out += sprintf(out, "<g>");
    ASSERT_FAILS(try_importing(NULL, svg, PLACED()), XPSC_E_LIMIT, "too-deep");

    out = svg + 5 + sprintf(svg + 5, "<g id='0'/>");
    for (int i = 0; i < 40; i++)
        out += sprintf(out, "<g id='%d'><use href='#%d'/><use href='#%d'/></g>", i + 1, i, i);
    sprintf(out, "</svg>");
    ASSERT_FAILS(try_importing(NULL, svg, PLACED()), XPSC_E_LIMIT, "svg-clones");

    xpsc_context *context;
    ASSERT_OK(xpsc_context_new(NULL, &context));
    ASSERT_OK(xpsc_context_set_limit(context, XPSC_LIMIT_CHAIN, 3));
    ASSERT_FAILS(try_importing(context, SVG("<path d='M0 0h1v1h1z'/>"), PLACED()), XPSC_E_LIMIT,
                 NULL);
    xpsc_context_free(context);
}
END_TEST

START_TEST(a_drawing_needs_a_place)
{
    ASSERT_FAILS(try_importing(NULL, SVG("<path d='M0 0h1'/>"), NULL), XPSC_E_DATA, "no-origin");
    ASSERT_FAILS(try_importing(NULL, SVG(""), OPTIONS(.origin = &(xpsc_point){47, -122})),
                 XPSC_E_ARGUMENT, NULL);
}
END_TEST

#define LINE_ROWS                                                                                  \
    "120 A\n111  10.00000000  020.00000000 1\n112  10.00100000  020.00000000  10.00120000  "       \
    "020.00010000 3 102\n111  10.00200000  020.00100000 3 102\n115  10.00200000  020.00200000\n"

static void assert_line_returns(char *svg)
{
    char *apt = converted(svg, XPSC_FORMAT_APT, NULL);
    ASSERT_HAS(apt, "XAMP Example\n" LINE_ROWS);
    free(apt);
    free(svg);
}

/* Resizing the page in Inkscape moves every layer, and scaling the drawing scales them. */
START_TEST(our_frame_follows_the_drawing)
{
    char *svg = converted(AIRPORT_WITH(LINE_ROWS), XPSC_FORMAT_SVG, NULL);
    char *opened =
        replaced(svg, "\"round\">", "\"round\"><g transform='rotate(9) scale(.26) translate(70)'>");
    /* Inkscape would not keep an escaped line feed. */
    REQUIRE(!strstr(svg, "&#10;"));
    assert_line_returns(replaced(opened, "</svg>", "</g></svg>"));
    assert_line_returns(replaced(svg, "label=\"Lines\"", "label=\"Lines\" style='display:none'"));

    char *broken = replaced(svg, "data-xpsc-origin=\"", "data-xpsc-origin=\"x");
    ASSERT_FAILS(try_importing(NULL, broken, NULL), XPSC_E_DATA, "svg-frame");
    ASSERT_FAILS(try_importing(NULL, svg, OPTIONS(.scale = 2)), XPSC_E_ARGUMENT, NULL);
    free(broken);
    free(opened);
    free(svg);
}
END_TEST

START_TEST(a_changed_node_count_is_reported)
{
    test_log log;
    log_open(&log);
    char *svg = converted(AIRPORT_WITH(LINE_ROWS), XPSC_FORMAT_SVG, NULL);
    char *edited = replaced(svg, "\"><title>A<", "l5 5\"><title>A<");
    ASSERT_OK(try_importing(log.context, edited, NULL));
    ck_assert_str_eq(log.last.code, "svg-edited");
    log_close(&log);
    free(edited);
    free(svg);
}
END_TEST

START_TEST(a_moved_runway_is_reported)
{
    test_log log;
    log_open(&log);
    char *svg = converted(
        AIRPORT_WITH("100 30 1 0 0.25 0 0 0 09 10 20 0 0 3 0 0 0 27 10 20.01 0 0 3 0 0 0\n"
                     "19 10.001 20 0 W\n"),
        XPSC_FORMAT_SVG, NULL);
    ASSERT_OK(try_importing(log.context, svg, NULL));
    ck_assert_uint_eq(log.count, 0);
    char *edited = replaced(svg, "data-xpsc-kind=\"runway\"",
                            "data-xpsc-kind=\"runway\" transform=\"translate(1)\"");
    ASSERT_OK(try_importing(log.context, edited, NULL));
    ASSERT_HAS(log.last.message, "moved, copied or deleted (1)");
    log_close(&log);
    free(edited);
    free(svg);
}
END_TEST

static const char *const trips[] = {
    "50 12345 <Tab\there> \n10 10 20 xxx 90 160 0.0 0.0 60 161161 1 0 0 0.25 0\n130 Empty\n",
    "120 First\n115  10.00000000  020.00000000\n\n1 10 0 0 XAMP Again\n120 Second\n115  "
    "11.00000000  020.00000000\n",
    /* A clockwise outline, with a hole. */
    "110 2 0.25 90.0 Backwards\n111  10.00000000  020.00000000\n111  10.00100000  020.00000000\n"
    "113  10.00100000  020.00100000\n111  10.00060000  020.00020000\n"
    "111  10.00080000  020.00040000\n113  10.00080000  020.00020000\n",
    "120 Across\n111 -16.00000000  179.99950000\n115 -16.00000000 -179.99950000\n",
    "120 Pole\n111 -89.99000000  010.00000000\n115 -89.99000000 -170.00000000\n",
    "120 Repeats\n111  10.00000000  020.00000000 1\n111  10.00100000  020.00000000 2\n"
    "111  10.00100000  020.00100000 3\n113  10.00000000  020.00000000 4\n",
    /* Its closing line is 1 cm long. */
    "120 Gap\n111  10.00000000  020.00000000\n111  10.00100000  020.00100000\n113  10.00000010  "
    "020.00000000\n",
    "120 Dot\n115  10.00000000  020.00000000\n",
    /* The second is far from the first, and the pavements keep their order. */
    "120 Near\n111  10.00000000  020.00000000\n115  10.00100000  020.00000000\n\n"
    "17 10 0 0 XFAR Far\n110 1 0.25 0.0 Top\n111 -10.00000000 -160.00000000\n"
    "111 -10.00000000 -159.99900000\n113 -09.99900000 -160.00000000\n"
    "110 3 0.25 0.0 Below\n111 -10.00000000 -160.00000000\n"
    "111 -10.00000000 -159.99800000\n113 -09.99800000 -160.00000000\n",
};

START_TEST(our_drawings_return_exactly)
{
    char input[2048];
    snprintf(input, sizeof input, AIRPORT_WITH("%s"), trips[_i]);
    char *svg = converted(input, XPSC_FORMAT_SVG, NULL),
         *apt = converted(svg, XPSC_FORMAT_APT, NULL);
    ASSERT_HAS(apt, trips[_i]);
    free(apt);
    free(svg);
}
END_TEST
#else
START_TEST(a_build_without_expat_says_so)
{
    ASSERT_FAILS(try_importing(NULL, SVG(""), PLACED()), XPSC_E_UNSUPPORTED, "not-built");
}
END_TEST
#endif

TCase *svg_in_case(void)
{
    TCase *tests = tcase_create("svg_in");
#ifdef HAVE_EXPAT
    tcase_add_loop_test(tests, shapes_land_where_they_are_drawn, 0, COUNT_OF(drawings));
    tcase_add_test(tests, options_give_scale_kind_and_looks);
    tcase_add_test(tests, a_smooth_vertex_takes_one_row);
    tcase_add_test(tests, what_is_left_out_is_counted);
    tcase_add_loop_test(tests, a_style_that_is_not_understood_is_reported, 0,
                        COUNT_OF(unread_styles));
    tcase_add_loop_test(tests, bad_input_names_its_place_and_cause, 0, COUNT_OF(refusals));
    tcase_add_test(tests, limits_hold);
    tcase_add_test(tests, a_drawing_needs_a_place);
    tcase_add_test(tests, our_frame_follows_the_drawing);
    tcase_add_test(tests, a_changed_node_count_is_reported);
    tcase_add_test(tests, a_moved_runway_is_reported);
    tcase_add_loop_test(tests, our_drawings_return_exactly, 0, COUNT_OF(trips));
#else
    tcase_add_test(tests, a_build_without_expat_says_so);
#endif
    return tests;
}
