/* Every kind of source gives the same bytes, packed or not, and keeps its first failure. */
#include "cases.h"

#include "io/seek.h"
#include <errno.h>

static char *gzipped(const char *text, size_t *size)
{
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_sink_compress(sink, XPSC_COMPRESSION_GZIP, &test_error));
    ASSERT_OK(xpsc_sink_write(sink, text, strlen(text), &test_error));
    return sink_result(sink, size);
}

/* Read it all into `text` and free it. */
static xpsc_status drain(xpsc_source *source, char text[static 256])
{
    size_t size;
    xpsc_status status = xpsc_source_read(source, text, 255, &size, &test_error);
    text[size] = '\0';
    xpsc_source_free(source);
    return status;
}

static int one_byte(void *user, void *buffer, size_t capacity, size_t *size)
{
    xpsc_text *left = user;
    *size = left->size && capacity;
    memcpy(buffer, left->data, *size);
    *left = (xpsc_text){left->data + *size, left->size - *size};
    return 0;
}

static xpsc_source *trickle(xpsc_text *bytes)
{
    xpsc_source *source;
    ASSERT_OK(xpsc_source_from_callback(NULL, NULL, one_byte, bytes, &source, &test_error));
    return source;
}

START_TEST(inputs_shorter_than_a_magic_number)
{
    char text[256];
    for (size_t size = 0; size <= 8; size++) {
        xpsc_text bytes = {"7z short", size};
        ASSERT_OK(drain(trickle(&bytes), text));
        ck_assert_uint_eq(strlen(text), size);
        ck_assert_mem_eq(text, "7z short", size);
    }
}
END_TEST

/* Plain or in gzip, and from memory or as a stream that is kept. */
START_TEST(any_line_can_be_gone_to)
{
    enum {
        LINES = 40000,
        WIDTH = 8
    };
    static char text[LINES * WIDTH + 1];
    for (size_t i = 0; i < LINES; i++)
        snprintf(text + i * WIDTH, WIDTH + 1, "%07u\n", (unsigned)i);
    size_t size;
    char *packed = gzipped(text, &size);
    xpsc_text bytes = _i % 2 ? (xpsc_text){packed, size} : xpsc_text_of(text);
    xpsc_source *source = _i / 2 ? trickle(&bytes) : source_of_bytes(NULL, bytes);
    ASSERT_OK(xpi_source_keep(source, &test_error));

    xpi_lines lines;
    xpi_lines_init(&lines, source);
    test_random random = {1};
    xpi_line line;
    for (int round = 0; round < 50; round++) {
        uint64_t wanted = random_below(&random, LINES);
        ASSERT_OK(xpi_lines_seek(&lines, wanted * WIDTH, wanted, &test_error));
        ASSERT_OK(xpi_lines_next(&lines, &line, &test_error));
        REQUIRE(lines.number == wanted + 1 &&
                memcmp(line.text.data, text + wanted * WIDTH, 7) == 0);
    }
    ASSERT_OK(xpi_lines_seek(&lines, 2 * sizeof text, 0, &test_error));
    ck_assert_int_eq(xpi_lines_next(&lines, &line, &test_error), XPSC_END);
    xpi_lines_free(&lines);
    xpsc_source_free(source);
    free(packed);
}
END_TEST

START_TEST(gzip_members_and_padding)
{
    static const char *const parts[] = {"one\n", "", "two\n"};
    char file[512] = {0}, text[256];
    size_t used = 0, size, padding = (size_t)_i;
    for (size_t i = 0; i < COUNT_OF(parts); i++, used += size + padding) {
        char *member = gzipped(parts[i], &size);
        memcpy(file + used, member, size);
        free(member);
    }
    xpsc_text bytes = {file, used};
    ASSERT_OK(drain(source_of_bytes(NULL, bytes), text));
    ck_assert_str_eq(text, "one\ntwo\n");
    ASSERT_OK(drain(trickle(&bytes), text));
    ck_assert_str_eq(text, "one\ntwo\n");

    memset(file + used, 'x', 4);
    ASSERT_FAILS(drain(source_of_bytes(NULL, (xpsc_text){file, used + 4}), text), XPSC_E_DATA,
                 "damaged-gzip");
    ck_assert_uint_eq(test_error.line, 3);
}
END_TEST

