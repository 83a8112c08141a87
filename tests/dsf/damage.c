/* Bad tiles: each gets its own message, and none upsets anything that reads it. */
#include "cases.h"
#include "dsf/costs.h"
#include "dsf/md5.h"
#include "dsf/summary.h"
#include "sketch.h"

static xpsc_status read_all(const xpsc_context *context, xpsc_text tile,
                            const xpsc_dsf_read_options *options)
{
    xpsc_source *source = source_of_bytes(context, tile);
    xpsc_dsf_reader *reader = NULL;
    const xpsc_dsf_item *item;
    xpsc_status status = xpsc_dsf_reader_new(source, options, &reader, &test_error);
    while (status == XPSC_OK && (status = xpsc_dsf_next(reader, &item, &test_error)) == XPSC_OK) {
        const xpsc_path *paths;
        size_t count;
        if (xpsc_dsf_paths(reader, &paths, NULL, &count, NULL) == XPSC_OK && count > 0)
            ASSERT_OK(xpsc_path_validate(paths[0], &test_error));
    }
    REQUIRE(!reader || xpsc_dsf_next(reader, &item, NULL) == status);
    xpsc_dsf_reader_free(reader);
    xpsc_source_free(source);
    return status == XPSC_END ? XPSC_OK : status;
}

static void refused(sketch *faulty, const char *code, const char *atom)
{
    xpsc_text tile = finish(faulty);
    ASSERT_FAILS(read_all(NULL, tile, NULL), XPSC_E_DATA, code);
    ck_assert_str_eq(test_error.atom, atom);
    ck_assert(test_error.offset > 0 && (size_t)test_error.offset < tile.size);
    release(tile);
}

#define READY 1, U16(0), 3, 0

START_TEST(commands_are_checked)
{
    const struct {
        const char *code;
        xpsc_text commands;
    } cases[] = {
        {"unknown-opcode", BYTES(0)},
        {"unknown-opcode", BYTES(19)},
        {"unknown-opcode", BYTES(35)},
        {"truncated-command", BYTES(READY, 8, U16(0), 1)},
        {"truncated-command", BYTES(34, U32(-1))},
        {"no-pool", BYTES(3, 0, 7, U16(0))},
        {"no-definition", BYTES(1, U16(0), 7, U16(0))},
        {"bad-definition", BYTES(READY, 3, 2, 7, U16(0))},
        {"bad-pool-number", BYTES(READY, 1, U16(2), 7, U16(0))},
        {"bad-pool-number", BYTES(READY, 16, 24, 1, U16(2), U16(0))},
        {"bad-index", BYTES(READY, 7, U16(1))},
        {"bad-index", BYTES(READY, 15, U16(0), 1, U16(0), U16(2))},
        {"bad-index", BYTES(READY, 16, 24, 1, U16(0), U16(1))},
        {"bad-index", BYTES(READY, 2, U32(1), 9, 1, U16(0))},
        {"bad-index", BYTES(READY, 10, U16(0), U16(1))},
        {"too-few-planes", BYTES(READY, 1, U16(1), 7, U16(0))},
        {"no-patch", BYTES(READY, 25, U16(0), U16(1))},
        {"mixed-planes", BYTES(READY, 16, 24, 1, U16(1), U16(0))},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        sketch tile = {0};
        add_pool(&tile, 3, 1, WORDS(1, 2, 3), NULL);
        add_pool(&tile, 2, 1, WORDS(1, 2), NULL);
        add_roads(&tile, 1, WORDS(1, 2, LEVEL(0), 1));
        add_bytes(&tile.commands, cases[index].commands);
        refused(&tile, cases[index].code, "CMDS");
    }
}
END_TEST

START_TEST(pools_are_checked)
{
    const xpsc_text scales = BYTES(U32(0), U32(0), U32(0), U32(0));
    const struct {
        const char *code, *atom;
        xpsc_text pool, scales;
    } cases[] = {
        {"bad-pool", "POOL", BYTES(U32(1)), scales},
        {"bad-pool", "POOL", BYTES(U32(-1), 2, 3, 0xff, U16(0)), scales},
        {"bad-plane", "POOL", BYTES(U32(1), 2, 0, U16(0), 4, U16(0)), scales},
        {"bad-plane", "POOL", BYTES(U32(1), 2, 0, U16(0), 2, 0x80, U16(0)), scales},
        {"bad-plane", "POOL", BYTES(U32(1), 2, 0, U16(0), 2, 0x82, U16(0)), scales},
        {"bad-plane", "POOL", BYTES(U32(1), 2, 0, U16(0), 2, 1, 0), scales},
        {"bad-scale", "SCAL", BYTES(U32(0), 2, 0, 0), BYTES(U32(0), U32(0))},
        {"bad-scale", "SCAL", BYTES(U32(0), 1, 0), BYTES(U32(0x7fc00000), U32(0))},
        {"bad-scale", "POOL", BYTES(U32(0), 1, 0), {NULL, 0}},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        sketch tile = {0};
        add_atom(&tile.geometry, XPI_DSF_POOL, cases[index].pool);
        if (cases[index].scales.data)
            add_atom(&tile.geometry, XPI_DSF_SCAL, cases[index].scales);
        COMMANDS(&tile, READY, 13, U16(0), U16(0), U16(1));
        refused(&tile, cases[index].code, cases[index].atom);
    }
}
END_TEST

