/* Reading and writing apt.dat, row by row or feature by feature, in either encoding. */
#ifndef XPSC_APT_H
#define XPSC_APT_H

#include <xpsc/apt_rows.h>
#include <xpsc/io.h>
#include <xpsc/path.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * A pavement, line or boundary with its chains as V/C paths, the same in either encoding. Rows that
 * only split a vertex's handles are merged into it, and a segment that is not drawn has no
 * controls.
 *
 * To make one, set `size`, `header`, the paths and any styles. To change one, copy it and change
 * those: a writer keeps the bytes of `text` for every vertex that is still the same.
 *
 * Since callers copy it, it is frozen: it will never gain a member.
 */
typedef struct xpsc_apt_feature {
    size_t size;
    /**
     * Row 110, 120 or 130. It is XPSC_APT_OPAQUE if that row is malformed, and XPSC_APT_NONE for
     * nodes that have no header.
     */
    xpsc_apt_row header;
    /** In a pavement or boundary, the outline and then its holes. */
    const xpsc_path *paths;
    size_t path_count;
    /** A vertex with the tag t has `styles[t]`. With no styles at all, every tag is 0. */
    const xpsc_apt_styles *styles;
    size_t style_count;

    /* The rest is filled in by a reader. */

    xpsc_encoding encoding;                /**< V/C if any chain has a control row. */
    const xpsc_apt_position *const *exact; /**< `exact[i][j]` is point j of path i. */
    const uint64_t *const *lines;          /**< `lines[i][j]` is the line that it came from. */
    /** Lines of other kinds that stand between the header and the last node. */
    const xpsc_apt_row *others;
    size_t other_count;
    xpsc_text text; /**< All the lines after the header, as they were read. */
} xpsc_apt_feature;

typedef struct xpsc_apt_read_options {
    size_t size;
    /**
     * Send errors in chains to the diagnostic callback, and carry on. A malformed node row is then
     * XPSC_APT_OPAQUE, and a feature leaves out its broken chains.
     */
    bool keep_going;
} xpsc_apt_read_options;

/**
 * Holds one chain or feature at a time. Whatever X-Plane loads it reads, with a warning for each
 * oddity; an unknown or malformed row outside a chain is XPSC_APT_OPAQUE.
 */
typedef struct xpsc_apt_reader xpsc_apt_reader;

/** @return XPSC_OK; XPSC_E_FORMAT if it is not apt.dat; XPSC_E_MEMORY; a failure of the source. */
XPSC_CHECKED xpsc_status xpsc_apt_reader_new(xpsc_source *source,
                                             const xpsc_apt_read_options *options,
                                             xpsc_apt_reader **reader, xpsc_error *err);
XPSC_API void xpsc_apt_reader_free(xpsc_apt_reader *reader);

/**
 * Give the next line of the file, valid until the next call on the reader.
 *
 * @return XPSC_OK; XPSC_END; XPSC_E_DATA for a malformed node row, a chain that mixes the encodings
 *         or one that breaks the rule of 0 or 2 controls; XPSC_E_LIMIT; a failure of the source.
 */
XPSC_CHECKED xpsc_status xpsc_apt_next(xpsc_apt_reader *reader, const xpsc_apt_row **row,
                                       xpsc_error *err);

/**
 * Give the next feature or the next row outside one; the other result is NULL. If `row` is NULL,
 * such rows are passed over. Valid until the next call on the reader.
 *
 * @return As xpsc_apt_next().
 */
XPSC_CHECKED xpsc_status xpsc_apt_next_feature(xpsc_apt_reader *reader,
                                               const xpsc_apt_feature **feature,
                                               const xpsc_apt_row **row, xpsc_error *err);

/**
 * Skip ahead to the next airport with this ID, in any letter case, without parsing what lies
 * between. The next row read is its header. A NULL `id` matches every airport.
 *
 * @return XPSC_OK; XPSC_E_NOT_FOUND, which leaves the reader at the end; a failure of the source.
 */
XPSC_CHECKED xpsc_status xpsc_apt_find_airport(xpsc_apt_reader *reader, const char *id,
                                               xpsc_error *err);

/** The version that the file declares; 0 until that line has been read, or if it has none. */
XPSC_API int32_t xpsc_apt_reader_version(const xpsc_apt_reader *reader);

typedef struct xpsc_apt_write_options {
    size_t size;
    /** 703, 715, 810, 850, 1000, 1050, 1100, 1130 or 1200. Default: a copied file's, or 1200. */
    int32_t version;
    xpsc_encoding encoding; /**< For features. Node rows written singly stay as they are. */
    bool keep_encoding;     /**< A feature that was read with curves keeps its own encoding. */
    bool crlf;          /**< End new lines with CRLF. Default: as the last copied line, or LF. */
    unsigned decimals;  /**< New coordinates are rounded to these, 1 to 16. Default 8. */
    const char *notice; /**< The text after the version number. */
} xpsc_apt_write_options;

/**
 * Writes the two header lines, your rows and features, and the final 99. If the first row is line 1
 * of a file that is being read, that file is being copied, and the writer adds neither.
 *
 * A row for which WorldEditor would reject the file gets a warning that says why, and so is refused
 * if the sink's context is strict. Any failure also spoils the sink, so that part of a file cannot
 * be committed.
 */
typedef struct xpsc_apt_writer xpsc_apt_writer;

XPSC_CHECKED xpsc_status xpsc_apt_writer_new(xpsc_sink *sink, const xpsc_apt_write_options *options,
                                             xpsc_apt_writer **writer, xpsc_error *err);
XPSC_API void xpsc_apt_writer_free(xpsc_apt_writer *writer);

/**
 * @return XPSC_OK; XPSC_E_UNSUPPORTED if the version lacks the row or one of its values;
 *         XPSC_E_ARGUMENT for an unknown code, a position off the map, a number that is not finite,
 *         a line break in a text, or a word that is empty or has a blank; a failure of the sink.
 */
XPSC_CHECKED xpsc_status xpsc_apt_write(xpsc_apt_writer *writer, const xpsc_apt_row *row,
                                        xpsc_error *err);

/**
 * Write a header and its paths. A vertex whose handles are mirrored is mirrored again after
 * rounding, so that it stays one legacy row.
 *
 * @return As xpsc_apt_write(); XPSC_E_ARGUMENT for an invalid or empty path, a tag without a style,
 *         or a new open path in a pavement or boundary.
 */
XPSC_CHECKED xpsc_status xpsc_apt_write_feature(xpsc_apt_writer *writer,
                                                const xpsc_apt_feature *feature, xpsc_error *err);

/** End the file. The caller then commits the sink. */
XPSC_CHECKED xpsc_status xpsc_apt_writer_finish(xpsc_apt_writer *writer, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
