/* Points, directions, parts, bounds, area, winding and nearest points. */
#include "curves.h"

START_TEST(points_and_derivatives)
{
    ASSERT_POINT(xpsc_cubic_point(&arch, 0.5), 50, 75);
    ASSERT_POINT(xpsc_cubic_point(&ess, 0.3), 42.39, 33.75);
    ASSERT_POINT(xpsc_cubic_derivative(&ess, 0.3), 171.9, -4.5);
    ASSERT_VALUE(xpsc_cubic_curvature(&ess, 0.3), -0.0171829756472);
    ASSERT_POINT(xpsc_cubic_derivative(&cusp, 0.5), 0, 0);
    ASSERT_POINT(xpsc_cubic_point(&arch, 0.25), 15.625, 56.25);
    ASSERT_POINT(xpsc_cubic_tangent(&arch, 0.25), 0.6, 0.8);

    double sharpest = 0, radial = 0;
    for (int i = 0; i <= 1000; i++)
        sharpest = fmax(sharpest, fabs(xpsc_cubic_curvature(&arch, i / 1000.0)));
    ASSERT_VALUE(1 / sharpest, 37.5);
    radial =
        distance_between(xpsc_cubic_point(&quarter, (3 - sqrt(3)) / 6), (xpsc_point){0, 0}) - 1;
    ASSERT_VALUE(radial, 0.000272530007428);
}
END_TEST

START_TEST(directions_where_the_curve_stands_still)
{
    xpsc_cubic one = {{0, 0}, {0, 0}, {3, 4}, {9, 4}}, both = {{0, 0}, {0, 0}, {0, 0}, {0, 2}};
    xpsc_cubic back = xpsc_cubic_reverse(&one), none = {{1, 1}, {1, 1}, {1, 1}, {1, 1}};
    ASSERT_POINT(xpsc_cubic_tangent(&one, 0), 0.6, 0.8);
    ASSERT_POINT(xpsc_cubic_tangent(&one, 1e-17), 0.6, 0.8);
    ASSERT_POINT(xpsc_cubic_tangent(&back, 1), -0.6, -0.8);
    ASSERT_POINT(xpsc_cubic_tangent(&back, 1 - 0x1p-53), -0.6, -0.8);
    ASSERT_POINT(xpsc_cubic_tangent(&both, 0), 0, 1);
    ASSERT_POINT(xpsc_cubic_tangent(&cusp, 0.5), 0, -1);
    ASSERT_POINT(xpsc_cubic_tangent(&none, 0.5), 0, 0);
    ASSERT_VALUE(xpsc_cubic_curvature(&cusp, 0.5), 0);
    ASSERT_VALUE(xpsc_cubic_curvature(&none, 0), 0);
}
END_TEST

START_TEST(parts_lie_on_the_whole)
{
    test_random random = {1};
    for (int i = 0; i < 1000; i++) {
        xpsc_cubic whole = random_cubic(&random), before = whole, after;
        double a = random_between(&random, 0, 1), b = random_between(&random, 0, 1);
        xpsc_cubic part = xpsc_cubic_part(&whole, a, b);
        xpsc_cubic_split(&before, a, &before, &after);
        REQUIRE(distance_between(brute_point(&part, 0.3), brute_point(&whole, a + 0.3 * (b - a))) <
                1e-11);
        REQUIRE(distance_between(brute_point(&before, b), brute_point(&whole, a * b)) < 1e-11);
        REQUIRE(distance_between(brute_point(&after, b), brute_point(&whole, a + (1 - a) * b)) <
                1e-11);
        REQUIRE(distance_between(xpsc_cubic_point(&whole, 1), whole.p3) == 0);
    }
}
END_TEST

START_TEST(bounds_are_tight)
{
    ASSERT_POINT(xpsc_cubic_bounds(&arch).min, 0, 0);
    ASSERT_POINT(xpsc_cubic_bounds(&arch).max, 100, 75);
    ASSERT_POINT(xpsc_cubic_bounds(&ess).min, 0, 0);
    ASSERT_POINT(xpsc_cubic_bounds(&ess).max, 108.651448964, 60);
    xpsc_box empty = xpsc_path_bounds((xpsc_path){0});
    ck_assert(empty.min.y > empty.max.y);

    test_random random = {2};
    for (int i = 0; i < 200; i++) {
        drawing storage;
        xpsc_path path = random_path(&random, &storage, 4, i % 2);
        xpsc_box box = xpsc_path_bounds(path), brute = xpsc_path_bounds(brute_polyline(path, 1000));
        REQUIRE(distance_between(box.min, brute.min) < 1e-3 &&
                distance_between(box.max, brute.max) < 1e-3);
    }
}
END_TEST

