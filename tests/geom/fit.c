/* Fitting: its goals, what it must keep, and its tolerance against brute force. */
#include "curves.h"

#define MAX_DENSE 200000

static xpsc_path_point dense[MAX_DENSE];

static xpsc_path_point vertex(double x, double y)
{
    return (xpsc_path_point){.x = x, .y = y};
}

static xpsc_path sampled(const xpsc_cubic *curve, size_t steps)
{
    for (size_t i = 0; i <= steps; i++) {
        xpsc_point point = brute_point(curve, (double)i / (double)steps);
        dense[i] = vertex(point.x, point.y);
    }
    return (xpsc_path){dense, steps + 1, false};
}

static xpsc_path circle(double radius, size_t steps)
{
    for (size_t i = 0; i < steps; i++) {
        double angle = 2 * PI * (double)i / (double)steps;
        dense[i] = vertex(radius * cos(angle), radius * sin(angle));
    }
    return (xpsc_path){dense, steps, true};
}

static double last_deviation;

static xpsc_path fit(xpsc_path path, double tolerance, xpsc_fit_target target)
{
    xpsc_fit_options options = {.size = sizeof options, .target = target};
    ASSERT_OK(xpsc_path_fit(NULL, path, tolerance, &options, fresh_builder(), &last_deviation,
                            &test_error));
    REQUIRE(last_deviation <= tolerance);
    return built_path();
}

static size_t count_vertices(xpsc_path path)
{
    size_t count = 0;
    for (size_t i = 0; i < path.count; i++)
        count += path.points[i].role == XPSC_VERTEX;
    return count;
}

/* The handle of vertex `i` on one side, less the vertex. */
static xpsc_point handle_at(xpsc_path path, size_t i, bool leaving)
{
    const xpsc_path_point *at = &path.points[i];
    const xpsc_path_point *next = &path.points[(i + (leaving ? 1 : path.count - 1)) % path.count];
    return next->role == XPSC_CONTROL ? (xpsc_point){next->x - at->x, next->y - at->y}
                                      : (xpsc_point){0, 0};
}

static size_t apt_points(xpsc_path path)
{
    size_t points = 0;
    for (size_t i = 0; i < path.count; i++) {
        if (path.points[i].role != XPSC_VERTEX)
            continue;
        xpsc_point in = handle_at(path, i, false), out = handle_at(path, i, true);
        int handles = (in.x != 0 || in.y != 0) + (out.x != 0 || out.y != 0);
        bool is_end = !path.closed && (i == 0 || i + 1 == path.count);
        bool mirrored = hypot(in.x + out.x, in.y + out.y) < 1e-11;
        points += handles == 0 ? 1 : is_end || mirrored ? 2 : handles == 1 ? 3 : 5;
    }
    return points;
}

/* The furthest that a sample of `from` lies from `to`. */
static double furthest(xpsc_path from, xpsc_path to)
{
    xpsc_segment segment;
    double worst = 0;
    for (size_t cursor = 0; xpsc_path_next_segment(from, &cursor, &segment);) {
        int steps = segment.curved || from.count < 50 ? 48 : 2;
        for (int i = 0; i < steps; i++) {
            xpsc_point point = brute_point(&segment.curve, (double)i / steps);
            xpsc_position nearest;
            REQUIRE(xpsc_path_nearest(to, point, &nearest, NULL) == XPSC_OK);
            worst = fmax(worst, distance_between(point, nearest.point));
        }
    }
    return worst;
}

static void expect_within_deviation(xpsc_path input, xpsc_path result)
{
    REQUIRE(furthest(input, result) <= last_deviation + 1e-9);
    REQUIRE(furthest(result, input) <= last_deviation + 1e-9);
}

START_TEST(dense_samples_of_a_cubic_come_back_as_one)
{
    const xpsc_cubic *curves[] = {&arch, &ess};
    xpsc_path input = sampled(curves[_i % 2], 400);
    xpsc_path result = fit(input, 0.01, _i < 2 ? XPSC_FIT_VC : XPSC_FIT_APT);
    ck_assert_uint_eq(result.count, 4);
    ASSERT_NEAR(distance_between(place_of(&result.points[1]), curves[_i % 2]->p1), 0, 0.2);
    ASSERT_NEAR(distance_between(place_of(&result.points[2]), curves[_i % 2]->p2), 0, 0.2);
    expect_within_deviation(input, result);
}
END_TEST

