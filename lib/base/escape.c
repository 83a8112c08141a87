/* Making text from a file safe for a terminal, JSON, XML or a spreadsheet. */
#include "base/text.h"

#include <string.h>

#define REPLACEMENT_CHARACTER 0xfffd

/* The length of the valid UTF-8 sequence that starts the text, or 0. */
static size_t decode_utf8(xpsc_text text, uint32_t *character)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.data;
    size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || size > text.size)
        return 0;

    uint32_t value = bytes[0] & (0x7fu >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3fu);
    }
    if (value < least[size] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *character = value;
    return size;
}

bool xpi_text_is_utf8(xpsc_text text)
{
    uint32_t character;
    for (size_t size; text.size; text = (xpsc_text){text.data + size, text.size - size})
        if ((size = *text.data & 0x80 ? decode_utf8(text, &character) : 1) == 0)
            return false;
    return true;
}

char *xpi_utf8_put(char *out, uint32_t character)
{
    int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (char)(following ? 0xff80u >> following | character >> 6 * following : character);
    while (following-- > 0)
        *out++ = (char)(0x80 | (character >> 6 * following & 0x3f));
    return out;
}

static char *put_string(char *out, const char *string)
{
    while (*string)
        *out++ = *string++;
    return out;
}

static char *put_hex(char *out, const char *prefix, uint32_t character)
{
    out = put_string(out, prefix);
    for (int shift = 12; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[character >> shift & 15];
    return out;
}

/* Controls that XML allows. In Latin-1 they are what other 8-bit encodings use for letters. */
static bool is_high_control(uint32_t c)
{
    return c >= 0x7f && c < 0xa0;
}

/* Control characters, line separators, and the marks that reverse the text after them. */
static bool is_control(uint32_t c)
{
    return c < 0x20 || is_high_control(c) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069);
}

static char *put_json(char *out, uint32_t c)
{
    if (is_control(c) || c == '<')
        return put_hex(out, "\\u", c);
    if (c == '"' || c == '\\')
        *out++ = '\\';
    return xpi_utf8_put(out, c);
}

static bool is_replaced_in_xml(uint32_t c)
{
    return (is_control(c) && c != '\t' && !is_high_control(c)) || c == 0xfffe || c == 0xffff;
}

static char *put_xml(char *out, uint32_t c)
{
    if (is_high_control(c))
        return put_string(put_hex(out, "&#x", c), ";");
    switch (c) {
    case '<':
        return put_string(out, "&lt;");
    case '>':
        return put_string(out, "&gt;");
    case '&':
        return put_string(out, "&amp;");
    case '"':
        return put_string(out, "&quot;");
    case '\'':
        return put_string(out, "&#39;");
    case '\t':
        return put_string(out, "&#9;");
    default:
        return xpi_utf8_put(out, is_replaced_in_xml(c) ? REPLACEMENT_CHARACTER : c);
    }
}

/* A byte that starts no UTF-8 sequence is Latin-1. */
static uint32_t take_character(xpsc_text *text)
{
    uint32_t c = (unsigned char)*text->data;
    size_t size = decode_utf8(*text, &c);
    size = size ? size : 1;
    *text = (xpsc_text){text->data + size, text->size - size};
    return c;
}

bool xpi_xml_can_carry(xpsc_text text)
{
    while (text.size)
        if (is_replaced_in_xml(take_character(&text)))
            return false;
    return true;
}

char *xpi_escape_next(xpsc_text *text, xpsc_escape escape, char *out)
{
    uint32_t c = take_character(text);
    if (escape == XPSC_ESCAPE_JSON)
        return put_json(out, c);
    if (escape == XPSC_ESCAPE_XML)
        return put_xml(out, c);
    if (escape == XPSC_ESCAPE_CSV && c == '"')
        return put_string(out, "\"\"");
    return is_control(c) ? put_hex(out, "\\u", c) : xpi_utf8_put(out, c);
}

bool xpi_csv_is_formula(xpsc_text field)
{
    field = xpi_text_trim(field);
    return field.size && *field.data && strchr("=+-@", *field.data);
}

bool xpi_csv_needs_quotes(xpsc_text field)
{
    return xpi_text_contains(field, ",") || xpi_text_contains(field, ";") ||
           xpi_text_contains(field, "\"");
}

typedef struct bounded {
    char *out;
    size_t capacity, stored, length;
} bounded;

static void append(bounded *to, const char *bytes, size_t size)
{
    if (to->stored == to->length && to->stored + size < to->capacity) {
        memcpy(to->out + to->stored, bytes, size);
        to->stored += size;
    }
    to->length += size;
}

size_t xpsc_text_escape(xpsc_text text, xpsc_escape escape, char *out, size_t capacity)
{
    capacity = out ? capacity : 0;
    bounded to = {.out = out, .capacity = capacity};
    bool quoted = escape == XPSC_ESCAPE_CSV && xpi_csv_needs_quotes(text);
    if (quoted)
        append(&to, "\"", 1);
    if (escape == XPSC_ESCAPE_CSV && xpi_csv_is_formula(text))
        append(&to, "'", 1);
    while (text.size) {
        char piece[XPI_ESCAPED_MAX];
        append(&to, piece, (size_t)(xpi_escape_next(&text, escape, piece) - piece));
    }
    if (quoted)
        append(&to, "\"", 1);
    if (capacity)
        out[to.stored] = '\0';
    return to.length;
}
