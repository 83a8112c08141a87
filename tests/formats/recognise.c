/* Telling formats and compressions by content and by name. */
#include "cases.h"

static xpsc_format identified(xpsc_text bytes)
{
    xpsc_format format;
    xpsc_source *source = source_of_bytes(NULL, bytes);
    ASSERT_OK(xpsc_source_identify(source, &format, NULL, &test_error));
    xpsc_source_free(source);
    return format;
}

static const struct {
    const char *text;
    xpsc_format format;
} contents[] = {
    {"{\"splines\": [{\"name\": \"Feature 1\", \"points\": []}]}", XPSC_FORMAT_HERMITE},
    {"{\"name\": \"\\\"features\\\":\", \"Points\": []}", XPSC_FORMAT_HERMITE},
    {"{\"origin\": {\"coordinates\": [1, 2]}, \"splines\": []}", XPSC_FORMAT_HERMITE},
    {"[{\"position\": [0, 0, 0], \"arrive_tangent\": [1, 0, 0]}]", XPSC_FORMAT_HERMITE},
    {"{\"points\": 3, \"type\": \"FeatureCollection\"", XPSC_FORMAT_GEOJSON},
    {"{\"properties\": {\"splines\": 1}, \"name\": \"splines\"}", XPSC_FORMAT_GEOJSON},
    {"\x1e[{\"type\": \"Point\", \"coordinates\": [1, 2]}]", XPSC_FORMAT_GEOJSON},
    {"{\"cut\\", XPSC_FORMAT_GEOJSON},
    {"[1, 2]", XPSC_FORMAT_UNKNOWN},
    {"<?xml version='1.0'?><!-- <a> --><s:svg/>", XPSC_FORMAT_SVG},
    {"<?xml version='1.0'?><!-- a --><kml/>", XPSC_FORMAT_UNKNOWN},
    {"I\n1200\n1 0 0 0 XPSC Test\n", XPSC_FORMAT_APT},
    {"I\n800\nDSF2TEXT\n", XPSC_FORMAT_DSF_TEXT},
    {"", XPSC_FORMAT_UNKNOWN},
};

START_TEST(content_tells_the_format)
{
    ck_assert_int_eq(identified(xpsc_text_of(contents[_i].text)), contents[_i].format);
}
END_TEST

START_TEST(svg_may_be_utf16_or_follow_a_long_comment)
{
    static char text[20000] = "<!-- <b> ";
    memset(text + strlen(text), 'x', 17000);
    memcpy(text + strlen(text), "--><svg/>", sizeof "--><svg/>");
    ck_assert_int_eq(identified(xpsc_text_of(text)), XPSC_FORMAT_SVG);
    ck_assert_int_eq(identified((xpsc_text){"\xff\xfe<\0s\0", 6}), XPSC_FORMAT_SVG);
    ck_assert_int_eq(identified((xpsc_text){"\0<\0s", 4}), XPSC_FORMAT_SVG);
    ck_assert_int_eq(identified((xpsc_text){"\xff\xfeI\0\n\0", 6}), XPSC_FORMAT_UNKNOWN);
}
END_TEST

static const struct {
    const char *path;
    bool known;
    xpsc_format format;
    xpsc_compression compression;
} names[] = {
    {"a/APT.DAT.GZ", true, XPSC_FORMAT_APT, XPSC_COMPRESSION_GZIP},
    {"+47-009.dsf.7z", true, XPSC_FORMAT_DSF, XPSC_COMPRESSION_7Z},
    {"apt.dat.apz", true, XPSC_FORMAT_APT, XPSC_COMPRESSION_APZ},
    {"mesh.obj", true, XPSC_FORMAT_OBJ, XPSC_COMPRESSION_NONE},
    {"out.json.gz", true, XPSC_FORMAT_UNKNOWN, XPSC_COMPRESSION_GZIP},
    {"world.gz", false, XPSC_FORMAT_UNKNOWN, XPSC_COMPRESSION_GZIP},
    {NULL, false, XPSC_FORMAT_UNKNOWN, XPSC_COMPRESSION_NONE},
};

START_TEST(a_name_suggests_both)
{
    xpsc_format format;
    xpsc_compression compression;
    ck_assert(xpsc_guess_from_name(names[_i].path, &format, &compression) == names[_i].known);
    ck_assert_int_eq(format, names[_i].format);
    ck_assert_int_eq(compression, names[_i].compression);
}
END_TEST

START_TEST(only_a_tile_stays_in_7z)
{
    ck_assert_int_eq(xpsc_compression_for("a.dsf", XPSC_COMPRESSION_7Z), XPSC_COMPRESSION_7Z);
    ck_assert_int_eq(xpsc_compression_for("a.dsf", XPSC_COMPRESSION_GZIP), XPSC_COMPRESSION_NONE);
    ck_assert_int_eq(xpsc_compression_for("a.dat", XPSC_COMPRESSION_7Z), XPSC_COMPRESSION_NONE);
    ck_assert_int_eq(xpsc_compression_for("a.dsf.gz", XPSC_COMPRESSION_7Z), XPSC_COMPRESSION_GZIP);
    ck_assert(!xpsc_is_loadable(XPSC_FORMAT_APT, XPSC_COMPRESSION_APZ));
    ck_assert(!xpsc_is_loadable(XPSC_FORMAT_SVG, XPSC_COMPRESSION_NONE));
}
END_TEST

START_TEST(names_end_with_the_table)
{
    ck_assert_str_eq(xpsc_format_name(XPSC_FORMAT_DSF_TEXT), "text");
    ck_assert_str_eq(xpsc_compression_extension(XPSC_COMPRESSION_GZIP), ".gz");
    ck_assert_ptr_null(xpsc_format_name(XPSC_FORMAT_UNKNOWN));
    ck_assert_ptr_null(xpsc_format_extension((xpsc_format)99));
    ck_assert_ptr_null(xpsc_compression_name((xpsc_compression)99));
}
END_TEST

TCase *recognise_case(void)
{
    TCase *tests = tcase_create("recognise");
    tcase_add_loop_test(tests, content_tells_the_format, 0, COUNT_OF(contents));
    tcase_add_test(tests, svg_may_be_utf16_or_follow_a_long_comment);
    tcase_add_loop_test(tests, a_name_suggests_both, 0, COUNT_OF(names));
    tcase_add_test(tests, only_a_tile_stays_in_7z);
    tcase_add_test(tests, names_end_with_the_table);
    return tests;
}
