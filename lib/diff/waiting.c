/* Keeping airports until their counterparts come. */
#include "diff/waiting.h"

#include "io/os.h"
#include <errno.h>

#define MOST_IN_MEMORY ((size_t)4 << 20)
#define FILE_NAME "a temporary file"

typedef struct xpi_waiter {
    char *block;     /* The packed group, or NULL if it is in the file... */
    uint64_t offset; /* ...here. */
    size_t size;
    size_t next; /* Of its ID, plus 1. */
    size_t last; /* The same, kept up in the first of an ID. */
    int side;
    bool gone;
} waiter;

/* A packed group is the group itself, for its counts, and then its arrays end to end. */
#define EACH_ARRAY(DO)                                                                             \
    DO(entries);                                                                                   \
    DO(fields);                                                                                    \
    DO(paths);                                                                                     \
    DO(points);                                                                                    \
    DO(text)
#define BYTES(array) (group->array.count * sizeof *group->array.items)
#define PACK(array) next = put(next, group->array.items, BYTES(array))
#define UNPACK(array)                                                                              \
    XPI_TRY(XPI_RESERVE(group->context, group->array, packed.array.count, err));                   \
    group->array.count = packed.array.count;                                                       \
    memcpy(group->array.items, next, BYTES(array));                                                \
    next += BYTES(array)

static char *put(char *next, const void *data, size_t size)
{
    return size ? (char *)memcpy(next, data, size) + size : next;
}

static void release(xpi_waiting *waiting, waiter *w)
{
    waiting->in_memory -= w->size;
    xpi_free(waiting->context, w->block);
    w->block = NULL;
}

static xpsc_status store(xpi_waiting *waiting, waiter *w, const xpi_group *group, xpsc_error *err)
{
    w->size = sizeof *group + xpi_group_bytes(group);
    w->block = xpi_alloc(waiting->context, w->size, 1);
    if (!w->block)
        return xpi_fail_memory(err);
    char *next = put(w->block, group, sizeof *group);
    EACH_ARRAY(PACK);
    waiting->in_memory += w->size;
    if (waiting->in_memory <= MOST_IN_MEMORY)
        return XPSC_OK;

    if (!waiting->file_size)
        XPI_TRY(xpi_os_check(xpi_os_open_scratch(&waiting->file), "create", FILE_NAME, err));
    w->offset = waiting->file_size;
    waiting->file_size += w->size;
    int error = xpi_os_seek(waiting->file, w->offset);
    error = error ? error : xpi_os_write(waiting->file, w->block, w->size);
    release(waiting, w);
    return xpi_os_check(error, "write", FILE_NAME, err);
}

static xpsc_status fetch(xpi_waiting *waiting, waiter *w, xpsc_error *err)
{
    w->block = xpi_alloc(waiting->context, w->size, 1);
    if (!w->block)
        return xpi_fail_memory(err);
    waiting->in_memory += w->size;
    int error = xpi_os_seek(waiting->file, w->offset);
    for (size_t done = 0, size = 1; !error && done < w->size; done += size)
        error = size ? xpi_os_read(waiting->file, w->block + done, w->size - done, &size) : EIO;
    return xpi_os_check(error, "read", FILE_NAME, err);
}

static xpsc_status restore(xpi_waiting *waiting, waiter *w, xpi_group *group, xpsc_error *err)
{
    xpi_group packed;
    w->gone = true;
    if (!w->block)
        XPI_TRY(fetch(waiting, w, err));
    memcpy(&packed, w->block, sizeof packed);
    const char *next = w->block + sizeof packed;
    EACH_ARRAY(UNPACK);
    XPI_TRY(XPI_RESERVE(group->context, group->scratch, packed.scratch.count, err));
    release(waiting, w);
    return XPSC_OK;
}

xpsc_status xpi_waiting_side(xpi_waiting *waiting, xpsc_text id, int *side, xpsc_error *err)
{
    uint64_t *first;
    *side = -1;
    if (waiting->waiters.count == 0)
        return XPSC_OK;
    XPI_TRY(xpi_names_slot(waiting->context, &waiting->first_of_id, id, &first, err));
    if (*first)
        *side = waiting->waiters.items[*first - 1].side;
    return XPSC_OK;
}

xpsc_status xpi_waiting_add(xpi_waiting *waiting, xpsc_text id, int side, const xpi_group *group,
                            xpsc_error *err)
{
    uint64_t *first;
    size_t number = waiting->waiters.count + 1;
    waiter made = {.last = number, .side = side};
    XPI_TRY(xpi_names_slot(waiting->context, &waiting->first_of_id, id, &first, err));
    XPI_TRY(XPI_PUSH(waiting->context, waiting->waiters, made, err));
    waiter *waiters = waiting->waiters.items;
    if (*first) {
        waiters[waiters[*first - 1].last - 1].next = number;
        waiters[*first - 1].last = number;
    } else {
        *first = number;
    }
    return store(waiting, &waiters[number - 1], group, err);
}

xpsc_status xpi_waiting_take(xpi_waiting *waiting, xpsc_text id, xpi_group *group, xpsc_error *err)
{
    uint64_t *first;
    XPI_TRY(xpi_names_slot(waiting->context, &waiting->first_of_id, id, &first, err));
    waiter *w = &waiting->waiters.items[*first - 1];
    *first = w->next;
    if (w->next)
        waiting->waiters.items[w->next - 1].last = w->last;
    return restore(waiting, w, group, err);
}

xpsc_status xpi_waiting_sweep(xpi_waiting *waiting, int *side, xpi_group *group, xpsc_error *err)
{
    for (; waiting->swept < waiting->waiters.count; waiting->swept++) {
        waiter *w = &waiting->waiters.items[waiting->swept];
        *side = w->side;
        if (!w->gone)
            return restore(waiting, w, group, err);
    }
    return XPSC_END;
}

void xpi_waiting_free(xpi_waiting *waiting)
{
    for (size_t i = 0; i < waiting->waiters.count; i++)
        xpi_free(waiting->context, waiting->waiters.items[i].block);
    xpi_free(waiting->context, waiting->waiters.items);
    xpi_names_free(waiting->context, &waiting->first_of_id);
    if (waiting->file_size)
        xpi_os_close(waiting->file);
}
