/* Exact decimals: 64-bit integers in units of 1e-16, which reach a little beyond 920. */
#ifndef XPI_BASE_DECIMAL_H
#define XPI_BASE_DECIMAL_H

#include <xpsc/base.h>

#define XPI_DECIMALS 16
#define XPI_DECIMAL_ONE INT64_C(10000000000000000)
#define XPI_DECIMAL_MAX (920 * XPI_DECIMAL_ONE)
/* Stands for a double that has no exact decimal. */
#define XPI_DECIMAL_INVALID INT64_MAX

/*
 * Read the number that starts at `text`: a sign, digits, a dot, an exponent. Gives where it
 * stopped, or NULL if there is none. `*rounded` is set if it has more than 16 decimals, and never
 * cleared. A number beyond the range gives XPI_DECIMAL_INVALID.
 */
const char *xpi_parse_decimal(const char *text, const char *end, int64_t *value, bool *rounded);

/* The decimals needed to write `value` exactly. */
unsigned xpi_decimal_places(int64_t value);

/* Half is rounded away from zero. */
int64_t xpi_decimal_round(int64_t value, unsigned decimals);
int64_t xpi_decimal_from_double(double value, unsigned decimals);

static inline uint64_t xpi_magnitude(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

/* Correctly rounded for up to 13 decimals, so the same double as strtod gives. */
static inline double xpi_decimal_to_double(int64_t value)
{
    int64_t coarse = value / 1000, rest = value % 1000;
    return (double)coarse / 1e13 + (double)rest * 1e-16;
}

#endif
