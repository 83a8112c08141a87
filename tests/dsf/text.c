/* What DSFTool's text cannot carry, in tiles that the writer would never make. */
#include "cases.h"
#include "sketch.h"

static char *text_of(xpsc_text tile, test_log *log)
{
    log_open(log);
    xpsc_source *source = source_of_bytes(log->context, tile);
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_dsf_to_text(&source, 1, sink, NULL, &test_error));
    xpsc_source_free(source);
    release(tile);
    return sink_result(sink, NULL);
}

/* A road between the stored IDs 1 and 2, and then one of a single point. */
static xpsc_text tile_with_ids(xpsc_dsf_scale ids)
{
    sketch tile = {0};
    add_scaled_roads(&tile, 2, WORDS(0, 0, LEVEL(0), 1, 9, 9, LEVEL(0), 2), ids);
    COMMANDS(&tile, 1, U16(0), 2, U32(0), 3, 0, 6, 0, 10, U16(0), U16(2), 10, U16(0), U16(1));
    return finish(&tile);
}

static const struct {
    xpsc_dsf_scale ids;
    const char *end; /* NULL if the road is left out. */
} scalings[] = {
    {{0, 0}, "END_SEGMENT 2 "},
    {{0x1p32F, 0}, "END_SEGMENT 2 "},
    {{0x1p32F, 5}, "END_SEGMENT 7 "},
    {{0x1p32F, 0.25F}, NULL},
    {{0x1p32F, -3}, NULL},
    {{1e30F, 0}, NULL},
};

START_TEST(odd_junction_ids_are_never_rounded_in_silence)
{
    test_log log;
    const char *end = scalings[_i].end;
    char *text = text_of(tile_with_ids(scalings[_i].ids), &log);
    ck_assert(end ? strstr(text, end) != NULL : strstr(text, "SEGMENT") == NULL);
    ck_assert_str_eq(log.codes, end ? "not-in-text" : "not-in-text not-in-text");
    free(text);
    log_close(&log);
}
END_TEST

TCase *text_case(void)
{
    TCase *tests = tcase_create("text");
    tcase_add_loop_test(tests, odd_junction_ids_are_never_rounded_in_silence, 0,
                        COUNT_OF(scalings));
    return tests;
}
