/* Frames, geodesics, and paths in degrees. */
#include "geom/earth.h"
#include "curves.h"

static const xpsc_point pole_runway[2] = {{-72.28231968, -89.97964272},
                                          {74.28231968, -89.99964272}};

static xpsc_frame frame_at(xpsc_point origin)
{
    xpsc_frame frame;
    ASSERT_OK(xpsc_frame_at(origin, &frame, &test_error));
    return frame;
}

static double geodesic(xpsc_point from, xpsc_point to)
{
    double metres;
    ASSERT_OK(xpsc_earth_distance(from, to, &metres, &test_error));
    return metres;
}

static xpi_extent extent_of(xpsc_path path)
{
    xpi_extent extent;
    ASSERT_OK(xpsc_earth_length(path, 1e-8, &extent.length, &test_error));
    ASSERT_OK(xpsc_earth_area(path, &extent.area, &test_error));
    ASSERT_OK(xpsc_earth_bounds(path, &extent.bounds, &test_error));
    return extent;
}

static void expect_box(xpsc_box box, double west, double south, double east, double north)
{
    ASSERT_POINT(box.min, west, south);
    ASSERT_POINT(box.max, east, north);
}

START_TEST(metres_in_a_degree)
{
    ASSERT_POINT(xpsc_earth_scale(0), 111319.490793, 110574.275822);
    ASSERT_POINT(xpsc_earth_scale(45), 78846.8350940, 111131.777414);
    ASSERT_POINT(xpsc_earth_scale(-60), 55800.0015724, 111412.287458);
    /* The sphere of X-Plane's own tools. */
    ASSERT_NEAR(111195.066271 / xpsc_earth_scale(0).y, 1.0056, 1e-4);
}
END_TEST

START_TEST(worked_frames)
{
    static const struct {
        xpsc_point origin, target, metres;
        double geodesic;
    } rows[] = {
        {{-122.3, 47.45}, {-122.27, 47.47}, {2261.59420030, 2224.03232469}, 3171.92826796},
        {{179.99, -16.7}, {-179.99, -16.69}, {2133.18683783, 1106.55273951}, 2403.11159214},
        {{0, -90}, {90, -89.99}, {1116.93978981, 0}, 0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        xpsc_frame frame = frame_at(rows[i].origin);
        ASSERT_NEAR(distance_between(xpsc_frame_project(&frame, rows[i].target), rows[i].metres), 0,
                    1e-7);
        ASSERT_POINT(xpsc_frame_unproject(&frame, rows[i].metres), rows[i].target.x,
                     rows[i].target.y);
        if (rows[i].geodesic > 0)
            ASSERT_NEAR(geodesic(rows[i].origin, rows[i].target), rows[i].geodesic, 1e-6);
    }
    ASSERT_NEAR(geodesic(pole_runway[0], pole_runway[1]), 2307.19228905, 1e-6);
}
END_TEST

/* Why a frame is more than degrees times the scale at its origin. */
START_TEST(scaled_degrees_go_wrong)
{
    xpsc_point scale = xpsc_earth_scale(47.45), scaled = {0.03 * scale.x, 0.02 * scale.y};
    ASSERT_NEAR(distance_between(scaled, (xpsc_point){2261.59420030, 2224.03232469}), 0.96, 0.01);
    scale = xpsc_earth_scale(pole_runway[0].y);
    ASSERT_NEAR(hypot((pole_runway[1].x - pole_runway[0].x) * scale.x,
                      (pole_runway[1].y - pole_runway[0].y) * scale.y),
                6231, 1);
}
END_TEST

START_TEST(the_plane_shortens_distances_a_little)
{
    static const double rows[][2] = {{5000, 0.0005}, {10000, 0.004}, {50000, 0.5}};
    xpsc_frame frame = frame_at((xpsc_point){10, 45});
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        xpsc_point target = xpsc_frame_unproject(&frame, (xpsc_point){0, rows[i][0]});
        ASSERT_NEAR(geodesic(frame.origin, target) - rows[i][0], rows[i][1], rows[i][1] / 20);
    }
    ck_assert(isnan(xpsc_frame_unproject(&frame, (xpsc_point){7e6, 0}).x));
}
END_TEST

START_TEST(frames_invert_everywhere)
{
    test_random random = {13};
    for (int i = 0; i < 5000; i++) {
        double longitude = i % 3 ? random_between(&random, -180, 180) : 180;
        xpsc_frame frame = frame_at(
            (xpsc_point){longitude, fmax(-90, fmin(90, random_between(&random, -95, 95)))});
        xpsc_point point = random_point(&random);
        double scale = random_tolerance(&random, 1, 2e4);
        point = (xpsc_point){(point.x - 50) * scale, (point.y - 50) * scale};
        xpsc_point position = xpsc_frame_unproject(&frame, point);
        REQUIRE(fabs(position.x) <= 180 && fabs(position.y) <= 90);
        ASSERT_NEAR(distance_between(xpsc_frame_project(&frame, position), point), 0, 1e-7);
    }
}
END_TEST