START_TEST(a_circle_takes_at_most_four_cubics)
{
    static const size_t steps[] = {360, 501, 1000, 4003};
    xpsc_path input = circle(100, steps[_i]), result = fit(input, 0.03, XPSC_FIT_VC);
    ck_assert(result.closed);
    ck_assert_uint_le(count_vertices(result), 4);
    expect_within_deviation(input, result);

    result = fit(input, 0.03, XPSC_FIT_APT);
    ck_assert_uint_eq(count_vertices(result), 4);
    /* Four mirrored vertices need quarters of equal length. */
    ck_assert_uint_le(apt_points(result), steps[_i] % 4 == 0 ? 8 : 11);
    expect_within_deviation(input, result);
}
END_TEST

START_TEST(an_over_noded_cubic_is_joined_again)
{
    for (size_t i = 0; i < 12; i++) {
        xpsc_cubic part = xpsc_cubic_part(&ess, (double)i / 12, (double)(i + 1) / 12);
        xpsc_cubic_as_path(&part, &dense[3 * i]);
    }
    ck_assert_uint_eq(fit((xpsc_path){dense, 37, false}, 1e-4, XPSC_FIT_APT).count, 4);
}
END_TEST

START_TEST(straight_runs_stay_lines_between_their_corners)
{
    drawing storage;
    xpsc_path input = brute_polyline(draw(&storage, "V0,0 V90,0 V90,40 V30,70 V0,40 Z"), 50);
    for (size_t i = 0; i < 250; i++)
        dense[i] = vertex(input.points[i].x, input.points[i].y);
    xpsc_path result = fit((xpsc_path){dense, 250, true}, 0.1, (xpsc_fit_target)_i);
    ck_assert_uint_eq(result.count, 5);
    for (size_t i = 0; i < 5; i++)
        ASSERT_POINT(result.points[i], storage.points[i].x, storage.points[i].y);
}
END_TEST

START_TEST(a_corner_is_kept_even_within_the_tolerance)
{
    dense[0] = vertex(0, 0);
    dense[1] = vertex(10, 0);
    dense[2] = vertex(10.3, 0.4);
    dense[3] = vertex(20, 0.4);
    xpsc_path input = {dense, 4, false};
    xpsc_fit_options options = {.size = sizeof options, .corner_angle = 3};
    ASSERT_OK(xpsc_path_fit(NULL, input, 0.5, &options, fresh_builder(), NULL, &test_error));
    ck_assert_uint_eq(built_path().count, 4);
    ck_assert_uint_eq(fit(input, 0.5, XPSC_FIT_VC).count, 2);
}
END_TEST

START_TEST(tags_change_where_they_did)
{
    xpsc_path input = sampled(&arch, 300);
    for (size_t i = 0; i <= 300; i++)
        dense[i].tag = i < 77 ? 5 : 9;
    xpsc_path result = fit(input, 0.01, XPSC_FIT_VC);
    ck_assert_uint_eq(result.count, 7);
    ck_assert_uint_eq(result.points[0].tag, 5);
    ck_assert_uint_eq(result.points[3].tag, 9);
    ck_assert(result.points[3].x == dense[77].x && result.points[3].y == dense[77].y);
}
END_TEST

START_TEST(handles_are_mirrored_where_that_is_smaller)
{
    drawing storage;
    draw(&storage, "V-50,0 V0,0 C20,0 C40,20 V40,40 C40,60.1 C20,80 V0,80");
    for (size_t i = 0; i < storage.count; i++)
        storage.points[i].tag = 0;
    xpsc_path input = {storage.points, storage.count, false};
    ck_assert_uint_eq(apt_points(input), 1 + 3 + 5 + 2);
    xpsc_path result = fit(input, 0.03, XPSC_FIT_APT);
    ck_assert_uint_eq(apt_points(result), 1 + 2 + 2 + 2);
    expect_within_deviation(input, result);

    result = fit(input, 0.03, XPSC_FIT_VC);
    ck_assert_uint_eq(result.count, input.count);
    ck_assert_mem_eq(result.points, input.points, input.count * sizeof *input.points);
}
END_TEST

START_TEST(a_line_that_doubles_back_is_not_cut_short)
{
    xpsc_fit_options options = {.size = sizeof options, .corner_angle = 180};
    ASSERT_OK(xpsc_path_fit(NULL, sampled(&backtrack, 500), 0.01, &options, fresh_builder(), NULL,
                            &test_error));
    double length;
    ASSERT_OK(xpsc_path_length(built_path(), 1e-6, &length, &test_error));
    ASSERT_NEAR(length, 189.442719100, 0.1);
}
END_TEST

