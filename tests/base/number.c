/* Numbers to and from text, against the C library in the C locale. */
#include "cases.h"

#include "base/digits.h"
#include "base/number.h"
#include <math.h>

static double random_double(test_random *random)
{
    switch (random_below(random, 3)) {
    case 0: /* Few bits, so that many are ties. */
        return ldexp((double)random_below(random, 4096), -(int)random_below(random, 14));
    case 1:
        return random_between(random, -180, 180);
    default:
        return ldexp(random_between(random, -1, 1), (int)random_below(random, 140) - 80);
    }
}

START_TEST(fixed_matches_printf)
{
    test_random random = {1};
    for (int i = 0; i < 100000; i++) {
        char ours[XPI_NUMBER_MAX + 1], theirs[128];
        double value = random_double(&random);
        unsigned decimals = (unsigned)random_below(&random, 18);
        *xpi_format_fixed(ours, value, decimals) = '\0';
        snprintf(theirs, sizeof theirs, "%.*f", (int)decimals, value);
        if (strcmp(ours, theirs) != 0)
            ck_abort_msg("%a: %s, not %s", value, ours, theirs);
    }
}
END_TEST

START_TEST(parsing_matches_strtod)
{
    test_random random = {2};
    for (int i = 0; i < 50000; i++) {
        char text[256];
        double value;
        int size = snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e",
                            (int)random_below(&random, 30), random_double(&random));
        REQUIRE(xpi_parse_double(text, text + size, &value) == text + size);
        REQUIRE(value == strtod(text, NULL));
    }
}
END_TEST

START_TEST(shortest_reads_back)
{
    test_random random = {3};
    for (int i = 0; i < 20000; i++) {
        char text[XPI_NUMBER_MAX + 1];
        double value = random_double(&random);
        *xpi_format_shortest(text, value) = '\0';
        REQUIRE(strtod(text, NULL) == value);
    }
}
END_TEST

START_TEST(typed_numbers_come_back_as_typed)
{
    test_random random = {4};
    for (int i = 0; i < 20000; i++) {
        char typed[XPI_NUMBER_MAX], text[XPI_NUMBER_MAX + 1];
        int digits = 1 + i % 9, decimals = 1 + i / 9 % (14 - digits);
        snprintf(typed, sizeof typed, "%s%llu.%0*llu7", i % 2 ? "-" : "",
                 (unsigned long long)random_below(&random, xpi_power10[digits]), decimals,
                 (unsigned long long)random_below(&random, xpi_power10[decimals]));
        double value = strtod(typed, NULL);
        *xpi_format_shortest(text, value) = '\0';
        REQUIRE(strcmp(text, typed) == 0);
    }
}
END_TEST

START_TEST(spellings)
{
    static const struct {
        double value;
        const char *shortest, *trimmed;
    } rows[] = {{0, "0", "0"},           {0.25, "0.25", "0.25"},    {-0.001, "-0.001", "0"},
                {1200, "1200", "1200"},  {1e300, "1e300", "1e300"}, {9.999, "9.999", "10"},
                {INFINITY, "inf", "inf"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char text[XPI_NUMBER_MAX + 1];
        *xpi_format_shortest(text, rows[i].value) = '\0';
        xpi_number_text trimmed = xpi_number(rows[i].value, 2);
        ck_assert_str_eq(text, rows[i].shortest);
        ck_assert_str_eq(trimmed.text, rows[i].trimmed);
    }
}
END_TEST

START_TEST(non_numbers_are_refused)
{
    static const char *const texts[] = {"", "-", ".", "e5", "nan", "inf", "1e999"};
    const char *huge = "9223372036854775808", *comma = "10,5";
    double real;
    int64_t integer;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_ptr_null(xpi_parse_double(texts[i], texts[i] + strlen(texts[i]), &real));
    ck_assert_ptr_null(xpi_parse_int(huge, huge + strlen(huge), &integer));
    ck_assert_ptr_eq(xpi_parse_double(comma, comma + 4, &real), comma + 2);
}
END_TEST

TCase *number_case(void)
{
    TCase *tests = tcase_create("number");
    tcase_add_test(tests, fixed_matches_printf);
    tcase_add_test(tests, parsing_matches_strtod);
    tcase_add_test(tests, shortest_reads_back);
    tcase_add_test(tests, typed_numbers_come_back_as_typed);
    tcase_add_test(tests, spellings);
    tcase_add_test(tests, non_numbers_are_refused);
    return tests;
}
