/* Working out an airport's listing from its rows. */
#ifndef XPI_APT_LISTING_H
#define XPI_APT_LISTING_H

#include "apt/schema.h"
#include <xpsc/apt_listing.h>

/* The candidates for an airport's position. Each coordinate is NaN until it is known. */
typedef struct xpi_apt_locator {
    xpsc_point datum, runway, first;
} xpi_apt_locator;

/* Start from the airport's row, which may be malformed. The ID and name go into the arena. */
xpsc_status xpi_apt_begin_listing(const xpsc_context *context, xpi_arena *arena,
                                  const xpsc_apt_row *row, xpsc_apt_listing *listing,
                                  xpi_apt_locator *locator, xpsc_error *err);

/* Learn from a row, or from a feature's nodes. */
void xpi_apt_locate_row(xpi_apt_locator *locator, const xpsc_apt_row *row);
void xpi_apt_locate_lines(xpi_apt_locator *locator, xpsc_text lines);

xpsc_point xpi_apt_located(const xpi_apt_locator *locator);

#endif
