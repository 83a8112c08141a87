/* What the tests of conversions share. */
#include "support/converting.h"

xpsc_status try_converting(const xpsc_context *context, xpsc_text input, xpsc_format format,
                           const xpsc_convert_options *options, xpsc_text *output)
{
    xpsc_source *source = source_of_bytes(context, input);
    xpsc_sink *sink = memory_sink(context);
    xpsc_status status = xpsc_convert(source, sink, format, options, &test_error);
    xpsc_source_free(source);
    *output = (xpsc_text){0};
    if (status == XPSC_OK) {
        output->data = sink_result(sink, &output->size);
    } else {
        REQUIRE(xpsc_sink_commit(sink, NULL) != XPSC_OK);
        xpsc_sink_free(sink);
    }
    return status;
}

char *converted(const char *input, xpsc_format format, const xpsc_convert_options *options)
{
    xpsc_text output, text;
    ASSERT_OK(try_converting(NULL, xpsc_text_of(input), format, options, &output));
    if (format != XPSC_FORMAT_DSF)
        return (char *)output.data;
    ASSERT_OK(try_converting(NULL, output, XPSC_FORMAT_DSF_TEXT, NULL, &text));
    free((char *)output.data);
    return (char *)text.data;
}

char *replaced(const char *text, const char *old, const char *replacement)
{
    const char *at = strstr(text, old);
    ck_assert_msg(at, "no '%s' in: %.1500s", old, text);
    size_t size = strlen(text) + strlen(replacement) + 1;
    char *result = malloc(size);
    REQUIRE(result && at);
    snprintf(result, size, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    return result;
}

size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}
