/*
 * Spelling a computed coordinate like its neighbours.
 *
 * Its model is a number that is already there, with the blanks before it. That says most of it, but
 * not what happens to a sign or a digit that the model lacks: whether " -000.5" has the positive
 * form "  000.5" or " 000.5". For that, the habits of the other numbers nearby are surveyed.
 */
#ifndef XPI_APT_SPELLING_H
#define XPI_APT_SPELLING_H

#include "apt/chain.h"
#include "io/sink.h"

/* It starts zeroed. */
typedef struct xpi_apt_habits {
    /* A number of each axis, sign and length, if there is one. */
    xpsc_text examples[2][2][3];
    bool zero_padded;
    bool narrow; /* Some number has fewer digits than WorldEditor writes. */
    bool blank_for_sign, no_blank_for_sign, plus;
    unsigned fewest_decimals[2], most_decimals[2]; /* Each plus 1, so that 0 is none yet. */
    bool trailing_zeros;
} xpi_apt_habits;

/* Learn from a latitude and a longitude, each with the blanks before it. */
void xpi_apt_survey_pair(xpi_apt_habits *habits, xpsc_text pair);
void xpi_apt_survey_chain(xpi_apt_habits *habits, const xpi_apt_chain *chain);

/* Take the next word, with the blanks before it, off the front of `*text`. */
xpsc_text xpi_apt_take_spaced(xpsc_text *text);

/* Put blanks and a number, with all the decimals that it needs. */
void xpi_apt_put_degrees(xpsc_sink *sink, xpsc_degrees value, xpi_apt_axis axis, xpsc_text model,
                         const xpi_apt_habits *habits);
void xpi_apt_put_pair(xpsc_sink *sink, xpi_xy at, xpsc_text model, const xpi_apt_habits *habits);

/* With no neighbour: as WorldEditor does, with at least `decimals` decimals. */
void xpi_apt_put_standard(xpsc_sink *sink, xpsc_degrees value, xpi_apt_axis axis,
                          unsigned decimals);

/* A pair, each number with one blank and the fewest characters. */
void xpi_apt_put_shortest(xpsc_sink *sink, xpi_xy at);

/* The blanks that end a line. */
static inline xpsc_text xpi_apt_trailing_blanks(xpsc_text line)
{
    size_t kept = line.size;
    while (kept > 0 && (line.data[kept - 1] == ' ' || line.data[kept - 1] == '\t'))
        kept--;
    return (xpsc_text){line.data + kept, line.size - kept};
}

#endif
