/* Rows as values: comparing, copying and describing them. */
#include "apt/schema.h"

#include "base/decimal.h"
#include "base/text.h"

double xpsc_degrees_to_double(xpsc_degrees degrees)
{
    return xpi_decimal_to_double(degrees);
}

xpsc_apt_position xpsc_apt_at(double lat, double lon)
{
    const unsigned trusted_decimals = 12;
    return (xpsc_apt_position){xpi_decimal_from_double(lat, trusted_decimals),
                               xpi_decimal_from_double(lon, trusted_decimals)};
}

const xpi_apt_schema *xpi_apt_fields_of(const xpsc_apt_row *row)
{
    return row->code == XPSC_APT_VERSION   ? xpi_apt_version_schema
           : row->code == XPSC_APT_COMMENT ? xpi_apt_comment_schema
                                           : xpi_apt_schema_of(row->code);
}

bool xpi_apt_styles_equal(xpsc_apt_styles a, xpsc_apt_styles b)
{
    return a.count == b.count &&
           (a.count == 0 || memcmp(a.values, b.values, a.count * sizeof *a.values) == 0);
}

bool xpi_apt_field_equal(const xpsc_apt_row *a, const xpsc_apt_row *b, const xpi_apt_field *field)
{
    const void *x = xpi_apt_value(a, field), *y = xpi_apt_value(b, field);
    switch ((xpi_apt_type)field->type) {
    case XPI_APT_INTEGER:
        return *(const int32_t *)x == *(const int32_t *)y;
    case XPI_APT_REAL:
        return *(const double *)x == *(const double *)y;
    case XPI_APT_LATITUDE:
    case XPI_APT_LONGITUDE:
        return *(const xpsc_degrees *)x == *(const xpsc_degrees *)y;
    case XPI_APT_PAIR:
        return memcmp(x, y, sizeof(xpsc_apt_pair)) == 0;
    case XPI_APT_WORD:
    case XPI_APT_TEXT:
        return xpi_text_equal(*(const xpsc_text *)x, *(const xpsc_text *)y);
    case XPI_APT_STYLES:
        return xpi_apt_styles_equal(*(const xpsc_apt_styles *)x, *(const xpsc_apt_styles *)y);
    }
    return false;
}

bool xpi_apt_rows_equal(const xpsc_apt_row *a, const xpsc_apt_row *b)
{
    const xpi_apt_schema *schema = xpi_apt_fields_of(a);
    if (a->code != b->code)
        return false;
    if (a->code == XPSC_APT_OPAQUE)
        return xpi_text_equal(a->text, b->text);
    if (a->code == XPSC_APT_VERSION && a->as.version.number != b->as.version.number)
        return false;
    for (size_t i = 0; schema && i < schema->field_count; i++)
        if (!xpi_apt_field_equal(a, b, &schema->fields[i]))
            return false;
    return true;
}

/* `array` points at an array's pointer, which is made to point at a copy of its `count` items. */
static xpsc_status keep_array(const xpsc_context *context, xpi_arena *arena, void *array,
                              size_t count, size_t size, xpsc_error *err)
{
    void *items, *copy;
    memcpy(&items, array, sizeof items);
    if (count && !items)
        return xpi_fail_argument(err, "a row or feature has a count but no array");
    if (!(copy = xpi_arena_alloc(context, arena, count, size)))
        return xpi_fail_memory(err);
    if (count)
        memcpy(copy, items, count * size);
    memcpy(array, &copy, sizeof copy);
    return XPSC_OK;
}

/* NOLINTNEXTLINE(bugprone-sizeof-expression): some arrays are of pointers */
#define KEEP(array, count) keep_array(context, arena, (void *)&(array), count, sizeof *(array), err)

xpsc_status xpi_apt_styles_keep(const xpsc_context *context, xpi_arena *arena,
                                xpsc_apt_styles *styles, xpsc_error *err)
{
    return KEEP(styles->values, styles->count);
}