START_TEST(areas)
{
    drawing storage;
    ASSERT_VALUE(xpsc_cubic_area(&arch), -6000);
    ASSERT_VALUE(xpsc_cubic_area(&ess), 570);
    ASSERT_VALUE(xpsc_path_area(xpsc_cubic_as_path(&ess, storage.points)), 570);
    ASSERT_VALUE(xpsc_path_area(draw(&storage, "V1e9,1e9 V1000000002,1e9 V1e9,1000000003 Z")), 3);

    test_random random = {3};
    for (int i = 0; i < 100; i++) {
        xpsc_path path = random_path(&random, &storage, 5, i % 2);
        ASSERT_NEAR(xpsc_path_area(path), xpsc_path_area(brute_polyline(path, 2000)), 0.05);
    }
}
END_TEST

/* The angle that a polyline sweeps, in turns. */
static int brute_winding(xpsc_path path, xpsc_point p)
{
    double angle = 0;
    for (size_t i = 0; i < path.count; i++) {
        const xpsc_path_point *a = &path.points[i], *b = &path.points[(i + 1) % path.count];
        angle += atan2((a->x - p.x) * (b->y - p.y) - (a->y - p.y) * (b->x - p.x),
                       (a->x - p.x) * (b->x - p.x) + (a->y - p.y) * (b->y - p.y));
    }
    return (int)lround(angle / (2 * PI));
}

START_TEST(winding_numbers)
{
    drawing storage;
    xpsc_path path = xpsc_cubic_as_path(&arch, storage.points);
    ck_assert_int_eq(xpsc_path_winding(path, (xpsc_point){50, 74.999}), -1);
    ck_assert_int_eq(xpsc_path_winding(path, (xpsc_point){50, 75.001}), 0);
    ck_assert_int_eq(xpsc_path_winding(path, (xpsc_point){10, 75}), 0);
    path = xpsc_cubic_as_path(&loop, storage.points);
    ck_assert_int_eq(xpsc_path_winding(path, (xpsc_point){50, 60}), 1);
    ck_assert_int_eq(xpsc_path_winding(path, (xpsc_point){50, 10}), -1);

    test_random random = {4};
    for (int i = 0; i < 200; i++) {
        path = random_path(&random, &storage, 5, true);
        xpsc_path fine = brute_polyline(path, 200);
        for (size_t j = 0; j < 10; j++) {
            xpsc_point point = random_point(&random);
            if (j % 2) /* A ray through a vertex is the hard case. */
                point.y = path.points[j % path.count].y;
            if (distance_to_polyline(fine, point) > 0.05)
                REQUIRE(xpsc_path_winding(path, point) == brute_winding(fine, point));
        }
    }
}
END_TEST

START_TEST(holes_whichever_way_they_run)
{
    drawing outline, hole;
    xpsc_path rings[2] = {draw(&outline, "V0,0 V0,10 V10,10 V10,0 Z")};
    for (int way = 0; way < 2; way++) {
        rings[1] = draw(&hole, way ? "V4,4 V6,4 V6,6 V4,6 Z" : "V4,4 V4,6 V6,6 V6,4 Z");
        ck_assert(xpsc_polygon_contains(rings, 2, (xpsc_point){2, 5}));
        ck_assert(!xpsc_polygon_contains(rings, 2, (xpsc_point){5, 5}));
        ck_assert(!xpsc_polygon_contains(rings, 2, (xpsc_point){-1, 5}));
    }
    ck_assert(!xpsc_polygon_contains(rings, 0, (xpsc_point){2, 5}));
}
END_TEST