START_TEST(atoms_are_checked)
{
    sketch tile = {0};
    add_bytes(&tile.geometry, BYTES(U32(XPI_DSF_POOL), U32(9)));
    refused(&tile, "bad-atom-length", "POOL");
    add_bytes(&tile.tail, BYTES(U32(XPI_DSF_DEMS), U32(0)));
    refused(&tile, "bad-atom-length", "DEMS");
    add_atom(&tile.tail, XPI_DSF_DEMS, BYTES(U32(XPI_DSF_DEMD), U32(8)));
    refused(&tile, "bad-raster", "DEMD");
    add_atom(&tile.tail, XPI_DSF_DEMS,
             BYTES(U32(XPI_DSF_DEMI), U32(28), 1, 4, U16(0), U32(65536), U32(65536), U32(0), U32(0),
                   U32(XPI_DSF_DEMD), U32(8)));
    refused(&tile, "bad-raster", "DEMD");
}
END_TEST

START_TEST(oddities_are_warned_of_once)
{
    sketch odd = {0};
    add_roads(&odd, 2, WORDS(1, 2, LEVEL(0), 1, 3, 4, LEVEL(0), 2));
    COMMANDS(&odd, READY, 10, U16(1), U16(3), 10, U16(1), U16(3));
    add_atom(&odd.tail, XPI_DSF_CMDS, BYTES(0));
    xpsc_text tile = finish(&odd);
    test_log log;
    log_open(&log);
    ASSERT_OK(read_all(log.context, tile, NULL));
    ck_assert_str_eq(log.codes, "duplicate-atom unset-road-state unset-road-state");
    log_close(&log);
    release(tile);
}
END_TEST

START_TEST(header_digest_and_limits_are_checked)
{
    xpsc_text tile = everything();
    char *bytes = (char *)tile.data;
    ASSERT_FAILS(read_all(NULL, (xpsc_text){bytes, 0}, NULL), XPSC_E_FORMAT, NULL);
    ASSERT_FAILS(read_all(NULL, (xpsc_text){bytes, 12}, NULL), XPSC_E_DATA, "bare-header");
    for (int limit = XPSC_LIMIT_CHAIN; limit <= XPSC_LIMIT_UNPACKED; limit++) {
        xpsc_context *context;
        ASSERT_OK(xpsc_context_new(NULL, &context));
        ASSERT_OK(xpsc_context_set_limit(context, (xpsc_limit)limit, 4));
        ASSERT_FAILS(read_all(context, tile, NULL), XPSC_E_LIMIT, NULL);
        xpsc_context_free(context);
    }
    bytes[tile.size - 1] ^= 1;
    ASSERT_FAILS(read_all(NULL, tile, NULL), XPSC_E_CHECKSUM, "bad-md5");
    ck_assert_int_eq(test_error.offset, tile.size - 16);
    ASSERT_OK(read_all(NULL, tile,
                       &(xpsc_dsf_read_options){sizeof(xpsc_dsf_read_options), .rescue = true}));
    bytes[12] = 'x';
    sign(tile);
    ASSERT_FAILS(read_all(NULL, tile, NULL), XPSC_E_DATA, "missing-atom");
    bytes[8] = 2;
    ASSERT_FAILS(read_all(NULL, tile, NULL), XPSC_E_UNSUPPORTED, "dsf-version");
    release(tile);
}
END_TEST

/* Whatever still reads after random damage must also migrate and optimise to the same items. */
START_TEST(random_damage_is_refused_or_kept)
{
    test_random random = {2};
    int survivors = 0;
    for (int round = 0; round < 3000; round++) {
        xpsc_text tile = everything();
        for (int change = 0; change <= round % 3; change++)
            ((char *)tile.data)[12 + random_below(&random, tile.size - 28)] =
                (char)random_below(&random, round & 1 ? 6 : 256);
        sign(tile);
        xpsc_source *source = source_of_bytes(NULL, tile);
        xpi_dsf_cost_report report;
        xpsc_status status = read_all(NULL, tile, NULL);
        if (xpi_dsf_costs(source, &(xpi_dsf_cost_options){0}, &report, NULL) == XPSC_OK) {
            REQUIRE(status == XPSC_OK);
            release(migrated(tile, XPSC_ENCODING_VC));
            xpsc_source *again = source_of_bytes(NULL, tile);
            xpsc_sink *sink = memory_sink(NULL);
            ASSERT_OK(xpsc_optimize(again, sink, NULL, NULL, &test_error));
            xpsc_sink_free(sink);
            xpsc_source_free(again);
            survivors++;
        }
        xpsc_source_free(source);
        release(tile);
    }
    ck_assert(survivors > 300 && survivors < 2700);
}
END_TEST

