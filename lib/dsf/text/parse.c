/* Reading DSFTool's text: its lines, and the fields of a line. */
#include "dsf/text/parse.h"
#include "base/context.h"
#include "dsf/properties.h"
#include "dsf/text/billionths.h"
#include "io/sink.h"
#include <float.h>

xpi_place xpi_text_place(const xpi_text_parser *parser, const char *at)
{
    return xpi_at_line(parser->name, parser->lines.number, (size_t)(at - parser->line) + 1);
}

XPI_INLINE bool ends_field(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == '#';
}

XPI_INLINE void skip_to(xpi_text_parser *parser, const char *next)
{
    parser->rest.size -= (size_t)(next - parser->rest.data);
    parser->rest.data = next;
}

bool xpi_text_at_end(xpi_text_parser *parser)
{
    skip_to(parser, xpi_skip_blanks(parser->rest.data));
    return parser->rest.size == 0 || *parser->rest.data == '#';
}

xpsc_status xpi_text_refuse_missing(xpi_text_parser *parser, const char *what)
{
    return xpi_fail(parser->err, XPSC_E_DATA, xpi_text_place(parser, parser->rest.data),
                    "missing-field", "complete the line", "%s is missing: %s takes %s", what,
                    parser->keyword->name, parser->keyword->fields);
}

static XPI_COLD xpsc_status refuse_field(xpi_text_parser *parser, const char *code,
                                         const char *cause)
{
    if (xpi_text_at_end(parser))
        return xpi_text_refuse_missing(parser, "a field");
    xpi_place place = xpi_text_place(parser, parser->rest.data);
    xpsc_text field = xpi_text_word(&parser->rest);
    const xpi_text_keyword *keyword = parser->keyword;
    for (size_t i = 1; i + 1 < field.size; i++)
        if (field.data[i] == ',' && !memchr(field.data, '.', field.size))
            return xpi_fail(parser->err, XPSC_E_DATA, place, "decimal-comma",
                            "write numbers with a decimal point, and separate them with blanks",
                            "\"%.*s\" has a decimal comma", XPI_QUOTE(field));
    return xpi_fail(parser->err, XPSC_E_DATA, place, code, "correct the line",
                    "\"%.*s\" %s: %s takes %s", XPI_QUOTE(field), cause, keyword->name,
                    keyword->fields);
}

xpsc_status xpi_text_end(xpi_text_parser *parser)
{
    if (XPI_LIKELY(parser->rest.size == 0) || xpi_text_at_end(parser))
        return XPSC_OK;
    double number;
    bool dropped = parser->keyword->variant == XPI_TEXT_COUNTED &&
                   xpi_parse_double(parser->rest.data, xpi_end_of(parser->rest), &number);
    const char *end = xpi_end_of(parser->rest);
    xpsc_status status = refuse_field(parser, "extra-field", "is one field too many");

    skip_to(parser, end);
    if (dropped || strcmp(parser->err->code, "extra-field") != 0)
        return status;
    return xpi_text_excuse(parser, status, "the rest of the line is passed over");
}

/* DSFTool reads "90;" as 90. It reads "90,5" so too, but that is not what was meant. */
static bool is_only_trailed(const xpi_text_parser *parser, const char *after)
{
    return parser->lenient && after && !xpi_is_digit(after[1]);
}

xpsc_status xpi_text_numbers(xpi_text_parser *parser, double *values, size_t count)
{
    const char *next = parser->rest.data, *end = next + parser->rest.size;

    for (size_t i = 0; i < count; i++) {
        const char *after =
            xpi_parse_billionths(xpi_skip_blanks(next + (*next == ' ')), end, &values[i]);
        if (XPI_UNLIKELY(!after || !ends_field(*after)) &&
            !(i + 1 == count && is_only_trailed(parser, after))) {
            skip_to(parser, next);
            return refuse_field(parser, "bad-number", "is not a number");
        }
        next = after;
    }
    skip_to(parser, next);
    return XPSC_OK;
}

xpsc_status xpi_text_integer(xpi_text_parser *parser, const char *what, uint32_t most,
                             uint32_t *value)
{
    const char *start = xpi_skip_blanks(parser->rest.data);
    double number;

    XPI_TRY(xpi_text_numbers(parser, &number, 1));
    if (!(number >= 0 && number <= most) || number != (uint32_t)number)
        return xpi_fail(parser->err, XPSC_E_DATA, xpi_text_place(parser, start), "bad-number",
                        "correct the number",
                        "%s is a whole number from 0 to %" PRIu32 ", not %.*s", what, most,
                        XPI_QUOTE(xpi_text_between(start, parser->rest.data)));
    *value = (uint32_t)number;
    return XPSC_OK;
}

xpsc_status xpi_text_float(xpi_text_parser *parser, float *value)
{
    xpsc_text start = parser->rest;
    double number;

    XPI_TRY(xpi_text_numbers(parser, &number, 1));
    if (fabs(number) > FLT_MAX) {
        parser->rest = start;
        return refuse_field(parser, "bad-number", "is too large");
    }
    *value = (float)number;
    return XPSC_OK;
}

xpsc_status xpi_text_emit(xpi_text_parser *parser, const xpsc_dsf_item *item, uint64_t line)
{
    parser->writer->place = xpi_at_line(parser->name, line, 1);
    return xpsc_dsf_write(parser->writer, item, parser->err);
}

