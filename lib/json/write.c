/* Writing JSON. */
#include "json/write.h"

#include "base/digits.h"
#include "base/number.h"
#include <math.h>

xpsc_status xpsc_json_new(xpsc_sink *sink, xpsc_json **json, xpsc_error *err)
{
    XPI_NEED(json, err);
    *json = NULL;
    XPI_NEED(sink, err);
    *json = xpi_alloc_zeroed(xpi_sink_context(sink), 1, sizeof **json);
    if (!*json)
        return xpi_fail_memory(err);
    (*json)->sink = sink;
    return XPSC_OK;
}

void xpsc_json_free(xpsc_json *json)
{
    if (json)
        xpi_free(xpi_sink_context(json->sink), json);
}

/* Whether eight characters are all printable ASCII, and none of them '"', '\\' or '<'. */
static bool is_plain(uint64_t word)
{
    /* A sum has the top bit of each byte that is at least ' ', or that is not 0. */
    const uint64_t most = XPI_EACH_BYTE(0x7f), tops = XPI_EACH_BYTE(0x80);
    uint64_t plain = ~(word | (word + XPI_EACH_BYTE(1))) & (word + XPI_EACH_BYTE(0x80 - ' ')) &
                     ((word ^ XPI_EACH_BYTE('"')) + most) & ((word ^ XPI_EACH_BYTE('\\')) + most) &
                     ((word ^ XPI_EACH_BYTE('<')) + most);
    return (plain & tops) == tops;
}

/* Most text needs no escapes, and is copied whole. */
void xpi_json_put_inside(xpsc_sink *sink, xpsc_text text)
{
    uint64_t last = XPI_EACH_BYTE(' ');
    if (text.size >= 8)
        last = xpi_load64(text.data + text.size - 8);
    for (size_t i = 0; text.size < 8 && i < text.size; i++)
        last = last << 8 | (unsigned char)text.data[i];
    bool plain = is_plain(last);
    for (size_t i = 0; plain && i + 8 < text.size; i += 8)
        plain = is_plain(xpi_load64(text.data + i));
    if (plain)
        xpi_put_text(sink, text);
    else
        xpi_put_escaped(sink, text, XPSC_ESCAPE_JSON);
}

static void put_string(xpsc_sink *sink, xpsc_text text)
{
    xpi_put(sink, "\"", 1);
    xpi_json_put_inside(sink, text);
    xpi_put(sink, "\"", 1);
}

static void put_line_end(xpsc_json *json)
{
    xpi_put(json->sink, "\n", 1);
    for (unsigned i = 0; i < json->indent; i++)
        xpi_put(json->sink, "  ", 2);
    json->new_line = false;
}

void xpi_json_key(xpsc_json *json, const char *key)
{
    xpsc_json_layout layout = json->open[json->depth].layout;
    if (json->has_items)
        xpi_put(json->sink, ",", 1);
    if (json->new_line || (json->depth && layout == XPSC_JSON_LINES))
        put_line_end(json);
    else if (json->has_items && layout == XPSC_JSON_INLINE)
        xpi_put(json->sink, " ", 1);
    json->has_items = json->depth > 0;
    if (!key)
        return;
    xpi_put(json->sink, "\"", 1);
    xpi_json_put_inside(json->sink, (xpsc_text){key, strlen(key)});
    xpi_put(json->sink, "\":", 2);
    if (layout != XPSC_JSON_COMPACT)
        xpi_put(json->sink, " ", 1);
}

static void refuse(const xpsc_json *json, const char *cause)
{
    xpsc_error failure;
    (void)xpi_fail_argument(&failure, "%s", cause);
    xpi_sink_fail(json->sink, &failure);
}

static void begin(xpsc_json *json, const char *key, const char brackets[2], xpsc_json_layout layout)
{
    if (!json)
        return;
    if (json->depth == XPI_JSON_DEPTH) {
        refuse(json, "the JSON is nested too deeply");
        return;
    }
    xpi_json_key(json, key);
    xpi_put(json->sink, brackets, 1);
    json->open[++json->depth].closing = brackets[1];
    json->open[json->depth].layout = layout;
    json->indent += layout == XPSC_JSON_LINES;
    json->has_items = false;
}

void xpsc_json_object(xpsc_json *json, const char *key, xpsc_json_layout layout)
{
    begin(json, key, "{}", layout);
}

void xpsc_json_array(xpsc_json *json, const char *key, xpsc_json_layout layout)
{
    begin(json, key, "[]", layout);
}

void xpsc_json_end(xpsc_json *json)
{
    if (!json)
        return;
    if (!json->depth) {
        refuse(json, "no JSON object or array is open");
        return;
    }
    bool lines = json->open[json->depth].layout == XPSC_JSON_LINES;
    json->indent -= lines;
    if (json->new_line || (lines && json->has_items))
        put_line_end(json);
    xpi_put(json->sink, &json->open[json->depth].closing, 1);
    json->has_items = --json->depth > 0;
    if (!json->depth)
        put_line_end(json);
}

/* Start an item, unless there is no writer. */
static bool start(xpsc_json *json, const char *key)
{
    if (json)
        xpi_json_key(json, key);
    return json != NULL;
}

void xpsc_json_text(xpsc_json *json, const char *key, xpsc_text value)
{
    if (start(json, key))
        put_string(json->sink, value);
}

void xpsc_json_string(xpsc_json *json, const char *key, const char *value)
{
    xpsc_json_text(json, key, xpsc_text_of(value));
}

void xpsc_json_count(xpsc_json *json, const char *key, uint64_t value)
{
    if (start(json, key))
        xpi_put_uint(json->sink, value);
}

void xpsc_json_bool(xpsc_json *json, const char *key, bool value)
{
    if (start(json, key))
        xpi_put_string(json->sink, value ? "true" : "false");
}

static void put_number(xpsc_json *json, const char *key, double value, unsigned decimals,
                       char *(*format)(char *, double, unsigned))
{
    if (!start(json, key))
        return;
    if (isfinite(value))
        xpi_sink_advance(json->sink,
                         format(xpi_sink_reserve(json->sink, XPI_NUMBER_MAX), value, decimals));
    else
        xpi_put_string(json->sink, "null");
}

void xpsc_json_number(xpsc_json *json, const char *key, double value, unsigned decimals)
{
    put_number(json, key, value, decimals, xpi_format_fixed);
}

void xpi_json_trimmed(xpsc_json *json, const char *key, double value, unsigned decimals)
{
    put_number(json, key, value, decimals, xpi_format_trimmed);
}
