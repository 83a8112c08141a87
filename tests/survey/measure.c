/* Measurements and their totals. */
#include "cases.h"

#include <math.h>

static xpsc_survey *survey;

/* Measure an airport's rows, and give the size of the last feature. */
static xpsc_measurement measure(const char *rows)
{
    char text[2048];
    snprintf(text, sizeof text, "I\n1200 Test\n1 0 0 0 TEST Test\n%s99\n", rows);
    xpsc_source *source = source_of(NULL, text);
    xpsc_feature_reader *reader;
    const xpsc_feature *feature;
    xpsc_measurement size = {.size = sizeof size};
    xpsc_survey_free(survey);
    ASSERT_OK(xpsc_survey_new(NULL, &survey, &test_error));
    ASSERT_OK(xpsc_feature_reader_new(source, NULL, &reader, &test_error));
    while (xpsc_feature_next(reader, &feature, &test_error) == XPSC_OK)
        ASSERT_OK(
            xpsc_survey_add(survey, feature, feature->path_count ? &size : NULL, &test_error));
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
    return size;
}

START_TEST(a_curve_across_the_antimeridian)
{
    xpsc_measurement size =
        measure("120 L\n112 60 179.999 60.001 179.999\n116 60 -179.999 59.999 -179.999\n");
    ck_assert_double_eq_tol(size.length, 222.956764559, 1e-3);
    ck_assert_double_eq_tol(size.bounds.max.y, 60.00075, 1e-9);
    ck_assert(size.area == 0 && size.bounds.min.x > size.bounds.max.x);
}
END_TEST

START_TEST(the_runway_at_the_pole)
{
    xpsc_measurement size =
        measure("100 60 14 0 0.25 0 0 0 02 -89.97964272 -72.28231968 0 0 0 0 0 0 "
                "20 -89.99964272 74.28231968 0 0 0 0 0 0\n");
    ck_assert_double_eq_tol(size.length, 2307.19228905, 1e-3);
    ck_assert_double_eq_tol(size.area, 60 * 2307.19228905, 1);
    ck_assert(size.bounds.max.y < -89.97);
}
END_TEST

START_TEST(a_point_has_only_bounds)
{
    xpsc_measurement size = measure("19 10 20 1 Sock\n");
    ck_assert(size.length == 0 && size.area == 0 && size.bounds.min.x == 20 &&
              size.bounds.max.y == 10);
    ck_assert_ptr_null(xpsc_survey_total(survey, XPSC_TOTAL_BY_KIND, 0));
}
END_TEST

START_TEST(styles_count_each_feature_and_metre_once)
{
    measure("120 A\n111 0 0 1 1\n111 0 0.001 1 102\n111 0 0.002 0\n115 0 0.003\n120 B\n111 0 0 "
            "1\n115 0 0.001\n");
    const xpsc_total *paint = xpsc_survey_total(survey, XPSC_TOTAL_BY_STYLE, 0);
    const xpsc_total *lights = xpsc_survey_total(survey, XPSC_TOTAL_BY_STYLE, 1);
    ck_assert(xpsc_text_is(paint->name, "solid_yellow") && paint->features == 2 &&
              lights->features == 1);
    ck_assert_double_eq_tol(paint->length, 3 * 111.319490793, 1e-6);
    ck_assert_double_eq_tol(lights->length, 111.319490793, 1e-6);
    ck_assert_ptr_null(xpsc_survey_total(survey, XPSC_TOTAL_BY_STYLE, 2));
    ck_assert_ptr_null(xpsc_survey_total(survey, (xpsc_total_by)XPSC_TOTAL_GROUPINGS, 0));
}
END_TEST

START_TEST(a_broken_path_is_refused)
{
    xpsc_path path = {&(xpsc_path_point){.x = NAN}, 1, true};
    xpsc_feature feature = {sizeof feature, XPSC_FEATURE_LINE, XPSC_GEOMETRY_LINES, .paths = &path,
                            .path_count = 1};
    measure("");
    ASSERT_FAILS(xpsc_survey_add(survey, &feature, NULL, &test_error), XPSC_E_ARGUMENT, NULL);
}
END_TEST

TCase *measure_case(void)
{
    TCase *tests = tcase_create("measure");
    tcase_add_test(tests, a_curve_across_the_antimeridian);
    tcase_add_test(tests, the_runway_at_the_pole);
    tcase_add_test(tests, a_point_has_only_bounds);
    tcase_add_test(tests, styles_count_each_feature_and_metre_once);
    tcase_add_test(tests, a_broken_path_is_refused);
    return tests;
}
