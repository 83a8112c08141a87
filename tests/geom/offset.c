/* Offsets and their joins. */
#include "curves.h"

static xpsc_path offset_of(xpsc_path path, double distance, double limit, double tolerance)
{
    ASSERT_OK(
        xpsc_path_offset(NULL, path, distance, limit, tolerance, fresh_builder(), &test_error));
    return built_path();
}

static double offset_length(const xpsc_cubic *curve, double distance)
{
    xpsc_path_point points[4];
    double length;
    ASSERT_OK(xpsc_path_length(offset_of(xpsc_cubic_as_path(curve, points), distance, 4, 1e-8),
                               1e-9, &length, &test_error));
    return length;
}

START_TEST(the_edges_of_the_arch)
{
    ASSERT_NEAR(offset_length(&arch, 5), 215.707963268, 1e-6);
    ASSERT_NEAR(offset_length(&arch, -5), 184.292036732, 1e-6);
    /* Past the least radius the offset doubles back, and is longer than the formula says. */
    ASSERT_NEAR(offset_length(&arch, -37), 200 - 37 * PI, 1e-5);
    ck_assert(offset_length(&arch, -45) > 200 - 45 * PI + 1);
}
END_TEST

START_TEST(corners)
{
    drawing storage;
    xpsc_path square = draw(&storage, "V0,0 V10,0 V10,10 V0,10 Z"),
              outer = offset_of(square, -1, 4, 0.01);
    ck_assert(outer.closed && outer.count == 4 && outer.points[1].tag == 2);
    ASSERT_VALUE(distance_between(place_of(outer.points), (xpsc_point){0, 0}), 1.41421356237);
    ASSERT_VALUE(xpsc_path_area(offset_of(square, 1, 4, 0.01)), 64);
    ASSERT_VALUE(xpsc_path_area(offset_of(square, -1, 1.4, 0.01)), 142);

    for (int beyond = 0; beyond < 2; beyond++) {
        double turn = (151.044975628 + (beyond ? 1e-8 : -1e-8)) * PI / 180;
        xpsc_path bend = draw(&storage, "V-10,0 V0,0 V0,0");
        storage.points[2] = (xpsc_path_point){.x = 10 * cos(turn), .y = 10 * sin(turn)};
        ck_assert_uint_eq(offset_of(bend, -1, 4, 0.01).count, beyond ? 4 : 3);
    }
    xpsc_path mixed = offset_of(draw(&storage, "V0,0 C0,100 C100,100 V100,0 Z"), 5, 4, 0.01);
    ASSERT_POINT(xpsc_path_bounds(mixed).min, -5, -5);
}
END_TEST

static xpsc_point true_offset(const xpsc_cubic *curve, double t, double distance)
{
    xpsc_point at = brute_point(curve, t), forward = xpsc_cubic_tangent(curve, t);
    return (xpsc_point){at.x - distance * forward.y, at.y + distance * forward.x};
}

START_TEST(offsets_keep_their_tolerance)
{
    test_random random = {12};
    for (int i = 0; i < 300; i++) {
        xpsc_path_point points[4];
        xpsc_cubic curve = random_cubic(&random);
        double distance = random_between(&random, -20, 20),
               tolerance = random_tolerance(&random, 1e-4, 1);
        if (distance_between(curve.p0, curve.p3) == 0)
            continue;
        xpsc_path offset = offset_of(xpsc_cubic_as_path(&curve, points), distance, 1, tolerance);
        REQUIRE(offset.count < 3000);
        for (int j = 0; j <= 101; j++) {
            xpsc_point exact = true_offset(&curve, j / 101.0, distance);
            xpsc_position nearest;
            ASSERT_OK(xpsc_path_nearest(offset, exact, &nearest, &test_error));
            ASSERT_NEAR(distance_between(nearest.point, exact), 0, tolerance);
        }
        xpsc_path fine = brute_polyline(offset, 5);
        for (size_t j = 0; j < fine.count; j++) {
            xpsc_point point = place_of(&fine.points[j]);
            REQUIRE(distance_between(xpsc_cubic_nearest(&curve, point).point, point) <=
                    fabs(distance) + tolerance);
        }
    }
}
END_TEST

TCase *offset_case(void)
{
    TCase *tests = tcase_create("offset");
    tcase_add_test(tests, the_edges_of_the_arch);
    tcase_add_test(tests, corners);
    tcase_add_test(tests, offsets_keep_their_tolerance);
    return tests;
}
