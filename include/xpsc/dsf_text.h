/*
 * DSFTool's text form of a tile, both ways. Comment lines that DSFTool ignores carry the pools'
 * ranges, so a trip through text moves nothing.
 */
#ifndef XPSC_DSF_TEXT_H
#define XPSC_DSF_TEXT_H

#include <xpsc/dsf_write.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xpsc_dsf_to_text_options {
    size_t size;
    const xpsc_dsf_read_options *read; /**< May be NULL. */
    /**
     * Each raster's samples go in the side file `<raster_prefix>.<name>.raw`; DSFTool uses the
     * text's own path. If NULL, rasters are left out with a warning.
     */
    const char *raster_prefix;
    xpsc_existing existing; /**< What to do about a side file that is already there. */
} xpsc_dsf_to_text_options;

/**
 * Write `count` tiles as one text, numbering their definitions and filters in turn. What text
 * cannot carry gets a warning. Side files appear only once all the text is in the sink, which the
 * caller then commits.
 *
 * @return XPSC_OK, or a failure of xpsc_dsf_reader_new(), xpsc_dsf_next() or a sink.
 */
XPSC_CHECKED xpsc_status xpsc_dsf_to_text(xpsc_source *const *sources, size_t count,
                                          xpsc_sink *sink, const xpsc_dsf_to_text_options *options,
                                          xpsc_error *err);

/**
 * Build what DSFTool builds whole, with a warning for each fault, such as a line that is no item.
 * An item that DSFTool would drop or change is still an error.
 */
#define XPSC_DSF_TEXT_LENIENT 1u

typedef struct xpsc_dsf_from_text_options {
    size_t size;
    /** For points that no comment line accounts for. A member left 0 follows the text. */
    const xpsc_dsf_write_options *write;
    /**
     * Let RASTER_DATA lines read the files they name, from the working directory or else beside
     * the source. It is off by default because a text can name any file.
     */
    bool read_side_files;
    /** 0, or XPSC_DSF_TEXT_LENIENT. It is this wide so as to lie beyond the padding above. */
    uint64_t flags;
} xpsc_dsf_from_text_options;

/**
 * Build a tile from text that xpsc, DSFTool or a person wrote. The caller commits the sink.
 * `report` may be NULL.
 *
 * @return XPSC_OK; XPSC_E_DATA or XPSC_E_UNSUPPORTED with the line at fault; XPSC_E_FORMAT if the
 *         source is another kind of file; XPSC_E_LIMIT; a failure of the source or sink.
 */
XPSC_CHECKED xpsc_status xpsc_dsf_from_text(xpsc_source *source, xpsc_sink *sink,
                                            const xpsc_dsf_from_text_options *options,
                                            xpsc_dsf_write_report *report, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
