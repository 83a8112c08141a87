/* What the two halves of the GeoJSON exporter share. */
#ifndef XPI_EXCHANGE_GEOJSON_EXPORT_H
#define XPI_EXCHANGE_GEOJSON_EXPORT_H

#include "apt/schema.h"
#include "exchange/geojson/curve.h"
#include "exchange/geojson/outline.h"
#include "features/losses.h"
#include "json/write.h"

typedef struct xpi_geojson_writer {
    const xpsc_context *context;
    const char *name;
    xpsc_json json;
    double tolerance;
    xpsc_feature_reader *reader;
    xpi_losses losses;

    /* Of the feature in hand. */
    xpsc_feature_traits traits;
    xpi_outline outline;
    xpi_curve curve;
    xpi_bytes runs;

    /* The last feature's properties stay open, for the rows that may come to ride in it. */
    uint64_t draw_order;
    int32_t parent; /* Its row code, if it can take them. */
    unsigned riders;
    xpi_bytes rows;

    /* The draw order of the latest airport, and of the latest row with each code. */
    uint64_t airport, latest[XPI_APT_LAST_CODE + 1];
} xpi_geojson_writer;

/* Empty text, and a number that is not finite, are left out. */
static inline void xpi_geojson_text(xpsc_json *json, const char *key, xpsc_text text)
{
    if (text.size)
        xpsc_json_text(json, key, text);
}

static inline void xpi_geojson_real(xpsc_json *json, const char *key, double value,
                                    unsigned decimals)
{
    if (isfinite(value))
        xpi_json_trimmed(json, key, value, decimals);
}

/* Write up to the first properties. `paths` stand in for the feature's own. */
xpsc_status xpi_geojson_begin(xpi_geojson_writer *out, const xpsc_feature *feature,
                              const char *kind, const xpsc_path *paths, size_t count, bool heights,
                              xpsc_error *err);

/* Say where the styles of `chains` lie along the outline, or with NULL, a facade's walls. */
xpsc_status xpi_geojson_put_runs(xpi_geojson_writer *out, const xpsc_apt_feature *chains,
                                 xpsc_error *err);

/* Open the text that a feature was made from. Import flattens it again, to the same tolerance. */
void xpi_geojson_begin_original(xpi_geojson_writer *out, const char *key);

xpsc_status xpi_geojson_put_apt(xpi_geojson_writer *out, const xpsc_feature *feature,
                                xpsc_error *err);
xpsc_status xpi_geojson_put_item(xpi_geojson_writer *out, const xpsc_feature *feature,
                                 xpsc_error *err);

#endif