START_TEST(heights_are_held_to_the_tolerance)
{
    for (size_t i = 0; i <= 100; i++) {
        dense[i] = vertex((double)i, 0);
        dense[i].z = 10 - (double)((i - 50) * (i - 50)) / 250;
    }
    xpsc_path input = {dense, 101, false}, result = fit(input, 0.01, XPSC_FIT_VC);
    ck_assert_uint_eq(result.count, 4);
    ASSERT_NEAR((result.points[1].z + result.points[2].z) * 3 / 8, 10, 0.01);
    result = fit(input, 0.5, XPSC_FIT_LINES);
    ck_assert_uint_eq(result.count, count_vertices(result));
    ck_assert(result.count >= 5 && result.count <= 6);
}
END_TEST

static bool count_crossing(void *user, const xpsc_intersection *intersection)
{
    (void)intersection;
    ++*(int *)user;
    return true;
}

static int crossings_of(xpsc_path ring)
{
    int count = 0;
    ASSERT_OK(xpsc_path_self_intersections(NULL, ring, 1e-7, count_crossing, &count, &test_error));
    return count;
}

/* The two sides of a wavy strip lie much closer together than the tolerance. */
START_TEST(a_thin_ring_does_not_start_to_cross_itself)
{
    test_random random = {(uint64_t)_i + 1};
    double wave = random_between(&random, 3, 9), width = random_between(&random, 0.02, 0.2);
    for (size_t i = 0; i < 200; i++) {
        double x = (double)i / 2, y = 2 * sin(x / wave);
        dense[i] = vertex(x, y);
        dense[399 - i] = vertex(x, y + width);
    }
    xpsc_path input = {dense, 400, true}, result = fit(input, 0.3, (xpsc_fit_target)(_i % 4));
    ck_assert_int_eq(crossings_of(input), 0);
    ck_assert_int_eq(crossings_of(result), 0);
    ck_assert(xpsc_path_area(result) > 0);
}
END_TEST

START_TEST(a_ring_smaller_than_the_tolerance_stays_a_ring)
{
    xpsc_path result = fit(circle(0.01, 60), 1, XPSC_FIT_APT);
    ck_assert_uint_eq(result.count, 3);
    ck_assert(xpsc_path_area(result) > 0);
}
END_TEST

/* A random path, cut into many lines or cubics, some of them disturbed or repeated. */
static xpsc_path over_noded(test_random *random, double noise)
{
    drawing storage;
    xpsc_path path = random_path(random, &storage, 4, random_below(random, 2));
    xpsc_segment segment;
    size_t count = 0;
    for (size_t cursor = 0; xpsc_path_next_segment(path, &cursor, &segment);) {
        bool lines = random_below(random, 2);
        size_t parts = 1 + random_below(random, lines ? 80 : 7);
        for (size_t i = 0; i < parts; i++) {
            xpsc_cubic part = xpsc_cubic_part(&segment.curve, (double)i / (double)parts,
                                              (double)(i + 1) / (double)parts);
            if (random_below(random, 30) == 0)
                dense[count++] = vertex(part.p0.x, part.p0.y);
            xpsc_cubic_as_path(&part, &dense[count]);
            dense[count].y += random_between(random, -noise, noise);
            count += lines ? 1 : 3;
        }
    }
    if (!path.closed || count == 0)
        dense[count++] = vertex(path.points[path.count - 1].x, path.points[path.count - 1].y);
    return (xpsc_path){dense, count, path.closed};
}

START_TEST(random_paths_stay_within_the_tolerance_and_never_grow)
{
    test_random random = {(uint64_t)_i + 100};
    size_t before = 0, after = 0;
    for (int i = 0; i < 60; i++) {
        double tolerance = random_tolerance(&random, 1e-3, 3);
        xpsc_path input = over_noded(&random, i % 2 ? tolerance / 2 : 0);
        xpsc_path result = fit(input, tolerance, (xpsc_fit_target)_i);
        ASSERT_OK(xpsc_path_validate(result, &test_error));
        expect_within_deviation(input, result);
        if (_i == XPSC_FIT_APT)
            REQUIRE(apt_points(result) <= apt_points(input));
        else if (_i != XPSC_FIT_DSF_POLYGON)
            REQUIRE(result.count <= input.count);
        before += count_vertices(input);
        after += count_vertices(result);
    }
    ck_assert_uint_lt(after, before * 2 / 3);
}
END_TEST

START_TEST(a_long_noisy_chain_is_fitted_to_its_end)
{
    test_random random = {7};
    for (size_t i = 0; i < MAX_DENSE; i++) {
        double x = (double)i / 10;
        dense[i] = vertex(x, 30 * sin(x / 100) + random_between(&random, -0.01, 0.01));
    }
    /* There are 64 half waves. */
    ck_assert_uint_le(count_vertices(fit((xpsc_path){dense, MAX_DENSE, false}, 0.1, XPSC_FIT_VC)),
                      80);
}
END_TEST

