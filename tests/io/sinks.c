/* Sinks give back what was written, and only once they are committed. */
#include "cases.h"

#include "formats/formats.h"
#include "io/sink.h"
#include <errno.h>

#ifdef HAVE_LIBARCHIVE
#define COMPRESSIONS 3
#else
#define COMPRESSIONS 2
#endif

START_TEST(pieces_of_any_size)
{
    const size_t total = 300000;
    test_random random = {1};
    char *data = malloc(total), *back = malloc(total + 1);
    REQUIRE(data && back);
    for (size_t i = 0; i < total; i++)
        data[i] = (char)random_bits(&random);

    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_sink_compress(sink, (xpsc_compression)_i, &test_error));
    for (size_t done = 0, size = 0; done < total; done += size, size = 3 * size + 1) {
        size = size < total - done ? size : total - done;
        ASSERT_OK(xpsc_sink_write(sink, data + done, size, &test_error));
    }
    ck_assert_uint_eq(xpsc_sink_data(sink).size, 0);
    ASSERT_OK(xpsc_sink_commit(sink, &test_error));
    ck_assert_uint_eq(xpsc_sink_data(sink).size, xpsc_sink_size(sink));

    xpsc_source *source = source_of_bytes(NULL, xpsc_sink_data(sink));
    xpsc_compression found;
    size_t size;
    ASSERT_OK(xpsc_source_identify(source, NULL, &found, &test_error));
    ck_assert_int_eq(found, _i);
    ASSERT_OK(xpsc_source_read(source, back, total + 1, &size, &test_error));
    REQUIRE(size == total && memcmp(data, back, total) == 0);
    xpsc_source_free(source);
    xpsc_sink_free(sink);
    free(data);
    free(back);
}
END_TEST

static int count_bytes(void *count, const void *data, size_t size)
{
    (void)data;
    *(size_t *)count += size;
    return 0;
}

START_TEST(a_kept_sink_holds_its_output_until_the_commit)
{
    size_t delivered = 0, size;
    xpsc_source *source;
    xpsc_sink *sink;
    char back[8];
    ASSERT_OK(xpsc_sink_to_callback(NULL, NULL, count_bytes, &delivered, &sink, &test_error));
    ASSERT_FAILS(xpi_sink_reopen(sink, &xpi_formats, &source, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_OK(xpi_sink_keep(sink, &test_error));
    ASSERT_OK(xpsc_sink_write(sink, "held", 4, &test_error));
    ASSERT_OK(xpi_sink_reopen(sink, &xpi_formats, &source, &test_error));
    ASSERT_OK(xpsc_source_read(source, back, sizeof back, &size, &test_error));
    xpsc_source_free(source);
    ck_assert(size == 4 && memcmp(back, "held", 4) == 0 && delivered == 0);
    ASSERT_OK(xpsc_sink_commit(sink, &test_error));
    ASSERT_OK(xpsc_sink_commit(sink, &test_error));
    ck_assert_uint_eq(delivered, 4);
    xpsc_sink_free(sink);
}
END_TEST

static int refuse_once(void *error, const void *data, size_t size)
{
    int given = *(int *)error;
    (void)data;
    (void)size;
    *(int *)error = 0;
    return given;
}

START_TEST(a_failure_sticks)
{
    static const int errors[] = {ENOSPC, EACCES, EPIPE, EIO};
    int error = errors[_i];
    xpsc_sink *sink;
    ASSERT_OK(xpsc_sink_to_callback(NULL, "out", refuse_once, &error, &sink, &test_error));
    ASSERT_OK(xpsc_sink_write(sink, "a", 1, &test_error));
    ASSERT_FAILS(xpsc_sink_commit(sink, &test_error), XPSC_E_IO, NULL);
    ASSERT_FAILS(xpsc_sink_write(sink, "b", 1, &test_error), XPSC_E_IO, NULL);
    ASSERT_FAILS(xpsc_sink_commit(sink, &test_error), XPSC_E_IO, NULL);
    ck_assert(strcmp(test_error.file, "out") == 0 && test_error.remedy[0]);
    xpsc_sink_free(sink);
}
END_TEST

START_TEST(calls_out_of_turn)
{
    xpsc_sink *sink;
    ASSERT_FAILS(xpsc_sink_to_stream(NULL, "", NULL, &sink, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_FAILS(xpsc_sink_create(NULL, NULL, XPSC_EXISTING_REFUSE, &sink, &test_error),
                 XPSC_E_ARGUMENT, NULL);
    sink = memory_sink(NULL);
    ASSERT_FAILS(xpsc_sink_compress(sink, (xpsc_compression)9, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_OK(xpsc_sink_write(sink, "a", 1, &test_error));
    ASSERT_FAILS(xpsc_sink_compress(sink, XPSC_COMPRESSION_GZIP, &test_error), XPSC_E_ARGUMENT,
                 NULL);
    ASSERT_FAILS(xpi_sink_keep(sink, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_OK(xpsc_sink_commit(sink, &test_error));
    ASSERT_FAILS(xpsc_sink_write(sink, "b", 1, &test_error), XPSC_E_ARGUMENT, NULL);
    ck_assert(xpsc_text_is(xpsc_sink_data(sink), "a"));
    xpsc_sink_free(sink);
}
END_TEST

TCase *sinks_case(void)
{
    TCase *tests = tcase_create("sinks");
    tcase_add_loop_test(tests, pieces_of_any_size, 0, COMPRESSIONS);
    tcase_add_test(tests, a_kept_sink_holds_its_output_until_the_commit);
    tcase_add_loop_test(tests, a_failure_sticks, 0, 4);
    tcase_add_test(tests, calls_out_of_turn);
    return tests;
}
