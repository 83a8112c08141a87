/* Intersections, and the index that finds them. */
#include "curves.h"
#include "geom/shape.h"

typedef struct hits {
    xpsc_intersection items[400];
    size_t count, enough;
} hits;

static bool keep(void *user, const xpsc_intersection *intersection)
{
    hits *found = user;
    REQUIRE(found->count < COUNT_OF(found->items));
    found->items[found->count++] = *intersection;
    return found->count != found->enough;
}

static size_t self_intersections(const char *text)
{
    drawing storage;
    hits found = {0};
    ASSERT_OK(
        xpsc_path_self_intersections(NULL, draw(&storage, text), 1e-4, keep, &found, &test_error));
    return found.count;
}

START_TEST(two_cubics_meet_nine_times)
{
    xpsc_cubic wide = {{0, 40}, {400, 50}, {-300, 50}, {100, 60}};
    xpsc_cubic tall = {{40, 0}, {50, 400}, {50, -300}, {60, 100}};
    hits found = {0};
    ASSERT_OK(xpsc_cubic_intersections(&wide, &tall, 0.01, keep, &found, &test_error));
    ck_assert_uint_eq(found.count, 9);
    for (size_t i = 0; i < found.count; i++)
        ck_assert(distance_between(brute_point(&wide, found.items[i].first.t),
                                   brute_point(&tall, found.items[i].second.t)) < 1e-10);

    found = (hits){.enough = 2};
    ASSERT_OK(xpsc_cubic_intersections(&wide, &tall, 0.01, keep, &found, &test_error));
    ck_assert_uint_eq(found.count, 2);
}
END_TEST

START_TEST(a_loop_crosses_itself_once)
{
    xpsc_path_point points[4];
    hits found = {0};
    ASSERT_OK(xpsc_path_self_intersections(NULL, xpsc_cubic_as_path(&loop, points), 0.01, keep,
                                           &found, &test_error));
    ck_assert_uint_eq(found.count, 1);
    ASSERT_VALUE(found.items[0].first.t, 0.5 - sqrt(0.15));
    ASSERT_VALUE(found.items[0].second.t, 0.5 + sqrt(0.15));
    ASSERT_POINT(found.items[0].first.point, 50, 30);
}
END_TEST

START_TEST(joints_are_not_intersections)
{
    ck_assert_uint_eq(self_intersections("V0,0 V9,0 V9,9 V0,9 Z"), 0);
    ck_assert_uint_eq(self_intersections("V0,0 V4,0 V4,0 V9,0 V9,9 V0,9 V0,0 Z"), 0);
    ck_assert_uint_eq(self_intersections("V0,0 V9,0 V9,9 V0,0"), 0);
    ck_assert_uint_eq(self_intersections("V0,0 C0,9 C9,9 V9,0 Z"), 0);
    ck_assert_uint_eq(self_intersections("V0,0 C9,0 C0,9 Z"), 0);
    ck_assert_uint_eq(self_intersections("V0,0 C100,100 C0,100 V100,0"), 0);
    ck_assert_uint_eq(self_intersections("V0,0 V9,0 C5,0 C0,4 V0,9 Z"), 0);
    ck_assert_uint_eq(self_intersections("V1,1 Z"), 0);
    ck_assert_uint_eq(self_intersections(""), 0);
}
END_TEST

START_TEST(crossings_and_touches_count_once)
{
    ck_assert_uint_eq(self_intersections("V0,0 V8,8 V8,0 V0,8 Z"), 1);
    ck_assert_uint_eq(self_intersections("V0,0 V4,4 V8,8 V8,0 V4,4 V0,8 Z"), 1);
    ck_assert_uint_eq(self_intersections("V0,0 V8,0 V8,8 V4,0 V0,8 Z"), 1);
    ck_assert_uint_eq(self_intersections("V0,0 V8,0 V8,8 V4,0"), 1);
    ck_assert_uint_eq(self_intersections("V0,0 V8,0 V4,0 V4,8 Z"), 1);
    /* The chords of this ring are clear of each other; its curve is not. */
    ck_assert_uint_eq(self_intersections("V0,0 V8,0 V8,2 C6,-4 C2,-4 V0,2 Z"), 2);
}
END_TEST

