/* Every part of the library takes a row for the same kind of thing. */
#include "texts.h"

#include "support/converting.h"
#include <xpsc/apt_schema.h>

typedef struct expectation {
    int32_t first, last; /* Row codes. */
    const char *word;    /* For extracting it. */
    const char *kind;    /* As a feature. */
} expectation;

static const expectation by_code[] = {
    {1, 1, "airports", "airport"},
    {10, 10, "runways", "runway"},
    {14, 14, "viewpoints", "point"},
    {15, 15, "starts", "point"},
    {16, 16, "seaports", "airport"},
    {17, 17, "heliports", "airport"},
    {18, 18, "lights", "point"},
    {19, 19, "windsocks", "point"},
    {20, 20, "signs", "point"},
    {21, 21, "lights", "point"},
    {50, 56, "frequencies", "other"},
    {100, 100, "runways", "runway"},
    {101, 101, "runways", "water_runway"},
    {102, 102, "helipads", "helipad"},
    {105, 105, "runways", "other"},
    {110, 110, "pavements", "pavement"},
    {120, 120, "lines", "line"},
    {130, 130, "boundaries", "boundary"},
    {1000, 1004, "flows", "other"},
    {1050, 1056, "frequencies", "other"},
    {1100, 1110, "flows", "other"},
    {1200, 1200, "routes", "other"},
    {1201, 1201, "routes", "point"},
    {1202, 1202, "routes", "route"},
    {1203, 1203, "routes", "point"},
    {1204, 1204, "routes", "other"},
    {1205, 1205, "routes", "point"},
    {1206, 1206, "routes", "route"},
    {1300, 1300, "starts", "point"},
    {1301, 1301, "starts", "other"},
    {1302, 1302, "metadata", "other"},
    {1400, 1401, "trucks", "point"},
    {1402, 1402, "trucks", "other"},
    {1500, 1500, "jetways", "point"},
    {1501, 1501, "jetways", "other"},
};

#define ROUTE_NODES "1201 10 20 both 1 a\n1201 10.01 20 both 2 b\n"
#define RING "111 10 20\n111 10 20.01\n113 10.01 20\n"

static bool is(const expectation *expected, const char *kind)
{
    return strcmp(expected->kind, kind) == 0;
}

static void expect_counted(const char *text, int32_t code, const expectation *expected)
{
    xpsc_contents contents = {.size = sizeof contents};
    xpsc_source *source = source_of(NULL, text);
    ASSERT_OK(xpsc_info(source, NULL, &contents, &test_error));
    REQUIRE(contents.unknown_rows == 0 && contents.airports == 1u + is(expected, "airport"));
    REQUIRE(contents.runways == (is(expected, "runway") || is(expected, "water_runway")));
    /* These count features that have chains, which a row 10 has not. */
    REQUIRE(contents.pavements == (is(expected, "pavement") && code != 10));
    REQUIRE(contents.lines == is(expected, "line"));
    REQUIRE(contents.boundaries == is(expected, "boundary"));
    xpsc_source_free(source);
}

/* The row is the file's last feature. */
static void expect_measured(const char *text, const expectation *expected)
{
    xpsc_source *source = source_of(NULL, text);
    xpsc_feature_kind kind = XPSC_FEATURE_TERRAIN;
    xpsc_feature_reader *reader;
    const xpsc_feature *feature;
    xpsc_survey *survey;
    ASSERT_OK(xpsc_feature_reader_new(source, NULL, &reader, &test_error));
    ASSERT_OK(xpsc_survey_new(NULL, &survey, &test_error));
    while (xpsc_feature_next(reader, &feature, &test_error) == XPSC_OK) {
        ASSERT_OK(xpsc_survey_add(survey, feature, NULL, &test_error));
        kind = feature->kind;
    }
    ck_assert_str_eq(xpsc_feature_kind_name(kind), expected->kind);
    const xpsc_total *total = xpsc_survey_total(survey, XPSC_TOTAL_BY_KIND, 0);
    if (!is(expected, "point") && !is(expected, "other") && !is(expected, "airport"))
        REQUIRE(total && xpsc_text_is(total->name, expected->kind));
    xpsc_survey_free(survey);
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
}

static bool is_extracted(const char *text, const char *row, const char *word, bool only)
{
    xpsc_extract_options options = {.size = sizeof options,
                                    .only = &word,
                                    .only_count = only,
                                    .drop = &word,
                                    .drop_count = !only};
    xpsc_source *source = source_of(NULL, text);
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_extract(source, sink, &options, NULL, &test_error));
    char *result = sink_result(sink, NULL);
    bool found = strstr(result, row) != NULL;
    free(result);
    xpsc_source_free(source);
    return found;
}

