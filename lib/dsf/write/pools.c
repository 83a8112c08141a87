/* Filling a new tile's pools, one family of scales at a time. */
#include "base/context.h"
#include "dsf/write/writer.h"
#include <math.h>

/* A pool is selected by a 16-bit number. */
#define MOST_POOLS 65535

/* The words of one road pool: half of what readers accept by default. */
#define MOST_ROAD_WORDS (16u << 20)

xpsc_status xpi_dsf_family_of(xpsc_dsf_writer *writer, const xpsc_dsf_pool *format,
                              uint32_t *family)
{
    size_t known = writer->families.all.count;

    XPI_TRY(xpi_dsf_find_family(writer->context, &writer->families, &writer->arena, format, family,
                                &writer->error));
    for (size_t plane = 0; *family == known && plane < format->planes; plane++)
        if (!isfinite(format->scales[plane].scale) || !isfinite(format->scales[plane].offset))
            return xpi_dsf_refuse(writer, "correct the pool",
                                  "the scale of plane %zu is not finite", plane);
    return XPSC_OK;
}

xpsc_status xpi_dsf_room(xpsc_dsf_writer *writer, uint32_t family, size_t count,
                         xpi_dsf_slot *first)
{
    xpi_dsf_family *members = &writer->families.all.items[family];
    bool wide = members->format.bits == 32;
    size_t most = wide ? MOST_ROAD_WORDS / members->format.planes : XPI_DSF_MAX_POOL_POINTS;

    writer->report.points += count;
    writer->held += (uint64_t)count * members->format.planes * (members->format.bits / 8);
    if (writer->held > xpi_limit(writer->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(writer->context, XPSC_LIMIT_UNPACKED, writer->place, &writer->error);

    if (members->open == XPI_DSF_NONE ||
        writer->pools[wide].items[members->open].count + count > most) {
        if (writer->pools[wide].count == MOST_POOLS)
            return xpi_dsf_too_large(writer, "ask for a coarser precision",
                                     "the tile needs more than %d pools", MOST_POOLS);
        XPI_TRY(XPI_PUSH(writer->context, writer->pools[wide], (xpi_dsf_new_pool){.family = family},
                         &writer->error));
        members->open = (uint32_t)writer->pools[wide].count - 1;
    }
    *first = (xpi_dsf_slot){members->open, writer->pools[wide].items[members->open].count};
    writer->pools[wide].items[members->open].count += (uint32_t)count;
    return XPSC_OK;
}

xpsc_status xpi_dsf_store(xpsc_dsf_writer *writer, uint32_t family, const uint32_t *words,
                          size_t count, xpi_dsf_slot *first)
{
    const xpsc_dsf_pool *format = &writer->families.all.items[family].format;
    size_t size = count * format->planes;

    XPI_TRY(xpi_dsf_room(writer, family, count, first));
    xpi_dsf_new_pool *pool = &writer->pools[format->bits == 32].items[first->pool];
    XPI_TRY(XPI_RESERVE(writer->context, pool->words, pool->words.count + size, &writer->error));
    if (size)
        memcpy(pool->words.items + pool->words.count, words, size * sizeof *words);
    pool->words.count += size;
    return XPSC_OK;
}

static uint32_t hash_of(const xpsc_dsf_writer *writer, uint32_t family, const uint32_t *words)
{
    return xpi_hash(family, words,
                    writer->families.all.items[family].format.planes * sizeof *words);
}

XPI_INLINE bool find_shared(const xpsc_dsf_writer *writer, uint32_t family, const uint32_t *words,
                            uint32_t hash, xpi_dsf_slot *slot)
{
    size_t planes = writer->families.all.items[family].format.planes;
    xpi_hash_probe probe = xpi_hash_find(&writer->vertex_index, hash);
    uint32_t packed;

    while (xpi_hash_next(&writer->vertex_index, &probe, &packed)) {
        *slot = (xpi_dsf_slot){packed >> 16, packed & UINT16_MAX};
        const xpi_dsf_new_pool *pool = &writer->pools[0].items[slot->pool];
        if (pool->family == family &&
            memcmp(pool->words.items + slot->index * planes, words, planes * sizeof *words) == 0)
            return true;
    }
    return false;
}

bool xpi_dsf_find_shared(const xpsc_dsf_writer *writer, uint32_t family, const uint32_t *words,
                         xpi_dsf_slot *slot)
{
    return find_shared(writer, family, words, hash_of(writer, family, words), slot);
}

xpsc_status xpi_dsf_store_shared(xpsc_dsf_writer *writer, uint32_t family, const uint32_t *words,
                                 xpi_dsf_slot *slot)
{
    uint32_t hash = hash_of(writer, family, words);

    if (find_shared(writer, family, words, hash, slot))
        return XPSC_OK;
    XPI_TRY(xpi_dsf_store(writer, family, words, 1, slot));
    return xpi_hash_add(writer->context, &writer->vertex_index, hash,
                        slot->pool << 16 | slot->index, &writer->error);
}
