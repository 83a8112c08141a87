/* Doubles and integers to and from text, correctly rounded and whatever the locale. */
#ifndef XPI_BASE_NUMBER_H
#define XPI_BASE_NUMBER_H

#include <xpsc/base.h>

/* Room for any number that these functions write. They may scribble on all of it; none adds NUL. */
#define XPI_NUMBER_MAX 48

/* Each gives the end of what it wrote. */
char *xpi_format_uint(char *out, uint64_t value);
char *xpi_format_int(char *out, int64_t value);

/* As "%.*f" for 0 to 17 decimals. From 2^63 up, and if not finite, as xpi_format_shortest(). */
char *xpi_format_fixed(char *out, double value, unsigned decimals);

/* As xpi_format_fixed(), without trailing zeros and never "-0". */
char *xpi_format_trimmed(char *out, double value, unsigned decimals);

/* Few digits that read back as exactly `value`; an exponent only if it is very large or small. */
char *xpi_format_shortest(char *out, double value);

typedef xpsc_digits xpi_number_text;

/* For messages: pass xpi_number(value, 2).text to "%s". */
xpi_number_text xpi_number(double value, unsigned decimals);

/*
 * Read the number that starts at `text`, no further than `end`: a sign, digits, a dot, an
 * exponent. Gives where it stopped, or NULL if there is no number or it is out of range.
 */
const char *xpi_parse_double(const char *text, const char *end, double *value);
const char *xpi_parse_int(const char *text, const char *end, int64_t *value);

/* Read an exponent such as "e-3" if one starts at `text`; otherwise it is 0. Gives its end. */
const char *xpi_parse_exponent(const char *text, const char *end, int64_t *exponent);

#endif
