/* Spelling a computed coordinate like its neighbours. */
#include "apt/spelling.h"

#include "base/number.h"
#include "base/text.h"

typedef struct spelling {
    xpsc_text blanks;
    size_t added_blanks;
    char sign;      /* '-', '+' or 0. */
    size_t digits;  /* Before the dot, leading zeros included. */
    size_t natural; /* The same without them; at least 1. */
    bool dot;
    size_t decimals;
    bool trailing_zero; /* Beyond the first decimal. */
} spelling;

/* The digits that WorldEditor pads each axis to. */
static size_t standard_digits(xpi_apt_axis axis)
{
    return axis == XPI_APT_LAT ? 2 : 3;
}

xpsc_text xpi_apt_take_spaced(xpsc_text *text)
{
    xpsc_text before = *text;
    xpi_text_word(text);
    return (xpsc_text){before.data, before.size - text->size};
}

static spelling dissect(xpsc_text number)
{
    const char *at = number.data, *end = at + number.size;
    spelling seen = {.blanks = {at, 0}};
    for (; at < end && xpi_is_blank(*at); at++)
        seen.blanks.size++;
    if (at < end && (*at == '-' || *at == '+'))
        seen.sign = *at++;
    for (; at < end && xpi_is_digit(*at); at++, seen.digits++)
        seen.natural += seen.natural || *at != '0';
    seen.natural += seen.natural == 0;
    seen.dot = at < end && *at == '.';
    for (at += seen.dot; at < end && xpi_is_digit(*at); at++)
        seen.trailing_zero = ++seen.decimals > 1 && *at == '0';
    return seen;
}

static void survey(xpi_apt_habits *habits, xpi_apt_axis axis, xpsc_text number)
{
    spelling seen = dissect(number);
    unsigned decimals = (unsigned)seen.decimals + 1;
    if (seen.natural <= 3)
        habits->examples[axis][seen.sign == '-'][seen.natural - 1] = number;
    habits->zero_padded |= seen.digits > seen.natural;
    habits->narrow |= seen.digits < standard_digits(axis);
    habits->plus |= seen.sign == '+';
    habits->blank_for_sign |= !seen.sign && seen.blanks.size > 1;
    habits->no_blank_for_sign |= !seen.sign && seen.blanks.size == 1;
    habits->trailing_zeros |= seen.trailing_zero;
    if (habits->fewest_decimals[axis] == 0 || decimals < habits->fewest_decimals[axis])
        habits->fewest_decimals[axis] = decimals;
    if (decimals > habits->most_decimals[axis])
        habits->most_decimals[axis] = decimals;
}

void xpi_apt_survey_pair(xpi_apt_habits *habits, xpsc_text pair)
{
    survey(habits, XPI_APT_LAT, xpi_apt_take_spaced(&pair));
    survey(habits, XPI_APT_LON, xpi_apt_take_spaced(&pair));
}

void xpi_apt_survey_chain(xpi_apt_habits *habits, const xpi_apt_chain *chain)
{
    *habits = (xpi_apt_habits){0};
    for (size_t i = 0; i < chain->count; i++) {
        const xpi_apt_node_row *row = &chain->rows.items[i];
        xpi_apt_survey_pair(habits, xpi_apt_span(chain, row, row->pair, row->second));
        if (row->second < row->tail)
            xpi_apt_survey_pair(habits, xpi_apt_span(chain, row, row->second, row->tail));
    }
}

static void put_repeated(xpsc_sink *sink, char character, size_t count)
{
    for (; count > 0; count--)
        xpi_put(sink, &character, 1);
}

static size_t natural_digits(xpsc_degrees value)
{
    uint64_t whole = xpi_magnitude(value) / XPI_DECIMAL_ONE;
    return 1u + (whole >= 10) + (whole >= 100);
}