START_TEST(nearest_points)
{
    xpsc_point from = {80, 50};
    xpsc_position nearest = xpsc_cubic_nearest(&ess, from);
    ASSERT_VALUE(nearest.t, 0.993707654813);
    ASSERT_VALUE(distance_between(nearest.point, from), 22.2775230052);
    ASSERT_VALUE(distance_between(ess.p3, from), 22.3606797750);
    xpsc_cubic early = xpsc_cubic_part(&ess, 0, 0.8);
    nearest = xpsc_cubic_nearest(&early, from);
    ASSERT_VALUE(0.8 * nearest.t, 0.477639608759);
    ASSERT_VALUE(distance_between(nearest.point, from), 23.7313089441);

    test_random random = {5};
    for (int i = 0; i < 500; i++) {
        drawing storage;
        xpsc_path path = random_path(&random, &storage, 3, i % 2);
        from = random_point(&random);
        ASSERT_OK(xpsc_path_nearest(path, from, &nearest, &test_error));
        ASSERT_NEAR(distance_between(nearest.point, from),
                    distance_to_polyline(brute_polyline(path, 1000), from), 1e-3);
        xpsc_segment segment;
        REQUIRE(xpsc_path_next_segment(path, &nearest.index, &segment));
        REQUIRE(distance_between(brute_point(&segment.curve, nearest.t), nearest.point) < 1e-11);
    }
}
END_TEST

static void expect_same_points(xpsc_path path, const char *text)
{
    drawing storage;
    xpsc_path expected = draw(&storage, text);
    ck_assert_uint_eq(path.count, expected.count);
    ck_assert(path.closed == expected.closed);
    for (size_t i = 0; i < path.count; i++) {
        ASSERT_POINT(path.points[i], expected.points[i].x, expected.points[i].y);
        ASSERT_VALUE(path.points[i].z, expected.points[i].z);
        ck_assert(path.points[i].role == expected.points[i].role);
    }
}

START_TEST(reversing_keeps_tags_on_their_segments)
{
    drawing storage;
    ASSERT_OK(xpsc_path_reverse(NULL, draw(&storage, "V0,0 V4,0,7 C5,1 C5,2 V4,3 C2,4 C1,4 Z"),
                                fresh_builder(), &test_error));
    xpsc_path path = built_path();
    expect_same_points(path, "V0,0 C1,4 C2,4 V4,3 C5,2 C5,1 V4,0,7 Z");
    ck_assert(path.points[0].tag == 3 && path.points[3].tag == 2 && path.points[6].tag == 1);

    ASSERT_OK(xpsc_path_reverse(NULL, draw(&storage, "V0,0 V4,0 C5,1 C5,2 V4,3"), fresh_builder(),
                                &test_error));
    path = built_path();
    expect_same_points(path, "V4,3 C5,2 C5,1 V4,0 V0,0");
    ck_assert(path.points[0].tag == 2 && path.points[3].tag == 1 && path.points[4].tag == 3);
}
END_TEST

START_TEST(parts_of_paths)
{
    drawing storage;
    xpsc_path ring = draw(&storage, "V0,0 C0,100,8 C100,100,8 V100,0 Z");
    xpsc_position top = {.index = 0, .t = 0.5}, base = {.index = 3, .t = 0.25};
    ASSERT_OK(xpsc_path_part(NULL, ring, top, base, fresh_builder(), &test_error));
    expect_same_points(built_path(), "V50,75,6 C75,75,6 C100,50,4 V100,0 V75,0");
    ASSERT_OK(xpsc_path_part(NULL, ring, base, top, fresh_builder(), &test_error));
    expect_same_points(built_path(), "V75,0 V0,0 C0,50,4 C25,75,6 V50,75,6");
    ASSERT_OK(xpsc_path_part(NULL, ring, top, top, fresh_builder(), &test_error));
    expect_same_points(built_path(), "V50,75,6");

    ASSERT_REFUSED(
        xpsc_path_part(NULL, ring, top, (xpsc_position){.index = 1}, fresh_builder(), &test_error));
    ring.closed = false;
    ASSERT_REFUSED(xpsc_path_part(NULL, ring, top, base, fresh_builder(), &test_error));
    ASSERT_REFUSED(
        xpsc_path_part(NULL, ring, top, (xpsc_position){.t = 0.1}, fresh_builder(), &test_error));
}
END_TEST

TCase *cubic_case(void)
{
    TCase *tests = tcase_create("cubic");
    tcase_add_test(tests, points_and_derivatives);
    tcase_add_test(tests, directions_where_the_curve_stands_still);
    tcase_add_test(tests, parts_lie_on_the_whole);
    tcase_add_test(tests, bounds_are_tight);
    tcase_add_test(tests, areas);
    tcase_add_test(tests, winding_numbers);
    tcase_add_test(tests, holes_whichever_way_they_run);
    tcase_add_test(tests, nearest_points);
    tcase_add_test(tests, reversing_keeps_tags_on_their_segments);
    tcase_add_test(tests, parts_of_paths);
    return tests;
}
