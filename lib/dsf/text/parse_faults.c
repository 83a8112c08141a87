/* Lines that have no keyword or are out of place, and which of their faults DSFTool survives. */
#include "dsf/text/billionths.h"
#include "dsf/text/parse.h"

xpsc_status xpi_text_excuse(xpi_text_parser *parser, xpsc_status status, const char *outcome)
{
    if (!parser->lenient || status != XPSC_E_DATA)
        return status;
    xpsc_error fault = *parser->err;
    return xpi_warn(parser->context, parser->err,
                    xpi_at_line(parser->name, fault.line, fault.column), fault.code, fault.remedy,
                    "%s; %s", fault.message, outcome);
}

static xpsc_status warn_of_header(xpi_text_parser *parser, uint64_t line, const char *cause)
{
    return xpi_warn(parser->context, parser->err, xpi_at_line(parser->name, line, 1), "odd-header",
                    "begin the file with the three lines I, 800 and DSF2TEXT", "%s", cause);
}

xpsc_status xpi_text_settle_stray(xpi_text_parser *parser)
{
    if (!parser->stray.line)
        return XPSC_OK;
    xpsc_status status = xpi_rethrow(&parser->stray, parser->err);
    parser->stray.line = 0;
    return xpi_text_excuse(parser, status, "the line is passed over");
}

static bool is_keyword_in_lower_case(xpsc_text word)
{
    char capitals[32];

    for (size_t i = 0; i < word.size && i < sizeof capitals; i++)
        capitals[i] = (char)(word.data[i] >= 'a' ? word.data[i] - 'a' + 'A' : word.data[i]);
    return word.size <= sizeof capitals && xpi_text_find_keyword((xpsc_text){capitals, word.size});
}

/* A line such as "object 0 ..." was meant as an item, so it is never passed over. */
static xpsc_status note_stray(xpi_text_parser *parser, xpsc_text word)
{
    double number;
    xpsc_text rest = parser->rest, next = xpi_text_word(&rest);
    bool meant = is_keyword_in_lower_case(word) &&
                 (next.size == 0 || xpi_parse_double(next.data, xpi_end_of(next), &number) ||
                  memchr(next.data, '.', next.size) || memchr(next.data, '/', next.size));

    if (parser->lenient)
        XPI_TRY(xpi_text_settle_stray(parser));
    if (!parser->stray.line)
        xpi_describe(&parser->stray, XPSC_E_DATA, xpi_text_place(parser, word.data),
                     "unknown-keyword",
                     "correct it (keywords are in capitals), or start the line with #",
                     "\"%.*s\" is not a keyword of DSFTool's text", XPI_QUOTE(word));
    if (meant && parser->lenient)
        return xpi_rethrow(&parser->stray, parser->err);
    return parser->body_seen ? xpi_text_settle_stray(parser) : XPSC_OK;
}

/* On standard output, DSFTool follows each tile with "File NAME had 0 ter, 1 obj, 2 pol, 0 net." */
static bool is_closing_line(xpsc_text word, xpsc_text rest)
{
    return xpsc_text_is(word, "File") && xpi_text_contains(rest, " had ") &&
           xpi_text_contains(rest, " pol, ");
}

/* The header may be missing. Its lines may also repeat, as they do where texts were joined. */
xpsc_status xpi_text_other_line(xpi_text_parser *parser, xpsc_text word)
{
    bool marker = word.size == 1 && *word.data && strchr("IAia", *word.data);
    bool versioned = parser->marker_seen;
    int64_t version = 0;

    parser->marker_seen = marker;
    if ((marker && xpi_text_at_end(parser)) || xpsc_text_is(word, "DSF2TEXT")) {
        uint64_t title = parser->stray.line;
        parser->stray.line = 0;
        if (title)
            return warn_of_header(parser, title, "this line is above the header, and is ignored");
        if (*word.data == 'i' || *word.data == 'a')
            return warn_of_header(parser, parser->lines.number, "the first line is in lower case");
        return XPSC_OK;
    }
    xpi_parse_int(word.data, word.data + word.size, &version);
    if (version == 800 || xpsc_text_is(word, "\x1a") || is_closing_line(word, parser->rest) ||
        (xpsc_text_is(word, "99") && xpi_text_at_end(parser)))
        return XPSC_OK;
    if (versioned && version > 0)
        return warn_of_header(parser, parser->lines.number, "the version is not 800");
    return note_stray(parser, word);
}

