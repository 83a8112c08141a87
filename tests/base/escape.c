/* Text from a file stays text wherever it is shown. */
#include "cases.h"

static const struct {
    xpsc_escape escape;
    const char *text, *expected;
} rows[] = {
    {XPSC_ESCAPE_TERMINAL, "a\033[2J\xc2\x9b", "a\\u001b[2J\\u009b"},
    {XPSC_ESCAPE_TERMINAL, "Z\xfcrich Z\xc3\xbcrich", "Z\xc3\xbcrich Z\xc3\xbcrich"},
    {XPSC_ESCAPE_TERMINAL, "\xf0\x9f\x9b\xab \xe6\x9d\xb1", "\xf0\x9f\x9b\xab \xe6\x9d\xb1"},
    {XPSC_ESCAPE_TERMINAL, "\xed\xa0\xa0", "\xc3\xad\xc2\xa0\xc2\xa0"}, /* A surrogate. */
    {XPSC_ESCAPE_JSON, "</script>\"\\\t", "\\u003c/script>\\\"\\\\\\u0009"},
    {XPSC_ESCAPE_XML, "<b>&\"x'\1\t", "&lt;b&gt;&amp;&quot;x&#39;\xef\xbf\xbd&#9;"},
    {XPSC_ESCAPE_XML, "Barth\x8e", "Barth&#x008e;"}, /* Mac Roman. */
    {XPSC_ESCAPE_CSV, "plain", "plain"},
    {XPSC_ESCAPE_CSV, "=1+1", "'=1+1"},
    {XPSC_ESCAPE_CSV, " @a,\"b\"", "\"' @a,\"\"b\"\"\""},
};

START_TEST(escapes)
{
    char out[128];
    size_t size = xpsc_text_escape(xpsc_text_of(rows[_i].text), rows[_i].escape, out, sizeof out);
    ck_assert_str_eq(out, rows[_i].expected);
    ck_assert_uint_eq(size, strlen(rows[_i].expected));
}
END_TEST

START_TEST(a_short_buffer_holds_whole_characters)
{
    char out[4];
    ck_assert_uint_eq(xpsc_text_escape(xpsc_text_of("a<b"), XPSC_ESCAPE_XML, out, sizeof out), 6);
    ck_assert_str_eq(out, "a");
    ck_assert_uint_eq(xpsc_text_escape(xpsc_text_of("a<b"), XPSC_ESCAPE_XML, NULL, 0), 6);
}
END_TEST

TCase *escape_case(void)
{
    TCase *tests = tcase_create("escape");
    tcase_add_loop_test(tests, escapes, 0, COUNT_OF(rows));
    tcase_add_test(tests, a_short_buffer_holds_whole_characters);
    return tests;
}
