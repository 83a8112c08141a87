/*
 * The properties `style_runs` and `wall_runs`: what a geometry's segments have, in their order, and
 * for how many of them. "solid_yellow,green_lights*3;none*2" is five segments, as is "0*4;2*1".
 * With a colon, GDAL would take the second for a time of day.
 */
#ifndef XPI_EXCHANGE_GEOJSON_RUNS_H
#define XPI_EXCHANGE_GEOJSON_RUNS_H

#include "exchange/geojson/record.h"

static inline const char *xpi_runs_key(const xpsc_apt_feature *chains)
{
    return chains ? "style_runs" : "wall_runs";
}

/*
 * Replace `text` by the runs of an outline's tags. Those are the styles of `chains`, or with NULL,
 * walls. Styles have no runs if the property `style` says it all.
 */
xpsc_status xpi_runs_spell(const xpsc_context *context, const xpi_outline *outline,
                           const xpsc_apt_feature *chains, xpi_bytes *text, xpsc_error *err);

/* Tag the record's geometry by its runs. If they no longer suit it, warn and leave it as it is. */
xpsc_status xpi_runs_apply(xpi_geojson_record *record, bool walls, xpi_import_feature *feature,
                           xpsc_error *err);

#endif