START_TEST(long_geodesics)
{
    ASSERT_NEAR(geodesic((xpsc_point){0, 0}, (xpsc_point){90, 0}), 6378137 * PI / 2, 1e-4);
    ASSERT_NEAR(geodesic((xpsc_point){0, 0}, (xpsc_point){0, 90}), 10001965.729, 1e-3);
    ASSERT_NEAR(geodesic((xpsc_point){5, 5}, (xpsc_point){365, 5}), 0, 1e-9);
    double metres;
    ASSERT_FAILS(
        xpsc_earth_distance((xpsc_point){0, 0}, (xpsc_point){179.8, 0.1}, &metres, &test_error),
        XPSC_E_UNSUPPORTED, "antipodal");
}
END_TEST

START_TEST(across_the_antimeridian)
{
    drawing storage;
    xpsc_path path = draw(&storage, "V179.999,60 C179.999,60.001 C-179.999,60.001 V-179.999,60");
    xpi_extent extent = extent_of(path);
    ASSERT_NEAR(extent.length, 222.956764559, 1e-8 + 1e-10 * 223);
    expect_box(extent.bounds, 179.999, 60, -179.999, 60.00075);
    ASSERT_OK(xpsc_earth_flatten(NULL, path, 0.01, fresh_builder(), &test_error));
    ASSERT_POINT(built_path().points[built_path().count - 1], 180.001, 60);

    xpsc_segment segment;
    xpi_unwrap(storage.points, path.count, 180);
    ck_assert(xpsc_path_next_segment(path, &(size_t){0}, &segment));
    ASSERT_POINT(xpsc_cubic_point(&segment.curve, 0.5), 180, 60.00075);
    ASSERT_VALUE(xpsc_longitude_near(180.001, 0), -179.999);
    ASSERT_NEAR(extent_of(draw(&storage, "V179.9995,-16 V-179.9995,-16")).length, 107, 0.1);
    expect_box(extent_of(draw(&storage, "V180,0 V-179,1")).bounds, -180, 0, -179, 1);
}
END_TEST

START_TEST(at_the_pole)
{
    drawing storage;
    xpsc_path runway = draw(&storage, "V-72.28231968,-89.97964272 V74.28231968,-89.99964272");
    ASSERT_NEAR(extent_of(runway).length, 2307.19228905, 1e-3);
    ck_assert(extent_of(runway).bounds.min.y < -89.9998);

    xpsc_path square = draw(&storage, "V0,-89.99 V-90,-89.99 V180,-89.99 V90,-89.99 Z");
    xpi_extent extent = extent_of(square);
    ASSERT_NEAR(extent.area, 2 * 1116.93978981 * 1116.93978981, 0.1);
    expect_box(extent.bounds, -180, -90, 180, -89.99);

    /* Lines that are straight in degrees must still follow the straight runway. */
    runway = draw(&storage, "V-72.28231968,-89.97964272 V74.28231968,-89.99964272");
    ASSERT_OK(xpsc_earth_flatten(NULL, runway, 0.05, fresh_builder(), &test_error));
    xpsc_frame frame = frame_at(pole_runway[0]);
    xpsc_path lines = built_path();
    xpsc_point end = xpsc_frame_project(&frame, pole_runway[1]);
    xpsc_segment line;
    for (size_t cursor = 0; xpsc_path_next_segment(lines, &cursor, &line);)
        for (int i = 0; i < 10; i++)
            REQUIRE(distance_to_line(
                        (xpsc_point){0, 0}, end,
                        xpsc_frame_project(&frame, brute_point(&line.curve, i / 10.0))) <= 0.05);
    ck_assert(lines.count < 500 &&
              distance_between(place_of(&lines.points[lines.count - 1]), pole_runway[1]) == 0);
}
END_TEST

START_TEST(large_areas)
{
    const double whole = 510065621724088.4; /* The area of the ellipsoid. */
    drawing storage;
    xpi_extent half = extent_of(draw(&storage, "V0,0 V120,0 V-120,0 Z"));
    ASSERT_VALUE(half.area, whole / 2);
    ASSERT_VALUE(half.length, 2 * PI * 6378137);
    expect_box(half.bounds, -180, 0, 180, 90);
    ASSERT_NEAR(extent_of(draw(&storage, "V0,0 V90,0 V90,90 V0,90 Z")).area, whole / 8,
                1e-9 * whole);
    ASSERT_NEAR(extent_of(draw(&storage, "V7,0 V7,90")).length, 10001965.729, 1e-2);
}
END_TEST