/* DSFTool needs no blank after a keyword, as in "END_POLYGON;". */
static const xpi_text_keyword *find_glued_keyword(const char *start)
{
    size_t size = strspn(start, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    return start[size] >= 'a' && start[size] <= 'z'
               ? NULL
               : xpi_text_find_keyword((xpsc_text){start, size});
}

static xpsc_status parse_line(xpi_text_parser *parser, xpsc_text line)
{
    parser->line = line.data;
    parser->rest = XPI_UNLIKELY(*line.data == '\xef') ? xpi_text_skip_bom(line) : line;
    if (xpi_text_at_end(parser))
        return parser->rest.size ? xpi_text_comment(parser) : XPSC_OK;

    /* Most lines repeat the keyword of the one before. */
    const xpi_text_keyword *keyword = parser->keyword;
    const char *start = parser->rest.data;
    if (!keyword || parser->rest.size < keyword->size || !ends_field(start[keyword->size]) ||
        memcmp(start, keyword->name, keyword->size) != 0) {
        const char *end = start;
        while (!ends_field(*end))
            end++;
        keyword = xpi_text_find_keyword(xpi_text_between(start, end));
        if (!keyword && parser->lenient)
            keyword = find_glued_keyword(start);
        if (!keyword) {
            skip_to(parser, end);
            return xpi_text_other_line(parser, xpi_text_between(start, end));
        }
        parser->keyword = keyword;
    }
    skip_to(parser, start + keyword->size);
    if (XPI_UNLIKELY(!parser->body_seen))
        XPI_TRY(xpi_text_settle_stray(parser));
    parser->body_seen = true;
    if (XPI_UNLIKELY(keyword->block != parser->block)) {
        xpsc_status status = xpi_text_misplaced(parser);
        if (status != XPSC_OK)
            return status == XPSC_END ? XPSC_OK : status;
    }
    XPI_TRY(keyword->parse(parser));
    return xpi_text_end(parser);
}

static xpsc_status check_whole(xpi_text_parser *parser)
{
    double bounds[4];

    XPI_TRY(xpi_text_settle_stray(parser));
    if (parser->block != XPI_BLOCK_NONE)
        return xpi_text_refuse_open(parser);
    XPI_TRY(xpi_text_check_patch(parser, false));
    XPI_TRY(xpi_text_check_raster_names(parser));
    if (!parser->from_tile && !xpi_dsf_writer_bounds(parser->writer, bounds))
        return xpi_fail(parser->err, XPSC_E_DATA, xpi_in_file(parser->name), "missing-bounds",
                        "add PROPERTY lines for " XPI_DSF_BOUND_NAMES,
                        "the text does not give the tile's four bounds");
    return XPSC_OK;
}

/* Text may open with any number of comments, so only what is plainly something else is refused. */
static xpsc_status check_format(xpsc_source *source, xpsc_error *err)
{
    xpsc_format format;
    xpsc_text start;

    XPI_TRY(xpsc_source_identify(source, &format, NULL, err));
    XPI_TRY(xpi_source_peek(source, 64, &start, err));
    if (format == XPSC_FORMAT_DSF_TEXT ||
        (format == XPSC_FORMAT_UNKNOWN && start.size && !memchr(start.data, 0, start.size)))
        return XPSC_OK;
    return xpi_source_refuse(source, "DSFTool text", err);
}

static xpsc_status parse_text(xpi_text_parser *parser, xpsc_dsf_write_report *report)
{
    xpsc_status status;
    xpi_line line;

    XPI_TRY(check_format(parser->lines.source, parser->err));
    while ((status = xpi_lines_next(&parser->lines, &line, parser->err)) == XPSC_OK)
        XPI_TRY(parse_line(parser, line.text));
    if (status != XPSC_END)
        return status;
    XPI_TRY(check_whole(parser));
    parser->writer->place = xpi_in_file(parser->name);
    return xpsc_dsf_writer_finish(parser->writer, report, parser->err);
}

xpsc_status xpsc_dsf_from_text(xpsc_source *source, xpsc_sink *sink,
                               const xpsc_dsf_from_text_options *options,
                               xpsc_dsf_write_report *report, xpsc_error *err)
{
    XPI_NEED(source && sink, err);
    xpsc_dsf_from_text_options chosen;
    xpsc_error failure = {0};
    xpi_text_parser parser = {
        .context = xpi_source_context(source),
        .name = xpsc_source_name(source),
        .err = &failure,
    };

    XPI_TRY(xpi_sized_read(&chosen, sizeof chosen, options, err));
    if (chosen.flags & ~(uint64_t)XPSC_DSF_TEXT_LENIENT)
        return xpi_fail_argument(err, "the options have a flag that is not known");
    XPI_TRY(xpi_sized_read(&parser.asked, sizeof parser.asked, chosen.write, err));
    XPI_TRY(xpsc_dsf_writer_new(sink, chosen.write, &parser.writer, err));
    parser.read_side_files = chosen.read_side_files;
    parser.lenient = chosen.flags & XPSC_DSF_TEXT_LENIENT;
    /* As DSFTool does it. With finer cells, a small mesh would be mostly pool headers. */
    parser.writer->joins_all = true;
    if (parser.asked.precision == 0)
        parser.writer->mesh_cell = 1.0 / XPI_TEXT_DIVISIONS;
    xpi_lines_init(&parser.lines, source);
    xpi_grids_init(&parser.grids);

    xpsc_status status = parse_text(&parser, report);
    xpsc_dsf_writer_free(parser.writer);
    xpi_lines_free(&parser.lines);
    xpi_grids_free(parser.context, &parser.grids);
    xpi_free(parser.context, parser.windings.items);
    xpi_free(parser.context, parser.exact.items);
    xpi_free(parser.context, parser.scratch.items);
    xpi_free(parser.context, parser.samples.items);
    return xpi_sink_outcome(sink, status, &failure, err);
}
