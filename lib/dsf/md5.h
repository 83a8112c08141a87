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

#endif
