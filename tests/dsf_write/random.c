/* Random items are written and read back: as doubles, as integers, and through text. */
#include "cases.h"
#include "tiles.h"

#include <math.h>
#include <stdio.h>

#define ITEMS 400
#define MOST_POINTS 60

typedef struct drawn {
    xpsc_dsf_item item;
    double values[MOST_POINTS * 8];
    uint32_t windings[2];
    char name[32];
} drawn;

static void scatter(test_random *random, drawn *out, size_t count, size_t planes, double spread)
{
    double lon = random_between(random, 12, 13 - spread);
    double lat = random_between(random, 47, 48 - spread);

    out->item.points = (xpsc_dsf_points){.count = count, .planes = planes, .values = out->values};
    for (double *point = out->values; count > 0; count--, point += planes) {
        point[0] = lon + random_between(random, 0, spread);
        point[1] = lat + random_between(random, 0, spread);
        for (size_t plane = 2; plane < planes; plane++)
            point[plane] = random_between(random, 0, 1);
    }
}

static void draw_object(test_random *random, drawn *out)
{
    out->item.height = (xpsc_dsf_height)random_below(random, 3);
    scatter(random, out, 1, out->item.height ? 4 : 3, 0);
    out->values[2] = random_between(random, 0, 359.9);
    out->values[3] = random_between(random, -3000, 9000);
    snprintf(out->name, sizeof out->name, "%u.obj", (unsigned)random_below(random, 300));
}

static void draw_polygon(test_random *random, drawn *out)
{
    static const struct {
        const char *name;
        uint32_t parameter;
        size_t planes, control, wall;
    } layouts[] = {
        {"a.lin", 1, 2, 0, 0},   {"a.lin", 0, 4, 2, 0},     {"a.fac", 20, 3, 0, 2},
        {"a.fac", 20, 5, 3, 2},  {"a.pol", 65535, 4, 0, 0}, {"a.pol", 65535, 8, 2, 0},
        {"a.for", 767, 4, 0, 0},
    };
    size_t which = random_below(random, COUNT_OF(layouts)), planes = layouts[which].planes;
    size_t count = 6 + random_below(random, MOST_POINTS - 6);

    scatter(random, out, count, planes, 0.01);
    for (double *point = out->values; point < out->values + count * planes; point += planes) {
        for (size_t axis = 0; layouts[which].control && axis < 2; axis++)
            point[layouts[which].control + axis] = point[axis] + random_between(random, 0, 0.002);
        if (layouts[which].wall)
            point[layouts[which].wall] = (double)random_below(random, 9);
    }
    out->windings[0] = 3;
    out->windings[1] = (uint32_t)count - 3;
    if (random_below(random, 2)) {
        out->item.windings = out->windings;
        out->item.winding_count = 2;
    }
    out->item.parameter = layouts[which].parameter;
    snprintf(out->name, sizeof out->name, "%s", layouts[which].name);
}

static void draw_road(test_random *random, drawn *out)
{
    size_t count = 2 + random_below(random, 20);

    scatter(random, out, count, 4, 0.05);
    for (size_t i = 0; i < count; i++) {
        out->values[4 * i + 2] = random_between(random, -50, 4000);
        out->values[4 * i + 3] =
            i > 0 && i + 1 < count ? 0 : (double)(1 + random_below(random, 1 << 30));
    }
    out->item.subtype = (uint32_t)random_below(random, 256);
    snprintf(out->name, sizeof out->name, "lib/g8/roads.net");
}

static void draw_items(test_random *random, drawn *items)
{
    static const xpsc_dsf_kind kinds[] = {XPSC_DSF_OBJECT,  XPSC_DSF_OBJECT,    XPSC_DSF_POLYGON,
                                          XPSC_DSF_POLYGON, XPSC_DSF_ROAD,      XPSC_DSF_FILTER,
                                          XPSC_DSF_PATCH,   XPSC_DSF_PRIMITIVE, XPSC_DSF_PRIMITIVE};
    size_t patch_planes = 0;

    for (drawn *out = items; out < items + ITEMS; out++) {
        out->item.kind =
            out == items ? XPSC_DSF_PATCH : kinds[random_below(random, COUNT_OF(kinds))];
        if (out->item.kind == XPSC_DSF_OBJECT) {
            draw_object(random, out);
        } else if (out->item.kind == XPSC_DSF_POLYGON) {
            draw_polygon(random, out);
        } else if (out->item.kind == XPSC_DSF_ROAD) {
            draw_road(random, out);
        } else if (out->item.kind == XPSC_DSF_FILTER) {
            out->item.filter = (int32_t)random_below(random, 3) - 1;
        } else if (out->item.kind == XPSC_DSF_PATCH) {
            out->item.points.planes = patch_planes = 5 + random_below(random, 3);
            out->item.flags = (uint32_t)random_below(random, 3);
            out->item.lod_far = random_below(random, 2) ? -1 : (float)random_between(random, 0, 9);
            snprintf(out->name, sizeof out->name, "%u.ter", (unsigned)random_below(random, 4));
        } else {
            scatter(random, out, 3 + 3 * random_below(random, 15), patch_planes, 0.04);
            out->item.primitive = (xpsc_dsf_primitive)random_below(random, 3);
        }
        out->item.name = xpsc_text_of(out->name);
    }
}

