/* The schema as a binding sees it. */
#include "texts.h"

#include <xpsc/apt_schema.h>

START_TEST(fields_are_found_by_name_and_offset)
{
    xpsc_apt_field_type type;
    size_t offset;
    ck_assert_str_eq(xpsc_apt_code_field(XPSC_APT_RUNWAY, 17, &type, &offset), "end2_lat");
    ck_assert_int_eq(type, XPSC_APT_FIELD_LATITUDE);
    ck_assert_uint_eq(offset, offsetof(xpsc_apt_row, as.runway.ends[1].at.lat));
    ck_assert_str_eq(xpsc_apt_code_field(XPSC_APT_VERSION, 0, &type, NULL), "notice");
    ck_assert_int_eq(type, XPSC_APT_FIELD_TEXT);
    ck_assert_ptr_null(xpsc_apt_code_field(XPSC_APT_RUNWAY, 25, NULL, NULL));
    ck_assert_ptr_null(xpsc_apt_code_field(103, 0, NULL, NULL));

    ck_assert_int_eq(xpsc_apt_code_after(INT32_MIN), XPSC_APT_AIRPORT);
    ck_assert_int_eq(xpsc_apt_code_after(INT32_MAX), 0);
    ck_assert_int_eq(xpsc_apt_code_since(XPSC_APT_START_USE), 1050);
    REQUIRE(xpsc_apt_code_is_child(1301, 15) && xpsc_apt_code_is_child(1204, 1202));
    REQUIRE(!xpsc_apt_code_is_child(1204, 1206) && !xpsc_apt_code_is_child(19, 0));
}
END_TEST

START_TEST(surfaces_and_styles_have_names)
{
    ck_assert_str_eq(xpsc_apt_surface_name(52), "concrete_52");
    ck_assert_str_eq(xpsc_apt_style_name(54), "runway_hold_bordered");
    REQUIRE(!xpsc_apt_surface_name(-1) && !xpsc_apt_surface_name(39) && !xpsc_apt_style_name(50));
    ck_assert_int_eq(xpsc_apt_surface_code("Dry lakebed"), 12);
    ck_assert_int_eq(xpsc_apt_style_code("blue-lights"), 102);
    ck_assert_int_eq(xpsc_apt_style_code("777"), 777);
    REQUIRE(xpsc_apt_surface_code("lava") == -1 && xpsc_apt_style_code(NULL) == -1);
}
END_TEST

TCase *schema_case(void)
{
    TCase *tests = tcase_create("schema");
    tcase_add_test(tests, fields_are_found_by_name_and_offset);
    tcase_add_test(tests, surfaces_and_styles_have_names);
    return tests;
}
