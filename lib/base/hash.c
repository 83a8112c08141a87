/* A hash index with open addressing, and a set of texts on top of it. */
#include "base/hash.h"

static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return state ^ state >> 32;
}

uint32_t xpi_hash(uint32_t seed, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t state = mix(seed, (uint64_t)size << 32);
    uint64_t tail = 0;

    for (; size >= 8; size -= 8, bytes += 8)
        state = mix(state, xpi_load64(bytes));
    for (size_t i = 0; i < size; i++)
        tail = tail << 8 | bytes[i];
    return (uint32_t)mix(mix(state, tail), 0);
}

static void place(xpi_hash_slot *slots, size_t capacity, xpi_hash_slot slot)
{
    size_t at = slot.hash & (capacity - 1);
    while (slots[at].successor)
        at = (at + 1) & (capacity - 1);
    slots[at] = slot;
}

xpsc_status xpi_hash_add(const xpsc_context *context, xpi_hash_index *index, uint32_t hash,
                         size_t number, xpsc_error *err)
{
    if (number >= UINT32_MAX)
        return xpi_fail_memory(err);
    if (index->count >= index->capacity / 2) {
        size_t capacity = index->capacity ? 2 * index->capacity : 64;
        xpi_hash_slot *slots = xpi_alloc_zeroed(context, capacity, sizeof *slots);
        if (!slots)
            return xpi_fail_memory(err);
        for (size_t i = 0; i < index->capacity; i++)
            if (index->slots[i].successor)
                place(slots, capacity, index->slots[i]);
        xpi_free(context, index->slots);
        index->slots = slots;
        index->capacity = capacity;
    }
    place(index->slots, index->capacity, (xpi_hash_slot){hash, (uint32_t)number + 1});
    index->count++;
    return XPSC_OK;
}

bool xpi_text_set_find(const xpi_text_set *set, xpsc_text text, uint32_t *number)
{
    xpi_hash_probe probe = xpi_hash_find(&set->index, xpi_hash(0, text.data, text.size));
    while (xpi_hash_next(&set->index, &probe, number))
        if (xpi_text_equal(set->texts.items[*number], text))
            return true;
    return false;
}

xpsc_status xpi_text_set_add(const xpsc_context *context, xpi_text_set *set, xpsc_text text,
                             uint32_t *number, xpsc_error *err)
{
    if (xpi_text_set_find(set, text, number))
        return XPSC_OK;
    *number = (uint32_t)set->texts.count;
    XPI_TRY(xpi_arena_keep(context, &set->arena, &text, err));
    XPI_TRY(XPI_PUSH(context, set->texts, text, err));
    return xpi_hash_add(context, &set->index, xpi_hash(0, text.data, text.size), *number, err);
}

void xpi_text_set_free(const xpsc_context *context, xpi_text_set *set)
{
    xpi_free(context, set->texts.items);
    xpi_free(context, set->index.slots);
    xpi_arena_free(context, &set->arena);
}
