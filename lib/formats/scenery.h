/* Telling the two scenery formats apart. */
#ifndef XPI_FORMATS_SCENERY_H
#define XPI_FORMATS_SCENERY_H

#include "formats/formats.h"

/* Gives XPSC_FORMAT_APT or XPSC_FORMAT_DSF, or fails saying what else the source holds. */
static inline xpsc_status xpi_scenery_format(xpsc_source *source, xpsc_format *format,
                                             xpsc_error *err)
{
    XPI_TRY(xpsc_source_identify(source, format, NULL, err));
    if (*format == XPSC_FORMAT_APT || *format == XPSC_FORMAT_DSF)
        return XPSC_OK;
    return xpi_source_refuse(source, "an apt.dat file or a DSF tile", err);
}

#endif
