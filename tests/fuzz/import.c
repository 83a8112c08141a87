/* The importers and saved statistics. Whatever they accept must give a file that can be read. */
#include "fuzz.h"

static void import(xpsc_text input, xpsc_format format, const char *definition)
{
    static const xpsc_point origin = {-8.5, 47.5};
    /* The input's length picks the options, so that the fuzzer varies them too. */
    xpsc_convert_options options = {
        .size = sizeof options,
        .tolerance = 0.5,
        .airport = "FUZZ",
        .definition = definition,
        .encoding = input.size & 1 ? XPSC_ENCODING_VC : XPSC_ENCODING_LEGACY,
        .straight = input.size & 2,
    };
    xpsc_contents contents = {.size = sizeof contents};
    xpsc_sink *sink = writing();
    xpsc_status status = xpsc_convert(reading(input), sink, format, &options, &fuzz_error);
    if (status != XPSC_OK && strcmp(fuzz_error.code, "no-origin") == 0) {
        options.origin = &origin;
        sink = writing();
        status = xpsc_convert(reading(input), sink, format, &options, &fuzz_error);
    }
    if (accepted(status))
        WORKS(xpsc_info(reading(written(sink)), NULL, &contents, &fuzz_error));
}

void fuzz_import(xpsc_text input)
{
    static const char *const definitions[] = {"a.lin", "a.pol", "a.net", "a.for"};
    import(input, XPSC_FORMAT_APT, NULL);
    import(input, XPSC_FORMAT_DSF, definitions[input.size / 4 % 4]);
}

static xpsc_stats *load(xpsc_text saved, xpsc_status *status)
{
    xpsc_stats_options options = {.size = sizeof options, .airports = true};
    xpsc_stats *stats;
    WORKS(xpsc_stats_new(fuzz_context, &options, &stats, &fuzz_error));
    *status = xpsc_stats_add(stats, reading(saved), &fuzz_error);
    return stats;
}

void fuzz_stats(xpsc_text input)
{
    xpsc_report_options options = {.size = sizeof options, .by = (xpsc_grouping)(input.size % 4)};
    xpsc_status status;
    xpsc_stats *stats = load(input, &status);
    bool loaded = accepted(status);
    for (int format = XPSC_REPORT_TABLE; loaded && format <= XPSC_REPORT_SVG; format++) {
        xpsc_sink *sink = writing();
        options.format = (xpsc_report_format)format;
        if (accepted(xpsc_stats_write(stats, sink, &options, &fuzz_error)) &&
            format == XPSC_REPORT_JSON) {
            xpsc_stats_free(load(written(sink), &status));
            WORKS(status);
        }
    }
    xpsc_stats_free(stats);
}
