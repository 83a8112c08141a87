/* The inside of the reader, which moves through a file in steps: one row, or one whole chain. */
#ifndef XPI_APT_READER_H
#define XPI_APT_READER_H

#include "apt/chain.h"
#include "apt/curves.h"
#include "io/seek.h"
#include <xpsc/apt_listing.h>

typedef enum xpi_apt_stage {
    XPI_APT_IN_HEADER,
    XPI_APT_IN_BODY,
    XPI_APT_AFTER_END,
    XPI_APT_AFTER_END_WARNED
} xpi_apt_stage;

/* The arrays behind the feature that was last given. */
typedef struct xpi_apt_feature_store {
    xpsc_apt_feature view;
    xpi_arena arena;
    xpi_bytes text;
    xpi_apt_curves curves;
    XPI_ARRAY(xpsc_path) paths;
    XPI_ARRAY(const xpsc_apt_position *) exact;
    XPI_ARRAY(const uint64_t *) lines;
    XPI_ARRAY(xpsc_apt_styles) styles;
    XPI_ARRAY(xpsc_apt_row) others;
    size_t records;
} xpi_apt_feature_store;

struct xpsc_apt_reader {
    const xpsc_context *context;
    const char *name;
    bool keep_going;
    xpi_lines lines;
    xpi_apt_fields_parser *parse_fields;

    uint64_t pause_from; /* From this offset on, an airport row gives XPSC_END and is not taken. */

    xpi_apt_stage stage;
    int32_t version;
    uint64_t version_start, version_end; /* The offsets of its digits. */
    bool saw_origin, header_warned, origin_repeated;

    bool in_feature;         /* The airport has had a row 110, 120 or 130. */
    uint64_t waiting_header; /* The line of one that has no nodes yet, or 0. */
    uint64_t intruder;       /* The line of a row that has come since it or its last node, or 0. */

    xpsc_apt_row row;
    xpi_apt_chain chain;
    size_t next_node, next_other; /* What xpsc_apt_next() has given of the chain. */
    xpi_apt_feature_store feature;
    xpsc_apt_listing listing; /* Its texts are in the arena of `feature`. */
    xpsc_error failure;
};

/* A reader for lines from the middle of a file. It does not look for a header. */
xpsc_status xpi_apt_fragment_reader(xpsc_source *source, xpsc_apt_reader **reader, xpsc_error *err);

/* Set a reader to go on from an airport row with what `whole` knows of the file. */
void xpi_apt_resume(xpsc_apt_reader *part, const xpsc_apt_reader *whole,
                    const xpsc_context *context);

/*
 * Give the next chain, or the next row outside one; the other result is NULL. Both are valid until
 * the next call on the reader.
 */
xpsc_status xpi_apt_step(xpsc_apt_reader *reader, const xpsc_apt_row **row,
                         const xpi_apt_chain **chain, xpsc_error *err);

/* The bytes that a step took, with the last line end. */
static inline xpsc_text xpi_apt_step_text(const xpsc_apt_row *row, const xpi_apt_chain *chain)
{
    return chain ? chain->text : (xpsc_text){row->text.data, row->text.size + row->ending.size};
}

/* Whether xpsc_apt_next() is part of the way through a chain. */
static inline bool xpi_apt_inside_chain(const xpsc_apt_reader *reader)
{
    return reader->next_node < reader->chain.count;
}

/* The offset of the next line in the unpacked file. */
static inline uint64_t xpi_apt_offset(const xpsc_apt_reader *reader)
{
    return reader->lines.buffer
               ? reader->lines.offset + (uint64_t)(reader->lines.next - reader->lines.buffer)
               : 0;
}

/* Take the lines of a window that is not empty, up to an airport row or the 99. */
void xpi_apt_skim_window(xpi_lines *lines);

/*
 * Take some whole lines as they are, valid until the next call on the reader. Gives XPSC_END when
 * the next line is an airport row or the 99, or there is none; read that with xpsc_apt_next().
 * Call it between chains, and once the file's header lines have been read.
 */
xpsc_status xpi_apt_skim(xpsc_apt_reader *reader, xpsc_text *lines, xpsc_error *err);

/* As xpsc_apt_next_feature(), but XPSC_END stands for the 99 or comes before an airport's row. */
xpsc_status xpi_apt_next_in_airport(xpsc_apt_reader *reader, const xpsc_apt_feature **feature,
                                    const xpsc_apt_row **row, xpsc_error *err);

/* The rest fails into `reader->failure`. */

/* xpsc_apt_find_airport(), with XPSC_END if there is none. */
xpsc_status xpi_apt_reach_airport(xpsc_apt_reader *reader, const char *id);

/*
 * If the source has an index, skip the airports that it shows not to be wanted, or most of them.
 * Call it at each airport, after the header. `*until` starts as 0, and notes how far it has looked.
 */
typedef bool xpi_apt_wanted_fn(void *user, const xpi_landmark *airport);
xpsc_status xpi_apt_leap(xpsc_apt_reader *reader, xpi_apt_wanted_fn *is_wanted, void *user,
                         uint64_t *until);

/* Forget the feature that was being read, before passing over lines. */
static inline void xpi_apt_drop_feature(xpsc_apt_reader *reader)
{
    reader->next_node = reader->chain.count;
    reader->waiting_header = 0;
    reader->origin_repeated = false;
}

/* The code of the window's next line. A byte-order mark stays in the text, but is no part of it. */
static inline int32_t xpi_apt_next_code(const xpsc_apt_reader *reader, const char **rest)
{
    const char *line = reader->lines.next;
    if (XPI_UNLIKELY(reader->stage == XPI_APT_IN_HEADER && reader->lines.number == 0))
        line = xpi_text_skip_bom(xpi_text_between(line, reader->lines.end)).data;
    return xpi_apt_parse_code(line, rest);
}

/* Fill in a row that is not a node from its line, whose code has been parsed. */
xpsc_status xpi_apt_read_row(xpsc_apt_reader *reader, xpi_line line, uint64_t number, int32_t code,
                             const char *rest, xpsc_apt_row *row);

/* Tell whether a line that is out of the ordinary is one of the file's two header lines. */
xpsc_status xpi_apt_read_header(xpsc_apt_reader *reader, xpsc_apt_row *row, bool *taken);

/* The first row has come, at `line`: warn if the header has not. */
xpsc_status xpi_apt_leave_header(xpsc_apt_reader *reader, uint64_t line);

/* Read the chain that starts at the next line. */
xpsc_status xpi_apt_read_chain(xpsc_apt_reader *reader);

/*
 * The code of the next line that is not blank or a comment, or 0 at the end. With `past_others`, of
 * the next that is a node or that starts or ends something. Nothing is consumed, but the window may
 * move: unless `keep` is NULL, the bytes from `*keep` on are kept, and it follows them.
 */
xpsc_status xpi_apt_peek_code(xpsc_apt_reader *reader, const char **keep, bool past_others,
                              int32_t *code);

/* Warn of a fault in a row. */
xpsc_status xpi_apt_warn_of(xpsc_apt_reader *reader, const xpi_apt_fault *fault,
                            const xpsc_apt_row *row);

static inline xpi_place xpi_apt_line(const xpsc_apt_reader *reader, uint64_t line)
{
    return xpi_at_line(reader->name, line, 1);
}

#endif
