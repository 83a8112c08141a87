/* Bad input, results past the limit, and allocations that fail. */
#include "curves.h"

static bool ignore(void *user, const xpsc_intersection *intersection)
{
    (void)user;
    (void)intersection;
    return true;
}

static xpsc_status add_ribbon(const xpsc_context *context, xpsc_path path, double width,
                              double tolerance)
{
    xpsc_mesh *mesh;
    xpsc_ribbon_options options = {sizeof options, .width = width, .tolerance = tolerance};
    xpsc_status status = xpsc_mesh_new(context, &mesh, &test_error);
    if (status != XPSC_OK)
        return status;
    status = xpsc_mesh_add_ribbon(mesh, path, &options, &test_error);
    size_t count;
    xpsc_mesh_vertices(mesh, &count);
    REQUIRE(count == 0 || status == XPSC_OK);
    xpsc_mesh_free(mesh);
    return status;
}

enum {
    CALLS = 17
};

/* Every call that takes a curve and a tolerance. */
static xpsc_status call(int number, const xpsc_context *context, const xpsc_cubic *curve,
                        double tolerance)
{
    static xpsc_point points[1000];
    xpsc_path_point storage[4];
    xpsc_path path = xpsc_cubic_as_path(curve, storage);
    xpsc_error *err = &test_error;
    xpsc_position positions[8];
    xpsc_volume volumes[8];
    double value = 1;
    size_t count;
    switch (number) {
    case 0:
        return xpsc_cubic_flatten(curve, tolerance, points, COUNT_OF(points), &count, err);
    case 1:
        return xpsc_path_flatten(context, path, tolerance, fresh_builder(), err);
    case 2:
        return xpsc_earth_flatten(context, path, tolerance, fresh_builder(), err);
    case 3:
        return add_ribbon(context, path, 1, tolerance);
    case 4:
        return xpsc_cubic_length(curve, tolerance, &value, err);
    case 5:
        return xpsc_cubic_at_length(curve, 1, tolerance, &value, err);
    case 6:
        return xpsc_cubic_intersections(curve, &ess, tolerance, ignore, NULL, err);
    case 7:
        return xpsc_path_length(path, tolerance, &value, err);
    case 8:
        return xpsc_path_at_lengths(path, &value, 1, tolerance, positions, err);
    case 9:
        return xpsc_path_intersections(context, (xpsc_path){storage, 1, true}, path, tolerance,
                                       ignore, NULL, err);
    case 10:
        return xpsc_path_self_intersections(context, path, tolerance, ignore, NULL, err);
    case 11:
        return xpsc_path_offset(context, path, 1, 4, tolerance, fresh_builder(), err);
    case 12:
        return xpsc_earth_length(path, tolerance, &value, err);
    case 13:
        return xpsc_path_stations(path, 100, tolerance, positions, 8, &count, err);
    case 14:
        return xpsc_path_volumes(path, 100, 1, 1, tolerance, volumes, 8, &count, err);
    case 15:
        return xpsc_polygon_fill(context, &path, 1, 10, tolerance, points, COUNT_OF(points), &count,
                                 err);
    default:
        return xpsc_earth_flatten(
            context,
            xpsc_cubic_as_path(&(xpsc_cubic){{0, -89.9}, curve->p1, {60, -89.9}, {90, -89.9}},
                               storage),
            tolerance, fresh_builder(), err);
    }
}

START_TEST(numbers_that_are_not_finite_or_positive)
{
    static const double bad[] = {NAN, INFINITY, -INFINITY, 1e300, 0, -1};
    for (int number = 0; number < CALLS; number++) {
        for (size_t i = 0; i < COUNT_OF(bad); i++) {
            xpsc_cubic broken = ess;
            broken.p1.x = bad[i];
            ASSERT_REFUSED(call(number, NULL, &ess, bad[i]));
            if (i < 4)
                ASSERT_REFUSED(call(number, NULL, &broken, 1));
        }
    }
    drawing storage;
    xpsc_path path = draw(&storage, "V0,0 V1,0 V1,1");
    size_t count;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ASSERT_REFUSED(xpsc_path_stations(path, bad[i], 1, NULL, 0, &count, &test_error));
        ASSERT_REFUSED(xpsc_path_volumes(path, 1, bad[i], 1, 1, NULL, 0, &count, &test_error));
        ASSERT_REFUSED(xpsc_polygon_fill(NULL, &path, 1, bad[i], 1, NULL, 0, &count, &test_error));
        ASSERT_REFUSED(xpsc_path_offset(NULL, path, 1, bad[i], 1, fresh_builder(), &test_error));
        ASSERT_REFUSED(add_ribbon(NULL, path, bad[i], 1));
        ASSERT_REFUSED(
            xpsc_handles_correct(&(xpsc_cubic){.p3 = {bad[i], 1}}, XPSC_HANDLES_SUM, &test_error));
    }
}
END_TEST