/* Each kind of airport needs its own kind of runway. */
static void expect_checked(const char *row, const expectation *expected)
{
    static const struct {
        int code;
        const char *kind;
    } needs[] = {{1, "runway"}, {16, "water_runway"}, {17, "helipad"}};
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        char text[512];
        test_log log;
        snprintf(text, sizeof text, "I\n1200\n%d 0 0 0 TEST Test\n%s99\n", needs[i].code, row);
        log_open(&log);
        xpsc_source *source = source_of(log.context, text);
        ASSERT_OK(xpsc_check(source, NULL, NULL, &test_error));
        REQUIRE(!strstr(log.codes, "no-runway") == is(expected, needs[i].kind));
        xpsc_source_free(source);
        log_close(&log);
    }
}

static void expect_exported(const char *text, const expectation *expected)
{
    static const char *const shapes[] = {"runway",   "water_runway", "helipad",
                                         "pavement", "line",         "boundary"};
    char *geojson = converted(text, XPSC_FORMAT_GEOJSON, NULL);
    char *svg = converted(text, XPSC_FORMAT_SVG, NULL);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        char mark[64];
        snprintf(mark, sizeof mark, "\"kind\":\"%s\"", shapes[i]);
        REQUIRE(!strstr(geojson, mark) == !is(expected, shapes[i]));
        snprintf(mark, sizeof mark, "kind=\"%s\"", shapes[i]);
        REQUIRE(!strstr(svg, mark) == !is(expected, shapes[i]));
    }
    free(geojson);
    free(svg);
}

static void expect_agreement(const char *row, int32_t code, const expectation *expected)
{
    char text[512];
    snprintf(text, sizeof text, HEAD "%s%s99\n", is(expected, "route") ? ROUTE_NODES : "", row);
    mark_point();
    expect_counted(text, code, expected);
    expect_measured(text, expected);
    expect_checked(row, expected);
    expect_exported(text, expected);
    REQUIRE(is_extracted(text, row, expected->word, true));
    for (size_t i = 0; i < COUNT_OF(by_code); i++) {
        bool dropped = strcmp(by_code[i].word, expected->word) == 0 ||
                       (by_code[i].first == 1 && !is(expected, "airport"));
        REQUIRE(is_extracted(text, row, by_code[i].word, false) == !dropped);
    }
}

/* Spell a row from what the schema says of its fields. */
static void spell(int32_t code, char *row)
{
    xpsc_apt_field_type type;
    row += sprintf(row, "%d", (int)code);
    for (size_t i = 0; xpsc_apt_code_field(code, i, &type, NULL); i++) {
        if (type == XPSC_APT_FIELD_LATITUDE || type == XPSC_APT_FIELD_LONGITUDE)
            row += sprintf(row, " 10.0%zu", i);
        else
            row += sprintf(row, type == XPSC_APT_FIELD_PAIR ? " %zu.0" : " %zu", i + 1);
    }
    sprintf(row, "\n%s", code == 110 || code == 120 || code == 130 ? RING : "");
}

START_TEST(all_agree_on_every_row_code)
{
    size_t tried = 0;
    for (int32_t code = 0; (code = xpsc_apt_code_after(code)) != 0;) {
        const expectation *expected = by_code;
        char row[256];
        if (code == XPSC_APT_END || (code >= XPSC_APT_NODE && code <= XPSC_APT_CONTROL))
            continue;
        while (expected + 1 < by_code + COUNT_OF(by_code) && expected->last < code)
            expected++;
        ck_assert_msg(code >= expected->first && code <= expected->last, "row %d is new", code);
        spell(code, row);
        expect_agreement(row, code, expected);
        tried++;
    }
    ck_assert_uint_eq(tried, 54);
}
END_TEST

static const struct {
    const char *id;
    int surface;
    expectation expected;
} old_runways[] = {
    {"09x", 1, {.word = "runways", .kind = "runway"}},
    {"Nxx", 1, {.word = "runways", .kind = "runway"}},
    {"27L", 13, {.word = "runways", .kind = "water_runway"}},
    {"H1x", 1, {.word = "helipads", .kind = "helipad"}},
    {"H1x", 13, {.word = "helipads", .kind = "helipad"}},
    {"xxx", 1, {.word = "pavements", .kind = "pavement"}},
    {"XXX", 13, {.word = "pavements", .kind = "pavement"}},
    {"x", 2, {.word = "pavements", .kind = "pavement"}},
};

START_TEST(all_agree_on_row_10)
{
    char row[128];
    snprintf(row, sizeof row, "10 10 20 %s 90 1600 0.0 0.0 60 111111 %d 0 0 0.25 0\n",
             old_runways[_i].id, old_runways[_i].surface);
    expect_agreement(row, 10, &old_runways[_i].expected);
}
END_TEST

TCase *kinds_case(void)
{
    TCase *tests = tcase_create("kinds");
    tcase_add_test(tests, all_agree_on_every_row_code);
    tcase_add_loop_test(tests, all_agree_on_row_10, 0, COUNT_OF(old_runways));
    return tests;
}
