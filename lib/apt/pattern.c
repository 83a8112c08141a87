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
    if (digits - 1 >= 3 || text[dot] != '.' || decimals == 0 || *size > (axis + 1) * XPI_APT_WINDOW)
        return false;

    pattern->window[axis] = *size > XPI_APT_WINDOW ? *size - XPI_APT_WINDOW : 0;
    pattern->dot[axis] = dot;
    pattern->digits[axis] = digits;
    pattern->decimals[axis] = decimals;
    for (size_t i = 0; i < 4; i++)
        pattern->signs[axis][i] = negative ? -1 : 1;
    return true;
}

static void learn_window(xpi_apt_pattern *pattern, const char *text, size_t axis)
{
    size_t start = pattern->window[axis], dot = pattern->dot[axis] - start;
    for (size_t i = 0; i < XPI_APT_WINDOW; i++) {
        bool digit = xpi_is_digit(text[start + i]), beyond = start + i >= pattern->size;
        pattern->least[axis][i] = digit ? '0' : (uint8_t)text[start + i];
        pattern->range[axis][i] = beyond ? UINT8_MAX : digit ? 9 : 0;
    }
    memset(pattern->places[axis], XPI_APT_NO_DIGIT, XPI_APT_WINDOW);
    for (size_t i = 1; i <= pattern->digits[axis]; i++)
        pattern->places[axis][3 - i] = (uint8_t)(dot - i);
    for (size_t i = 0; i < pattern->decimals[axis]; i++)
        pattern->places[axis][8 + i] = (uint8_t)(dot + 1 + i);
}

bool xpi_apt_learn_pattern(xpi_apt_pattern *pattern, const char *text)
{
    unsigned size = 0;
    pattern->size = 0;
    if (!learn_number(pattern, text, 0, &size) || !learn_number(pattern, text, 1, &size))
        return false;
    pattern->size = size;
    learn_window(pattern, text, XPI_APT_LAT);
    learn_window(pattern, text, XPI_APT_LON);
    return true;
}
