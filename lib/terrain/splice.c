/* Copying a tile with other rasters. Only the table of their names and the DEMS atom are made anew.
 */
#include "base/text.h"
#include "dsf/output.h"
#include "dsf/summary.h"
#include "io/source.h"
#include "terrain/terrain.h"

typedef struct splicer {
    xpi_dsf_tile tile;
    XPI_ARRAY(xpsc_raster) rasters; /* One that is removed has no samples. */
    xpi_bytes names;
    xpi_dsf_output output;
} splicer;

static xpsc_status change(splicer *self, const xpsc_raster *given, xpsc_error *err)
{
    xpsc_raster raster;
    bool found = false;

    XPI_TRY(xpi_raster_take(given, true, &raster, err));
    if (raster.name.size == 0 || memchr(raster.name.data, 0, raster.name.size))
        return xpi_fail_argument(err, "a raster needs a name, with no NUL byte in it");
    if (raster.samples.data && raster.header.version != 1)
        return xpi_fail_argument(err, "a raster's version is 1, not %d", raster.header.version);
    for (size_t i = 0; i < self->rasters.count; i++) {
        if (xpi_text_equal(self->rasters.items[i].name, raster.name)) {
            self->rasters.items[i] = raster;
            found = true;
        }
    }
    return found ? XPSC_OK : XPI_PUSH(self->tile.context, self->rasters, raster, err);
}

static xpsc_status list_rasters(splicer *self, const xpsc_raster *given, size_t count,
                                xpsc_error *err)
{
    const xpi_dsf_tile *tile = &self->tile;

    for (size_t i = 0; i < tile->rasters.count; i++) {
        xpsc_raster raster = {.name = xpi_dsf_raster_name(tile, i),
                              .header = tile->rasters.items[i].header,
                              .samples = xpi_dsf_payload(tile->rasters.items[i].samples)};
        XPI_TRY(XPI_PUSH(tile->context, self->rasters, raster, err));
    }
    for (size_t i = 0; i < count; i++)
        XPI_TRY(change(self, &given[i], err));
    for (size_t i = 0; i < self->rasters.count; i++) {
        const xpsc_raster *raster = &self->rasters.items[i];
        if (!raster->samples.data)
            continue;
        XPI_TRY(xpi_bytes_append(tile->context, &self->names, raster->name.data, raster->name.size,
                                 err));
        XPI_TRY(xpi_bytes_append(tile->context, &self->names, "", 1, err));
    }
    return XPSC_OK;
}

/* Give the size of the atoms inside `parent` that stay, and with `write` copy them. */
static uint64_t keep_children(splicer *self, const xpi_dsf_atom *parent, bool write)
{
    const xpi_dsf_atom *end = self->tile.atoms.items + self->tile.atoms.count;
    uint64_t size = 0;

    for (const xpi_dsf_atom *atom = parent ? parent + 1 : end; atom < end && atom->parent; atom++) {
        if (!atom->unknown && (atom->id == XPI_DSF_DEMN || atom->parent == XPI_DSF_DEMS))
            continue;
        size += XPI_DSF_ATOM_HEADER_SIZE + (uint64_t)atom->size;
        if (write)
            xpi_dsf_put_atom(&self->output, atom->id, atom->data, atom->size);
    }
    return size;
}

static void put_definitions(splicer *self, const xpi_dsf_atom *old)
{
    xpi_dsf_put_header(&self->output, XPI_DSF_DEFN,
                       keep_children(self, old, false) + XPI_DSF_ATOM_HEADER_SIZE +
                           self->names.count);
    keep_children(self, old, true);
    xpi_dsf_put_atom(&self->output, XPI_DSF_DEMN, self->names.items, self->names.count);
}

/* `old` may be NULL. */
static void put_rasters(splicer *self, const xpi_dsf_atom *old)
{
    uint64_t size = keep_children(self, old, false);

    for (size_t i = 0; i < self->rasters.count; i++)
        if (self->rasters.items[i].samples.data)
            size += xpi_dsf_raster_size(self->rasters.items[i].samples);
    if (size == 0)
        return;
    xpi_dsf_put_header(&self->output, XPI_DSF_DEMS, size);
    for (size_t i = 0; i < self->rasters.count; i++)
        if (self->rasters.items[i].samples.data)
            xpi_dsf_put_raster(&self->output, &self->rasters.items[i].header,
                               self->rasters.items[i].samples);
    keep_children(self, old, true);
}

static xpsc_status splice(splicer *self, xpsc_sink *sink, const xpsc_raster *rasters, size_t count,
                          xpsc_error *err)
{
    const xpi_dsf_atom *old = xpi_dsf_find_atom(&self->tile, 0, XPI_DSF_DEMS, NULL);
    xpi_dsf_counts counts;

    /* The result gets a new MD5, which must not vouch for a damaged pool. */
    XPI_TRY(xpi_dsf_count_tile(&self->tile, &counts, err));
    XPI_TRY(list_rasters(self, rasters, count, err));
    xpi_dsf_output_begin(&self->output, sink);
    for (size_t i = 0; i < self->tile.atoms.count; i++) {
        const xpi_dsf_atom *atom = &self->tile.atoms.items[i];
        /* A second DEMS is ignored by readers, but would count once the first is gone. */
        if (atom == old)
            put_rasters(self, old);
        else if (atom->nests && atom->id == XPI_DSF_DEFN)
            put_definitions(self, atom);
        else if (atom->parent == 0 && atom->id != XPI_DSF_DEMS)
            xpi_dsf_put_atom(&self->output, atom->id, atom->data, atom->size);
    }
    if (!old)
        put_rasters(self, NULL);
    return xpi_dsf_output_end(&self->output, err);
}

xpsc_status xpsc_dsf_set_rasters(xpsc_source *source, xpsc_sink *sink, const xpsc_raster *rasters,
                                 size_t count, const xpsc_dsf_read_options *options,
                                 xpsc_error *err)
{
    splicer self = {0};
    xpsc_error failure;

    XPI_NEED(source && sink && (rasters || count == 0), err);
    xpsc_status status = xpsc_sink_guard(sink, source, &failure);
    if (status == XPSC_OK)
        status = xpi_dsf_tile_load(&self.tile, source, options, &failure);
    if (status == XPSC_OK)
        status = splice(&self, sink, rasters, count, &failure);
    xpi_free(self.tile.context, self.rasters.items);
    xpi_free(self.tile.context, self.names.items);
    xpi_dsf_tile_free(&self.tile);
    return xpi_sink_outcome(sink, status, &failure, err);
}
