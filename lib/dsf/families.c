/* Finding the family of a pool. */
#include "dsf/families.h"

static bool is_family(const xpi_dsf_family *family, const xpsc_dsf_pool *format)
{
    const void *ours = family->format.scales, *theirs = format->scales;
    return family->format.bits == format->bits && family->format.planes == format->planes && ours &&
           memcmp(ours, theirs, format->planes * sizeof *format->scales) == 0;
}

xpsc_status xpi_dsf_find_family(const xpsc_context *context, xpi_dsf_families *families,
                                xpi_arena *arena, const xpsc_dsf_pool *format, uint32_t *family,
                                xpsc_error *err)
{
    size_t size = format->planes * sizeof *format->scales;

    *family = families->last;
    if (*family < families->all.count && is_family(&families->all.items[*family], format))
        return XPSC_OK;
    uint32_t hash = xpi_hash(format->bits, format->scales, size);
    for (xpi_hash_probe probe = xpi_hash_find(&families->index, hash);
         xpi_hash_next(&families->index, &probe, family);) {
        families->last = *family;
        if (is_family(&families->all.items[*family], format))
            return XPSC_OK;
    }
    xpsc_dsf_scale *scales = xpi_arena_alloc(context, arena, format->planes, sizeof *scales);
    if (!scales)
        return xpi_fail_memory(err);
    memcpy(scales, format->scales, size);
    xpi_dsf_family made = {{scales, format->planes, format->bits, 0, 0}, XPI_DSF_NONE};
    *family = families->last = (uint32_t)families->all.count;
    XPI_TRY(XPI_PUSH(context, families->all, made, err));
    return xpi_hash_add(context, &families->index, hash, *family, err);
}