START_TEST(a_shared_stretch_ends)
{
    hits found = {.enough = 300};
    ASSERT_OK(xpsc_cubic_intersections(&ess, &ess, 1e-300, keep, &found, &test_error));
    ck_assert_uint_eq(found.count, 300);
}
END_TEST

static xpsc_point direction_at(xpsc_path path, xpsc_position position)
{
    xpsc_segment segment;
    REQUIRE(xpsc_path_next_segment(path, &position.index, &segment));
    return xpsc_cubic_tangent(&segment.curve, position.t);
}

static double turn_of(xpsc_point a, xpsc_point b, xpsc_point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Every clear crossing of two fine polylines must have been found. Gives their number. */
static size_t expect_found(const hits *found, xpsc_path a, xpsc_path b)
{
    size_t clear = 0;
    for (size_t i = 0; i + 1 < a.count; i++) {
        for (size_t j = 0; j + 1 < b.count; j++) {
            xpsc_point p = place_of(&a.points[i]), q = place_of(&a.points[i + 1]);
            xpsc_point r = place_of(&b.points[j]), s = place_of(&b.points[j + 1]);
            double before = turn_of(r, s, p), after = turn_of(r, s, q);
            if (before * after >= 0 || turn_of(p, q, r) * turn_of(p, q, s) >= 0 ||
                fabs(before - after) < 0.3 * distance_between(p, q) * distance_between(r, s))
                continue;
            double share = before / (before - after), least = INFINITY;
            xpsc_point at = {p.x + share * (q.x - p.x), p.y + share * (q.y - p.y)};
            for (size_t k = 0; k < found->count; k++)
                least = fmin(least, distance_between(found->items[k].first.point, at));
            REQUIRE(least < 0.1);
            clear++;
        }
    }
    return clear;
}

START_TEST(random_paths_against_brute_force)
{
    static xpsc_path_point copy[1000];
    test_random random = {9};
    size_t clear = 0;
    for (int i = 0; i < 100; i++) {
        drawing one, other;
        xpsc_path a = random_path(&random, &one, 3, false),
                  b = random_path(&random, &other, 3, false);
        hits found = {0};
        ASSERT_OK(xpsc_path_intersections(NULL, a, b, 1e-4, keep, &found, &test_error));
        for (size_t j = 0; j < found.count; j++)
            REQUIRE(distance_between(found.items[j].first.point, found.items[j].second.point) <=
                    1e-4);
        xpsc_path fine = brute_polyline(a, 200);
        fine.points = memcpy(copy, fine.points, fine.count * sizeof *copy);
        clear += expect_found(&found, fine, brute_polyline(b, 200));

        /* Two rings cross as often one way as the other. */
        a.closed = b.closed = true;
        found.count = 0;
        ASSERT_OK(xpsc_path_intersections(NULL, a, b, 1e-7, keep, &found, &test_error));
        int balance = 0;
        for (size_t j = 0; j < found.count; j++)
            balance += turn_of((xpsc_point){0, 0}, direction_at(a, found.items[j].first),
                               direction_at(b, found.items[j].second)) > 0
                           ? 1
                           : -1;
        REQUIRE(balance == 0);
    }
    ck_assert_uint_gt(clear, 100);
}
END_TEST

START_TEST(a_tangle_is_refused)
{
    enum {
        COUNT = 8000
    };
    static xpsc_path_point comb[COUNT];
    for (int i = 0; i < COUNT; i++)
        comb[i] = (xpsc_path_point){.x = i + 1e6 * (i % 2), .y = 1e6 * (i % 2)};
    hits found = {0};
    ASSERT_FAILS(xpsc_path_self_intersections(NULL, (xpsc_path){comb, COUNT, false}, 1, keep,
                                              &found, &test_error),
                 XPSC_E_LIMIT, "too-tangled");
}
END_TEST

START_TEST(the_index_agrees_with_a_scan)
{
    static xpsc_box boxes[600];
    static const size_t counts[] = {0, 1, 8, 9, 64, 65, 600};
    test_random random = {10};
    xpi_box_index index = {0};
    for (size_t round = 0; round < 2 * COUNT_OF(counts); round++) {
        size_t count = counts[round / 2];
        xpi_box_index_clear(&index);
        for (size_t i = 0; i < count; i++) {
            boxes[i] = xpi_box_grown(xpi_box_of(random_point(&random)), 3);
            ASSERT_OK(xpi_box_index_add(NULL, &index, boxes[i], &test_error));
        }
        ASSERT_OK(xpi_box_index_build(
            NULL, &index, round % 2 ? XPI_BOXES_IN_A_ROW : XPI_BOXES_SCATTERED, &test_error));
        for (int query = 0; query < 50; query++) {
            xpsc_box window = xpi_box_grown(xpi_box_of(random_point(&random)), query);
            int seen[COUNT_OF(boxes)] = {0};
            xpi_box_search search;
            xpi_box_search_start(&search, &index, window);
            for (size_t item; xpi_box_search_next(&search, &item);)
                seen[item]++;
            for (size_t i = 0; i < count; i++)
                REQUIRE(seen[i] == xpi_boxes_meet(&boxes[i], &window));
        }
    }
    xpi_box_index_free(NULL, &index);
}
END_TEST

START_TEST(a_shape_agrees_with_its_paths)
{
    test_random random = {11};
    xpi_shape shape = {0};
    for (int i = 0; i < 100; i++) {
        drawing storage[3];
        xpsc_path rings[3];
        for (size_t j = 0; j < 3; j++)
            rings[j] = random_path(&random, &storage[j], j ? 3 : 18, true);
        ASSERT_OK(xpi_shape_set(NULL, &shape, rings, 3, &test_error));
        for (int query = 0; query < 30; query++) {
            xpsc_point point = random_point(&random);
            double least = INFINITY;
            for (size_t j = 0; j < 3; j++) {
                xpsc_position position;
                ASSERT_OK(xpsc_path_nearest(rings[j], point, &position, &test_error));
                least = fmin(least, distance_between(position.point, point));
            }
            xpi_nearest nearest;
            REQUIRE(xpi_shape_contains(&shape, point) == xpsc_polygon_contains(rings, 3, point));
            REQUIRE(xpi_shape_nearest(&shape, point, INFINITY, &nearest));
            ASSERT_NEAR(nearest.distance, least, 1e-11);
            REQUIRE(!xpi_shape_nearest(&shape, point, 0.999 * least, &nearest));
            REQUIRE(xpi_shape_is_near(&shape, point, 1.001 * least) &&
                    !xpi_shape_is_near(&shape, point, 0.999 * least));
        }
    }
    xpi_shape_free(NULL, &shape);
}
END_TEST

TCase *intersect_case(void)
{
    TCase *tests = tcase_create("intersect");
    tcase_add_test(tests, two_cubics_meet_nine_times);
    tcase_add_test(tests, a_loop_crosses_itself_once);
    tcase_add_test(tests, joints_are_not_intersections);
    tcase_add_test(tests, crossings_and_touches_count_once);
    tcase_add_test(tests, a_shared_stretch_ends);
    tcase_add_test(tests, random_paths_against_brute_force);
    tcase_add_test(tests, a_tangle_is_refused);
    tcase_add_test(tests, the_index_agrees_with_a_scan);
    tcase_add_test(tests, a_shape_agrees_with_its_paths);
    return tests;
}
