/*
 * One line to one typed row, by the table. A line here is followed by a CR or an LF and by padding,
 * as io/lines.h gives it, so that digits can be read eight at a time with no test for the end.
 */
#ifndef XPI_APT_PARSE_H
#define XPI_APT_PARSE_H

#include "apt/schema.h"
#include "base/cpu.h"
#include "base/digits.h"
#include "base/text.h"

typedef enum xpi_apt_fault_kind {
    XPI_APT_NO_FAULT,
    /* The row is still understood. */
    XPI_APT_NOT_WHOLE,
    XPI_APT_OFF_THE_MAP,
    XPI_APT_EXTRA_TEXT,
    /* It is not. */
    XPI_APT_MISSING_FIELD,
    XPI_APT_BAD_NUMBER,
    XPI_APT_TOO_LARGE,
    XPI_APT_DECIMAL_COMMA
} xpi_apt_fault_kind;

/* The worst thing wrong with a row. */
typedef struct xpi_apt_fault {
    xpi_apt_fault_kind kind;
    const xpi_apt_field *field; /* NULL for extra text. */
    xpsc_text word;
    bool rounded; /* A coordinate has more than 16 decimals. */
} xpi_apt_fault;

static inline bool xpi_apt_is_fatal(const xpi_apt_fault *fault)
{
    return fault->kind >= XPI_APT_MISSING_FIELD;
}

typedef XPI_ARRAY(int32_t) xpi_apt_style_list;

/* Whether a byte ends a word: a blank or a line end. */
static inline bool xpi_apt_ends_word(char c)
{
    const uint64_t enders = 1ull << ' ' | 1ull << '\t' | 1ull << '\r' | 1ull << '\n';
    return (unsigned char)c <= ' ' && (enders >> (unsigned char)c & 1);
}

int32_t xpi_apt_parse_any_code(const char *line, const char **rest);

/*
 * The number that starts a line, or XPSC_APT_BLANK, XPSC_APT_COMMENT, or 0 for anything else.
 * `*rest` receives the end of the number or the `#`, or else the first character.
 */
XPI_INLINE int32_t xpi_apt_parse_code(const char *line, const char **rest)
{
    uint64_t word = xpi_load64(line);
    unsigned digits = xpi_leading_digits(word);
    if (XPI_UNLIKELY(digits - 1 >= 7 || line[digits] != ' '))
        return xpi_apt_parse_any_code(line, rest);
    *rest = line + digits;
    return (int32_t)xpi_first_digits_value(word, digits);
}

/*
 * Fill in a row's record from the fields in `rest`. Styles are appended to `styles`, which must
 * have room for one in every two bytes.
 */
typedef void xpi_apt_fields_parser(const xpi_apt_schema *schema, xpsc_text rest, xpsc_apt_row *row,
                                   xpi_apt_style_list *styles, xpi_apt_fault *fault);

xpi_apt_fields_parser *xpi_apt_choose_parser(xpi_simd simd);

/* Read one field that is not free text, after any blanks, and give its end. */
const char *xpi_apt_parse_field(const char *at, const xpi_apt_field *field, xpsc_apt_row *row,
                                xpi_apt_style_list *styles, xpi_apt_fault *fault);

/* Keep the worse of two faults. */
void xpi_apt_note_fault(xpi_apt_fault *fault, xpi_apt_fault_kind kind, const xpi_apt_field *field,
                        xpsc_text word);

/* Whether a word is the value of a field that older files lack, and not what follows it. */
bool xpi_apt_is_present(xpsc_text word, const xpi_apt_field *field);

/* The remedy for a word that a word processor, spreadsheet or merge has spoilt, or `otherwise`. */
const char *xpi_apt_remedy_for(xpsc_text word, const char *otherwise);

/* Put a fault into words, as a warning if `status` is XPSC_OK. */
void xpi_apt_describe_fault(const xpi_apt_fault *fault, const xpsc_apt_row *row, const char *file,
                            xpsc_status status, xpsc_diagnostic *diagnostic);

#endif
