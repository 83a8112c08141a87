/*
 * Writing the container: the header, atoms and the closing MD5. An atom's size comes before its
 * payload, so the caller must know it. The first failure is kept by the sink.
 */
#ifndef XPI_DSF_OUTPUT_H
#define XPI_DSF_OUTPUT_H

#include "dsf/md5.h"
#include "io/sink.h"

typedef struct xpi_dsf_output {
    xpsc_sink *sink;
    xpi_md5 md5;
} xpi_dsf_output;

/* Write the magic and the version. */
void xpi_dsf_output_begin(xpi_dsf_output *output, xpsc_sink *sink);

void xpi_dsf_put(xpi_dsf_output *output, const void *data, size_t size);

/*
 * Begin an atom whose payload, of `size` bytes, the caller puts next. Past 4 GiB, the sink fails.
 */
void xpi_dsf_put_header(xpi_dsf_output *output, uint32_t id, uint64_t size);

void xpi_dsf_put_atom(xpi_dsf_output *output, uint32_t id, const void *payload, size_t size);

/* The DEMI and DEMD atoms of a raster, and their size. */
static inline uint64_t xpi_dsf_raster_size(xpsc_text samples)
{
    return 2 * XPI_DSF_ATOM_HEADER_SIZE + XPI_DSF_RASTER_HEADER_SIZE + (uint64_t)samples.size;
}
void xpi_dsf_put_raster(xpi_dsf_output *output, const xpsc_dsf_raster *raster, xpsc_text samples);

/* Write the digest, and give the sink's status. */
xpsc_status xpi_dsf_output_end(xpi_dsf_output *output, xpsc_error *err);

/* Write a whole tile from its atoms. */
xpsc_status xpi_dsf_put_whole(xpsc_sink *sink, xpsc_text atoms, xpsc_error *err);

/* Atoms are also laid out in memory. `*start` is for ending the atom, which fills in its size. */
xpsc_status xpi_dsf_begin_atom(const xpsc_context *context, xpi_bytes *bytes, uint32_t id,
                               size_t *start, xpsc_error *err);
xpsc_status xpi_dsf_end_atom(xpi_bytes *bytes, size_t start, xpsc_error *err);
xpsc_status xpi_dsf_append_atom(const xpsc_context *context, xpi_bytes *bytes, uint32_t id,
                                xpsc_text payload, xpsc_error *err);

/* The payload of a pool's SCAL or SC32 atom, in `room`, which has 8 bytes for each plane. */
xpsc_text xpi_dsf_store_scales(uint8_t *room, const xpsc_dsf_pool *pool);

/* Encode one plane of a pool, whose first word is at `words`, and give the end. */
typedef uint8_t *xpi_plane_writer(void *user, uint8_t *out, const xpsc_dsf_pool *pool,
                                  const uint32_t *words, uint32_t plane);

/*
 * Append a whole POOL or PO32 atom to `bytes`. `words` holds `pool->count` points of
 * `pool->planes` words each. If `put_plane` is NULL, planes are encoded as DSFTool does it.
 */
xpsc_status xpi_dsf_append_pool(const xpsc_context *context, xpi_bytes *bytes,
                                const xpsc_dsf_pool *pool, const uint32_t *words,
                                xpi_plane_writer *put_plane, void *user, xpsc_error *err);

#endif
