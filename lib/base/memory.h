/* Allocation through the context: blocks, growing arrays and arenas. */
#ifndef XPI_BASE_MEMORY_H
#define XPI_BASE_MEMORY_H

#include "base/error.h"

/* These give NULL on failure, overflow of count * size included. A count of 0 is allowed. */
void *xpi_alloc(const xpsc_context *context, size_t count, size_t size);
void *xpi_alloc_zeroed(const xpsc_context *context, size_t count, size_t size);
void *xpi_resize(const xpsc_context *context, void *block, size_t count, size_t size);
char *xpi_copy_string(const xpsc_context *context, xpsc_text text);
void xpi_free(const xpsc_context *context, void *block);

/* A growing array. It starts zeroed, and ends with xpi_free(context, array.items). */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised */
#define XPI_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* `items` points at the array's pointer. */
bool xpi_grow(const xpsc_context *context, void *items, size_t *capacity, size_t needed,
              size_t item_size);

/* Make room for `needed` items in all. Gives XPSC_OK or XPSC_E_MEMORY. */
/* NOLINTBEGIN(bugprone-sizeof-expression): an item may be a pointer */
#define XPI_RESERVE(context, array, needed, err)                                                   \
    (XPI_LIKELY((array).items && (needed) <= (array).capacity) ||                                  \
             (xpi_grow(context, &(array).items, &(array).capacity, needed,                         \
                       sizeof *(array).items) &&                                                   \
              (array).items)                                                                       \
         ? XPSC_OK                                                                                 \
         : xpi_fail_memory(err))
/* NOLINTEND(bugprone-sizeof-expression) */

/* Append one item. Gives XPSC_OK or XPSC_E_MEMORY. */
#define XPI_PUSH(context, array, item, err)                                                        \
    (XPI_RESERVE(context, array, (array).count + 1, err) == XPSC_OK                                \
         ? ((array).items[(array).count] = (item), (array).count++, XPSC_OK)                       \
         : XPSC_E_MEMORY)

typedef XPI_ARRAY(char) xpi_bytes;

xpsc_status xpi_bytes_append(const xpsc_context *context, xpi_bytes *bytes, const void *data,
                             size_t size, xpsc_error *err);

/* Many allocations that never move and end together. It starts zeroed. */
typedef struct xpi_arena {
    struct xpi_arena_block *newest;
    size_t used;
} xpi_arena;

/* Aligned for any type, or NULL. */
void *xpi_arena_alloc(const xpsc_context *context, xpi_arena *arena, size_t count, size_t size);

/* Point `*text` at a NUL-terminated copy of itself in the arena. */
xpsc_status xpi_arena_keep(const xpsc_context *context, xpi_arena *arena, xpsc_text *text,
                           xpsc_error *err);

/* End all allocations, keeping the largest block for reuse. */
void xpi_arena_reset(const xpsc_context *context, xpi_arena *arena);
void xpi_arena_free(const xpsc_context *context, xpi_arena *arena);

#endif
