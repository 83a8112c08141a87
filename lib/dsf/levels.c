/* Finding the density level of each definition. */
#include "dsf/levels.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include <limits.h>

xpi_dsf_key xpi_dsf_requirement_for(xpsc_dsf_table table, xpsc_text definition)
{
    if (table == XPSC_DSF_OBJECTS)
        return xpi_text_has_extension(definition, ".agp") ? XPI_DSF_REQUIRE_AGPOINT
                                                          : XPI_DSF_REQUIRE_OBJECT;
    return table == XPSC_DSF_POLYGONS && xpi_text_has_extension(definition, ".fac")
               ? XPI_DSF_REQUIRE_FACADE
               : XPI_DSF_OTHER_KEY;
}

static bool parse_requirement(xpsc_text value, int64_t *level, int64_t *first)
{
    xpsc_text before = xpi_text_trim(xpi_text_until(&value, '/')), after = xpi_text_trim(value);

    return before.size && after.size &&
           xpi_parse_int(before.data, xpi_end_of(before), level) == xpi_end_of(before) &&
           xpi_parse_int(after.data, xpi_end_of(after), first) && *level >= 0 && *level <= INT_MAX;
}

/* Each property marks the definition at which it starts, and a sweep carries the marks on. */
static void apply_key(const xpsc_text *properties, size_t strings, xpi_dsf_key key, int *marks,
                      size_t count)
{
    int64_t level, first;

    for (size_t i = 0; i < count; i++)
        marks[i] = XPI_DSF_NO_LEVEL;
    for (size_t i = 0; i < strings; i += 2) {
        if (xpi_dsf_key_of(properties[i]) != key ||
            !parse_requirement(properties[i + 1], &level, &first))
            continue;
        uint64_t at = first < 0 ? 0 : (uint64_t)first;
        if (at < count && xpi_dsf_is_sparser(marks[at], (int)level))
            marks[at] = (int)level;
    }
    for (size_t i = 1; i < count; i++)
        if (xpi_dsf_is_sparser(marks[i], marks[i - 1]))
            marks[i] = marks[i - 1];
}

xpsc_status xpi_dsf_find_levels(const xpsc_context *context, const xpsc_text *properties,
                                size_t strings, xpsc_dsf_table table, const xpsc_text *definitions,
                                size_t count, int **levels, xpsc_error *err)
{
    bool objects = table == XPSC_DSF_OBJECTS;
    int *found = *levels = xpi_alloc(context, count, 2 * sizeof *found);

    if (!found)
        return xpi_fail_memory(err);
    apply_key(properties, strings, objects ? XPI_DSF_REQUIRE_OBJECT : XPI_DSF_REQUIRE_FACADE, found,
              count);
    apply_key(properties, strings, XPI_DSF_REQUIRE_AGPOINT, found + count, count);
    for (size_t i = 0; i < count; i++) {
        xpi_dsf_key key = xpi_dsf_requirement_for(table, definitions[i]);
        if (key == XPI_DSF_REQUIRE_AGPOINT)
            found[i] = found[count + i];
        else if (key == XPI_DSF_OTHER_KEY)
            found[i] = XPI_DSF_NO_LEVEL;
    }
    return XPSC_OK;
}