START_TEST(gzip_cut_or_changed_anywhere)
{
    const size_t magic = 2, header = 10;
    const char *original = "I\n1200\n1 0 0 0 XPSC A field\n99\n";
    char text[256];
    size_t size;
    char *file = gzipped(original, &size);
    for (size_t cut = magic; cut < size; cut++)
        ASSERT_FAILS(drain(source_of_bytes(NULL, (xpsc_text){file, cut}), text), XPSC_E_DATA,
                     "truncated-gzip");
    for (size_t at = header; at < size; at++) {
        file[at] ^= 1;
        ASSERT_FAILS(drain(source_of_bytes(NULL, (xpsc_text){file, size}), text), XPSC_E_DATA,
                     NULL);
        file[at] ^= 1;
    }
    free(file);
}
END_TEST

START_TEST(the_unpacked_limit_is_exact)
{
    char text[256];
    xpsc_text file;
    char *packed = gzipped("0123456789", &file.size);
    test_log log;
    file.data = packed;
    log_open(&log);
    ASSERT_OK(xpsc_context_set_limit(log.context, XPSC_LIMIT_UNPACKED, 10));
    ASSERT_OK(drain(source_of_bytes(log.context, file), text));
    ASSERT_OK(xpsc_context_set_limit(log.context, XPSC_LIMIT_UNPACKED, 9));
    ASSERT_FAILS(drain(source_of_bytes(log.context, file), text), XPSC_E_LIMIT, "limit");
    log_close(&log);
    free(packed);
}
END_TEST

START_TEST(a_kept_stream_is_read_twice)
{
    xpsc_text bytes = xpsc_text_of("once and again");
    xpsc_source *source = trickle(&bytes);
    char text[256];
    size_t size;
    ASSERT_OK(xpsc_source_identify(source, NULL, NULL, &test_error));
    ASSERT_FAILS(xpi_source_rewind(source, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_OK(xpi_source_keep(source, &test_error));
    ASSERT_OK(xpsc_source_read(source, text, 4, &size, &test_error));
    ASSERT_OK(xpi_source_rewind(source, &test_error));
    ASSERT_OK(drain(source, text));
    ck_assert_str_eq(text, "once and again");
}
END_TEST

static int misbehave(void *user, void *buffer, size_t capacity, size_t *size)
{
    int *error = user, given = *error;
    (void)buffer;
    *size = capacity + 1;
    *error = 0;
    return given;
}

START_TEST(a_failure_sticks)
{
    int error = _i ? EIO : 0;
    xpsc_status expected = _i ? XPSC_E_IO : XPSC_E_ARGUMENT;
    xpsc_source *source;
    char text[256];
    ASSERT_OK(xpsc_source_from_callback(NULL, "odd", misbehave, &error, &source, &test_error));
    ASSERT_FAILS(xpsc_source_identify(source, NULL, NULL, &test_error), expected, NULL);
    ASSERT_FAILS(drain(source, text), expected, NULL);
}
END_TEST

START_TEST(what_cannot_be_opened)
{
    xpsc_source *source;
    ASSERT_FAILS(xpsc_source_open(NULL, sample_path("absent"), &source, &test_error), XPSC_E_IO,
                 NULL);
    ck_assert_str_eq(test_error.file, sample_path("absent"));
    ASSERT_FAILS(xpsc_source_open(NULL, sample_path("."), &source, &test_error), XPSC_E_IO, NULL);
    ASSERT_FAILS(xpsc_source_open(NULL, NULL, &source, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_FAILS(xpsc_source_from_memory(NULL, "", NULL, 1, &source, &test_error), XPSC_E_ARGUMENT,
                 NULL);
    ASSERT_FAILS(xpsc_source_from_stream(NULL, "", NULL, &source, &test_error), XPSC_E_ARGUMENT,
                 NULL);
    ASSERT_FAILS(xpsc_source_from_callback(NULL, "", NULL, NULL, &source, &test_error),
                 XPSC_E_ARGUMENT, NULL);
    ck_assert_ptr_null(source);
}
END_TEST

TCase *sources_case(void)
{
    TCase *tests = tcase_create("sources");
    tcase_add_test(tests, inputs_shorter_than_a_magic_number);
    tcase_add_loop_test(tests, any_line_can_be_gone_to, 0, 4);
    tcase_add_loop_test(tests, gzip_members_and_padding, 0, 3);
    tcase_add_test(tests, gzip_cut_or_changed_anywhere);
    tcase_add_test(tests, the_unpacked_limit_is_exact);
    tcase_add_test(tests, a_kept_stream_is_read_twice);
    tcase_add_loop_test(tests, a_failure_sticks, 0, 2);
    tcase_add_test(tests, what_cannot_be_opened);
    return tests;
}
