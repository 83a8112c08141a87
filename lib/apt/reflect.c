/* The schema and the names of surfaces and styles, as the public API gives them. */
#include <xpsc/apt_schema.h>

#include "apt/schema.h"
#include "apt/styles.h"

#define SAME(type) ((int)XPI_APT_##type == (int)XPSC_APT_FIELD_##type)
_Static_assert(SAME(INTEGER) && SAME(REAL) && SAME(LATITUDE) && SAME(LONGITUDE) && SAME(PAIR) &&
                   SAME(WORD) && SAME(TEXT) && SAME(STYLES),
               "a field's type is handed out as it is stored");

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

int32_t xpsc_apt_surface_code(const char *name)
{
    int32_t code;
    return name && xpi_surface_from_name(xpsc_text_of(name), &code) ? code : -1;
}

int32_t xpsc_apt_style_code(const char *name)
{
    int32_t code;
    return name && xpi_style_from_name(xpsc_text_of(name), &code) ? code : -1;
}