static const char *const block_names[] = {"", "POLYGON", "WINDING", "SEGMENT", "PRIMITIVE"};

static xpsc_status refuse_unclosed(xpi_text_parser *parser, const char *block, uint64_t begun)
{
    return xpi_fail(parser->err, XPSC_E_DATA, xpi_at_line(parser->name, parser->lines.number, 1),
                    "unclosed-block", "add the missing line, or check that the file is whole",
                    "END_%s is missing for the item that begins on line %" PRIu64, block, begun);
}

static xpsc_status refuse_unopened(xpi_text_parser *parser, const char *block)
{
    return xpi_fail(parser->err, XPSC_E_DATA, xpi_text_place(parser, parser->line),
                    "misplaced-line", "add the missing line, or remove this one",
                    "%s has no BEGIN_%s before it", parser->keyword->name, block);
}

xpsc_status xpi_text_refuse_open(xpi_text_parser *parser)
{
    return refuse_unclosed(parser, block_names[parser->block], parser->block_line);
}

static bool is_line(const xpi_text_parser *parser, const char *keyword)
{
    return strcmp(parser->keyword->name, keyword) == 0;
}

xpsc_status xpi_text_check_patch(xpi_text_parser *parser, bool wanted)
{
    if ((parser->patch_line != 0) == wanted)
        return XPSC_OK;
    if (!wanted)
        return xpi_text_excuse(parser, refuse_unclosed(parser, "PATCH", parser->patch_line),
                               "it ends here");
    xpsc_status status = refuse_unopened(parser, "PATCH");
    return is_line(parser, "END_PATCH") ? xpi_text_excuse(parser, status, "it is passed over")
                                        : status;
}

/* Act as if the END line of the current block had come. */
static xpsc_status supply_end(xpi_text_parser *parser, const char *keyword)
{
    size_t rest = parser->rest.size;

    XPI_TRY(xpi_text_excuse(parser, xpi_text_refuse_open(parser), "it ends here"));
    parser->rest.size = 0;
    XPI_TRY(xpi_text_find_keyword(xpsc_text_of(keyword))->parse(parser));
    parser->rest.size = rest;
    return XPSC_OK;
}

xpsc_status xpi_text_misplaced(xpi_text_parser *parser)
{
    xpi_text_block wanted = parser->keyword->block, open = parser->block;

    if (wanted == XPI_BLOCK_ANY && (open == XPI_BLOCK_NONE || parser->lenient))
        return XPSC_OK;
    if (open == XPI_BLOCK_WINDING && wanted == XPI_BLOCK_POLYGON)
        return supply_end(parser, "END_WINDING");
    if (open == XPI_BLOCK_PRIMITIVE &&
        (is_line(parser, "BEGIN_PRIMITIVE") || is_line(parser, "BEGIN_PATCH") ||
         is_line(parser, "END_PATCH")))
        return supply_end(parser, "END_PRIMITIVE");
    if (open != XPI_BLOCK_NONE && !(open == XPI_BLOCK_POLYGON && wanted == XPI_BLOCK_WINDING))
        return xpi_text_refuse_open(parser);

    xpsc_status status = refuse_unopened(parser, block_names[wanted]);
    if (!is_line(parser, "END_WINDING") && !is_line(parser, "END_PRIMITIVE"))
        return status;
    XPI_TRY(xpi_text_excuse(parser, status, "it is passed over"));
    return XPSC_END;
}