/* Large enough to be skimmed, with every mode in both widths. */
static xpsc_text large_tile(test_random *random)
{
    enum {
        COUNT = 20000
    };
    uint32_t *words = calloc(COUNT, 4 * sizeof *words);
    sketch tile = {0};
    REQUIRE(words);
    for (size_t word = 0; word < 4 * COUNT; word++)
        words[word] = word / 2000 % 4 == 0 ? 0 : (uint32_t)random_below(random, 4) - 1;
    add_roads(&tile, COUNT, words);
    add_pool(&tile, 8, COUNT / 2, words, NULL);
    free(words);
    COMMANDS(&tile, READY, 6, 0, 2, U32(0), 10, U16(0), U16(COUNT), 8, U16(0), U16(9));
    return finish(&tile);
}

START_TEST(skimming_agrees_with_loading)
{
    test_random random = {6};
    xpsc_context *threaded;
    ASSERT_OK(xpsc_context_new(NULL, &threaded));
    xpsc_context_set_jobs(threaded, 2);
    for (int round = 0; round < 60; round++) {
        xpsc_text tile = large_tile(&random);
        for (int change = 0; change < round % 4 * 40; change++)
            ((char *)tile.data)[300 + random_below(&random, tile.size - 316)] ^= 0x10;
        if (round % 7 != 6)
            sign(tile);
        xpsc_source *first = source_of_bytes(round % 3 == 1 ? threaded : NULL, tile);
        xpsc_source *second = source_of_bytes(round % 3 == 0 ? threaded : NULL, tile);
        xpi_dsf_counts skimmed = {0}, loaded = {0};
        xpi_dsf_tile whole;
        xpsc_status status = xpi_dsf_tile_load(&whole, first, NULL, NULL);
        if (status == XPSC_OK)
            status = xpi_dsf_count_tile(&whole, &loaded, NULL);
        REQUIRE(tile.size > 1 << 18 && (round % 4 != 0 || status == XPSC_OK));
        ASSERT_FAILS(xpi_dsf_count(second, NULL, &skimmed, &test_error), status, NULL);
        REQUIRE(skimmed.road_chains == loaded.road_chains && skimmed.objects == loaded.objects &&
                skimmed.vc_controls == loaded.vc_controls && skimmed.bytes == loaded.bytes);
        xpi_dsf_tile_free(&whole);
        xpsc_source_free(first);
        xpsc_source_free(second);
        release(tile);
    }
    xpsc_context_free(threaded);
}
END_TEST

START_TEST(a_second_thread_gives_the_same_digest)
{
    static uint8_t data[3 << 20];
    uint8_t results[2][XPI_DSF_DIGEST_SIZE];
    test_random random = {7};
    xpsc_context *context;
    ASSERT_OK(xpsc_context_new(NULL, &context));
    for (size_t index = 0; index < sizeof data; index++)
        data[index] = (uint8_t)random_bits(&random);
    for (unsigned jobs = 1; jobs <= 2; jobs++) {
        xpi_digest digest;
        xpsc_context_set_jobs(context, jobs);
        xpi_digest_begin(&digest, context);
        for (size_t done = 0, size; done < sizeof data; done += size) {
            size = 1 + random_below(&random, sizeof data - done);
            xpi_digest_add(&digest, data + done, size);
        }
        REQUIRE(!digest.thread == (jobs == 1));
        xpi_digest_end(&digest, results[jobs - 1]);
    }
    ck_assert_mem_eq(results[0], results[1], XPI_DSF_DIGEST_SIZE);
    xpsc_context_free(context);
}
END_TEST

TCase *damage_case(void)
{
    TCase *tests = tcase_create("damage");
    tcase_add_test(tests, commands_are_checked);
    tcase_add_test(tests, pools_are_checked);
    tcase_add_test(tests, atoms_are_checked);
    tcase_add_test(tests, oddities_are_warned_of_once);
    tcase_add_test(tests, header_digest_and_limits_are_checked);
    tcase_add_test(tests, random_damage_is_refused_or_kept);
    tcase_add_test(tests, skimming_agrees_with_loading);
    tcase_add_test(tests, a_second_thread_gives_the_same_digest);
    return tests;
}