START_TEST(degrees_are_fitted_in_metres_across_the_antimeridian)
{
    xpsc_frame frame;
    ASSERT_OK(xpsc_frame_at((xpsc_point){179.9995, 60}, &frame, &test_error));
    xpsc_path input = circle(100, 720);
    for (size_t i = 0; i < input.count; i++) {
        xpsc_point position = xpsc_frame_unproject(&frame, place_of(&dense[i]));
        dense[i] = vertex(position.x, position.y);
    }
    ASSERT_OK(
        xpsc_earth_fit(NULL, input, 0.03, NULL, fresh_builder(), &last_deviation, &test_error));
    xpsc_path result = built_path();
    xpsc_path_point planar[12];
    ck_assert_uint_eq(result.count, 12);
    ck_assert(result.points[0].x == dense[0].x);
    last_deviation += 0.003; /* A cubic in degrees is not quite that of its projected controls. */
    expect_within_deviation(xpsc_frame_project_path(&frame, input, dense),
                            xpsc_frame_project_path(&frame, result, planar));
}
END_TEST

START_TEST(bad_input_is_refused)
{
    static const double tolerances[] = {0, -1, NAN, INFINITY};
    xpsc_path input = circle(1, 20);
    xpsc_path_builder *out = fresh_builder();
    for (size_t i = 0; i < COUNT_OF(tolerances); i++) {
        ASSERT_REFUSED(xpsc_path_fit(NULL, input, tolerances[i], NULL, out, NULL, &test_error));
        ASSERT_REFUSED(xpsc_earth_fit(NULL, input, tolerances[i], NULL, out, NULL, &test_error));
    }
    xpsc_fit_options options = {.size = sizeof options, .corner_angle = NAN};
    ASSERT_REFUSED(xpsc_path_fit(NULL, input, 1, &options, out, NULL, &test_error));
    options = (xpsc_fit_options){.size = sizeof options, .target = (xpsc_fit_target)4};
    ASSERT_REFUSED(xpsc_path_fit(NULL, input, 1, &options, out, NULL, &test_error));
    dense[3].y = 91;
    ASSERT_REFUSED(xpsc_earth_fit(NULL, input, 1, NULL, out, NULL, &test_error));
    dense[3].y = NAN;
    ASSERT_REFUSED(xpsc_path_fit(NULL, input, 1, NULL, out, NULL, &test_error));
}
END_TEST

START_TEST(extreme_input_gives_a_path)
{
    ck_assert_uint_eq(fit(circle(100, 500), 1e-300, XPSC_FIT_APT).count, 500);
    ck_assert_uint_eq(fit(circle(100, 500), 1e29, XPSC_FIT_APT).count, 3);
    ck_assert_uint_eq(fit(circle(1e29, 500), 3e25, XPSC_FIT_VC).count, 12);
    ck_assert_uint_eq(fit(circle(0, 50000), 1, XPSC_FIT_APT).count, 50000);
    ck_assert_uint_eq(fit(circle(1, 1), 1, XPSC_FIT_VC).count, 1);
}
END_TEST

TCase *fit_case(void)
{
    TCase *tests = tcase_create("fit");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, dense_samples_of_a_cubic_come_back_as_one, 0, 4);
    tcase_add_loop_test(tests, a_circle_takes_at_most_four_cubics, 0, 4);
    tcase_add_test(tests, an_over_noded_cubic_is_joined_again);
    tcase_add_loop_test(tests, straight_runs_stay_lines_between_their_corners, 0, 4);
    tcase_add_test(tests, a_corner_is_kept_even_within_the_tolerance);
    tcase_add_test(tests, tags_change_where_they_did);
    tcase_add_test(tests, handles_are_mirrored_where_that_is_smaller);
    tcase_add_test(tests, a_line_that_doubles_back_is_not_cut_short);
    tcase_add_test(tests, heights_are_held_to_the_tolerance);
    tcase_add_loop_test(tests, a_thin_ring_does_not_start_to_cross_itself, 0, 12);
    tcase_add_test(tests, a_ring_smaller_than_the_tolerance_stays_a_ring);
    tcase_add_loop_test(tests, random_paths_stay_within_the_tolerance_and_never_grow, 0, 4);
    tcase_add_test(tests, a_long_noisy_chain_is_fitted_to_its_end);
    tcase_add_test(tests, degrees_are_fitted_in_metres_across_the_antimeridian);
    tcase_add_test(tests, bad_input_is_refused);
    tcase_add_test(tests, extreme_input_gives_a_path);
    return tests;
}
