/* Counting what a conversion cannot carry, for one warning about each kind of thing. */
#ifndef XPI_FEATURES_LOSSES_H
#define XPI_FEATURES_LOSSES_H

#include "base/error.h"
#include <xpsc/features.h>

#define XPI_MOST_LOSSES 48

/* It starts zeroed. */
typedef struct xpi_losses {
    struct {
        const char *what;
        uint64_t count;
        char first[112]; /* Names a feature, or is empty. */
    } items[XPI_MOST_LOSSES];
    size_t count;
} xpi_losses;

/* `what` is a plural in static storage, such as "terrain patches". */
void xpi_lose(xpi_losses *losses, const char *what);

/* The same for a part of a feature, such as its walls. The warning names the first feature. */
void xpi_lose_part(xpi_losses *losses, const char *what, const xpsc_feature *feature);

/*
 * Count a feature under its kind. Headers and definitions, which only serve others, do not count.
 */
void xpi_lose_feature(xpi_losses *losses, const xpsc_feature *feature);

/* Warn, with the code "not-carried", of what the conversion of `file` to `target` left out. */
xpsc_status xpi_losses_report(const xpsc_context *context, const xpi_losses *losses,
                              const char *file, const char *target, xpsc_error *err);

#endif
