/* Letting zlib allocate through a stage's context. */
#ifndef XPI_IO_ZLIB_MEMORY_H
#define XPI_IO_ZLIB_MEMORY_H

#include "base/memory.h"

#define ZLIB_CONST
#include <zlib.h>

static inline void *xpi_zlib_allocate(void *context, unsigned count, unsigned size)
{
    return xpi_alloc(*(const xpsc_context **)context, count, size);
}

static inline void xpi_zlib_release(void *context, void *block)
{
    xpi_free(*(const xpsc_context **)context, block);
}

/* `context` is the address of the stage's member, since the context itself may be swapped. */
static inline z_stream xpi_zlib_stream(const xpsc_context **context)
{
    return (z_stream){
        .zalloc = xpi_zlib_allocate, .zfree = xpi_zlib_release, .opaque = (void *)context};
}

#endif
