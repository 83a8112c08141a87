/* Each rule for tiles fires where it should, and not on the nearest thing that is right. */
#include "judging.h"

#define POL "POLYGON_DEF a.pol / "
#define PATCH(planes, more)                                                                        \
    "TERRAIN_DEF a.ter / BEGIN_PATCH 0 0 -1 1 " planes " / BEGIN_PRIMITIVE 0 / "                   \
    "PATCH_VERTEX 20 10 0" more " / PATCH_VERTEX 20 10.1 0" more " / PATCH_VERTEX 20.1 10 0" more  \
    " / END_PRIMITIVE / END_PATCH"

#define CORNER(at, height) "PATCH_VERTEX " at " " height " 0 0 / "
#define GROUND(flags, height)                                                                      \
    "TERRAIN_DEF a.ter / BEGIN_PATCH 0 0 -1 " flags                                                \
    " 5 / BEGIN_PRIMITIVE 2 / " CORNER("20 10", height) CORNER("20 11", height)                    \
        CORNER("21 11", height) CORNER("21 10", height) "END_PRIMITIVE / END_PATCH"
#define FOUR POINT("20.1 10.1") POINT("20.2 10.1") POINT("20.2 10.2") POINT("20.1 10.2")
#define IMAGE WINDING(POINT("20.1 10.1 0 0") POINT("20.2 10.1 1 0") POINT("20.2 10.2 1 1"))