START_TEST(unions_of_boxes)
{
    xpsc_box east = {{170, 0}, {175, 1}}, west = {{-175, -1}, {-170, 0}},
             empty = xpsc_path_bounds((xpsc_path){0});
    xpsc_box both = xpsc_earth_bounds_union(east, west);
    expect_box(both, 170, -1, -170, 1);
    expect_box(xpsc_earth_bounds_union(west, both), 170, -1, -170, 1);
    expect_box(xpsc_earth_bounds_union(empty, east), 170, 0, 175, 1);
    expect_box(xpsc_earth_bounds_union(east, (xpsc_box){{10, 0}, {20, 5}}), 10, 0, 175, 5);
    expect_box(xpsc_earth_bounds_union(both, (xpsc_box){{-171, 0}, {171, 0}}), -180, -1, 180, 1);
}
END_TEST

/* A random path some hundreds of metres across, anywhere short of the poles. */
static xpsc_path random_earth_path(test_random *random, drawing *storage, bool closed)
{
    xpsc_path path = random_path(random, storage, 4, closed);
    double longitude = random_below(random, 3) ? random_between(random, -180, 180) : 179.998;
    double latitude = random_between(random, -88, 88);
    for (size_t i = 0; i < path.count; i++) {
        storage->points[i].x = xpsc_longitude_near(longitude + storage->points[i].x * 4e-5, 0);
        storage->points[i].y = latitude + storage->points[i].y * 4e-5;
    }
    return path;
}

START_TEST(random_paths_against_a_frame)
{
    static xpsc_path_point fine_points[10000], flat_points[10000];
    test_random random = {14};
    for (int i = 0; i < 60; i++) {
        drawing storage;
        xpsc_path path = random_earth_path(&random, &storage, true);
        xpi_extent extent = extent_of(path);
        double tolerance = random_tolerance(&random, 0.02, 5), length;
        ASSERT_OK(xpsc_earth_flatten(NULL, path, tolerance, fresh_builder(), &test_error));

        xpsc_frame frame = frame_at(place_of(path.points));
        xpi_unwrap(storage.points, path.count, path.points[0].x);
        /* Flattened lines are straight in degrees, so each is bent in the frame. */
        xpsc_path flat = built_path();
        for (size_t j = 0; j < 8 * flat.count; j++) {
            const xpsc_path_point *a = &flat.points[j / 8],
                                  *b = &flat.points[(j / 8 + 1) % flat.count];
            REQUIRE(j < COUNT_OF(flat_points));
            flat_points[j] = (xpsc_path_point){.x = a->x + (b->x - a->x) * (double)(j % 8) / 8,
                                               .y = a->y + (b->y - a->y) * (double)(j % 8) / 8};
        }
        flat = xpsc_frame_project_path(&frame, (xpsc_path){flat_points, 8 * flat.count, true},
                                       flat_points);

        size_t count = 0;
        xpsc_segment segment;
        for (size_t cursor = 0; xpsc_path_next_segment(path, &cursor, &segment);) {
            for (int j = 0; j < 2000; j++) {
                xpsc_point at = xpsc_frame_project(&frame, brute_point(&segment.curve, j / 2000.0));
                fine_points[count++] = (xpsc_path_point){.x = at.x, .y = at.y};
                REQUIRE(j % 37 || distance_to_polyline(flat, at) <= tolerance);
            }
        }
        xpsc_path fine = {fine_points, count, true};
        ASSERT_OK(xpsc_path_length(fine, 1, &length, &test_error));
        ASSERT_NEAR(extent.length, length, 0.005);
        ASSERT_NEAR(extent.area, xpsc_path_area(fine), 0.5);
    }
}
END_TEST

START_TEST(heights_can_count_in_flattening)
{
    drawing storage;
    xpsc_path hump = draw(&storage, "V0,0,0 C0.001,0,10 C0.002,0,10 V0.003,0,0");
    xpi_path_points out = {0};
    ASSERT_OK(xpi_earth_flatten(NULL, hump, 0.01, false, &out, &test_error));
    ck_assert_uint_eq(out.count, 2);
    out.count = 0;
    ASSERT_OK(xpi_earth_flatten(NULL, hump, 0.01, true, &out, &test_error));
    ck_assert(out.count > 20 && out.count < 40);
    for (size_t i = 1; i < out.count; i++) {
        double t = (out.items[i - 1].x + out.items[i].x) / 0.006;
        ASSERT_NEAR((out.items[i - 1].z + out.items[i].z) / 2, 30 * t * (1 - t), 0.0101);
    }
    xpi_free(NULL, out.items);
}
END_TEST

TCase *earth_case(void)
{
    TCase *tests = tcase_create("earth");
    tcase_add_test(tests, metres_in_a_degree);
    tcase_add_test(tests, worked_frames);
    tcase_add_test(tests, scaled_degrees_go_wrong);
    tcase_add_test(tests, the_plane_shortens_distances_a_little);
    tcase_add_test(tests, frames_invert_everywhere);
    tcase_add_test(tests, long_geodesics);
    tcase_add_test(tests, across_the_antimeridian);
    tcase_add_test(tests, at_the_pole);
    tcase_add_test(tests, large_areas);
    tcase_add_test(tests, unions_of_boxes);
    tcase_add_test(tests, random_paths_against_a_frame);
    tcase_add_test(tests, heights_can_count_in_flattening);
    return tests;
}
