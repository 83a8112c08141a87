/* Text in no particular encoding. */
#ifndef XPI_BASE_TEXT_H
#define XPI_BASE_TEXT_H

#include <xpsc/base.h>

static inline bool xpi_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* In text that is known to end with something else. */
static inline const char *xpi_skip_blanks(const char *at)
{
    while (xpi_is_blank(*at))
        at++;
    return at;
}

static inline xpsc_text xpi_text_between(const char *start, const char *end)
{
    return (xpsc_text){start, (size_t)(end - start)};
}

/* Empty text may have no data, and C allows no sum with NULL, even of 0. */
static inline const char *xpi_end_of(xpsc_text text)
{
    return text.size ? text.data + text.size : text.data;
}

bool xpi_text_equal(xpsc_text a, xpsc_text b);
/* Ignoring the case of ASCII letters. */
bool xpi_text_equal_folded(xpsc_text a, xpsc_text b);
/* Whether a name ends so, in any letter case. `extension` includes the dot. */
bool xpi_text_has_extension(xpsc_text name, const char *extension);
bool xpi_text_starts_with(xpsc_text text, const char *start);
bool xpi_text_contains(xpsc_text text, const char *part);

/* Without blanks at either end. */
xpsc_text xpi_text_trim(xpsc_text text);
/* Without a UTF-8 byte-order mark. */
xpsc_text xpi_text_skip_bom(xpsc_text text);

/* Take the next blank-separated word off the front of `*text`; it is empty if there is none. */
xpsc_text xpi_text_word(xpsc_text *text);

/* Take all before the next `separator`, or the rest, off the front of `*text`, and the separator.
 */
xpsc_text xpi_text_until(xpsc_text *text, char separator);

bool xpi_text_is_utf8(xpsc_text text);
/* Write a character in up to four bytes, and give their end. */
char *xpi_utf8_put(char *out, uint32_t character);

/* Room for one escaped character. */
#define XPI_ESCAPED_MAX 16

/* Whether a CSV field must be quoted, and whether a spreadsheet would take it for a formula. */
bool xpi_csv_needs_quotes(xpsc_text field);
bool xpi_csv_is_formula(xpsc_text field);

/* Whether escaping for XML keeps every character, and makes none of them U+FFFD. */
bool xpi_xml_can_carry(xpsc_text text);

/* Take one character off the front of `*text`, which is not empty. Gives the end of its escape. */
char *xpi_escape_next(xpsc_text *text, xpsc_escape escape, char *out);

#endif
