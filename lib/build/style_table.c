/* Numbering the styles of an imported feature. */
#include "build/style_table.h"

xpsc_status xpi_style_table_tag(const xpsc_context *context, xpi_style_table *table,
                                xpi_import_feature *feature, xpsc_text names, uint32_t *tag,
                                xpsc_error *err)
{
    XPI_TRY(xpi_text_set_add(context, &table->names, names, tag, err));
    if (*tag < table->styles.count)
        return XPSC_OK;

    xpi_style_list list;
    xpsc_text fault;
    if (!xpi_styles_from_names(names, &list, &fault))
        return xpi_import_fail(err, feature, "unknown-style", XPI_STYLE_REMEDY,
                               "unknown style \"%.*s\"", XPI_QUOTE(fault));
    int32_t *values = xpi_arena_alloc(context, &table->names.arena, list.count, sizeof *values);
    if (!values)
        return xpi_fail_memory(err);
    memcpy(values, list.values, list.count * sizeof *values);
    XPI_TRY(XPI_PUSH(context, table->styles, ((xpsc_apt_styles){values, list.count}), err));
    feature->styles = table->styles.items;
    feature->style_count = table->styles.count;
    return XPSC_OK;
}

void xpi_style_table_clear(const xpsc_context *context, xpi_style_table *table)
{
    xpi_text_set_free(context, &table->names);
    xpi_free(context, table->styles.items);
    *table = (xpi_style_table){0};
}
