/* The tiles of each pack, and which of them load. A tile is opened only to learn its kind. */
#include "packs/installation.h"

#include "dsf/properties.h"

static bool is_corner(int32_t west, int32_t south)
{
    return west >= -180 && west < 180 && south >= -90 && south < 90;
}

static xpi_pack_tile **square_at(const xpsc_installation *self, int32_t west, int32_t south)
{
    return &self->squares[(size_t)(south + 90) * 360 + (size_t)(west + 180)];
}

static bool looks_like_tile(const xpi_file *file)
{
    return xpi_text_has_extension(file->name, ".dsf") && !xpi_file_is_litter(file);
}

/* Whether X-Plane would open a file of this name in this folder. */
static bool is_in_place(const xpi_file *file, int *west, int *south)
{
    return file->name.size == XPI_DSF_NAME_SIZE + strlen(".dsf") &&
           xpi_text_has_extension(file->name, ".dsf") &&
           xpi_dsf_parse_tile_name(file->name, west, south) && is_corner(*west, *south) &&
           xpi_text_starts_with(file->name, xpi_dsf_tile_name(*west, *south, 1).text) &&
           xpi_file_is_named(file->parent, xpi_dsf_tile_name(*west, *south, 10).text);
}

xpsc_status xpi_pack_list_tiles(xpsc_installation *self, xpi_pack *pack, xpsc_error *err)
{
    size_t most = 0;
    int west, south;
    XPI_TRY(xpi_pack_survey(self, pack, err));
    if (pack->has_tiles || !pack->data)
        return XPSC_OK;
    pack->has_tiles = true;
    for (size_t i = 0; i < pack->data->child_count; i++) {
        xpi_file *block = &pack->data->children[i];
        pack->has_unread_tile |= looks_like_tile(block);
        if (block->name.size != XPI_DSF_NAME_SIZE ||
            !xpi_dsf_parse_tile_name(block->name, &west, &south))
            continue;
        XPI_TRY(xpi_files_list(&self->files, block, err));
        XPI_TRY(xpi_pack_excuse_file(self, pack, block, err));
        most += block->child_count;
    }
    pack->tiles = xpi_installation_alloc(self, most, sizeof *pack->tiles);
    if (!pack->tiles)
        return xpi_fail_memory(err);

    for (size_t i = 0; i < pack->data->child_count; i++) {
        const xpi_file *block = &pack->data->children[i];
        for (size_t j = 0; j < block->child_count; j++) {
            xpi_file *file = &block->children[j];
            /* Of two that differ only in letter case, the first is taken. */
            if (!is_in_place(file, &west, &south) ||
                (j && xpi_text_equal_folded(file->name, file[-1].name))) {
                pack->has_unread_tile |= looks_like_tile(file);
                continue;
            }
            pack->tiles[pack->tile_count++] = (xpi_pack_tile){
                .view = {sizeof(xpsc_pack_tile), &pack->view, file->path, west, south, false},
                .file = file};
        }
    }
    return XPSC_OK;
}

xpsc_status xpi_pack_read_head(xpsc_installation *self, const xpi_pack_tile *tile, bool definitions,
                               xpi_dsf_head *head, xpsc_error *err)
{
    xpsc_source *source;
    *head = (xpi_dsf_head){0};
    XPI_TRY(xpi_pack_open(self, tile->file, &source, err));
    xpsc_status status = xpi_require_loadable(source, XPSC_FORMAT_DSF, err);
    if (status == XPSC_OK)
        status = xpi_dsf_read_head(source, definitions, head, err);
    xpsc_source_free(source);
    return status;
}

xpsc_status xpi_pack_read_tile(xpsc_installation *self, xpi_pack_tile *tile, xpsc_error *err)
{
    static const char *const kinds[] = {"mesh", "overlay"};
    xpi_stamp stamp;
    xpsc_text facts;
    xpsc_error failure;
    if (tile->read)
        return XPSC_OK;
    tile->read = true;
    bool stamped = self->cache.path && xpi_stamp_of(tile->file, &stamp);
    if (stamped && xpi_cache_get(&self->cache, tile->file, &stamp, &facts)) {
        tile->view.overlay = xpsc_text_is(facts, kinds[true]);
        tile->loads = true;
        return XPSC_OK;
    }
    xpi_dsf_head head;
    xpsc_status status = xpi_pack_read_head(self, tile, false, &head, &failure);
    tile->view.overlay = head.overlay;
    xpi_dsf_head_free(self->context, &head);
    tile->loads = status == XPSC_OK;
    if (stamped && tile->loads)
        xpi_cache_put(&self->cache, tile->file, &stamp, xpsc_text_of(kinds[tile->view.overlay]));
    return xpi_pack_excuse(self, xpi_pack_of(tile->view.pack), status, &failure, err);
}

