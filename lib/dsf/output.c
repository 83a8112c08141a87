/* Writing a tile's header, atoms and digest. */
#include "dsf/output.h"
#include "dsf/planes.h"

static xpsc_status fail_too_large(const char *file, xpsc_error *err)
{
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(file), "atom-too-large",
                    "put less into one tile", "an atom would pass the format's limit of 4 GiB");
}

void xpi_dsf_output_begin(xpi_dsf_output *output, xpsc_sink *sink)
{
    uint8_t header[XPI_DSF_HEADER_SIZE] = XPI_DSF_MAGIC;
    xpi_store32(header + strlen(XPI_DSF_MAGIC), XPI_DSF_VERSION);
    output->sink = sink;
    xpi_md5_begin(&output->md5);
    xpi_dsf_put(output, header, sizeof header);
}

void xpi_dsf_put(xpi_dsf_output *output, const void *data, size_t size)
{
    if (size == 0)
        return;
    xpi_md5_add(&output->md5, data, size);
    xpi_put(output->sink, data, size);
}

void xpi_dsf_put_header(xpi_dsf_output *output, uint32_t id, uint64_t size)
{
    uint8_t header[XPI_DSF_ATOM_HEADER_SIZE];
    if (size > UINT32_MAX - sizeof header) {
        xpsc_error failure;
        fail_too_large(xpi_sink_name(output->sink), &failure);
        xpi_sink_fail(output->sink, &failure);
        return;
    }
    xpi_store32(xpi_store32(header, id), (uint32_t)(size + sizeof header));
    xpi_dsf_put(output, header, sizeof header);
}

void xpi_dsf_put_atom(xpi_dsf_output *output, uint32_t id, const void *payload, size_t size)
{
    xpi_dsf_put_header(output, id, size);
    xpi_dsf_put(output, payload, size);
}

xpsc_text xpi_dsf_store_scales(uint8_t *room, const xpsc_dsf_pool *pool)
{
    uint8_t *out = room;
    for (uint32_t plane = 0; plane < pool->planes; plane++)
        out = xpi_store_float(xpi_store_float(out, pool->scales[plane].scale),
                              pool->scales[plane].offset);
    return (xpsc_text){(const char *)room, (size_t)(out - room)};
}

void xpi_dsf_put_raster(xpi_dsf_output *output, const xpsc_dsf_raster *raster, xpsc_text samples)
{
    uint8_t header[XPI_DSF_RASTER_HEADER_SIZE] = {raster->version, raster->sample_size};
    uint8_t *out = xpi_store16(header + 2, raster->flags);
    out = xpi_store32(xpi_store32(out, raster->width), raster->height);
    xpi_store_float(xpi_store_float(out, raster->scale), raster->offset);
    xpi_dsf_put_atom(output, XPI_DSF_DEMI, header, sizeof header);
    xpi_dsf_put_atom(output, XPI_DSF_DEMD, samples.data, samples.size);
}

xpsc_status xpi_dsf_output_end(xpi_dsf_output *output, xpsc_error *err)
{
    uint8_t digest[XPI_DSF_DIGEST_SIZE];
    xpi_md5_end(&output->md5, digest);
    xpi_put(output->sink, digest, sizeof digest);
    return xpi_sink_status(output->sink, err);
}

xpsc_status xpi_dsf_put_whole(xpsc_sink *sink, xpsc_text atoms, xpsc_error *err)
{
    xpi_dsf_output output;
    xpi_dsf_output_begin(&output, sink);
    xpi_dsf_put(&output, atoms.data, atoms.size);
    return xpi_dsf_output_end(&output, err);
}

xpsc_status xpi_dsf_begin_atom(const xpsc_context *context, xpi_bytes *bytes, uint32_t id,
                               size_t *start, xpsc_error *err)
{
    uint8_t header[XPI_DSF_ATOM_HEADER_SIZE] = {0};
    *start = bytes->count;
    xpi_store32(header, id);
    return xpi_bytes_append(context, bytes, header, sizeof header, err);
}

xpsc_status xpi_dsf_end_atom(xpi_bytes *bytes, size_t start, xpsc_error *err)
{
    uint64_t size = bytes->count - start;
    xpi_store32((uint8_t *)bytes->items + start + 4, (uint32_t)size);
    return size > UINT32_MAX ? fail_too_large(NULL, err) : XPSC_OK;
}

xpsc_status xpi_dsf_append_atom(const xpsc_context *context, xpi_bytes *bytes, uint32_t id,
                                xpsc_text payload, xpsc_error *err)
{
    size_t start;
    XPI_TRY(xpi_dsf_begin_atom(context, bytes, id, &start, err));
    XPI_TRY(xpi_bytes_append(context, bytes, payload.data, payload.size, err));
    return xpi_dsf_end_atom(bytes, start, err);
}

xpsc_status xpi_dsf_append_pool(const xpsc_context *context, xpi_bytes *bytes,
                                const xpsc_dsf_pool *pool, const uint32_t *words,
                                xpi_plane_writer *put_plane, void *user, xpsc_error *err)
{
    size_t start,
        room = XPI_DSF_POOL_HEADER_SIZE + pool->planes * xpi_plane_bound(pool->count, pool->bits);
    XPI_TRY(xpi_dsf_begin_atom(context, bytes, pool->bits == 16 ? XPI_DSF_POOL : XPI_DSF_PO32,
                               &start, err));
    XPI_TRY(XPI_RESERVE(context, *bytes, bytes->count + room, err));

    uint8_t *out = xpi_store32((uint8_t *)bytes->items + bytes->count, pool->count);
    *out++ = (uint8_t)pool->planes;
    for (uint32_t plane = 0; plane < pool->planes; plane++) {
        const uint32_t *first = pool->count ? words + plane : words;
        out = put_plane ? put_plane(user, out, pool, first, plane)
                        : xpi_plane_encode(out, first, pool->count, pool->planes, pool->bits,
                                           XPI_PLANE_DIFFERENCED | XPI_PLANE_RUNS);
    }
    bytes->count = (size_t)(out - (uint8_t *)bytes->items);
    return xpi_dsf_end_atom(bytes, start, err);
}
