/* The MD5 of a tile that is being read, taken on a second thread if the context allows one. */
#ifndef XPI_DSF_DIGEST_H
#define XPI_DSF_DIGEST_H

#include "dsf/md5.h"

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
