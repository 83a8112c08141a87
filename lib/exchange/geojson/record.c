/* A GeoJSON record's properties. */
#include "exchange/geojson/record.h"

void xpi_record_free(xpi_geojson_record *record)
{
    const xpsc_context *context = record->context;
    xpi_outline_free(context, &record->geometry);
    xpi_outline_free(context, &record->exported);
    xpi_curve_free(context, &record->curve);
    xpi_apt_fragments_free(&record->rows);
    xpi_shape_free(context, &record->shape);
    xpi_free(context, record->properties.items);
    xpi_style_table_clear(context, &record->styles);
    xpi_free(context, record->text.items);
    xpi_free(context, record->runs.items);
    xpi_free(context, record->moved.items);
    xpi_free(context, record->corners.items);
    xpi_free(context, record->paths.items);
    xpi_free(context, record->textures.items);
    xpi_free(context, record->texture_points.items);
}

xpsc_text xpi_record_text(const xpi_geojson_record *record, const char *key)
{
    xpsc_text wanted = xpsc_text_of(key);
    for (size_t i = 0; i < record->properties.count; i++)
        if (record->properties.items[i].key.size == wanted.size &&
            xpi_text_equal_folded(record->properties.items[i].key, wanted))
            return record->properties.items[i].value;
    return (xpsc_text){0};
}

xpsc_status xpi_record_number(const xpi_geojson_record *record, const char *key, double *value,
                              xpsc_error *err)
{
    xpsc_text text = xpi_record_text(record, key);
    return xpi_text_trim(text).size
               ? xpi_import_number(&record->about, xpsc_text_of(key), text, value, err)
               : XPSC_OK;
}
