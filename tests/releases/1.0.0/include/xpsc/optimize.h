/* Making a scenery file smaller. */
#ifndef XPSC_OPTIMIZE_H
#define XPSC_OPTIMIZE_H

#include <xpsc/dsf.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xpsc_optimize_options {
    size_t size;
    /** How far, in metres, curves may move when they are refitted. 0 moves nothing. */
    double tolerance;
    const xpsc_dsf_read_options *dsf; /**< May be NULL. */
} xpsc_optimize_options;

typedef struct xpsc_optimization {
    size_t size;
    xpsc_format format;
    /** Nothing smaller was found, so the output is a copy of the input. */
    bool unchanged;
    uint64_t bytes_before, bytes_after; /**< As stored, each in its own compression. */

    /* With a tolerance: what refitting did to the chains of an apt.dat, or the roads of a tile. */
    uint64_t chains, chains_refitted;
    uint64_t points_saved; /**< Coordinate pairs. */
    double deviation;      /**< A bound on the worst, in metres, with rounding. */
} xpsc_optimization;

/**
 * Write an apt.dat or a tile in as few bytes as can be found for the sink's compression, keeping
 * its encoding. A tile keeps its items, their order and their values; an apt.dat keeps its shapes,
 * styles and values. The result is verified before any of it is written.
 *
 * A tolerance first refits curves as <xpsc/fit.h> does; the above then holds of the refitted file.
 *
 * In the input's own compression the output is never larger than the input. The exception is a
 * packed input from a stream or callback, whose packed bytes cannot be read again.
 *
 * The sink must be empty; the caller commits it, and writes nothing more to it. A failure spoils
 * it. `options` and `summary` may be NULL.
 *
 * @return XPSC_OK; XPSC_E_VERIFY; what xpsc_info() returns; a failure of the sink.
 */
XPSC_API xpsc_status xpsc_optimize(xpsc_source *source, xpsc_sink *sink,
                                   const xpsc_optimize_options *options, xpsc_optimization *summary,
                                   xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
