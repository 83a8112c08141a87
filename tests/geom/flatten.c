/* Cubics to polylines. */
#include "curves.h"

static xpsc_path flattened(const xpsc_cubic *curve, double tolerance)
{
    xpsc_path_point points[4];
    ASSERT_OK(xpsc_path_flatten(NULL, xpsc_cubic_as_path(curve, points), tolerance, fresh_builder(),
                                &test_error));
    return built_path();
}

static double worst_gap(const xpsc_cubic *curve, xpsc_path polyline, int samples)
{
    double worst = 0;
    for (int i = 0; i <= samples; i++)
        worst =
            fmax(worst, distance_to_polyline(polyline, brute_point(curve, (double)i / samples)));
    return worst;
}

static double ideal_count(const xpsc_cubic *curve, double tolerance)
{
    double sum = 0;
    for (int i = 0; i < 1000; i++) {
        double t = (i + 0.5) / 1000;
        sum += sqrt(fabs(xpsc_cubic_curvature(curve, t))) *
               distance_between(xpsc_cubic_derivative(curve, t), (xpsc_point){0, 0});
    }
    return sum / 1000 / sqrt(8 * tolerance);
}

/* How many equal steps in t are sure to be enough. */
static double wang_count(const xpsc_cubic *curve, double tolerance)
{
    xpsc_point first = {curve->p0.x - 2 * curve->p1.x + curve->p2.x,
                        curve->p0.y - 2 * curve->p1.y + curve->p2.y};
    xpsc_point second = {curve->p1.x - 2 * curve->p2.x + curve->p3.x,
                         curve->p1.y - 2 * curve->p2.y + curve->p3.y};
    return ceil(sqrt(0.75 * fmax(hypot(first.x, first.y), hypot(second.x, second.y)) / tolerance));
}

START_TEST(counts_are_near_the_ideal)
{
    ASSERT_VALUE(wang_count(&arch, 0.01), 103);
    ASSERT_VALUE(wang_count(&ess, 0.01), 144);
    ASSERT_NEAR(ideal_count(&arch, 0.01), 87, 1);
    ASSERT_NEAR(ideal_count(&ess, 0.01), 78, 1);
    ck_assert_uint_le(flattened(&arch, 0.01).count - 1, 91);
    ck_assert_uint_le(flattened(&ess, 0.01).count - 1, 84);
    xpsc_cubic straight = {{0, 0}, {0, 0}, {30, 40}, {30, 40}};
    ck_assert_uint_eq(flattened(&straight, 1e-6).count, 2);
}
END_TEST

START_TEST(backtrack_does_not_collapse)
{
    xpsc_path polyline = flattened(&backtrack, 0.01);
    double length;
    ASSERT_OK(xpsc_path_length(polyline, 1, &length, &test_error));
    ASSERT_NEAR(length, 189.442719100, 0.04);
    ck_assert_uint_lt(polyline.count, 40);
}
END_TEST

START_TEST(polylines_keep_their_tolerance)
{
    test_random random = {8};
    double count = 0, ideal = 0;
    for (int i = 0; i < 400; i++) {
        xpsc_cubic curve = random_cubic(&random);
        double tolerance = random_tolerance(&random, 0.003, 30);
        xpsc_path polyline = flattened(&curve, tolerance);
        REQUIRE(worst_gap(&curve, polyline, 700) <= tolerance);
        for (size_t j = 0; j < polyline.count; j++) {
            xpsc_point point = place_of(&polyline.points[j]);
            REQUIRE(distance_between(xpsc_cubic_nearest(&curve, point).point, point) < 1e-6);
        }
        if (tolerance < 0.03) {
            count += (double)polyline.count - 1;
            ideal += ideal_count(&curve, tolerance);
        }
    }
    ASSERT_NEAR(count / ideal, 1, 0.15);
}
END_TEST

START_TEST(the_callers_array)
{
    xpsc_point points[100];
    size_t needed, again;
    ASSERT_FAILS(xpsc_cubic_flatten(&ess, 0.1, NULL, 0, &needed, &test_error), XPSC_E_SPACE,
                 "array-too-short");
    ASSERT_FAILS(xpsc_cubic_flatten(&ess, 0.1, points, needed - 1, &again, &test_error),
                 XPSC_E_SPACE, NULL);
    ASSERT_OK(xpsc_cubic_flatten(&ess, 0.1, points, needed, &again, &test_error));
    ck_assert(again == needed && needed == flattened(&ess, 0.1).count);
    ck_assert(distance_between(points[0], ess.p0) == 0 &&
              distance_between(points[needed - 1], ess.p3) == 0);
}
END_TEST

START_TEST(rings_keep_tags_and_heights)
{
    drawing storage;
    ASSERT_OK(xpsc_path_flatten(NULL, draw(&storage, "V0,0 C0,100,10 C100,100,10 V100,0 Z"), 1,
                                fresh_builder(), &test_error));
    xpsc_path ring = built_path();
    ck_assert(ring.closed && ring.count > 5);
    for (size_t i = 0; i < ring.count; i++) {
        ASSERT_VALUE(ring.points[i].z, ring.points[i].y / 10);
        ck_assert_uint_eq(ring.points[i].tag, i + 1 < ring.count ? 1 : 2);
    }
}
END_TEST

TCase *flatten_case(void)
{
    TCase *tests = tcase_create("flatten");
    tcase_add_test(tests, counts_are_near_the_ideal);
    tcase_add_test(tests, backtrack_does_not_collapse);
    tcase_add_test(tests, polylines_keep_their_tolerance);
    tcase_add_test(tests, the_callers_array);
    tcase_add_test(tests, rings_keep_tags_and_heights);
    return tests;
}
