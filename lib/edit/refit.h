/*
 * Redrawing a file's curves with fewer points, within a tolerance in metres that counts rounding.
 * No chain grows, the file keeps its encoding, and all else keeps its values. The source must have
 * been kept for rewinding; the caller commits the sink.
 */
#ifndef XPI_EDIT_REFIT_H
#define XPI_EDIT_REFIT_H

#include <xpsc/dsf.h>

typedef struct xpi_refitting {
    uint64_t chains, chains_changed;
    uint64_t points_saved;
    double deviation; /* A bound on the worst. */
} xpi_refitting;

/* The chains of pavements, lines and boundaries. */
xpsc_status xpi_refit_apt(xpsc_source *source, xpsc_sink *sink, double tolerance,
                          xpi_refitting *result, xpsc_error *err);

/* The roads, between their junctions. */
xpsc_status xpi_refit_dsf(xpsc_source *source, xpsc_sink *sink, double tolerance,
                          const xpsc_dsf_read_options *options, xpi_refitting *result,
                          xpsc_error *err);

/* Fail with XPSC_E_VERIFY unless two files have the same features, within the tolerance. */
xpsc_status xpi_refit_verify(xpsc_source *original, xpsc_source *refitted, double tolerance,
                             const xpsc_dsf_read_options *options, xpsc_error *err);

#endif
