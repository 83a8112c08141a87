/* Migrating roads in place, and verifying the result. */
#include "dsf/migrate.h"
#include "cases.h"
#include "dsf/roads.h"
#include "sketch.h"

#define READY 1, U16(0), 2, U32(0), 3, 0, 6, 0

static void comes_back(xpsc_text tile)
{
    xpsc_text vc = migrated(tile, XPSC_ENCODING_VC), again = migrated(vc, XPSC_ENCODING_VC);
    xpsc_text back = migrated(vc, XPSC_ENCODING_LEGACY);
    ck_assert(!same_bytes(tile, vc) && same_bytes(vc, again) && same_bytes(tile, back));
    release(tile);
    release(vc);
    release(again);
    release(back);
}

static void keeps_its_curves(xpsc_text tile)
{
    xpsc_text vc = migrated(tile, XPSC_ENCODING_VC), back = migrated(vc, XPSC_ENCODING_LEGACY);
    ASSERT_OK(verify(tile, back));
    release(tile);
    release(vc);
    release(back);
}

static void refused(sketch *faulty, xpsc_encoding encoding, xpsc_status status, const char *code)
{
    xpsc_text tile = finish(faulty);
    xpsc_source *source = source_of_bytes(NULL, tile);
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_FAILS(
        xpi_dsf_migrate(source, sink, encoding, NULL, &(xpi_dsf_migration){0}, &test_error), status,
        code);
    xpsc_sink_free(sink);
    xpsc_source_free(source);
    release(tile);
}

/* Quadratics in a row, with a junction at each multiple of `spacing` and at the end. */
static void add_quadratics(sketch *tile, uint32_t count, uint32_t spacing)
{
    uint32_t *words = calloc(count, 4 * sizeof *words);
    test_random random = {3};
    REQUIRE(words);
    for (uint32_t point = 0; point < count; point++) {
        words[4 * point] = (uint32_t)random_bits(&random);
        words[4 * point + 1] = point;
        words[4 * point + 2] = LEVEL(point % 2);
        words[4 * point + 3] = point % spacing == 0 || point + 1 == count ? point + 1 : 0;
    }
    add_roads(tile, count, words);
    free(words);
}

START_TEST(lowering_undoes_raising)
{
    test_random random = {4};
    for (int round = 0; round < 100000; round++) {
        uint32_t values[3], pair[2], control;
        for (int index = 0; index < 3; index++)
            values[index] =
                round & 1 ? (uint32_t)random_bits(&random) : (uint32_t)random_below(&random, 8) - 4;
        xpi_road_raise(values[0], values[1], values[2], pair);
        REQUIRE(xpi_road_lower(values[0], pair, values[2], &control) && control == values[1]);
        REQUIRE(llabs(3 * (int64_t)pair[1] - 2 * (int64_t)values[1] - values[2]) <= 2);
    }
}
END_TEST

START_TEST(the_second_control_goes_straight_after_the_first)
{
    sketch legacy = {0}, vc = {0};
    add_roads(&legacy, 6,
              WORDS(0, 0, LEVEL(0), 1, 30, 60, LEVEL(1), 0, 90, 0, LEVEL(1), 2, 5, 6, LEVEL(1), 0,
                    7, 8, LEVEL(1), 0, 9, 9, LEVEL(0), 3));
    COMMANDS(&legacy, READY, 10, U16(0), U16(3), 2, U32(2), 9, 4, U16(0), U16(1), U16(2), U16(3));
    add_roads(&vc, 7,
              WORDS(0, 0, LEVEL(0), 1, 20, 40, LEVEL(1), FLAG, 50, 40, LEVEL(1), FLAG, 90, 0,
                    LEVEL(1), 2, 5, 6, LEVEL(0), FLAG, 7, 8, LEVEL(0), FLAG, 9, 9, LEVEL(0), 3));
    COMMANDS(&vc, READY, 10, U16(0), U16(4), 2, U32(3), 9, 4, U16(0), U16(1), U16(2), U16(3));
    xpsc_text tile = finish(&legacy), expected = finish(&vc),
              actual = migrated(tile, XPSC_ENCODING_VC);
    ck_assert(same_bytes(actual, expected));
    release(actual);
    release(expected);
    comes_back(tile);
    comes_back(everything());
}
END_TEST

START_TEST(listed_chains_that_share_junctions_come_back)
{
    sketch tile = {0};
    add_roads(&tile, 7,
              WORDS(0, 0, LEVEL(0), 1, 90, 0, LEVEL(0), 2, 0, 90, LEVEL(1), 3, 40, 9, LEVEL(1), 0,
                    70, 70, LEVEL(1), 0, 9, 30, LEVEL(1), 0, 9, 60, LEVEL(1), 0));
    COMMANDS(&tile, READY, 9, 3, U16(0), U16(3), U16(1), 11, 3, U32(1), U32(4), U32(2));
    COMMANDS(&tile, 9, 6, U16(2), U16(6), U16(5), U16(0), U16(3), U16(1));
    comes_back(finish(&tile));
}
END_TEST

START_TEST(roads_that_outgrow_their_junction_offset_come_back)
{
    sketch tile = {0};
    add_quadratics(&tile, 130001, 100);
    COMMANDS(&tile, READY);
    for (uint32_t first = 0, offset = 0; first < 130000; first += 100) {
        if (first + 101 - offset > UINT16_MAX) {
            offset = first;
            COMMANDS(&tile, 2, U32(offset));
        }
        if (first % 300 != 0) {
            COMMANDS(&tile, 10, U16(first - offset), U16(first + 101 - offset));
            continue;
        }
        COMMANDS(&tile, 9, 101);
        for (uint32_t point = first; point <= first + 100; point++)
            COMMANDS(&tile, U16(point - offset));
    }
    comes_back(finish(&tile));
}
END_TEST

