/* Zones, against a test of every feature in a frame. */
#include "cases.h"

#include <math.h>

enum {
    FEATURES = 40,
    MOST_POINTS = 64
};

static xpsc_zones *zones_of(const char *text, double width, const xpsc_box *within)
{
    xpsc_source *source = source_of(NULL, text);
    xpsc_feature_reader *reader;
    xpsc_zones *zones;
    xpsc_zone_options options = {sizeof options, width, within};
    ASSERT_OK(xpsc_feature_reader_new(source, NULL, &reader, &test_error));
    ASSERT_OK(xpsc_zones_new(NULL, reader, &options, &zones, &test_error));
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
    return zones;
}

static xpsc_point random_position(test_random *random, const xpsc_frame *frame)
{
    double east = random_between(random, -100, 100);
    return xpsc_frame_unproject(frame, (xpsc_point){east, random_between(random, -100, 100)});
}

/* Pavements of two rings, and lines. There are no curves at a pole, where mirroring goes wild. */
static void write_airport(test_random *random, const xpsc_frame *frame, char *text)
{
    text += sprintf(text, "I\n1200 Test\n1 0 0 0 TEST Test\n");
    for (int feature = 0; feature < FEATURES; feature++) {
        bool line = feature % 2;
        text += sprintf(text, line ? "120 Line\n" : "110 1 0.25 0 Apron\n");
        for (int node = 0; node < (line ? 4 : 8); node++) {
            xpsc_point at = random_position(random, frame),
                       control = random_position(random, frame);
            bool curved = fabs(frame->origin.y) < 89 && random_below(random, 2);
            text += sprintf(text, "%d %.9f %.9f",
                            (node % 4 < 3 ? 111
                             : line       ? 115
                                          : 113) +
                                curved,
                            at.y, at.x);
            text += curved ? sprintf(text, " %.9f %.9f\n", control.y,
                                     xpsc_longitude_near(control.x, at.x))
                           : sprintf(text, "\n");
        }
    }
    sprintf(text, "99\n");
}

typedef struct projected {
    xpsc_path_point points[2][MOST_POINTS];
    xpsc_path paths[2];
    size_t count;
} projected;

static void project_airport(const char *text, const xpsc_frame *frame, projected *features)
{
    xpsc_source *source = source_of(NULL, text);
    xpsc_feature_reader *reader;
    const xpsc_feature *feature;
    ASSERT_OK(xpsc_feature_reader_new(source, NULL, &reader, &test_error));
    while (xpsc_feature_next(reader, &feature, &test_error) == XPSC_OK) {
        if (feature->path_count == 0)
            continue;
        features->count = feature->path_count;
        for (size_t i = 0; i < feature->path_count; i++)
            features->paths[i] =
                xpsc_frame_project_path(frame, feature->paths[i], features->points[i]);
        features++;
    }
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
}

/* Within a few centimetres of an edge, the projected curve and the true one may disagree. */
static void expect_side(const projected *feature, xpsc_point point, double reach, bool inside)
{
    double gap = INFINITY;
    for (size_t i = 0; i < feature->count; i++) {
        xpsc_position nearest;
        ASSERT_OK(xpsc_path_nearest(feature->paths[i], point, &nearest, &test_error));
        gap = fmin(gap, hypot(nearest.point.x - point.x, nearest.point.y - point.y));
    }
    if (feature->count == 1)
        REQUIRE(fabs(gap - reach) < 0.03 || inside == (gap < reach));
    else
        REQUIRE(gap < 0.03 || inside == xpsc_polygon_contains(feature->paths, 2, point));
}

START_TEST(random_walks_agree_with_a_scan)
{
    static const xpsc_point origins[] = {{-122.3, 47.45}, {180, -60}, {30, -89.9995}};
    static char text[32768];
    static projected features[FEATURES];
    test_random random = {1};
    for (size_t place = 0; place < COUNT_OF(origins); place++) {
        xpsc_frame frame;
        ASSERT_OK(xpsc_frame_at(origins[place], &frame, &test_error));
        write_airport(&random, &frame, text);
        project_airport(text, &frame, features);
        xpsc_zones *zones = zones_of(text, 12, NULL);
        ck_assert_uint_eq(xpsc_zones_count(zones), FEATURES);

        bool inside[FEATURES] = {false};
        size_t total = 0;
        for (int step = 0; step < 300; step++) {
            xpsc_point position = random_position(&random, &frame);
            const xpsc_zone_event *events;
            size_t count;
            ASSERT_OK(xpsc_zones_move(zones, position, &events, &count, &test_error));
            for (size_t i = 0; i < count; i++) {
                REQUIRE(inside[events[i].zone->feature] != events[i].entered);
                REQUIRE(i == 0 || events[i].entered > events[i - 1].entered ||
                        (events[i].entered == events[i - 1].entered &&
                         events[i].zone->feature > events[i - 1].zone->feature));
                inside[events[i].zone->feature] = events[i].entered;
            }
            total += count;
            for (size_t i = 0; i < FEATURES; i++)
                expect_side(&features[i], xpsc_frame_project(&frame, position), 6, inside[i]);
        }
        ck_assert_uint_gt(total, 1000);
        xpsc_zones_free(zones);
    }
}
END_TEST

static size_t count_within(double width, xpsc_box box)
{
    xpsc_zones *zones = zones_of("I\n1200 Test\n1 0 0 0 TEST Test\n"
                                 "130 Fence\n111 0 179.9\n111 0 -179.9\n113 1 -179.9\n"
                                 "120 Line\n111 0 10\n115 1 10\n99\n",
                                 width, &box);
    size_t count = xpsc_zones_count(zones);
    xpsc_zones_free(zones);
    return count;
}

START_TEST(only_zones_in_the_box_are_kept)
{
    ck_assert_uint_eq(count_within(0, (xpsc_box){{-180, -90}, {180, 90}}), 1);
    ck_assert_uint_eq(count_within(1, (xpsc_box){{-180, -90}, {180, 90}}), 2);
    ck_assert_uint_eq(count_within(1, (xpsc_box){{-179.95, 0}, {0, 1}}), 1);
    ck_assert_uint_eq(count_within(1, (xpsc_box){{170, 0}, {11, 1}}), 2);
    ck_assert_uint_eq(count_within(1, (xpsc_box){{10.0001, 0}, {11, 1}}), 0);
    ck_assert_uint_eq(count_within(30, (xpsc_box){{10.0001, 0}, {11, 1}}), 1);
}
END_TEST

START_TEST(bad_arguments)
{
    xpsc_zones *zones;
    const xpsc_zone_event *events;
    size_t count;
    ASSERT_FAILS(xpsc_zones_new(NULL, NULL,
                                &(xpsc_zone_options){sizeof(xpsc_zone_options), .width = NAN},
                                &zones, &test_error),
                 XPSC_E_ARGUMENT, NULL);
    zones = zones_of("I\n1200 Test\n99\n", 0, NULL);
    ASSERT_FAILS(xpsc_zones_move(zones, (xpsc_point){0, 91}, &events, &count, &test_error),
                 XPSC_E_ARGUMENT, NULL);
    ASSERT_OK(xpsc_zones_move(zones, (xpsc_point){0, 90}, &events, &count, &test_error));
    ck_assert_uint_eq(count, 0);
    xpsc_zones_free(zones);
}
END_TEST

TCase *zones_case(void)
{
    TCase *tests = tcase_create("zones");
    tcase_add_test(tests, random_walks_agree_with_a_scan);
    tcase_add_test(tests, only_zones_in_the_box_are_kept);
    tcase_add_test(tests, bad_arguments);
    return tests;
}