static const example tiles[] = {
    {OVERLAY POL POLYGON("0 0 2", TRIANGLE), ""},
    {"PROPERTY sim/west 20 / PROPERTY sim/south 10 / PROPERTY sim/east 22 / PROPERTY sim/north 11 "
     "/ PROPERTY sim/overlay 1",
     "tile-size"},
    {OVERLAY "PROPERTY sim/exclude_obj 20,1/10,1/20,2/10,2", "!bad-exclusion"},
    {OVERLAY "PROPERTY sim/exclude_obj 20.2/10.1/20.1/10.2", "empty-exclusion"},
    {OVERLAY "PROPERTY sim/exclude_obj 20.1/10.1/20.2/10.2;20.1/10.1,20.2/10.1,20.2/10.2", ""},
    {OVERLAY "PROPERTY sim/overlay 1 / " PATCH("5", " 0 0"), "overlay-mesh"},
    {BOUNDS, "no-terrain"},
    {BOUNDS PATCH("5", " 0 0"), "bare-terrain"},
    {BOUNDS GROUND("1", "0"), ""},
    {BOUNDS GROUND("0", "0"), "soft-terrain"},
    {BOUNDS GROUND("2", "0"), "bare-terrain"},
    {BOUNDS GROUND("1", "-32768"), "missing-raster"},
    {OVERLAY "PROPERTY sim/exclude_obj 20.1/ 10.1/ 20.2/ 10.2", ""},
    {OVERLAY "PROPERTY sim/exclude_for 20.1/10.1/20.2/10.2;20.1/10.1,20.2/10.1,20.2/10.2",
     "exclusion-polygon"},
    {OVERLAY "PROPERTY sim/exclude_obj 20.1/10.1/20.2/10.2;20.1/10.1,20.2/10.1",
     "exclusion-polygon"},
    {OVERLAY "PROPERTY sim/exclude_obj 20.1/10.1/20.2/10.2;20.1/10.1,20.2/10.1,20.2/10.2,20.1",
     "exclusion-polygon"},
    {OVERLAY "PROPERTY sim/filter/aptid K1X2 / PROPERTY sim/filter/aptid ksea", "filter-case"},
    {OVERLAY "POLYGON_DEF a.ags / " POLYGON("0 512 2", TRIANGLE) POLYGON("0 513 2", TRIANGLE),
     "bad-parameter"},
    {OVERLAY "POLYGON_DEF a.str / " POLYGON("0 0 2", TRIANGLE) POLYGON("0 1 2", TRIANGLE),
     "bad-parameter"},
    {OVERLAY "POLYGON_DEF a.agb / " POLYGON("0 0 2", WINDING(FOUR)), ""},
    {OVERLAY "POLYGON_DEF a.agb / " POLYGON("0 0 2", WINDING(FOUR POINT("20.05 10.15"))),
     "block-sides"},
    {OVERLAY POL POLYGON("0 1 4", IMAGE), "bad-parameter"},
    {OVERLAY POL POLYGON("0 65535 4", IMAGE), ""},
    {OVERLAY "OBJECT_DEF a.obj / OBJECT_AGL 0 20.5 10.5 101 0 / OBJECT_AGL 0 20.5 10.5 99 0 / "
             "OBJECT_MSL 0 20.5 10.5 101 0 / OBJECT_MSL 0 20.5 10.5 -1001 0",
     "object-height object-height"},
    {OVERLAY NETWORK ROAD("1 20.1 10.1", "SHAPE_POINT 20.2 10.1 0 / SHAPE_POINT 20.2 10.2 0 / ",
                          "1 20.1 10.1"),
     "closed-road"},
    {OVERLAY NETWORK "BEGIN_SEGMENT 0 1 1 20.1 10.1 5 / END_SEGMENT 2 20.2 10.1 6", "road-level"},
    {OVERLAY "OBJECT_DEF a.pol / POLYGON_DEF a.obj / NETWORK_DEF a.lin / OBJECT_DEF A.OBJ",
     "definition-kind definition-kind definition-kind"},
    {OVERLAY "OBJECT_DEF a.agp / OBJECT_MSL 0 20.5 10.5 3 0", "odd-planes"},
    {OVERLAY
     "POLYGON_DEF a.lin / " POLYGON("0 0 3", WINDING(POINT("20.1 10.1 0") POINT("20.2 10.1 0"))),
     "!plane-layout"},
    {OVERLAY POL POLYGON("0 65535 2", TRIANGLE), "odd-planes"},
    {OVERLAY "POLYGON_DEF a.fac / " POLYGON("0 9 2", TRIANGLE TRIANGLE), "extra-winding"},
    {OVERLAY POL POLYGON("0 0 2", TRIANGLE TRIANGLE), "wrong-winding"},
    {OVERLAY POL POLYGON("0 0 2",
                         WINDING(POINT("20.9 10.1") POINT("21.2 10.1") POINT("21.2 10.2"))),
     ""},
    {OVERLAY POL POLYGON("0 0 2",
                         WINDING(POINT("20.9 10.1") POINT("21.3 10.1") POINT("21.3 10.2"))),
     "outside-tile"},

    {OVERLAY NETWORK ROAD("1 20.1 10.1", "SHAPE_POINT 20.2 10.1 1 / ", "2 20.2 10.2")
         ROAD("2 20.2 10.2", "", "3 20.3 10.3"),
     ""},
    {OVERLAY NETWORK ROAD("1 20.1 10.1", "", "3 20.2 10.2"), "junction-gap"},
    {OVERLAY NETWORK ROAD("1 20.1 10.1", "", "2 20.2 10.2") ROAD("2 20.2 10.3", "", "3 20.3 10.3"),
     "junction-position"},
    {OVERLAY NETWORK ROAD("1 20.1 10.1", "SHAPE_POINT 20.1 10.1 0 / ", "2 20.2 10.2"),
     "doubled-point"},
    {OVERLAY NETWORK ROAD("1 20.1 10.1", "SHAPE_POINT 20.3 10.1 0 / ", "2 20.2 10.1"),
     "road-reversal"},
    {OVERLAY NETWORK ROAD("1 20.1 10.1", "", "2 20.2 10.1") ROAD("1 20.1 10.1", "", "3 20.3 10.1"),
     "overlapping-roads"},
    {OVERLAY NETWORK "NETWORK_DEF b.net / " ROAD(
         "1 20.1 10.1", "",
         "2 20.2 10.1") "BEGIN_SEGMENT 1 1 2 20.2 10.1 0 / END_SEGMENT 3 20.3 10.1 0",
     "second-definition"},
};

START_TEST(tiles_are_judged)
{
    EXPECT(check(tile_scene(tiles[_i].text), false), tiles[_i].findings);
}
END_TEST

/* Change some bytes of a tile, as no writer of ours would. Its MD5 is then wrong too. */
static scene damaged(scene tile, const char *from, const char *to, size_t size)
{
    size_t at = 0;
    while (at + size <= tile.size && memcmp(tile.bytes + at, from, size) != 0)
        at++;
    REQUIRE(at + size <= tile.size);
    memcpy(tile.bytes + at, to, size);
    return tile;
}

