/* Reading JSON a piece at a time. */
#include "json/read.h"

#ifdef HAVE_JANSSON
#include "base/context.h"
#include "base/text.h"
#include "io/source.h"
#include <locale.h>

#define BLOCK_SIZE 65536
#define RECORD_SEPARATOR 0x1e /* Stands between the texts of a JSON sequence. */
#define SYNTAX_REMEDY "correct the JSON, or export it again"

/* What one value may take for each point that a chain may have, and besides. */
enum {
    BYTES_FOR_A_POINT = 256,
    ITEMS_FOR_A_POINT = 5,
    OTHER_ITEMS = 4096
};

void xpi_json_close(xpi_json_stream *stream)
{
    xpi_free(xpi_source_context(stream->source), stream->block.items);
    xpi_free(xpi_source_context(stream->source), stream->value.items);
}

xpi_place xpi_json_place(const xpi_json_stream *stream)
{
    return xpi_at_line(xpsc_source_name(stream->source), stream->lines + 1,
                       (size_t)stream->column + 1);
}

/* Afterwards the block is used up only at the end of the source. */
static xpsc_status refill(xpi_json_stream *stream, xpsc_error *err)
{
    if (stream->next < stream->block.count)
        return XPSC_OK;
    bool first = !stream->block.items;
    /* jansson swaps the locale's decimal point in for the dot, and aborts if it is a longer one. */
    if (first && strlen(localeconv()->decimal_point) != 1)
        return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_json_place(stream), "unsupported-locale",
                        "set LC_NUMERIC to C", "jansson cannot read numbers in this locale");
    XPI_TRY(XPI_RESERVE(xpi_source_context(stream->source), stream->block, BLOCK_SIZE + 1, err));
    stream->next = stream->block.count = 0;
    XPI_TRY(xpsc_source_read(stream->source, stream->block.items, BLOCK_SIZE, &stream->block.count,
                             err));
    stream->block.items[stream->block.count] = '"';
    xpsc_text text = {stream->block.items, stream->block.count};
    if (first)
        stream->next = text.size - xpi_text_skip_bom(text).size;
    return XPSC_OK;
}

static void advance(xpi_json_stream *stream)
{
    bool ends_line = stream->block.items[stream->next++] == '\n';
    stream->lines += ends_line;
    stream->column = ends_line ? 0 : stream->column + 1;
}

static bool is_space(int c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == RECORD_SEPARATOR;
}

xpsc_status xpi_json_peek(xpi_json_stream *stream, int *next, xpsc_error *err)
{
    for (;; advance(stream)) {
        XPI_TRY(refill(stream, err));
        *next = stream->next < stream->block.count
                    ? (unsigned char)stream->block.items[stream->next]
                    : XPI_JSON_END;
        if (!is_space(*next))
            return XPSC_OK;
    }
}

static xpsc_status fail_ending(const xpi_json_stream *stream, xpsc_error *err)
{
    return xpi_fail(err, XPSC_E_DATA, xpi_json_place(stream), "bad-json",
                    "download or export it again", "the file ends in the middle of its JSON");
}

static xpsc_status expect(xpi_json_stream *stream, char wanted, xpsc_error *err)
{
    int next;
    XPI_TRY(xpi_json_peek(stream, &next, err));
    if (next == XPI_JSON_END)
        return fail_ending(stream, err);
    if (next != wanted)
        return xpi_fail(err, XPSC_E_DATA, xpi_json_place(stream), "bad-json", SYNTAX_REMEDY,
                        "'%c' was expected here", wanted);
    advance(stream);
    return XPSC_OK;
}

static xpsc_status each(xpi_json_stream *stream, const char brackets[2], xpi_json_item_fn *take,
                        void *user, xpsc_error *err)
{
    int next;
    XPI_TRY(expect(stream, brackets[0], err));
    for (bool first = true;; first = false) {
        XPI_TRY(xpi_json_peek(stream, &next, err));
        if (next == brackets[1])
            return expect(stream, brackets[1], err);
        if (!first)
            XPI_TRY(expect(stream, ',', err));
        XPI_TRY(xpi_json_peek(stream, &next, err));
        XPI_TRY(take(user, err));
    }
}

xpsc_status xpi_json_each_item(xpi_json_stream *stream, xpi_json_item_fn *take, void *user,
                               xpsc_error *err)
{
    return each(stream, "[]", take, user, err);
}

typedef struct members {
    xpi_json_stream *stream;
    xpi_json_member_fn *take;
    void *user;
} members;

static xpsc_status take_member(void *user, xpsc_error *err)
{
    const members *object = user;
    int next;
    json_t *key;
    XPI_TRY(xpi_json_peek(object->stream, &next, err));
    if (next != '"')
        return expect(object->stream, '"', err);
    XPI_TRY(xpi_json_value(object->stream, &key, err));
    xpsc_status status = expect(object->stream, ':', err);
    if (status == XPSC_OK)
        status = xpi_json_peek(object->stream, &next, err);
    if (status == XPSC_OK)
        status = object->take(object->user, xpi_json_text(key), err);
    json_decref(key);
    return status;
}

