/* Keeping airports until their counterparts come. */
#include "diff/waiting.h"

#include "io/os.h"
#include <errno.h>

#define MOST_IN_MEMORY ((size_t)4 << 20)
#define FILE_NAME "a temporary file"

enum {
    PARTS = 5 /* The arrays of a group. */
};

typedef struct xpi_waiter {
    size_t counts[PARTS];
    char *block;     /* Its arrays end to end, or NULL if they are in the file... */
    uint64_t offset; /* ...here. */
    size_t next;     /* Of its ID, plus 1. */
    size_t last;     /* The same, kept up in the first of an ID. */
    int side;
    bool gone;
} waiter;

typedef struct part {
    void *items;
    size_t bytes;
} part;

#define PART(array)                                                                                \
    {                                                                                              \
        (array).items, (array).count * sizeof *(array).items                                       \
    }
#define PARTS_OF(group)                                                                            \
    {                                                                                              \
        PART((group)->entries), PART((group)->fields), PART((group)->paths),                       \
            PART((group)->points), PART((group)->text)                                             \
    }

static xpsc_status store_in_file(xpi_waiting *waiting, waiter *w, const part parts[PARTS],
                                 xpsc_error *err)
{
    if (!waiting->has_file)
        XPI_TRY(xpi_os_check(xpi_os_open_scratch(&waiting->file), "create", FILE_NAME, err));
    waiting->has_file = true;
    w->offset = waiting->file_size;
    int error = xpi_os_seek(waiting->file, w->offset);
    for (int i = 0; i < PARTS && !error; i++) {
        error = parts[i].bytes ? xpi_os_write(waiting->file, parts[i].items, parts[i].bytes) : 0;
        waiting->file_size += parts[i].bytes;
    }
    return xpi_os_check(error, "write", FILE_NAME, err);
}

static xpsc_status store(xpi_waiting *waiting, waiter *w, const xpi_group *group, xpsc_error *err)
{
    const part parts[PARTS] = PARTS_OF(group);
    size_t bytes = xpi_group_bytes(group);
    if (bytes > MOST_IN_MEMORY - waiting->in_memory)
        return store_in_file(waiting, w, parts, err);
    char *next = w->block = xpi_alloc(waiting->context, bytes, 1);
    if (!next)
        return xpi_fail_memory(err);
    waiting->in_memory += bytes;
    for (int i = 0; i < PARTS; next += parts[i++].bytes)
        if (parts[i].bytes)
            memcpy(next, parts[i].items, parts[i].bytes);
    return XPSC_OK;
}

static int read_part(int file, part p)
{
    for (size_t done = 0, size; done < p.bytes; done += size) {
        int error = xpi_os_read(file, (char *)p.items + done, p.bytes - done, &size);
        if (error || size == 0)
            return error ? error : EIO;
    }
    return 0;
}

#define RESIZE(context, array, size, err)                                                          \
    (XPI_RESERVE(context, array, size, err) == XPSC_OK ? ((array).count = (size), XPSC_OK)         \
                                                       : XPSC_E_MEMORY)

static xpsc_status restore(xpi_waiting *waiting, waiter *w, xpi_group *group, xpsc_error *err)
{
    XPI_TRY(RESIZE(group->context, group->entries, w->counts[0], err));
    XPI_TRY(RESIZE(group->context, group->fields, w->counts[1], err));
    XPI_TRY(RESIZE(group->context, group->paths, w->counts[2], err));
    XPI_TRY(RESIZE(group->context, group->points, w->counts[3], err));
    XPI_TRY(RESIZE(group->context, group->text, w->counts[4], err));
    const part parts[PARTS] = PARTS_OF(group);
    w->gone = true;
    if (!w->block) {
        int error = xpi_os_seek(waiting->file, w->offset);
        for (int i = 0; i < PARTS && !error; i++)
            error = read_part(waiting->file, parts[i]);
        return xpi_os_check(error, "read", FILE_NAME, err);
    }
    const char *next = w->block;
    for (int i = 0; i < PARTS; next += parts[i++].bytes)
        memcpy(parts[i].items, next, parts[i].bytes);
    waiting->in_memory -= xpi_group_bytes(group);
    xpi_free(waiting->context, w->block);
    w->block = NULL;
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
    waiter made = {.counts = {group->entries.count, group->fields.count, group->paths.count,
                              group->points.count, group->text.count},
                   .last = number,
                   .side = side};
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
    if (waiting->has_file)
        xpi_os_close(waiting->file);
}
