/* Road meshes. */
#include "curves.h"

typedef struct ribbon {
    const xpsc_mesh_vertex *vertices;
    const uint32_t *indices;
    size_t count, index_count;
    double area; /* Seen from above. */
} ribbon;

static xpsc_point from_above(const xpsc_mesh_vertex *vertex)
{
    return (xpsc_point){vertex->position.x, vertex->position.y};
}

static double twice_area(xpsc_point a, xpsc_point b, xpsc_point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Checks what must hold of every mesh. The result is valid until the next call. */
static ribbon ribbon_of(xpsc_path path, double width, double tolerance)
{
    static xpsc_mesh *mesh;
    if (!mesh)
        ASSERT_OK(xpsc_mesh_new(NULL, &mesh, &test_error));
    xpsc_mesh_clear(mesh);
    xpsc_ribbon_options options = {sizeof options, .width = width, .tolerance = tolerance};
    ASSERT_OK(xpsc_mesh_add_ribbon(mesh, path, &options, &test_error));

    ribbon r = {0};
    r.vertices = xpsc_mesh_vertices(mesh, &r.count);
    r.indices = xpsc_mesh_indices(mesh, &r.index_count);
    for (size_t i = 0; i < r.count; i++) {
        xpsc_vector n = r.vertices[i].normal;
        REQUIRE(fabs(n.x * n.x + n.y * n.y + n.z * n.z - 1) < 1e-12 && n.z >= 0);
        REQUIRE(i == 0 || r.vertices[i].v >= r.vertices[i - 1].v);
    }
    for (size_t i = 0; i < r.index_count; i += 3) {
        const uint32_t *at = &r.indices[i];
        REQUIRE(at[0] < r.count && at[1] < r.count && at[2] < r.count);
        double area = twice_area(from_above(&r.vertices[at[0]]), from_above(&r.vertices[at[1]]),
                                 from_above(&r.vertices[at[2]]));
        REQUIRE(area > -1e-12);
        r.area += area / 2;
    }
    return r;
}

/* The vertices whose texture coordinate is `u`. Valid until the next call. */
static xpsc_path edge_of(const ribbon *r, double u)
{
    static xpsc_path_point points[20000];
    size_t count = 0;
    for (size_t i = 0; i < r->count; i++) {
        REQUIRE(count < COUNT_OF(points));
        if (r->vertices[i].u == u)
            points[count++] =
                (xpsc_path_point){.x = r->vertices[i].position.x, .y = r->vertices[i].position.y};
    }
    return (xpsc_path){points, count, false};
}

START_TEST(the_arch)
{
    xpsc_path_point points[4];
    ribbon r = ribbon_of(xpsc_cubic_as_path(&arch, points), 10, 1e-4);
    double length;
    ASSERT_NEAR(distance_to_polyline(edge_of(&r, 0), (xpsc_point){11.625, 59.25}), 0, 1e-4);
    ASSERT_NEAR(distance_to_polyline(edge_of(&r, 1), (xpsc_point){19.625, 53.25}), 0, 1e-4);
    ASSERT_OK(xpsc_path_length(edge_of(&r, 0), 1, &length, &test_error));
    ASSERT_NEAR(length, 215.707963268, 1e-3);
    ASSERT_OK(xpsc_path_length(edge_of(&r, 1), 1, &length, &test_error));
    ASSERT_NEAR(length, 184.292036732, 1e-3);
    ASSERT_NEAR(r.area, 2000, 0.01);

    r = ribbon_of(xpsc_cubic_as_path(&arch, points), 10, 0.3);
    ASSERT_VALUE(r.vertices[r.count - 1].v, 200);
    ck_assert_uint_lt(r.count, 2 * 30);
}
END_TEST

/* What 16 equal steps would have cost. */
START_TEST(fixed_steps_fall_short)
{
    xpsc_path_point points[4];
    xpsc_path steps = brute_polyline(xpsc_cubic_as_path(&arch, points), 16);
    double length, stray = 0;
    ASSERT_OK(xpsc_path_length(steps, 1, &length, &test_error));
    ASSERT_VALUE(length, 199.693126684);
    for (int i = 0; i < 100000; i++)
        stray = fmax(stray, distance_to_polyline(steps, xpsc_cubic_point(&arch, i / 1e5)));
    ASSERT_NEAR(stray, 0.292966279396, 1e-7);
}
END_TEST

START_TEST(true_width_on_a_slope)
{
    drawing storage;
    ribbon r = ribbon_of(draw(&storage, "V0,0,0 C0,0,0 C50,0,5 V100,0,10 V200,0,20"), 10, 0.01);
    for (size_t i = 0; i < r.count; i++) {
        ASSERT_VALUE(r.vertices[i].position.y, 5 - 10 * r.vertices[i].u);
        ASSERT_NEAR(r.vertices[i].normal.z, 0.995037190210, 1e-10);
        ASSERT_NEAR(r.vertices[i].normal.x, -0.0995037190210, 1e-10);
        ASSERT_VALUE(r.vertices[i].v, r.vertices[i].position.x * sqrt(1.01));
    }
    ck_assert_uint_eq(r.count, 6);
    ck_assert_uint_gt(ribbon_of(draw(&storage, "V0,0,0 C30,0,9 C60,0,9 V90,0,0"), 10, 0.01).count,
                      40);
}
END_TEST

START_TEST(joins)
{
    drawing storage;
    ribbon r = ribbon_of(draw(&storage, "V0,0 V10,0 V10,0 V10,10 V0,10 Z"), 2, 0.01);
    ck_assert_uint_eq(r.count, 10);
    ASSERT_VALUE(r.area, 144 - 64);
    ASSERT_POINT(r.vertices[1].position, -1, -1);
    ASSERT_POINT(r.vertices[9].position, -1, -1);
    ASSERT_VALUE(r.vertices[9].v, 40);

    /* Beside a curve the outside is a wedge, on whichever side that is. */
    ASSERT_VALUE(ribbon_of(draw(&storage, "V0,0 V10,0 C10,3 C10,6 V10,10"), 2, 0.01).area, 41);
    ASSERT_VALUE(ribbon_of(draw(&storage, "V0,0 V10,0 C10,-3 C10,-6 V10,-10"), 2, 0.01).area, 41);
    /* Past the limit the corner is bevelled. */
    r = ribbon_of(draw(&storage, "V-10,0 V0,0 V-10,1"), 2, 0.01);
    ck_assert(xpsc_path_bounds(edge_of(&r, 1)).max.x < 0.1);
    ck_assert_uint_eq(ribbon_of(draw(&storage, "V1,1 V1,1,5"), 2, 0.01).count, 0);
}
END_TEST

START_TEST(edges_keep_their_tolerance)
{
    test_random random = {18};
    for (int i = 0; i < 200; i++) {
        drawing storage;
        xpsc_path path = random_path(&random, &storage, 3, i % 2);
        double width = random_between(&random, 0.5, 20),
               tolerance = random_tolerance(&random, 0.01, 1), length;
        ribbon r = ribbon_of(path, width, tolerance);
        ASSERT_OK(xpsc_path_length(path, 1e-9, &length, &test_error));
        ASSERT_NEAR(r.vertices[r.count - 1].v, length, tolerance);
        for (int u = 0; u <= 1; u++) {
            xpsc_path edge = edge_of(&r, u);
            xpsc_segment segment;
            for (size_t cursor = 0; xpsc_path_next_segment(path, &cursor, &segment);) {
                for (int j = 1; segment.curved && j < 101; j++) {
                    xpsc_point at = brute_point(&segment.curve, j / 101.0),
                               forward = xpsc_cubic_tangent(&segment.curve, j / 101.0);
                    double aside = (0.5 - u) * width;
                    if (forward.x != 0 || forward.y != 0)
                        ASSERT_NEAR(
                            distance_to_polyline(edge, (xpsc_point){at.x - aside * forward.y,
                                                                    at.y + aside * forward.x}),
                            0, tolerance);
                }
            }
        }
    }
}
END_TEST

TCase *ribbon_case(void)
{
    TCase *tests = tcase_create("ribbon");
    tcase_add_test(tests, the_arch);
    tcase_add_test(tests, fixed_steps_fall_short);
    tcase_add_test(tests, true_width_on_a_slope);
    tcase_add_test(tests, joins);
    tcase_add_test(tests, edges_keep_their_tolerance);
    return tests;
}
