/*
 * MD5 is serial, so the ordered pipeline cannot share it out, but one thread can run it beside the
 * reading. The bytes reach that thread through a ring, which leaves the reader's buffer its own.
 */
#include "base/context.h"
#include "base/memory.h"
#include "dsf/md5.h"
#include <pthread.h>

enum {
    RING_SIZE = 1 << 20,
    PART_MAX = RING_SIZE / 8,
    BYTES_BEFORE_THREAD = 1 << 17
};

typedef struct xpi_digest_thread {
    pthread_t id;
    pthread_mutex_t lock;
    pthread_cond_t changed; /* Only one side ever waits: the ring is either empty or full. */
    xpi_md5 *md5;
    uint64_t given, taken;
    bool ended;
    uint8_t ring[RING_SIZE];
} digest_thread;

/* How many of `size` bytes to handle at once at this position of the stream. */
static size_t part_at(uint64_t position, uint64_t size)
{
    size_t most = PART_MAX - (size_t)(position % PART_MAX);
    return size < most ? (size_t)size : most;
}

static void *take_parts(void *argument)
{
    digest_thread *thread = argument;
    for (size_t part = 0;;) {
        pthread_mutex_lock(&thread->lock);
        thread->taken += part;
        pthread_cond_signal(&thread->changed);
        while (thread->taken == thread->given && !thread->ended)
            pthread_cond_wait(&thread->changed, &thread->lock);
        part = part_at(thread->taken, thread->given - thread->taken);
        pthread_mutex_unlock(&thread->lock);
        if (part == 0)
            return NULL;
        xpi_md5_add(thread->md5, thread->ring + thread->taken % RING_SIZE, part);
    }
}

static void give_parts(digest_thread *thread, const uint8_t *data, size_t size)
{
    for (size_t part; size > 0; data += part, size -= part) {
        part = part_at(thread->given, size);
        pthread_mutex_lock(&thread->lock);
        while (thread->given + part - thread->taken > RING_SIZE)
            pthread_cond_wait(&thread->changed, &thread->lock);
        pthread_mutex_unlock(&thread->lock);

        memcpy(thread->ring + thread->given % RING_SIZE, data, part);

        pthread_mutex_lock(&thread->lock);
        thread->given += part;
        pthread_cond_signal(&thread->changed);
        pthread_mutex_unlock(&thread->lock);
    }
}

/* Gives NULL if there can be no thread, which costs only time. */
static digest_thread *start_thread(xpi_digest *digest)
{
    digest_thread *thread = xpi_alloc(digest->context, 1, sizeof *thread);
    if (thread && pthread_mutex_init(&thread->lock, NULL) == 0) {
        thread->md5 = &digest->md5;
        thread->given = thread->taken = 0;
        thread->ended = false;
        if (pthread_cond_init(&thread->changed, NULL) == 0) {
            if (pthread_create(&thread->id, NULL, take_parts, thread) == 0)
                return thread;
            pthread_cond_destroy(&thread->changed);
        }
        pthread_mutex_destroy(&thread->lock);
    }
    xpi_free(digest->context, thread);
    return NULL;
}

void xpi_digest_begin(xpi_digest *digest, const xpsc_context *context)
{
    *digest =
        (xpi_digest){.context = context,
                     .until_thread = xpi_context(context)->jobs > 1 ? BYTES_BEFORE_THREAD : 0};
    xpi_md5_begin(&digest->md5);
}

void xpi_digest_add(xpi_digest *digest, const void *data, size_t size)
{
    if (digest->until_thread > 0) {
        digest->until_thread -= size < digest->until_thread ? size : digest->until_thread;
        if (digest->until_thread == 0)
            digest->thread = start_thread(digest);
    }
    if (digest->thread)
        give_parts(digest->thread, data, size);
    else
        xpi_md5_add(&digest->md5, data, size);
}

void xpi_digest_end(xpi_digest *digest, uint8_t result[XPI_DSF_DIGEST_SIZE])
{
    digest_thread *thread = digest->thread;
    if (thread) {
        pthread_mutex_lock(&thread->lock);
        thread->ended = true;
        pthread_cond_signal(&thread->changed);
        pthread_mutex_unlock(&thread->lock);
        pthread_join(thread->id, NULL);
        pthread_cond_destroy(&thread->changed);
        pthread_mutex_destroy(&thread->lock);
        xpi_free(digest->context, thread);
    }
    xpi_md5_end(&digest->md5, result);
}
