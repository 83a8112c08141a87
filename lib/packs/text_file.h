/* The small text files of a pack, line by line. */
#ifndef XPI_PACKS_TEXT_FILE_H
#define XPI_PACKS_TEXT_FILE_H

#include "base/text.h"
#include "io/lines.h"

/* `line` lasts until it returns. XPSC_END stops the reading, and is no failure. */
typedef xpsc_status xpi_line_fn(void *user, xpi_line line, uint64_t number, xpsc_error *err);

/* Reads a little at a time, so that stopping early saves the rest. Drops a byte-order mark. */
xpsc_status xpi_each_line(xpsc_source *source, xpi_line_fn *take, void *user, xpsc_error *err);

/* Follows the three lines that start a file: I or A, a version, and the kind of file. */
typedef struct xpi_text_header {
    const char *kind; /* Such as "LIBRARY". */
    unsigned lines;   /* One bit for each that has been seen. */
} xpi_text_header;

/* Whether a line that starts with `word` is one of them. */
bool xpi_text_header_takes(xpi_text_header *header, xpsc_text word);

static inline bool xpi_text_header_is_whole(const xpi_text_header *header)
{
    return header->lines == 7;
}

static inline bool xpi_is_comment(xpsc_text word)
{
    return xpi_text_starts_with(word, "#") || xpi_text_starts_with(word, "//");
}

/* Whether all of a word is one number. `value` may be NULL. */
bool xpi_word_is_number(xpsc_text word, double *value);

#endif
