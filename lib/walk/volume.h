/* Reading scenery from the disk and from the inside of a zip alike. */
#ifndef XPI_WALK_VOLUME_H
#define XPI_WALK_VOLUME_H

#include "formats/formats.h"
#include "io/volume.h"

/* As xpsc_source_open(), without reading the zip's directory again. */
static inline xpsc_status xpi_volume_read(const xpi_volume *volume, const xpsc_context *context,
                                          const char *path, xpsc_source **source, xpsc_error *err)
{
    return xpi_volume_source(volume, context, path, &xpi_formats, source, err);
}

#endif