xpsc_status xpi_pack_count_tiles(xpsc_installation *self, xpi_pack *pack,
                                 xpsc_pack_contents *contents, xpsc_error *err)
{
    XPI_TRY(xpi_pack_list_tiles(self, pack, err));
    for (size_t i = 0; i < pack->tile_count; i++) {
        xpi_pack_tile *tile = &pack->tiles[i];
        XPI_TRY(xpi_pack_read_tile(self, tile, err));
        contents->overlays += tile->loads && tile->view.overlay;
        contents->meshes += tile->loads && !tile->view.overlay;
    }
    return XPSC_OK;
}

static xpsc_status stack_tiles(xpsc_installation *self, xpsc_error *err)
{
    if (self->squares)
        return XPSC_OK;
    self->squares = xpi_installation_alloc(self, (size_t)360 * 180, sizeof(xpi_pack_tile *));
    if (!self->squares)
        return xpi_fail_memory(err);
    for (size_t i = 0; i < self->packs.count; i++) {
        XPI_TRY(xpi_installation_progress(self, self->packs.items[i], self->packs.count, err));
        if (self->packs.items[i]->view.enabled)
            XPI_TRY(xpi_pack_list_tiles(self, self->packs.items[i], err));
    }
    for (size_t i = self->packs.count; i-- > 0;) {
        const xpi_pack *pack = self->packs.items[i];
        for (size_t j = 0; j < pack->tile_count && pack->view.enabled; j++) {
            xpi_pack_tile *tile = &pack->tiles[j];
            xpi_pack_tile **square = square_at(self, tile->view.west, tile->view.south);
            tile->lower = *square;
            *square = tile;
        }
    }
    return XPSC_OK;
}

xpsc_status xpi_mesh_above(xpsc_installation *self, const xpi_pack_tile *tile,
                           const xpi_pack_tile **mesh, xpsc_error *err)
{
    XPI_TRY(stack_tiles(self, err));
    xpi_pack_tile *top = *square_at(self, tile->view.west, tile->view.south);
    *mesh = NULL;
    for (xpi_pack_tile *above = top->frontier ? top->frontier : top;
         !*mesh && above->view.pack->rank < tile->view.pack->rank; above = above->lower) {
        XPI_TRY(xpi_pack_read_tile(self, above, err));
        top->frontier = above;
        if (above->loads && !above->view.overlay)
            *mesh = above;
    }
    return XPSC_OK;
}

static xpsc_status list_layers(xpsc_installation *self, int32_t west, int32_t south,
                               xpsc_error *err)
{
    XPI_TRY(stack_tiles(self, err));
    self->layers.count = 0;
    for (xpi_pack_tile *tile = *square_at(self, west, south); tile; tile = tile->lower) {
        XPI_TRY(xpi_pack_read_tile(self, tile, err));
        if (!tile->loads)
            continue;
        XPI_TRY(XPI_PUSH(self->context, self->layers, &tile->view, err));
        if (!tile->view.overlay)
            break;
    }
    return XPSC_OK;
}

xpsc_status xpsc_installation_tile(xpsc_installation *installation, int32_t west, int32_t south,
                                   const xpsc_pack_tile *const **layers, size_t *count,
                                   xpsc_error *err)
{
    XPI_NEED(installation && layers && count, err);
    *layers = NULL;
    *count = 0;
    if (!is_corner(west, south))
        return xpi_fail_argument(err, "no tile has its south-west corner at %" PRId32 ",%" PRId32,
                                 west, south);
    XPI_TRY(xpi_rethrow(&installation->failure, err));
    XPI_TRY(xpi_installation_outcome(
        installation, list_layers(installation, west, south, &installation->failure), err));
    *layers = installation->layers.items;
    *count = installation->layers.count;
    return XPSC_OK;
}