START_TEST(a_damaged_tile_is_checked_as_far_as_it_goes)
{
    EXPECT(check(damaged(tile_scene(OVERLAY "OBJECT_DEF a.pol"), "sim/west", "sim/left", 8), false),
           "!bad-md5 !bad-bounds definition-kind");
    EXPECT(check(damaged(tile_scene(OVERLAY "PROPERTY sim/filter/aptid TEST / OBJECT_DEF a.obj / "
                                            "FILTER 0 / OBJECT 0 20.5 10.5 0"),
                         "aptid", "other", 5),
                 false),
           "!bad-md5 !unknown-filter");
    EXPECT(check(damaged(tile_scene(OVERLAY), "DOEG", "XXXX", 4), false), "!bad-md5 !missing-atom");

    /* Heights of 1 m become controls once the network is one that is known to be draped. */
    scene road = tile_scene(OVERLAY "NETWORK_DEF lib/g8x/roads.net / " ROAD(
        "1 20.1 10.1",
        "SHAPE_POINT 20.2 10.1 1 / SHAPE_POINT 20.2 10.2 1 / SHAPE_POINT 20.3 10.2 1 / ",
        "2 20.3 10.3") ROAD("3 20.5 10.5", "", "5 20.6 10.6"));
    EXPECT(check(damaged(road, "g8x", "g10", 3), false),
           "!bad-md5 !bad-road-controls junction-gap");
}
END_TEST

#define LONG_PATH                                                                                  \
    "a_library_with_a_long_name/airport/terminals/and/their/annexes/second_version/block.agb"

START_TEST(an_item_is_named_in_full)
{
    listing list = check(
        tile_scene(OVERLAY "PROPERTY sim/filter/aptid TEST / POLYGON_DEF " LONG_PATH
                           " / FILTER 0 / " POLYGON("0 0 2", WINDING(POINT("20 10") POINT("20.2 10")
                                                                         POINT("20.2 10.2")))),
        false);
    ck_assert_str_eq(list.message, LONG_PATH " (at 10 20, in TEST) has 3 sides");
}
END_TEST

static scene with_raster(const char *name)
{
    scene text = tile_scene(BOUNDS GROUND("1", "-32768")), made;
    xpsc_source *source = scene_source(NULL, "tile", text);
    xpsc_sink *sink = memory_sink(NULL);
    xpsc_dsf_reader *reader;
    xpsc_dsf_writer *writer;
    const xpsc_dsf_item *item;
    xpsc_dsf_item added[] = {
        {sizeof *item, XPSC_DSF_DEFINITION, XPSC_DSF_RASTERS, .name = xpsc_text_of(name)},
        {sizeof *item, XPSC_DSF_RASTER, .value = xpsc_text_of("1234"),
         .raster = {2, 2, 1, 0, 2, 1, 1}}};
    ASSERT_OK(xpsc_dsf_reader_new(source, NULL, &reader, &test_error));
    ASSERT_OK(xpsc_dsf_writer_new(sink, NULL, &writer, &test_error));
    while (xpsc_dsf_next(reader, &item, &test_error) == XPSC_OK)
        ASSERT_OK(xpsc_dsf_write(writer, item, &test_error));
    for (size_t i = 0; i < COUNT_OF(added); i++)
        ASSERT_OK(xpsc_dsf_write(writer, &added[i], &test_error));
    ASSERT_OK(xpsc_dsf_writer_finish(writer, NULL, &test_error));
    made.bytes = sink_result(sink, &made.size);
    xpsc_dsf_writer_free(writer);
    xpsc_dsf_reader_free(reader);
    xpsc_source_free(source);
    free(text.bytes);
    return made;
}

START_TEST(rasters_go_by_their_names)
{
    EXPECT(check(with_raster("elevation"), false), "");
    EXPECT(check(with_raster("sea_level"), false), "missing-raster");
    EXPECT(check(damaged(with_raster("elevation"), "NMED", "XXXX", 4), false),
           "!bad-md5 unnamed-raster missing-raster");
}
END_TEST

TCase *tiles_case(void)
{
    TCase *tests = tcase_create("tiles");
    tcase_add_loop_test(tests, tiles_are_judged, 0, COUNT_OF(tiles));
    tcase_add_test(tests, a_damaged_tile_is_checked_as_far_as_it_goes);
    tcase_add_test(tests, an_item_is_named_in_full);
    tcase_add_test(tests, rasters_go_by_their_names);
    return tests;
}