START_TEST(other_bad_arguments)
{
    drawing storage;
    xpsc_frame frame;
    xpsc_position position;
    double value;
    ASSERT_REFUSED(xpsc_frame_at((xpsc_point){0, 91}, &frame, &test_error));
    ASSERT_REFUSED(xpsc_frame_at((xpsc_point){NAN, 0}, &frame, &test_error));
    ASSERT_REFUSED(xpsc_earth_area(draw(&storage, "V0,0 V0,91"), &value, &test_error));
    ASSERT_REFUSED(xpsc_path_length(draw(&storage, "V0,0 C1,1 V2,0"), 1, &value, &test_error));
    ASSERT_REFUSED(xpsc_path_nearest((xpsc_path){0}, (xpsc_point){0, 0}, &position, &test_error));
    ASSERT_REFUSED(xpsc_path_at_lengths(draw(&storage, "V0,0 V2,0"), (double[]){1, 0}, 2, 1,
                                        &position, &test_error));
    ASSERT_REFUSED(
        xpsc_path_offset(NULL, draw(&storage, "V0,0 V0,0"), 1, 4, 1, fresh_builder(), &test_error));
    ASSERT_REFUSED(xpsc_path_from_hermite(NULL, &(xpsc_hermite_point){.leave.z = NAN}, 1, true,
                                          fresh_builder(), &test_error));
    ASSERT_REFUSED(
        xpsc_handles_correct(&(xpsc_cubic){.p3 = {1, 1}}, (xpsc_handle_rule)3, &test_error));
}
END_TEST

START_TEST(a_tiny_tolerance_fails_or_is_rounded)
{
    const xpsc_cubic *curves[] = {&arch, &cusp, &loop};
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        for (int number = 0; number < CALLS; number++) {
            if (number <= 3 || number == 16)
                ASSERT_FAILS(call(number, NULL, curves[i], 1e-300), XPSC_E_LIMIT,
                             "too-many-points");
            else
                ASSERT_OK(call(number, NULL, curves[i], 1e-300));
        }
    }
    xpsc_path_point storage[4];
    xpsc_path path = xpsc_cubic_as_path(&arch, storage);
    size_t count;
    ASSERT_FAILS(xpsc_path_stations(path, 1e-5, 1, NULL, 0, &count, &test_error), XPSC_E_LIMIT,
                 "too-many-points");
    ASSERT_FAILS(xpsc_polygon_fill(NULL, &path, 1, 0.01, 1, NULL, 0, &count, &test_error),
                 XPSC_E_LIMIT, "too-many-points");
}
END_TEST

typedef struct ration {
    int left, held;
} ration;

static void *rationed_resize(void *user, void *block, size_t size)
{
    ration *r = user;
    if (r->left-- == 0)
        return NULL;
    r->held += block == NULL;
    return realloc(block, size);
}

static void rationed_release(void *user, void *block)
{
    ((ration *)user)->held--;
    free(block);
}

START_TEST(each_allocation_fails_in_turn)
{
    ration r = {.left = -1};
    xpsc_context *context;
    ASSERT_OK(xpsc_context_new(&(xpsc_allocator){rationed_resize, rationed_release, &r}, &context));
    int held = r.held, failures = 0;
    for (int number = 0; number < CALLS; number++) {
        xpsc_status status = XPSC_E_MEMORY;
        for (int allowed = 0; status != XPSC_OK; allowed++) {
            r.left = allowed;
            status = call(number, context, &ess, number == 2 || number == 16 ? 1000 : 0.01);
            REQUIRE(status == (r.left < 0 ? XPSC_E_MEMORY : XPSC_OK) && r.held == held);
            failures += status != XPSC_OK;
        }
    }
    ck_assert_int_gt(failures, 20);
    xpsc_context_free(context);
}
END_TEST

START_TEST(extreme_curves_end_in_a_result_or_a_refusal)
{
    static const double values[] = {0,      0,      1,  -1,  1 + 1e-15,  3,     1e-30,
                                    1e-170, 1e-310, 89, 1e9, 1e9 + 1e-6, -1e30, 1e30};
    test_random random = {19};
    for (int i = 0; i < 300; i++) {
        xpsc_cubic curve;
        xpsc_point *points[] = {&curve.p0, &curve.p1, &curve.p2, &curve.p3};
        size_t first = random_below(&random, COUNT_OF(values) - 2);
        for (size_t j = 0; j < COUNT_OF(points); j++) {
            points[j]->x = values[first + random_below(&random, 3)];
            points[j]->y = values[first + random_below(&random, 3)];
        }
        xpsc_box box = xpsc_cubic_bounds(&curve);
        double tolerance = 1e-3 * (1 + distance_between(box.min, box.max));
        for (int number = 0; number < CALLS; number++) {
            xpsc_status status = call(number, NULL, &curve, tolerance);
            REQUIRE(status == XPSC_OK || status == XPSC_E_ARGUMENT || status == XPSC_E_LIMIT ||
                    status == XPSC_E_SPACE);
            if (status == XPSC_OK && (number == 1 || number == 2 || number == 11 || number == 16))
                built_path(); /* The builder refuses what is not finite. */
        }
    }
}
END_TEST

TCase *refusals_case(void)
{
    TCase *tests = tcase_create("refusals");
    tcase_add_test(tests, numbers_that_are_not_finite_or_positive);
    tcase_add_test(tests, other_bad_arguments);
    tcase_add_test(tests, a_tiny_tolerance_fails_or_is_rounded);
    tcase_add_test(tests, each_allocation_fails_in_turn);
    tcase_add_test(tests, extreme_curves_end_in_a_result_or_a_refusal);
    return tests;
}