xpsc_status xpi_apt_row_keep(const xpsc_context *context, xpi_arena *arena, xpsc_apt_row *row,
                             xpsc_error *err)
{
    const xpi_apt_schema *schema = xpi_apt_fields_of(row);
    XPI_TRY(xpi_arena_keep(context, arena, &row->text, err));
    XPI_TRY(xpi_arena_keep(context, arena, &row->ending, err));
    for (size_t i = 0; schema && i < schema->field_count; i++) {
        const xpi_apt_field *field = &schema->fields[i];
        if (field->type == XPI_APT_WORD || field->type == XPI_APT_TEXT)
            XPI_TRY(xpi_arena_keep(context, arena, xpi_apt_slot(row, field), err));
        else if (field->type == XPI_APT_STYLES)
            XPI_TRY(xpi_apt_styles_keep(context, arena, xpi_apt_slot(row, field), err));
    }
    return XPSC_OK;
}

/* Whether two structs have the same array with the same count. */
#define SHARED(a, b, array, count) ((a)->array == (b)->array && (a)->count == (b)->count)

static xpsc_status keep_paths(const xpsc_context *context, xpi_arena *arena,
                              xpsc_apt_feature *feature, const xpsc_apt_feature *model,
                              xpsc_error *err)
{
    bool shared = model && SHARED(feature, model, paths, path_count);
    if (model) {
        feature->exact = shared ? model->exact : NULL;
        feature->lines = shared ? model->lines : NULL;
    } else {
        XPI_TRY(KEEP(feature->exact, feature->path_count));
        XPI_TRY(KEEP(feature->lines, feature->path_count));
    }
    if (shared)
        return XPSC_OK;
    XPI_TRY(KEEP(feature->paths, feature->path_count));
    for (size_t i = 0; i < feature->path_count; i++) {
        const xpsc_path *path = &feature->paths[i];
        if (!model) {
            XPI_TRY(KEEP(feature->exact[i], path->count));
            XPI_TRY(KEEP(feature->lines[i], path->count));
        }
        if (!model || i >= model->path_count || !SHARED(path, &model->paths[i], points, count))
            XPI_TRY(KEEP(path->points, path->count));
    }
    return XPSC_OK;
}

xpsc_status xpi_apt_feature_keep(const xpsc_context *context, xpi_arena *arena,
                                 xpsc_apt_feature *feature, const xpsc_apt_feature *model,
                                 xpsc_error *err)
{
    XPI_TRY(xpi_apt_row_keep(context, arena, &feature->header, err));
    if (!model || !SHARED(feature, model, text.data, text.size))
        XPI_TRY(xpi_arena_keep(context, arena, &feature->text, err));
    if (!model || !SHARED(feature, model, others, other_count)) {
        XPI_TRY(KEEP(feature->others, feature->other_count));
        for (size_t i = 0; i < feature->other_count; i++)
            XPI_TRY(xpi_apt_row_keep(context, arena, (xpsc_apt_row *)&feature->others[i], err));
    }
    if (!model || !SHARED(feature, model, styles, style_count)) {
        XPI_TRY(KEEP(feature->styles, feature->style_count));
        for (size_t i = 0; i < feature->style_count; i++)
            XPI_TRY(KEEP(feature->styles[i].values, feature->styles[i].count));
    }
    return keep_paths(context, arena, feature, model, err);
}

xpsc_text xpi_apt_airport_id(const xpsc_apt_row *row)
{
    xpsc_text rest = row->text, word = row->as.airport.id;
    for (int words = 0; row->code == XPSC_APT_OPAQUE && words < 5; words++)
        word = xpi_text_word(&rest);
    return word;
}

int32_t xpsc_apt_code_after(int32_t code)
{
    for (int64_t next = code < 0 ? 1 : (int64_t)code + 1; next <= XPI_APT_LAST_CODE; next++)
        if (xpi_apt_schemas[next])
            return (int32_t)next;
    return 0;
}

int32_t xpsc_apt_code_since(int32_t code)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    return schema ? schema->since : 0;
}

bool xpsc_apt_code_is_child(int32_t child, int32_t parent)
{
    return xpi_apt_is_child_of(child, parent);
}

const char *xpsc_apt_code_field(int32_t code, size_t index, xpsc_apt_field_type *type,
                                size_t *offset)
{
    const xpi_apt_schema *schema = xpi_apt_fields_of(&(xpsc_apt_row){.code = code});
    if (!schema || index >= schema->field_count)
        return NULL;
    if (type)
        *type = (xpsc_apt_field_type)schema->fields[index].type;
    if (offset)
        *offset = schema->fields[index].offset;
    return schema->fields[index].name;
}
