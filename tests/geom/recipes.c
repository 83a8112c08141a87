/* Hermite splines, volumes and animation handles. */
#include "curves.h"

static xpsc_cubic only_cubic(xpsc_path path)
{
    xpsc_segment segment;
    ck_assert(path.count == 4 && xpsc_path_next_segment(path, &(size_t){0}, &segment));
    return segment.curve;
}

static void expect_cubic(xpsc_cubic actual, const xpsc_cubic *expected)
{
    ASSERT_POINT(actual.p0, expected->p0.x, expected->p0.y);
    ASSERT_POINT(actual.p1, expected->p1.x, expected->p1.y);
    ASSERT_POINT(actual.p2, expected->p2.x, expected->p2.y);
    ASSERT_POINT(actual.p3, expected->p3.x, expected->p3.y);
}

START_TEST(a_tangent_is_three_handles)
{
    xpsc_hermite_point spline[2] = {{.leave = {0, 100, 0}},
                                    {.position = {100, 0, 0}, .arrive = {0, -100, 0}}};
    ASSERT_OK(xpsc_path_from_hermite(NULL, spline, 2, false, fresh_builder(), &test_error));
    xpsc_cubic curve = only_cubic(built_path());
    double length;
    ASSERT_POINT(xpsc_cubic_point(&curve, 0.5), 50, 25);
    ASSERT_OK(xpsc_cubic_length(&curve, 1e-10, &length, &test_error));
    ASSERT_VALUE(length, 122.127554565);

    spline[0].interval = 3;
    ASSERT_OK(xpsc_path_from_hermite(NULL, spline, 2, false, fresh_builder(), &test_error));
    expect_cubic(only_cubic(built_path()), &arch);

    xpsc_path_point points[4];
    size_t count;
    ASSERT_FAILS(
        xpsc_path_to_hermite(xpsc_cubic_as_path(&ess, points), spline, 1, &count, &test_error),
        XPSC_E_SPACE, NULL);
    ASSERT_OK(
        xpsc_path_to_hermite(xpsc_cubic_as_path(&ess, points), spline, count, &count, &test_error));
    ASSERT_POINT(spline[0].leave, 90, 270);
    ASSERT_POINT(spline[0].arrive, 90, 270);
    ASSERT_POINT(spline[1].arrive, -120, 300);
}
END_TEST

START_TEST(paths_come_back_from_hermite)
{
    test_random random = {15};
    for (int i = 0; i < 300; i++) {
        drawing storage;
        xpsc_path path = random_path(&random, &storage, 8, i % 2);
        for (size_t j = 0; j < path.count; j++)
            storage.points[j].z = random_between(&random, 0, 10);
        xpsc_hermite_point spline[9];
        size_t count;
        ASSERT_OK(xpsc_path_to_hermite(path, spline, COUNT_OF(spline), &count, &test_error));
        ASSERT_OK(
            xpsc_path_from_hermite(NULL, spline, count, path.closed, fresh_builder(), &test_error));
        xpsc_path back = built_path();
        REQUIRE(back.count == path.count && back.closed == path.closed);
        for (size_t j = 0; j < path.count; j++)
            REQUIRE(distance_between(place_of(&back.points[j]), place_of(&path.points[j])) +
                        fabs(back.points[j].z - path.points[j].z) <
                    1e-12);
    }
}
END_TEST

START_TEST(stations)
{
    drawing storage;
    xpsc_path path = xpsc_cubic_as_path(&arch, storage.points);
    xpsc_position at[8];
    size_t count;
    ASSERT_OK(xpsc_path_stations(path, 60, 1e-11, at, COUNT_OF(at), &count, &test_error));
    ck_assert_uint_eq(count, 5);
    ASSERT_POINT(at[0].point, 0, 0);
    ASSERT_POINT(at[1].point, 16.0026689732, 56.7479833364);
    ASSERT_POINT(at[2].point, 69.1135047277, 69.9004458264);
    ASSERT_POINT(at[3].point, 98.5378114036, 19.9267701319);
    ASSERT_POINT(at[4].point, 100, 0);
    ASSERT_VALUE(at[1].t, 0.253342229911);
    ASSERT_VALUE(at[2].t, 0.630378349092);
    ASSERT_VALUE(at[3].t, 0.928459371345);

    ASSERT_OK(xpsc_path_stations(path, 50, 1e-9, at, COUNT_OF(at), &count, &test_error));
    ck_assert_uint_eq(count, 5);
    ASSERT_OK(xpsc_path_stations(path, 50 - 1e-11, 1e-9, at, COUNT_OF(at), &count, &test_error));
    ck_assert_uint_eq(count, 5);
    path.closed = true;
    ASSERT_OK(xpsc_path_stations(path, 50, 1e-9, at, COUNT_OF(at), &count, &test_error));
    ck_assert_uint_eq(count, 6);
    ASSERT_NEAR(at[5].point.x, 50, 1e-9);
    ASSERT_OK(xpsc_path_stations(draw(&storage, "V3,4"), 50, 1e-9, at, COUNT_OF(at), &count,
                                 &test_error));
    ck_assert(count == 1 && at[0].point.x == 3);
}
END_TEST

