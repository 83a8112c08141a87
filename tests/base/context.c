/* The version, the features of a build, and what every call does with NULL and sizes. */
#include "cases.h"

START_TEST(the_version_is_the_headers)
{
    char expected[32];
    snprintf(expected, sizeof expected, "%d.%d.%d", XPSC_VERSION_MAJOR, XPSC_VERSION_MINOR,
             XPSC_VERSION_PATCH);
    ck_assert_str_eq(xpsc_version(), expected);
    ck_assert_uint_eq(xpsc_version_number(), XPSC_VERSION_NUMBER);
}
END_TEST

START_TEST(a_supported_feature_works)
{
    xpsc_sink *sink = memory_sink(NULL);
    ck_assert(!xpsc_supports("7z") ||
              xpsc_sink_compress(sink, XPSC_COMPRESSION_7Z, NULL) == XPSC_OK);
    ck_assert(!xpsc_supports("7") && !xpsc_supports(NULL));
    xpsc_sink_free(sink);
}
END_TEST

START_TEST(a_result_without_its_size_is_refused)
{
    xpsc_contents contents = {0};
    xpsc_migration migration = {0};
    xpsc_optimization optimization = {0};
    xpsc_source *source = sample_source(NULL, "sample.dat");
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_FAILS(xpsc_info(source, NULL, &contents, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_FAILS(xpsc_migrate(source, sink, XPSC_ENCODING_VC, NULL, &migration, &test_error),
                 XPSC_E_ARGUMENT, NULL);
    ASSERT_FAILS(xpsc_optimize(source, sink, NULL, &optimization, &test_error), XPSC_E_ARGUMENT,
                 NULL);
    xpsc_sink_free(sink);
    xpsc_source_free(source);
}
END_TEST

START_TEST(numbers_are_printed_for_people)
{
    ck_assert_str_eq(xpsc_digits_grouped(999).text, "999");
    ck_assert_str_eq(xpsc_digits_grouped(UINT64_MAX).text, "18,446,744,073,709,551,615");
    ck_assert_str_eq(xpsc_digits_fixed(-0.004, 2).text, "0.00");
    ck_assert_str_eq(xpsc_digits_fixed(-10.006, 2).text, "-10.01");
}
END_TEST

TCase *context_case(void)
{
    TCase *tests = tcase_create("context");
    tcase_add_test(tests, the_version_is_the_headers);
    tcase_add_test(tests, a_supported_feature_works);
    tcase_add_test(tests, a_result_without_its_size_is_refused);
    tcase_add_test(tests, numbers_are_printed_for_people);
    return tests;
}