START_TEST(commands_that_no_longer_fit_are_replaced)
{
    sketch tile = {0};
    add_quadratics(&tile, 60001, 200);
    COMMANDS(&tile, READY, 10, U16(0), U16(60001), 9, 2, U16(0), U16(60000), 9, 201);
    for (uint32_t point = 0; point <= 200; point++)
        COMMANDS(&tile, U16(point));
    COMMANDS(&tile, 9, 201);
    for (uint32_t point = 401; point-- > 200;)
        COMMANDS(&tile, U16(point));
    keeps_its_curves(finish(&tile));

    add_quadratics(&tile, 60001, 60000);
    COMMANDS(&tile, READY, 10, U16(0), U16(60001));
    refused(&tile, XPSC_ENCODING_VC, XPSC_E_UNSUPPORTED, "road-too-long");
}
END_TEST

START_TEST(a_control_that_two_roads_share_is_copied)
{
    sketch tile = {0};
    add_roads(
        &tile, 4,
        WORDS(0, 0, LEVEL(0), 1, 30, 60, LEVEL(1), 0, 90, 0, LEVEL(0), 2, 90, 90, LEVEL(0), 3));
    COMMANDS(&tile, READY, 10, U16(0), U16(3), 9, 3, U16(3), U16(1), U16(0));
    keeps_its_curves(finish(&tile));
}
END_TEST

START_TEST(an_edited_pair_stays_a_cubic)
{
    sketch edited = {0};
    add_roads(&edited, 4,
              WORDS(0, 0, LEVEL(0), 1, 20, 40, LEVEL(1), FLAG, 50, 47, LEVEL(1), FLAG, 90, 0,
                    LEVEL(0), 2));
    COMMANDS(&edited, READY, 10, U16(0), U16(4));
    xpsc_text tile = finish(&edited);
    reading in = open_tile(migrated(tile, XPSC_ENCODING_LEGACY));
    const xpsc_dsf_points *points = &next_of(&in, XPSC_DSF_ROAD)->points;
    ck_assert(points->count == 4 && memcmp(points->raw + 8, WORDS(50, 47, LEVEL(1), 0), 16) == 0);
    close_tile(&in);
    release(tile);
}
END_TEST

START_TEST(broken_and_absolute_curves_are_refused)
{
    const xpsc_text chains[] = {
        BYTES(3, U16(0), U16(2), U16(0)),
        BYTES(4, U16(0), U16(1), U16(2), U16(0)),
        BYTES(5, U16(0), U16(1), U16(1), U16(1), U16(0)),
        BYTES(2, U16(0), U16(1)),
        BYTES(2, U16(2), U16(0)),
        BYTES(3, U16(0), U16(3), U16(0)),
    };
    const uint32_t words[] = {0, 0, LEVEL(0), 1,    1, 1, LEVEL(1),         0,
                              2, 2, LEVEL(0), FLAG, 3, 3, LEVEL(1) + 20000, 0};
    sketch tile = {0};
    for (size_t chain = 0; chain < COUNT_OF(chains); chain++) {
        add_roads(&tile, 4, words);
        COMMANDS(&tile, READY, 9);
        add_bytes(&tile.commands, chains[chain]);
        refused(&tile, XPSC_ENCODING_VC, XPSC_E_DATA, "bad-road-controls");
    }
    tile.network = "lib/g8/roads.net";
    add_roads(&tile, 4, words);
    COMMANDS(&tile, READY, 9, 4, U16(0), U16(2), U16(2), U16(0));
    refused(&tile, XPSC_ENCODING_LEGACY, XPSC_E_UNSUPPORTED, XPI_DSF_ABSOLUTE_CURVE);
}
END_TEST

START_TEST(verifying_finds_any_changed_word)
{
    uint32_t words[] = {0, 0, LEVEL(0), 1, 30, 60, LEVEL(1), 0, 90, 0, LEVEL(0), 2};
    sketch tile = {0};
    add_roads(&tile, 3, words);
    COMMANDS(&tile, READY, 10, U16(0), U16(3));
    xpsc_text legacy = finish(&tile), vc = migrated(legacy, XPSC_ENCODING_VC);
    for (size_t word = 0; word <= COUNT_OF(words); word++) {
        uint32_t changed[COUNT_OF(words) + 1] = {0};
        memcpy(changed, words, sizeof words);
        changed[word] += word % 4 == XPI_ROAD_ELEVATION ? 65537 : 1;
        add_roads(&tile, 3, changed);
        COMMANDS(&tile, READY, 10, U16(0), U16(3));
        if (word == COUNT_OF(words))
            COMMANDS(&tile, 32, 0);
        xpsc_text other = finish(&tile);
        ASSERT_FAILS(verify(vc, other), XPSC_E_VERIFY, NULL);
        ASSERT_FAILS(verify(other, legacy), XPSC_E_VERIFY, NULL);
        release(other);
    }
    release(legacy);
    release(vc);
}
END_TEST

TCase *migrate_case(void)
{
    TCase *tests = tcase_create("migrate");
    tcase_add_test(tests, lowering_undoes_raising);
    tcase_add_test(tests, the_second_control_goes_straight_after_the_first);
    tcase_add_test(tests, listed_chains_that_share_junctions_come_back);
    tcase_add_test(tests, roads_that_outgrow_their_junction_offset_come_back);
    tcase_add_test(tests, commands_that_no_longer_fit_are_replaced);
    tcase_add_test(tests, a_control_that_two_roads_share_is_copied);
    tcase_add_test(tests, an_edited_pair_stays_a_cubic);
    tcase_add_test(tests, broken_and_absolute_curves_are_refused);
    tcase_add_test(tests, verifying_finds_any_changed_word);
    return tests;
}