START_TEST(the_grid_fill)
{
    drawing storage, hole;
    xpsc_path rings[2] = {xpsc_cubic_as_path(&arch, storage.points),
                          draw(&hole, "V30,30 V50,30 V50,50 V30,50 Z")};
    xpsc_point points[24];
    size_t count;
    ASSERT_OK(
        xpsc_polygon_fill(NULL, rings, 1, 20, 1e-9, points, COUNT_OF(points), &count, &test_error));
    ck_assert_uint_eq(count, 12);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            ASSERT_POINT(points[4 * row + column], 20 + 20 * column, 20 + 20 * row);
    ASSERT_FAILS(xpsc_polygon_fill(NULL, rings, 2, 20, 1e-9, NULL, 0, &count, &test_error),
                 XPSC_E_SPACE, NULL);
    ck_assert_uint_eq(count, 11);
}
END_TEST

/* Walk along a path, `aside` to its left, and count the passages. */
static void expect_one_visit(xpsc_path path, const xpsc_volume *volumes, size_t count, double aside)
{
    xpsc_occupancy visitor = {0};
    int passages[3] = {0};
    xpsc_segment segment;
    for (size_t cursor = 0; xpsc_path_next_segment(path, &cursor, &segment);) {
        for (int i = 0; i <= 200; i++) {
            double t = i / 200.0;
            xpsc_point at = xpsc_cubic_point(&segment.curve, t),
                       forward = xpsc_cubic_tangent(&segment.curve, t);
            passages[xpsc_occupancy_move(
                &visitor, volumes, count,
                (xpsc_vector){at.x - aside * forward.y, at.y + aside * forward.x, 0.99})]++;
        }
    }
    REQUIRE(passages[XPSC_PASSAGE_ENTER] == 1 && passages[XPSC_PASSAGE_LEAVE] == 0);
    REQUIRE(xpsc_occupancy_move(&visitor, volumes, count,
                                (xpsc_vector){path.points->x, path.points->y, 1.01}) ==
            XPSC_PASSAGE_LEAVE);
}

START_TEST(boxes_leave_no_gaps)
{
    static xpsc_volume volumes[600];
    test_random random = {16};
    for (int i = 0; i < 100; i++) {
        drawing storage;
        xpsc_path path = i ? random_path(&random, &storage, 4, i % 2)
                           : xpsc_cubic_as_path(&arch, storage.points);
        double spacing = random_between(&random, 5, 80), width = random_between(&random, 0.1, 20);
        size_t count;
        ASSERT_OK(xpsc_path_volumes(path, spacing, width, 2, 1e-6, volumes, COUNT_OF(volumes),
                                    &count, &test_error));
        for (int side = -1; side <= 1; side++)
            expect_one_visit(path, volumes, count, 0.4999 * side * width);
    }
}
END_TEST

START_TEST(boxes_fit_lines_and_cover_corners)
{
    drawing storage;
    xpsc_volume volumes[8];
    size_t count;
    ASSERT_OK(xpsc_path_volumes(draw(&storage, "V0,0 V0,25,5"), 10, 4, 2, 1e-12, volumes, 8, &count,
                                &test_error));
    ck_assert_uint_eq(count, 3);
    ASSERT_POINT(volumes[2].centre, 0, 22.5);
    ASSERT_POINT(volumes[2].forward, 0, 1);
    ASSERT_POINT(volumes[2].extent, 2.5, 2);
    ASSERT_VALUE(volumes[2].centre.z, 4.5);
    ASSERT_VALUE(volumes[2].extent.z, 1.5);

    ASSERT_OK(xpsc_path_volumes(draw(&storage, "V0,0 V10,0 V10,10 V0,10 Z"), 10, 4, 2, 1e-9,
                                volumes, 8, &count, &test_error));
    static const xpsc_vector outside[] = {
        {11.4, -1.4, 0}, {11.4, 11.4, 0}, {-1.4, 11.4, 0}, {-1.4, -1.4, 0}};
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        ck_assert(xpsc_occupancy_move(&(xpsc_occupancy){0}, volumes, count, outside[i]) ==
                  XPSC_PASSAGE_ENTER);
}
END_TEST