static void put_spelled(xpsc_sink *sink, xpsc_degrees value, spelling as)
{
    uint64_t magnitude = xpi_magnitude(value), fraction = magnitude % XPI_DECIMAL_ONE;
    size_t natural = natural_digits(value), needed = xpi_decimal_places(value);
    size_t decimals = needed > as.decimals ? needed : as.decimals;
    size_t exact = decimals < XPI_DECIMALS ? decimals : XPI_DECIMALS;
    xpi_put(sink, as.blanks.data, as.blanks.size);
    put_repeated(sink, ' ', as.added_blanks);
    put_repeated(sink, value < 0 ? '-' : '+', value < 0 || as.sign == '+');
    put_repeated(sink, '0', as.digits > natural ? as.digits - natural : 0);

    char *out = xpi_sink_reserve(sink, XPI_NUMBER_MAX);
    out = xpi_format_uint(out, magnitude / XPI_DECIMAL_ONE);
    *out = '.';
    out += decimals > 0 || as.dot;
    xpi_store64(out, xpi_digits_of((uint32_t)(fraction / 100000000)));
    xpi_store64(out + 8, xpi_digits_of((uint32_t)(fraction % 100000000)));
    xpi_sink_advance(sink, out + exact);
    put_repeated(sink, '0', decimals - exact);
}

/*
 * Change the part before the dot for a number of another sign or length, with no example to go by.
 */
static void adapt(spelling *as, bool negative, size_t natural, const xpi_apt_habits *habits)
{
    bool standard = !habits->narrow && !habits->no_blank_for_sign && !habits->plus &&
                    (habits->zero_padded || habits->blank_for_sign || as->decimals == 8);
    bool padded = as->digits > as->natural || standard || (habits->zero_padded && !habits->narrow);
    size_t old_width = (as->sign != 0) + as->digits, blanks = as->blanks.size;
    bool was_negative = as->sign == '-';

    as->digits = padded && as->digits > natural ? as->digits : natural;
    as->sign = (char)(negative ? '-' : habits->plus ? '+' : 0);
    if (blanks > 2) { /* Right-aligned in a column. */
        size_t width = (as->sign != 0) + as->digits;
        blanks = blanks + old_width > width ? blanks + old_width - width : 1;
    } else if (negative && !was_negative) {
        blanks -= blanks > 1 && !habits->no_blank_for_sign;
    } else if (was_negative && !negative) {
        blanks += standard || (habits->blank_for_sign && !habits->no_blank_for_sign && blanks == 1);
    }
    as->added_blanks = blanks > as->blanks.size ? blanks - as->blanks.size : 0;
    as->blanks.size = blanks - as->added_blanks;
}

/* Numbers of many lengths, none ending in a spare zero, have had their zeros trimmed. */
static bool is_trimmed(const xpi_apt_habits *habits)
{
    return !habits->trailing_zeros && (habits->fewest_decimals[0] != habits->most_decimals[0] ||
                                       habits->fewest_decimals[1] != habits->most_decimals[1]);
}

void xpi_apt_put_degrees(xpsc_sink *sink, xpsc_degrees value, xpi_apt_axis axis, xpsc_text model,
                         const xpi_apt_habits *habits)
{
    spelling as = dissect(model);
    size_t natural = natural_digits(value);
    bool negative = value < 0;
    xpsc_text example = habits->examples[axis][negative][natural - 1];

    if (negative != (as.sign == '-') || natural != as.natural) {
        if (example.size) {
            spelling like = dissect(example);
            as.blanks = like.blanks;
            as.sign = like.sign;
            as.digits = like.digits;
        } else {
            adapt(&as, negative, natural, habits);
        }
    }
    if (is_trimmed(habits)) {
        as.dot = habits->fewest_decimals[0] > 1 && habits->fewest_decimals[1] > 1;
        as.decimals = as.dot;
    }
    put_spelled(sink, value, as);
}

void xpi_apt_put_pair(xpsc_sink *sink, xpi_xy at, xpsc_text model, const xpi_apt_habits *habits)
{
    xpi_apt_put_degrees(sink, at.y, XPI_APT_LAT, xpi_apt_take_spaced(&model), habits);
    xpi_apt_put_degrees(sink, at.x, XPI_APT_LON, xpi_apt_take_spaced(&model), habits);
}

void xpi_apt_put_standard(xpsc_sink *sink, xpsc_degrees value, xpi_apt_axis axis, unsigned decimals)
{
    put_spelled(sink, value,
                (spelling){.added_blanks = value < 0 ? 1 : 2,
                           .digits = standard_digits(axis),
                           .decimals = decimals});
}

void xpi_apt_put_shortest(xpsc_sink *sink, xpi_xy at)
{
    put_spelled(sink, at.y, (spelling){.added_blanks = 1});
    put_spelled(sink, at.x, (spelling){.added_blanks = 1});
}
