/*
 * A hash index. It maps hashes to numbers, such as places in an array, and leaves the keys and
 * their comparison to its user:
 *
 *     xpi_hash_probe probe = xpi_hash_find(&index, hash);
 *     while (xpi_hash_next(&index, &probe, &number))
 *         if (keys[number] == key) ...
 */
#ifndef XPI_BASE_HASH_H
#define XPI_BASE_HASH_H

#include "base/memory.h"
#include "base/text.h"

typedef struct xpi_hash_slot {
    uint32_t hash;
    uint32_t successor; /* The number plus 1; 0 in an empty slot. */
} xpi_hash_slot;

/* It starts zeroed, and ends with xpi_free(context, index.slots). */
typedef struct xpi_hash_index {
    xpi_hash_slot *slots;
    size_t count, capacity;
} xpi_hash_index;

typedef struct xpi_hash_probe {
    size_t slot;
    uint32_t hash;
} xpi_hash_probe;

/* `seed` may be the hash of an earlier part of the key. */
uint32_t xpi_hash(uint32_t seed, const void *data, size_t size);

static inline xpi_hash_probe xpi_hash_find(const xpi_hash_index *index, uint32_t hash)
{
    return (xpi_hash_probe){hash & (index->capacity - 1), hash};
}

/* Give the next number that was added with the probe's hash, or false. */
static inline bool xpi_hash_next(const xpi_hash_index *index, xpi_hash_probe *probe,
                                 uint32_t *number)
{
    while (index->slots && index->slots[probe->slot].successor) {
        xpi_hash_slot slot = index->slots[probe->slot];
        probe->slot = (probe->slot + 1) & (index->capacity - 1);
        if (slot.hash == probe->hash) {
            *number = slot.successor - 1;
            return true;
        }
    }
    return false;
}

/* `number` is below UINT32_MAX. Adding ends any probe. */
xpsc_status xpi_hash_add(const xpsc_context *context, xpi_hash_index *index, uint32_t hash,
                         size_t number, xpsc_error *err);

/* Distinct texts, numbered in the order they came. It starts zeroed. */
typedef struct xpi_text_set {
    XPI_ARRAY(xpsc_text) texts;
    xpi_hash_index index;
    xpi_arena arena;
} xpi_text_set;

bool xpi_text_set_find(const xpi_text_set *set, xpsc_text text, uint32_t *number);

/* Give the number of `text`, adding a NUL-terminated copy if it is new. */
xpsc_status xpi_text_set_add(const xpsc_context *context, xpi_text_set *set, xpsc_text text,
                             uint32_t *number, xpsc_error *err);
void xpi_text_set_free(const xpsc_context *context, xpi_text_set *set);

#endif
