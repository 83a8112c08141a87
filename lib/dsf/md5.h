/* The MD5 digest that ends a tile, from whichever library the platform has. */
#ifndef XPI_DSF_MD5_H
#define XPI_DSF_MD5_H

#include "dsf/format.h"

/* Room for any platform's state. It owns nothing, so it can be abandoned. */
typedef struct xpi_md5 {
    uint64_t state[16];
} xpi_md5;

void xpi_md5_begin(xpi_md5 *md5);
void xpi_md5_add(xpi_md5 *md5, const void *data, size_t size);
void xpi_md5_end(xpi_md5 *md5, uint8_t digest[XPI_DSF_DIGEST_SIZE]);

/* digest.c: the MD5 of a tile that is being read, on a second thread if the context allows. */
typedef struct xpi_digest {
    const xpsc_context *context;
    xpi_md5 md5;
    size_t until_thread;              /* Bytes still to take before a thread is worth starting. */
    struct xpi_digest_thread *thread; /* NULL while the caller's own thread does the work. */
} xpi_digest;

/* None of these can fail. A digest that is begun must be ended, and must not move in between. */
void xpi_digest_begin(xpi_digest *digest, const xpsc_context *context);
void xpi_digest_add(xpi_digest *digest, const void *data, size_t size);
void xpi_digest_end(xpi_digest *digest, uint8_t result[XPI_DSF_DIGEST_SIZE]);

#endif
