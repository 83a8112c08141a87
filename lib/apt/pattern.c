/* Learning how a coordinate pair is spelled. */
#include "apt/pattern.h"

#include "base/text.h"

/* Learn the number that starts, with its blanks, at `text + *size`; add its length to `*size`. */
static bool learn_number(xpi_apt_pattern *pattern, const char *text, size_t axis, unsigned *size)
{
    unsigned at = *size;
    while (at < XPI_APT_PATTERN_SIZE && xpi_is_blank(text[at]))
        at++;
    if (at == *size)
        return false;

    bool negative = text[at] == '-';
    at += negative;
    unsigned digits = xpi_leading_digits(xpi_load64(text + at)), dot = at + digits;
    unsigned decimals = xpi_leading_digits(xpi_load64(text + dot + 1));
    *size = dot + 1 + decimals;
    if (digits - 1 >= 3 || text[dot] != '.' || decimals == 0 || *size > XPI_APT_PATTERN_SIZE)
        return false;

    memset(pattern->digits[axis], 0, sizeof pattern->digits[axis]);
    memset(pattern->digits[axis] + 8 - digits, 0x0f, digits + decimals);
    pattern->dot[axis] = dot;
    pattern->decimals[axis] = decimals;
    pattern->negative[axis] = negative ? -1 : 0;
    return true;
}

bool xpi_apt_learn_pattern(xpi_apt_pattern *pattern, const char *text)
{
    unsigned size = 0;
    pattern->size = 0;
    if (!learn_number(pattern, text, 0, &size) || !learn_number(pattern, text, 1, &size))
        return false;
    for (unsigned i = 0; i < XPI_APT_PATTERN_SIZE; i++) {
        bool digit = xpi_is_digit(text[i]);
        pattern->least[i] = i >= size ? 0 : digit ? '0' : (uint8_t)text[i];
        pattern->range[i] = i >= size ? UINT8_MAX : digit ? 9 : 0;
    }
    pattern->size = size;
    return true;
}
