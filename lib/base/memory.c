/* Allocation through the context: blocks, growing arrays and arenas. */
#include "base/memory.h"

#include "base/context.h"
#include <stdalign.h>

void *xpi_resize(const xpsc_context *context, void *block, size_t count, size_t size)
{
    const xpsc_allocator *allocator = &xpi_context(context)->allocator;
    if (size && count > PTRDIFF_MAX / size)
        return NULL;
    return allocator->resize(allocator->user, block, count && size ? count * size : 1);
}

void *xpi_alloc(const xpsc_context *context, size_t count, size_t size)
{
    return xpi_resize(context, NULL, count, size);
}

void *xpi_alloc_zeroed(const xpsc_context *context, size_t count, size_t size)
{
    void *block = xpi_alloc(context, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void xpi_free(const xpsc_context *context, void *block)
{
    const xpsc_allocator *allocator = &xpi_context(context)->allocator;
    if (block)
        allocator->release(allocator->user, block);
}

static char *terminated_copy(char *copy, xpsc_text text)
{
    if (!copy)
        return NULL;
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return copy;
}

char *xpi_copy_string(const xpsc_context *context, xpsc_text text)
{
    return terminated_copy(xpi_alloc(context, text.size + 1, 1), text);
}

bool xpi_grow(const xpsc_context *context, void *items, size_t *capacity, size_t needed,
              size_t item_size)
{
    size_t wanted = *capacity < 16 ? 16 : *capacity + *capacity / 2;
    void *block;
    if (wanted < needed)
        wanted = needed;
    memcpy(&block, items, sizeof block);
    block = xpi_resize(context, block, wanted, item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = wanted;
    return true;
}

xpsc_status xpi_bytes_append(const xpsc_context *context, xpi_bytes *bytes, const void *data,
                             size_t size, xpsc_error *err)
{
    if (size > SIZE_MAX - bytes->count)
        return xpi_fail_memory(err);
    XPI_TRY(XPI_RESERVE(context, *bytes, bytes->count + size, err));
    if (size)
        memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
    return XPSC_OK;
}

struct xpi_arena_block {
    struct xpi_arena_block *older;
    size_t size;
    max_align_t data[];
};

void *xpi_arena_alloc(const xpsc_context *context, xpi_arena *arena, size_t count, size_t size)
{
    const size_t alignment = alignof(max_align_t);
    const size_t smallest_block = 4096, largest_step = (size_t)4 << 20;
    struct xpi_arena_block *block = arena->newest;
    if (size && count > PTRDIFF_MAX / size)
        return NULL;
    size = (count * size + alignment - 1) / alignment * alignment;

    if (!block || block->size - arena->used < size) {
        size_t room = !block                       ? smallest_block
                      : block->size < largest_step ? 2 * block->size
                                                   : largest_step;
        if (room < size)
            room = size;
        block = xpi_alloc(context, sizeof *block + room, 1);
        if (!block)
            return NULL;
        block->older = arena->newest;
        block->size = room;
        *arena = (xpi_arena){.newest = block};
    }
    arena->used += size;
    return (char *)block->data + arena->used - size;
}

xpsc_status xpi_arena_keep(const xpsc_context *context, xpi_arena *arena, xpsc_text *text,
                           xpsc_error *err)
{
    const char *copy = terminated_copy(xpi_arena_alloc(context, arena, text->size + 1, 1), *text);
    if (!copy)
        return xpi_fail_memory(err);
    text->data = copy;
    return XPSC_OK;
}

void xpi_arena_reset(const xpsc_context *context, xpi_arena *arena)
{
    struct xpi_arena_block *kept = arena->newest;
    while (kept && kept->older) {
        struct xpi_arena_block *dropped = kept->older;
        if (dropped->size > kept->size) {
            dropped = kept;
            kept = kept->older;
        } else {
            kept->older = dropped->older;
        }
        xpi_free(context, dropped);
    }
    *arena = (xpi_arena){.newest = kept};
}

void xpi_arena_free(const xpsc_context *context, xpi_arena *arena)
{
    xpi_arena_reset(context, arena);
    xpi_free(context, arena->newest);
    arena->newest = NULL;
}
