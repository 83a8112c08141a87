/* Drawing and checking paths. */
#include "cases.h"

#include <math.h>

START_TEST(a_ring_keeps_its_closing_curve_and_tags)
{
    xpsc_path_builder *builder;
    const xpsc_path *paths;
    size_t count;
    ASSERT_OK(xpsc_path_builder_new(NULL, &builder, &test_error));
    xpsc_path_move_to(builder, (xpsc_point){0, 0});
    xpsc_path_set_tag(builder, 7);
    xpsc_path_line_to(builder, (xpsc_point){1, 0});
    xpsc_path_set_tag(builder, 8);
    xpsc_path_curve_to(builder, (xpsc_point){1, 1}, (xpsc_point){0, 1}, (xpsc_point){0, 0});
    xpsc_path_close(builder);
    xpsc_path_move_to(builder, (xpsc_point){5, 5});
    xpsc_path_line_to(builder, (xpsc_point){6, 5});

    ASSERT_OK(xpsc_path_builder_paths(builder, &paths, &count, &test_error));
    REQUIRE(count == 2 && paths[0].count == 4 && paths[0].closed);
    REQUIRE(paths[0].points[0].tag == 7 && paths[0].points[1].tag == 8);
    REQUIRE(paths[0].points[3].role == XPSC_CONTROL && paths[0].points[3].y == 1);
    REQUIRE(paths[1].count == 2 && !paths[1].closed && paths[1].points[1].x == 6);

    xpsc_path_builder_clear(builder);
    xpsc_path_line_to(builder, (xpsc_point){6, 5});
    ASSERT_FAILS(xpsc_path_builder_paths(builder, &paths, &count, &test_error), XPSC_E_ARGUMENT,
                 NULL);
    xpsc_path_builder_clear(builder);
    xpsc_path_move_to(builder, (xpsc_point){0, 0});
    xpsc_path_line_to(builder, (xpsc_point){NAN, 5});
    ASSERT_FAILS(xpsc_path_builder_paths(builder, &paths, &count, &test_error), XPSC_E_ARGUMENT,
                 NULL);
    xpsc_path_builder_free(builder);
}
END_TEST

static const struct {
    const char *roles;
    bool closed, valid;
} streams[] = {
    {"", false, true},     {"VCCVVCCV", false, true}, {"VVCC", true, true}, {"VVCC", false, false},
    {"VCV", false, false}, {"VCCCV", false, false},   {"CCV", true, false}, {"VVC", true, false},
};

START_TEST(the_rule_of_none_or_two)
{
    xpsc_path_point points[8] = {{0}};
    xpsc_path path = {points, strlen(streams[_i].roles), streams[_i].closed};
    for (size_t i = 0; i < path.count; i++)
        points[i].role = streams[_i].roles[i] == 'C' ? XPSC_CONTROL : XPSC_VERTEX;
    ck_assert_int_eq(xpsc_path_validate(path, NULL), streams[_i].valid ? XPSC_OK : XPSC_E_ARGUMENT);
}
END_TEST

TCase *builder_case(void)
{
    TCase *tests = tcase_create("builder");
    tcase_add_test(tests, a_ring_keeps_its_closing_curve_and_tags);
    tcase_add_loop_test(tests, the_rule_of_none_or_two, 0, COUNT_OF(streams));
    return tests;
}
