/* The items that each atom and opcode give. */
#include "cases.h"
#include "dsf/summary.h"
#include "io/sink.h"
#include "sketch.h"
#include <xpsc/dsf_write.h>

/* One line: the kind, the name, what is particular to the kind, and each point's longitude. */
static void describe(xpsc_sink *out, const xpsc_dsf_item *item)
{
    static const char *const kinds[] = {"property",  "definition", "raster", "filter",
                                        "object",    "polygon",    "road",   "patch",
                                        "primitive", "comment",    "atom"};
    if (item->kind == XPSC_DSF_DEFINITION)
        return;
    xpi_put_format(out, "%s %.*s=%.*s", kinds[item->kind], XPI_QUOTE(item->name),
                   XPI_QUOTE(item->value));
    if (item->kind == XPSC_DSF_FILTER || item->kind == XPSC_DSF_OBJECT)
        xpi_put_format(out, " f%d h%d", (int)item->filter, (int)item->height);
    if (item->kind == XPSC_DSF_PATCH || item->kind == XPSC_DSF_PRIMITIVE)
        xpi_put_format(out, " %d,%d,%d t%d", (int)item->flags, (int)item->lod_near,
                       (int)item->lod_far, (int)item->primitive);
    if (item->kind == XPSC_DSF_POLYGON || item->kind == XPSC_DSF_ROAD)
        xpi_put_format(out, " p%d", (int)(item->parameter + item->subtype));
    for (size_t winding = 0; winding < item->winding_count; winding++)
        xpi_put_format(out, " w%d", (int)item->windings[winding]);
    for (size_t point = 0; point < item->points.count; point++) {
        xpi_put_string(out, " ");
        xpi_put_number(out, item->points.values[point * item->points.planes], 3);
    }
    xpi_put_string(out, "\n");
}

#define PRIMITIVES(type)                                                                           \
    "primitive a.ter= 1,0,1000 " type " 20 0 10\n"                                                 \
    "primitive a.ter= 1,0,1000 " type " 101 30 102\n"                                              \
    "primitive a.ter= 1,0,1000 " type " 10 20 30\n"

static const char expected[] = "property sim/west=-9\n"
                               "property sim/overlay=1\n"
                               "atom NOTE=ok\n"
                               "raster elevation=xy\n"
                               "object b.obj= f-1 h0 30\n"
                               "object a.obj= f-1 h0 0\n"
                               "object a.obj= f-1 h0 10\n"
                               "object a.obj= f-1 h1 40\n"
                               "filter = f0 h0\n"
                               "object a.obj= f0 h2 50\n"
                               "comment =hi\n"
                               "filter = f-1 h0\n"
                               "polygon a.fac= p7 w2 30 0\n"
                               "polygon a.fac= p8 w2 10 20\n"
                               "polygon a.fac= p9 w1 w2 20 0 10\n"
                               "polygon a.fac= p6 w3 w1 0 10 20 30\n"
                               "patch a.ter= 255,-1,-1 t0\n"
                               "patch a.ter= 2,-1,-1 t0\n"
                               "patch a.ter= 1,0,1000 t0\n" PRIMITIVES("t0") PRIMITIVES("t1")
                                   PRIMITIVES("t2") "road lib/g10/roads.net= p9 0 30 90\n"
                                                    "road lib/g10/roads.net= p9 90 95 99\n"
                                                    "road lib/g10/roads.net= p9 99 90\n"
                                                    "road lib/g10/roads.net= p9 0 99\n";

START_TEST(every_opcode_gives_its_items_also_after_a_rewind)
{
    reading in = open_tile(everything());
    for (int pass = 0; pass < 2; pass++) {
        xpsc_sink *out = memory_sink(NULL);
        const xpsc_dsf_item *item;
        while (xpsc_dsf_next(in.reader, &item, &test_error) == XPSC_OK)
            describe(out, item);
        ASSERT_FAILS(xpsc_dsf_next(in.reader, &item, &test_error), XPSC_END, NULL);
        char *text = sink_result(out, NULL);
        ck_assert_str_eq(text, expected);
        free(text);
        xpsc_dsf_rewind(in.reader);
    }
    close_tile(&in);
}
END_TEST

START_TEST(items_know_their_place_and_their_pools)
{
    reading in = open_tile(everything());
    xpsc_text value;
    ck_assert(xpsc_dsf_property(in.reader, "sim/west", &value) && xpsc_text_is(value, "-9"));
    ck_assert(!xpsc_dsf_property(in.reader, "-9", &value));
    ck_assert(xpsc_dsf_pool_at(in.reader, 32, 0)->count == 5 &&
              !xpsc_dsf_pool_at(in.reader, 16, 3));

    ck_assert(xpsc_text_is(next_of(&in, XPSC_DSF_ATOM)->parent, "GEOD"));
    const xpsc_dsf_item *item = next_of(&in, XPSC_DSF_RASTER);
    ck_assert(item->raster.width == 2 && item->raster.flags == 6 && item->raster.scale == 2);
    ck_assert_int_eq(in.tile.data[next_of(&in, XPSC_DSF_OBJECT)->offset], XPI_OP_OBJECT);
    ck_assert_ptr_null(next_of(&in, XPSC_DSF_PRIMITIVE)->points.pools);
    item = next_of(&in, XPSC_DSF_PRIMITIVE);
    ck_assert(item->points.pools[0]->index == 2 && item->points.pools[1]->index == 0);
    ck_assert(item->points.raw[0] == 1);
    ck_assert(item->points.values[1] == 0); /* With a scale of 0 the offset is not added. */
    close_tile(&in);
}
END_TEST

START_TEST(a_tile_is_counted_and_copied)
{
    xpsc_text tile = everything();
    xpsc_source *source = source_of_bytes(NULL, tile);
    xpi_dsf_counts counts;
    ASSERT_OK(xpi_dsf_count(source, NULL, &counts, &test_error));
    ck_assert(counts.objects == 5 && counts.polygons == 4 && counts.windings == 6);
    ck_assert(counts.road_chains == 4 && counts.patches == 3 && counts.triangles == 9);
    ck_assert(counts.rasters == 1 && counts.pools == 4 && counts.overlay);
    xpsc_source_free(source);

    source = source_of_bytes(NULL, tile);
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_dsf_copy(source, sink, NULL, &test_error));
    xpsc_text copy = result_of(sink);
    ck_assert(same_bytes(tile, copy));
    xpsc_source_free(source);
    release(copy);
    release(tile);
}
END_TEST

TCase *reader_case(void)
{
    TCase *tests = tcase_create("reader");
    tcase_add_test(tests, every_opcode_gives_its_items_also_after_a_rewind);
    tcase_add_test(tests, items_know_their_place_and_their_pools);
    tcase_add_test(tests, a_tile_is_counted_and_copied);
    return tests;
}
