/* Lines come out the same however the input is cut into reads. */
#include "cases.h"

#include "io/lines.h"

static const char *const texts[][2] = {
    {"", ""},
    {"a\nbb\r\nccc\rd", "a|1bb|2ccc|1d|0"},
    {"\r\r\n\n\r", "|1|2|1|1"},
    {"a long line with no end", "a long line with no end|0"},
};

START_TEST(every_read_size)
{
    for (size_t read_size = 1; read_size <= strlen(texts[_i][0]) + 1; read_size++) {
        xpsc_source *source = source_of(NULL, texts[_i][0]);
        xpi_lines lines;
        xpi_line line;
        char seen[128] = "", *out = seen;
        xpi_lines_init(&lines, source);
        lines.read_size = read_size;
        while (xpi_lines_next(&lines, &line, &test_error) == XPSC_OK)
            out += sprintf(out, "%.*s|%zu", (int)line.text.size, line.text.data, line.ending);
        ck_assert_str_eq(seen, texts[_i][1]);
        xpi_lines_free(&lines);
        xpsc_source_free(source);
    }
}
END_TEST

START_TEST(a_long_line_names_the_limit)
{
    test_log log;
    xpi_lines lines;
    xpi_line line;
    log_open(&log);
    ASSERT_OK(xpsc_context_set_limit(log.context, XPSC_LIMIT_LINE, 5));
    xpsc_source *source = source_of(log.context, "12345\r\n1234567890\n");
    xpi_lines_init(&lines, source);
    lines.read_size = _i ? 1 : 100;
    ASSERT_OK(xpi_lines_next(&lines, &line, &test_error));
    ASSERT_FAILS(xpi_lines_next(&lines, &line, &test_error), XPSC_E_LIMIT, "limit");
    ck_assert_uint_eq(test_error.line, 2);
    ck_assert_str_eq(test_error.message, "a line passes the line limit of 5 bytes");
    xpi_lines_free(&lines);
    xpsc_source_free(source);
    log_close(&log);
}
END_TEST

TCase *lines_case(void)
{
    TCase *tests = tcase_create("lines");
    tcase_add_loop_test(tests, every_read_size, 0, COUNT_OF(texts));
    tcase_add_loop_test(tests, a_long_line_names_the_limit, 0, 2);
    return tests;
}
