/* Arc length and its inverse. */
#include "curves.h"

static double length_of(const xpsc_cubic *curve, double tolerance)
{
    double length;
    ASSERT_OK(xpsc_cubic_length(curve, tolerance, &length, &test_error));
    return length;
}

static double t_at(const xpsc_cubic *curve, double length, double tolerance)
{
    double t;
    ASSERT_OK(xpsc_cubic_at_length(curve, length, tolerance, &t, &test_error));
    return t;
}

START_TEST(worked_lengths)
{
    ASSERT_VALUE(length_of(&arch, 1e-10), 200);
    ASSERT_VALUE(length_of(&ess, 1e-10), 165.200440189);
    ASSERT_VALUE(length_of(&cusp, 1e-10), 182.842712475);
    ASSERT_VALUE(length_of(&backtrack, 1e-10), 189.442719100);
    ASSERT_VALUE(length_of(&quarter, 1e-12), 1.57101669807);
    ASSERT_VALUE(length_of(&ess, 1e-300), 165.200440189);
    ASSERT_VALUE(length_of(&(xpsc_cubic){{1, 1}, {1, 1}, {1, 1}, {1, 1}}, 1), 0);
}
END_TEST

START_TEST(worked_inverses)
{
    ASSERT_VALUE(t_at(&ess, 50, 1e-10), 0.248185712466);
    ASSERT_VALUE(t_at(&ess, 165.200440189 / 2, 1e-10), 0.435649601428);
    ASSERT_VALUE(t_at(&ess, 50, 1e-300), 0.248185712466);
    ASSERT_VALUE(t_at(&arch, 300 * 0.3 - 300 * 0.09 + 200 * 0.027, 1e-10), 0.3);
    ASSERT_VALUE(t_at(&ess, -1, 1e-10), 0);
    ASSERT_VALUE(t_at(&ess, 1000, 1e-10), 1);
}
END_TEST

START_TEST(lengths_keep_their_tolerance)
{
    test_random random = {6};
    for (int i = 0; i < 20000; i++) {
        xpsc_cubic curve = random_cubic(&random);
        double exact = length_of(&curve, 1e-13), tolerance = random_tolerance(&random, 1e-10, 1);
        if (i < 200)
            ASSERT_NEAR(exact, brute_length(&curve, 1), 1e-5);
        ASSERT_NEAR(length_of(&curve, tolerance), exact, tolerance);
    }
}
END_TEST

START_TEST(places_along_a_path_keep_their_tolerance)
{
    test_random random = {7};
    for (int i = 0; i < 300; i++) {
        drawing storage;
        xpsc_path path = random_path(&random, &storage, 6, i % 2);
        double total, lengths[20], tolerance = random_tolerance(&random, 1e-8, 1);
        xpsc_position positions[COUNT_OF(lengths)], start = {0};
        ASSERT_OK(xpsc_path_length(path, 1e-11, &total, &test_error));
        if (i < 30) {
            double brute;
            ASSERT_OK(xpsc_path_length(brute_polyline(path, 5000), 1, &brute, &test_error));
            ASSERT_NEAR(total, brute, 1e-3);
        }
        for (size_t j = 0; j < COUNT_OF(lengths); j++)
            lengths[j] = total * (double)j / 18;
        ASSERT_OK(xpsc_path_at_lengths(path, lengths, COUNT_OF(lengths), tolerance, positions,
                                       &test_error));
        for (size_t j = 0; j < COUNT_OF(lengths); j++) {
            double reached;
            ASSERT_OK(
                xpsc_path_part(NULL, path, start, positions[j], fresh_builder(), &test_error));
            ASSERT_OK(xpsc_path_length(built_path(), 1e-11, &reached, &test_error));
            ASSERT_NEAR(reached, fmin(lengths[j], total), tolerance);
        }
    }
}
END_TEST

TCase *length_case(void)
{
    TCase *tests = tcase_create("length");
    tcase_add_test(tests, worked_lengths);
    tcase_add_test(tests, worked_inverses);
    tcase_add_test(tests, lengths_keep_their_tolerance);
    tcase_add_test(tests, places_along_a_path_keep_their_tolerance);
    return tests;
}
