/* For the formats that are in metres: scenery onto one plane, and paths from a plane back. */
#ifndef XPI_EXCHANGE_METRES_H
#define XPI_EXCHANGE_METRES_H

#include "exchange/formats.h"
#include "features/losses.h"
#include "geom/earth.h"

typedef bool xpi_wanted_fn(const xpsc_feature *feature);

/* Gives the wanted features of a file with their paths in one frame, and counts the others. */
typedef struct xpi_metres_reader {
    const xpsc_context *context;
    const char *file;
    xpsc_frame frame; /* At the options' origin, or in the middle of the wanted features. */
    xpi_losses losses;

    xpsc_feature_reader *features;
    xpi_wanted_fn *wanted;
    xpi_path_points points;
} xpi_metres_reader;

/* Free the reader whatever the outcome. */
xpsc_status xpi_metres_reader_open(xpi_metres_reader *reader, xpsc_source *source,
                                   const xpsc_convert_options *options, xpi_wanted_fn *wanted,
                                   xpsc_error *err);
void xpi_metres_reader_free(xpi_metres_reader *reader);

/* Call `take` for each wanted feature. */
typedef xpsc_status xpi_metres_fn(void *user, const xpsc_feature *feature, xpsc_error *err);
xpsc_status xpi_metres_reader_each(xpi_metres_reader *reader, xpi_metres_fn *take, void *user,
                                   xpsc_error *err);

/* One of its paths in metres, valid until the next call. z is 0 unless it is a true height. */
xpsc_status xpi_metres_reader_path(xpi_metres_reader *reader, const xpsc_feature *feature,
                                   size_t index, xpsc_path *path, xpsc_error *err);

/* Metres to degrees, in place. Handles that are mirrored stay so, and take one legacy record. */
xpsc_status xpi_metres_to_earth(const xpsc_frame *frame, const xpi_import_feature *feature,
                                xpsc_path_point *points, size_t count, bool closed,
                                xpsc_error *err);

#define xpi_fail_off_the_earth(feature, err)                                                       \
    xpi_import_fail(err, feature, "off-the-earth", "check the units and the scale",                \
                    "it reaches beyond the edge of the Earth")

#endif