xpsc_status xpi_json_each_member(xpi_json_stream *stream, xpi_json_member_fn *take, void *user,
                                 xpsc_error *err)
{
    return each(stream, "{}", take_member, &(members){stream, take, user}, err);
}

typedef struct scan {
    unsigned depth;
    uint64_t items;
    bool begun, in_string, escaped, ended;
} scan;

/* The characters that tell where a value ends, how deep it is, and which line it has reached. */
static const bool is_telling[256] = {['"'] = true, ['\\'] = true, ['['] = true, [']'] = true,
                                     ['{'] = true, ['}'] = true,  [','] = true, ['\n'] = true};

/* Go on through the block, up to the end of the value or the bracket that is too deep. */
static void scan_block(xpi_json_stream *stream, scan *kept)
{
    scan state = *kept;
    const unsigned char *start = (const unsigned char *)stream->block.items;
    const unsigned char *at = start + stream->next, *line = at, *end = start + stream->block.count;
    while (at < end && !state.ended && state.depth <= XPI_JSON_DEPTH) {
        /* Nearly all of a file is passed over here. The block ends with a spare quote. */
        if (state.depth && !state.escaped)
            while (!is_telling[*at])
                at++;
        if (at == end)
            break;
        int c = *at;
        if (state.in_string) {
            state.in_string = state.escaped || c != '"';
            state.escaped = !state.escaped && c == '\\';
            state.ended = !state.in_string && !state.depth;
        } else if (!state.depth && state.begun &&
                   (is_space(c) || c == ',' || c == ']' || c == '}')) {
            state.ended = true;
            break;
        } else if (c == '[' || c == '{') {
            state.depth++;
            state.items++;
        } else if (c == ']' || c == '}') {
            state.ended = !state.depth || !--state.depth;
        } else {
            state.in_string = c == '"';
            state.items += c == ',';
        }
        state.begun = true;
        if (*at++ == '\n') {
            stream->lines++;
            stream->column = 0;
            line = at;
        }
    }
    stream->column += (uint64_t)(at - line);
    stream->next = (size_t)(at - start);
    *kept = state;
}

static xpsc_status capture(xpi_json_stream *stream, xpi_place start, xpsc_error *err)
{
    const xpsc_context *context = xpi_source_context(stream->source);
    uint64_t points = xpi_limit(context, XPSC_LIMIT_CHAIN);
    scan state = {0};
    stream->value.count = 0;
    while (!state.ended) {
        XPI_TRY(refill(stream, err));
        size_t from = stream->next;
        if (from == stream->block.count)
            return fail_ending(stream, err);
        scan_block(stream, &state);
        if (state.depth > XPI_JSON_DEPTH)
            return xpi_fail(err, XPSC_E_LIMIT, xpi_json_place(stream), "too-deep", "flatten it",
                            "the JSON is nested more than %d levels deep", XPI_JSON_DEPTH);
        XPI_TRY(xpi_bytes_append(context, &stream->value, stream->block.items + from,
                                 stream->next - from, err));
        if ((state.items > OTHER_ITEMS &&
             (state.items - OTHER_ITEMS) / ITEMS_FOR_A_POINT > points) ||
            (stream->value.count > xpi_limit(context, XPSC_LIMIT_LINE) &&
             stream->value.count / BYTES_FOR_A_POINT > points))
            return xpi_fail_limit(context, XPSC_LIMIT_CHAIN, start, err);
    }
    return XPSC_OK;
}

xpsc_status xpi_json_value(xpi_json_stream *stream, json_t **value, xpsc_error *err)
{
    int next;
    *value = NULL;
    XPI_TRY(xpi_json_peek(stream, &next, err));
    xpi_place place = xpi_json_place(stream);
    XPI_TRY(capture(stream, place, err));

    json_error_t fault;
    size_t flags =
        JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL;
    *value = json_loadb(stream->value.items, stream->value.count, flags, &fault);
    if (*value)
        return XPSC_OK;
    if (fault.line < 1 || json_error_code(&fault) == json_error_out_of_memory)
        return xpi_fail_memory(err);
    uint32_t column = fault.column > 0 ? (uint32_t)fault.column : 1;
    place.column = fault.line == 1 ? place.column - 1 + column : column;
    place.line += (uint64_t)fault.line - 1;
    bool encoding = json_error_code(&fault) == json_error_invalid_utf8;
    return xpi_fail(err, XPSC_E_DATA, place, "bad-json",
                    encoding ? "save it as UTF-8, or convert it with iconv" : SYNTAX_REMEDY, "%s",
                    fault.text);
}
#endif
