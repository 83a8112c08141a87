/* What makes WorldEditor's reader reject a file whose rows all have their fields. */
#ifndef XPI_APT_LOADABLE_H
#define XPI_APT_LOADABLE_H

#include "apt/schema.h"

/* The words that a field may have. */
typedef struct xpi_apt_vocabulary {
    uint16_t code, offset;
    bool fatal;   /* Another word, or another letter case, gets the file rejected. */
    bool several; /* They may be joined by bars. */
    const char *words;
} xpi_apt_vocabulary;

/* NULL if the field may have any word. */
const xpi_apt_vocabulary *xpi_apt_vocabulary_of(int32_t code, const xpi_apt_field *field);

/* Take words off the front of a field's text, up to one that the vocabulary lacks. */
bool xpi_apt_next_unknown_word(const xpi_apt_vocabulary *vocabulary, xpsc_text *text,
                               xpsc_text *word);

/* The version that brought a field's value, or 0 if every version has it. */
int32_t xpi_apt_value_since(const xpsc_apt_row *row, const xpi_apt_field *field);

/* The oldest version that has a row and its values. */
int32_t xpi_apt_version_needed(const xpsc_apt_row *row);

/* Why a row would be rejected, with the code that `check` has for it. */
typedef struct xpi_apt_flaw {
    const char *code, *remedy;
    char cause[320];
} xpi_apt_flaw;

/* Find a flaw in a row by itself: a value, or its being a comment or not understood. */
bool xpi_apt_find_flaw(const xpsc_apt_row *row, xpi_apt_flaw *flaw);

/* Find that a file of this version, unless it is 0, cannot have the row's code. */
bool xpi_apt_is_too_new(const xpsc_apt_row *row, int32_t version, xpi_apt_flaw *flaw);

/* The rows of a file so far. It starts zeroed. */
typedef struct xpi_apt_history {
    uint64_t rows, airport, feature;
    uint64_t latest[XPI_APT_LAST_CODE + 1];
} xpi_apt_history;

/* Add the next row, and find a flaw in its place: it lacks its airport or parent, or repeats. */
bool xpi_apt_follow_row(xpi_apt_history *history, int32_t code, xpi_apt_flaw *flaw);

#endif
