/* The markup of a taxi sign: single glyphs, and in braces a list of instructions and glyphs. */
#include "check/airport.h"

#include "base/text.h"

typedef struct sign {
    char style; /* Y, R, L or B; 0 before the first. */
    bool turned;
} sign;

static bool is_among(xpsc_text word, const char *words)
{
    for (xpsc_text rest = xpsc_text_of(words); rest.size;)
        if (xpi_text_equal(word, xpi_text_word(&rest)))
            return true;
    return false;
}

/* Each of these gives what is wrong with a part of the markup, or NULL. */
static const char *judge_glyph(const sign *s, xpsc_text glyph, bool in_braces)
{
    int only = glyph.size == 1 ? glyph.data[0] : 0;
    const char *styles = "YR";
    if (only >= '0' && only <= '9')
        styles = "YRLB";
    else if ((only >= 'A' && only <= 'Z') || only == '|')
        styles = "YRL";
    else if (in_braces && is_among(glyph, "critical hazard no-entry safety"))
        return NULL;
    else if (!(only && strchr("-*./_,", only)) &&
             !is_among(glyph, "comma ^u ^d ^l ^r ^lu ^ru ^ld ^rd r1 r2 r3"))
        return only == ' ' ? "is no glyph: a space is written _" : "is no glyph";
    if (!s->style)
        return "comes before any of @Y, @R, @L and @B";
    if (strchr(styles, s->style))
        return NULL;
    return s->style == 'L' ? "cannot be in the style @L" : "cannot be in the style @B";
}

static const char *judge_entry(sign *s, xpsc_text entry)
{
    if (entry.data[0] != '@')
        return judge_glyph(s, entry, true);
    if (!is_among(entry, "@Y @R @L @B @@"))
        return "is none of @Y, @R, @L, @B and @@";
    if (entry.data[1] != '@')
        s->style = entry.data[1];
    else if (s->turned)
        return "begins a third side";
    s->turned |= entry.data[1] == '@';
    return NULL;
}

/* Take a list in braces off the front of `*rest`. */
static const char *judge_list(sign *s, xpsc_text *rest, xpsc_text *part)
{
    const char *close = memchr(rest->data, '}', rest->size);
    if (!close)
        return "is never closed";
    xpsc_text list = xpi_text_between(rest->data + 1, close);
    xpsc_text whole = xpi_text_between(rest->data, close + 1);
    *rest = xpi_text_between(close + 1, xpi_end_of(*rest));
    const char *fault = NULL;
    while (list.size && !fault) {
        *part = xpi_text_until(&list, ',');
        if (part->size == 0 || (list.size == 0 && close[-1] == ',')) {
            *part = whole;
            return "has an empty entry";
        }
        fault = judge_entry(s, *part);
    }
    return fault;
}

void xpi_check_sign(xpi_checked_airport *airport, const xpsc_apt_row *row)
{
    xpsc_text rest = xpi_text_trim(row->as.sign.content), part = rest;
    sign s = {0};
    const char *fault = NULL;
    if (rest.size == 0)
        xpi_find_on(airport, SIGN_MARKUP, row->line, "the sign is blank");
    while (rest.size && !fault) {
        part = (xpsc_text){rest.data, 1};
        if (part.data[0] == '{') {
            fault = judge_list(&s, &rest, &part);
            continue;
        }
        while (part.size < rest.size && (part.data[part.size] & 0xC0) == 0x80)
            part.size++;
        rest = xpi_text_between(xpi_end_of(part), xpi_end_of(rest));
        fault = judge_glyph(&s, part, false);
    }
    if (fault)
        xpi_find(airport->checker, XPI_RULE_SIGN_MARKUP,
                 xpi_at_line(airport->checker->file, row->line,
                             (size_t)(part.data - row->text.data) + 1),
                 "the sign's '%.*s' %s", XPI_QUOTE(part), fault);
}