static void check_item(const xpsc_dsf_item *read, const drawn *written,
                       const xpsc_dsf_write_report *report)
{
    const xpsc_dsf_item *item = &written->item;
    size_t planes = item->points.planes;
    double any = fmax(fmax(report->height_error, report->heading_error), report->other_error);

    REQUIRE(read && read->kind == item->kind && read->height == item->height);
    REQUIRE(read->points.count == item->points.count && read->points.planes == planes);
    REQUIRE(read->parameter == item->parameter && read->subtype == item->subtype);
    REQUIRE(read->primitive == item->primitive);
    REQUIRE(!*written->name || xpsc_text_is(read->name, written->name));
    REQUIRE(item->kind != XPSC_DSF_FILTER || read->filter == item->filter);
    REQUIRE(item->kind != XPSC_DSF_PATCH ||
            (read->flags == item->flags && read->lod_far == item->lod_far));
    REQUIRE(!item->windings || (read->winding_count == 2 && read->windings[0] == 3));
    for (size_t at = 0; at < item->points.count * planes; at += planes) {
        const double *got = read->points.values + at, *wanted = written->values + at;
        REQUIRE(metres_apart(got[0], got[1], wanted[0], wanted[1]) <= report->position_error);
        for (size_t plane = 2; plane < planes; plane++)
            REQUIRE(fabs(got[plane] - wanted[plane]) <= any);
    }
}

static void write_random(test_tile *tile, drawn *items, int seed, double precision)
{
    xpsc_dsf_write_options options = {.size = sizeof options, .precision = precision};
    test_random random = {(uint64_t)seed + 1};

    REQUIRE(items);
    draw_items(&random, items);
    tile_begin(tile, NULL, &options);
    for (size_t i = 0; i < ITEMS; i++)
        tile_add(tile, items[i].item);
    tile_end(tile);
}

START_TEST(doubles_read_back_within_the_reported_error)
{
    static const double precisions[] = {0, 0.5, 0.1};
    double precision = precisions[_i % 3];
    drawn *items = calloc(ITEMS, sizeof *items);
    test_tile tile;

    write_random(&tile, items, _i, precision);
    for (size_t i = 0; i < ITEMS; i++)
        check_item(tile_next(&tile), &items[i], &tile.report);
    ck_assert_ptr_null(tile_next(&tile));
    ck_assert_double_le(tile.report.position_error, precision != 0 ? precision : 0.04);
    ck_assert_double_gt(tile.report.position_error, (precision != 0 ? precision : 0.04) / 4);
    ck_assert_double_le(tile.report.height_error, 1.0 / 64);
    ck_assert_double_le(tile.report.heading_error, 180.0 / 65535);
    tile_free(&tile);
    free(items);
}
END_TEST

START_TEST(integers_stay_exactly)
{
    xpsc_dsf_write_options coarse = {.size = sizeof coarse, .precision = 1, .height_step = 10};
    drawn *items = calloc(ITEMS, sizeof *items);
    const xpsc_dsf_item *item;
    test_tile tile, copy;

    write_random(&tile, items, _i, 0);
    tile_begin(&copy, NULL, &coarse);
    while ((item = tile_next(&tile))) {
        xpsc_dsf_item same = *item;
        if (_i % 2)
            same.points.values = NULL;
        tile_add(&copy, same);
    }
    tile_end(&copy);
    assert_same_tiles(&tile, &copy);
    ck_assert_double_eq(copy.report.position_error, 0);
    tile_free(&tile);
    tile_free(&copy);
    free(items);
}
END_TEST

/* At the finest precision, 16-bit planes too have more steps than the text has decimals. */
START_TEST(text_moves_nothing)
{
    drawn *items = calloc(ITEMS, sizeof *items);
    test_tile tile, copy;

    write_random(&tile, items, _i, _i % 2 ? 0.0001 : 0);
    char *text = tile_to_text(&tile, NULL);
    ASSERT_OK(tile_from_text(&copy, NULL, text));
    assert_same_tiles(&tile, &copy);
    tile_free(&tile);
    tile_free(&copy);
    free(text);
    free(items);
}
END_TEST

TCase *random_case(void)
{
    TCase *tests = tcase_create("random");
    tcase_add_loop_test(tests, doubles_read_back_within_the_reported_error, 0, 12);
    tcase_add_loop_test(tests, integers_stay_exactly, 0, 6);
    tcase_add_loop_test(tests, text_moves_nothing, 0, 8);
    return tests;
}