START_TEST(overlaps_give_one_enter_and_one_leave)
{
    xpsc_occupancy visitor = {0};
    ck_assert(xpsc_occupancy_count(&visitor, 0, 1) == XPSC_PASSAGE_NONE);
    ck_assert(xpsc_occupancy_count(&visitor, 2, 0) == XPSC_PASSAGE_ENTER);
    ck_assert(xpsc_occupancy_count(&visitor, 0, 1) == XPSC_PASSAGE_NONE);
    ck_assert(xpsc_occupancy_count(&visitor, 1, 1) == XPSC_PASSAGE_NONE);
    ck_assert(xpsc_occupancy_count(&visitor, 0, 1) == XPSC_PASSAGE_LEAVE);
}
END_TEST

static xpsc_cubic corrected(xpsc_cubic curve, xpsc_handle_rule rule)
{
    ASSERT_OK(xpsc_handles_correct(&curve, rule, &test_error));
    return curve;
}

static double y_at(xpsc_cubic curve, double x)
{
    double y;
    ASSERT_OK(xpsc_cubic_y_at_x(&curve, x, &y, &test_error));
    return y;
}

START_TEST(the_three_handle_rules)
{
    static const struct {
        xpsc_point p1, p2;
        double early, late, gentle;
    } rows[] = {
        [XPSC_HANDLES_SUM] = {{6.52173913043, 2.60869565217},
                              {6.52173913043, 9.13043478261},
                              1.38474609124,
                              7.89181747202,
                              1.05892543025},
        [XPSC_HANDLES_EACH] = {{10, 4}, {2, 8}, 1.20154525355, 9.05538724816, 0.476438030609},
        [XPSC_HANDLES_CLAMP] = {{10, 6}, {2, 8}, 1.68866673789, 9.15520967186, 0.476438030609},
    };
    const xpsc_cubic wild = {{0, 0}, {15, 6}, {2, 8}, {10, 10}},
                     gentle = {{0, 0}, {8, 0}, {2, 10}, {10, 10}};
    const xpsc_cubic backward = {{0, 0}, {-5, 0}, {5, 10}, {10, 10}};
    for (xpsc_handle_rule rule = XPSC_HANDLES_SUM; rule <= XPSC_HANDLES_CLAMP; rule++) {
        xpsc_cubic curve = corrected(wild, rule);
        expect_cubic(curve, &(xpsc_cubic){wild.p0, rows[rule].p1, rows[rule].p2, wild.p3});
        ASSERT_VALUE(y_at(curve, 2.5), rows[rule].early);
        ASSERT_VALUE(y_at(curve, 7.5), rows[rule].late);
        ASSERT_VALUE(y_at(corrected(gentle, rule), 2.5), rows[rule].gentle);
        curve = corrected(backward, rule);
        ASSERT_VALUE(xpsc_cubic_bounds(&curve).min.x, 0);
    }
    double y;
    ASSERT_VALUE(xpsc_cubic_bounds(&backward).min.x, -1.36271242969);
    ASSERT_FAILS(xpsc_cubic_y_at_x(&backward, 1, &y, &test_error), XPSC_E_ARGUMENT,
                 "time-runs-backwards");
    ASSERT_FAILS(xpsc_cubic_y_at_x(&wild, 1, &y, &test_error), XPSC_E_ARGUMENT,
                 "time-runs-backwards");
}
END_TEST

START_TEST(a_value_for_every_time)
{
    xpsc_cubic upright = {{0, 0}, {10, 0}, {0, 10}, {10, 10}};
    ASSERT_VALUE(y_at(upright, 5), 5);
    ASSERT_VALUE(y_at(upright, -1), 0);
    ASSERT_VALUE(y_at(upright, 11), 10);
    /* One handle may be longer than the span if the other is short enough. */
    ASSERT_VALUE(y_at((xpsc_cubic){{0, 1}, {13, 1}, {7, 1}, {10, 1}}, 9), 1);

    test_random random = {17};
    for (int i = 0; i < 3000; i++) {
        xpsc_cubic curve = random_cubic(&random);
        if (curve.p3.x < curve.p0.x + 1)
            continue;
        curve = corrected(curve, (xpsc_handle_rule)(i % 3));
        xpsc_point at = brute_point(&curve, random_between(&random, 0, 1));
        ASSERT_NEAR(y_at(curve, at.x), at.y, 1e-5);
    }
}
END_TEST

TCase *recipes_case(void)
{
    TCase *tests = tcase_create("recipes");
    tcase_add_test(tests, a_tangent_is_three_handles);
    tcase_add_test(tests, paths_come_back_from_hermite);
    tcase_add_test(tests, stations);
    tcase_add_test(tests, the_grid_fill);
    tcase_add_test(tests, boxes_leave_no_gaps);
    tcase_add_test(tests, boxes_fit_lines_and_cover_corners);
    tcase_add_test(tests, overlaps_give_one_enter_and_one_leave);
    tcase_add_test(tests, the_three_handle_rules);
    tcase_add_test(tests, a_value_for_every_time);
    return tests;
}
