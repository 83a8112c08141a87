/*
 * Resolving names. An asset's name is looked for in the libraries, then among the local files, and
 * last among the libraries' backups. A texture is a local file, or failing that an export.
 */
#include "packs/resolve.h"

#include "dsf/properties.h"

/* The words that may be tried as the start of one path. */
#define MOST_STARTS 16

void xpi_resolver_free(xpi_resolver *resolver)
{
    const xpsc_context *context = resolver->installation->context;
    xpi_free(context, resolver->pending.items);
    xpi_free(context, resolver->name.items);
    xpi_free(context, resolver->path.items);
}

xpsc_status xpi_resolver_add(xpi_resolver *resolver, const xpi_pack *pack, xpi_file *asset,
                             xpsc_error *err)
{
    xpsc_installation *self = resolver->installation;
    if (xpi_art_of(asset->name) != XPI_ART_ASSET || asset->visit == self->visit)
        return XPSC_OK;
    asset->visit = self->visit;
    return XPI_PUSH(self->context, resolver->pending,
                    ((xpi_pending_asset){asset, pack, asset->parent}), err);
}

xpsc_status xpi_resolver_add_text(xpi_resolver *resolver, const xpi_pack *pack, xpi_file *file,
                                  xpsc_error *err)
{
    xpi_pending_asset text = {file, pack, pack->folder};
    return file ? XPI_PUSH(resolver->installation->context, resolver->pending, text, err) : XPSC_OK;
}

static xpsc_status give(xpi_resolver *resolver, xpi_resource *resource, const xpi_pack *supplier,
                        xpsc_error *err)
{
    bool follow = true;
    resource->view.size = sizeof resource->view;
    resource->view.pack = supplier ? &supplier->view : NULL;
    resource->view.path = resource->file ? resource->file->path : NULL;
    XPI_TRY(resolver->take(resolver->user, resource, &follow, err));
    if (!resource->file)
        return XPSC_OK;
    resource->file->used = true;
    return follow ? xpi_resolver_add(resolver, supplier, resource->file, err) : XPSC_OK;
}

static xpsc_status find_file(xpi_resolver *resolver, xpi_file *folder, xpsc_text path,
                             xpi_file **file, bool *miscased, xpsc_error *err)
{
    return xpi_files_find_kind(&resolver->installation->files, folder, path, XPI_PATH_FILE, file,
                               miscased, err);
}

static xpsc_status give_export(xpi_resolver *resolver, xpi_resource resource,
                               const xpi_export *entry, xpsc_error *err)
{
    resource.entry = entry;
    resource.view.weight = entry->weight;
    resource.view.origin =
        entry->kind == XPI_EXPORT_BACKUP ? XPSC_RESOURCE_BACKUP : XPSC_RESOURCE_LIBRARY;
    resource.view.conditional =
        entry->seasons != XPI_ALL_SEASONS ||
        xpi_region_applies(entry->region, resolver->corner) != XPI_APPLIES_ALWAYS;
    XPI_TRY(find_file(resolver, entry->pack->folder, entry->file, &resource.file,
                      &resource.miscased, err));
    if (resource.shadowed == resource.file)
        resource.shadowed = NULL;
    return give(resolver, &resource, entry->pack, err);
}

/*
 * Give the exports of a name that nothing hides: the backups, or all the others. One that applies
 * only perhaps hides nothing, and one for some seasons hides only in those.
 */
static xpsc_status give_exports(xpi_resolver *resolver, xpi_resource resource, bool backups,
                                bool *found, xpsc_error *err)
{
    unsigned open = XPI_ALL_SEASONS, closing = 0; /* Closed when the pack's lines end. */
    size_t rank = 0;
    for (const xpi_export *entry = xpi_first_export(resolver->installation, resource.view.name);
         entry && open; entry = entry->lower) {
        if (entry->pack->view.rank != rank)
            open &= ~closing;
        rank = entry->pack->view.rank;
        if (!entry->pack->view.enabled || (entry->kind == XPI_EXPORT_BACKUP) != backups ||
            !(entry->seasons & open) || !xpi_text_equal(entry->name, resource.view.name))
            continue;
        xpi_applies applies = xpi_region_applies(entry->region, resolver->corner);
        if (applies == XPI_APPLIES_NEVER)
            continue;
        XPI_TRY(give_export(resolver, resource, entry, err));
        *found = true;
        resource.shadowed = NULL;
        if (applies == XPI_APPLIES_ALWAYS && entry->kind != XPI_EXPORT_EXTEND)
            closing |= entry->seasons;
        if (applies == XPI_APPLIES_ALWAYS && entry->kind == XPI_EXPORT_EXCLUDE)
            open &= ~entry->seasons;
    }
    return XPSC_OK;
}

static xpsc_status give_local(xpi_resolver *resolver, xpi_resource resource, xpsc_error *err)
{
    resource.view.origin = XPSC_RESOURCE_LOCAL;
    resource.view.weight = 1;
    return give(resolver, &resource, resource.asker, err);
}

static xpsc_status try_asset(xpi_resolver *resolver, xpi_resource resource, bool *found,
                             xpsc_error *err)
{
    XPI_TRY(find_file(resolver, resource.folder, resource.view.name, &resource.file,
                      &resource.miscased, err));
    /* Which of the two the simulator takes is not certain, so the local one is in use too. */
    if (resource.file)
        resource.file->used = true;
    resource.shadowed = resource.file;
    XPI_TRY(give_exports(resolver, resource, false, found, err));
    resource.shadowed = NULL;
    if (*found)
        return XPSC_OK;
    *found = resource.file != NULL;
    return *found ? give_local(resolver, resource, err)
                  : give_exports(resolver, resource, true, found, err);
}

/* Any of the three kinds of image will do. The best is one whose letter case is right. */
static xpsc_status find_texture(xpi_resolver *resolver, xpi_file *folder, xpsc_text name,
                                xpi_resource *resource, xpsc_error *err)
{
    const xpsc_context *context = resolver->installation->context;
    static const char *const endings[] = {".dds", ".png", ".bmp", NULL};
    xpsc_text stem = name;
    if (xpi_art_of(name) == XPI_ART_TEXTURE)
        stem.size -= strlen(endings[0]);
    for (size_t i = 0; i < XPI_COUNT_OF(endings); i++) {
        xpi_bytes *path = &resolver->path;
        xpsc_text start = endings[i] ? stem : name, ending = xpsc_text_of(endings[i]);
        xpi_file *file;
        bool miscased;
        path->count = 0;
        XPI_TRY(xpi_bytes_append(context, path, start.data, start.size, err));
        XPI_TRY(xpi_bytes_append(context, path, ending.data, ending.size, err));
        XPI_TRY(find_file(resolver, folder, (xpsc_text){path->items, path->count}, &file, &miscased,
                          err));
        if (!file)
            continue;
        file->used = true;
        if (!resource->file || (resource->miscased && !miscased)) {
            resource->file = file;
            resource->miscased = miscased;
        }
    }
    return XPSC_OK;
}

/* Some tools say that the simulator also tries the pack's root, and the name without its folders.
 */
static xpsc_status try_texture(xpi_resolver *resolver, xpi_resource resource, bool *found,
                               xpsc_error *err)
{
    xpsc_text name = resource.view.name, bare = name;
    for (xpsc_text rest = name; rest.size;)
        bare = xpi_take_path_part(&rest);
    XPI_TRY(find_texture(resolver, resource.folder, name, &resource, err));
    if (!resource.file)
        XPI_TRY(find_texture(resolver, resource.asker->folder, name, &resource, err));
    if (!resource.file)
        XPI_TRY(find_texture(resolver, resource.folder, bare, &resource, err));
    *found = resource.file != NULL;
    return *found ? give_local(resolver, resource, err)
                  : give_exports(resolver, resource, false, found, err);
}

static xpsc_status try_name(xpi_resolver *resolver, xpi_resource *resource, xpsc_text name,
                            bool *found, xpsc_error *err)
{
    XPI_TRY(xpi_with_slashes(resolver->installation->context, &resolver->name, &name, err));
    resource->view.name = name;
    return resource->art == XPI_ART_TEXTURE ? try_texture(resolver, *resource, found, err)
                                            : try_asset(resolver, *resource, found, err);
}

static xpsc_status resolve(xpi_resolver *resolver, xpi_resource resource, xpsc_text name,
                           xpsc_text widest, xpsc_error *err)
{
    bool found = false;
    for (unsigned starts = 0; widest.size > name.size && starts < MOST_STARTS && !found; starts++) {
        XPI_TRY(try_name(resolver, &resource, widest, &found, err));
        xpi_text_word(&widest);
        widest = xpi_text_trim(widest);
    }
    if (!found)
        XPI_TRY(try_name(resolver, &resource, name, &found, err));
    return found || !resource.certain ? XPSC_OK : give(resolver, &resource, NULL, err);
}

xpsc_status xpi_resolve_definition(xpi_resolver *resolver, const xpi_pack *pack, xpsc_text name,
                                   xpsc_error *err)
{
    xpi_resource resource = {
        .art = XPI_ART_ASSET, .certain = true, .asker = pack, .folder = pack->folder};
    if (!name.size || xpi_dsf_is_water(name))
        return XPSC_OK;
    return resolve(resolver, resource, name, name, err);
}

xpsc_status xpi_resolve_export(xpi_resolver *resolver, const xpi_export *entry, xpsc_error *err)
{
    xpi_resource resource = {.view.name = entry->name, .certain = true, .asker = entry->pack};
    return give_export(resolver, resource, entry, err);
}

static xpsc_status take_reference(void *user, const xpi_reference *reference, xpsc_error *err)
{
    xpi_resolver *resolver = user;
    const xpi_pending_asset *asset = &resolver->reading;
    xpi_resource resource = {.view = {.referrer = asset->file->path, .line = reference->line},
                             .art = reference->art,
                             .certain = reference->certain,
                             .asker = asset->pack,
                             .folder = asset->folder};
    return resolve(resolver, resource, reference->name, reference->widest, err);
}

xpsc_status xpi_resolve_pending(xpi_resolver *resolver, xpsc_error *err)
{
    xpsc_installation *self = resolver->installation;
    for (size_t i = 0; i < resolver->pending.count; i++) {
        xpsc_source *source;
        xpsc_error failure;
        resolver->reading = resolver->pending.items[i];
        xpsc_status status = xpi_pack_open(self, resolver->reading.file, &source, &failure);
        if (status == XPSC_OK)
            status = xpi_asset_read(source, take_reference, resolver, &failure);
        xpsc_source_free(source);
        XPI_TRY(xpi_pack_excuse(self, resolver->reading.pack, status, &failure, err));
    }
    resolver->pending.count = 0;
    return XPSC_OK;
}

typedef struct resource_taker {
    xpsc_resource_fn *take;
    void *user;
    bool deep;
} resource_taker;

static xpsc_status hand_over(void *user, const xpi_resource *resource, bool *follow,
                             xpsc_error *err)
{
    const resource_taker *taker = user;
    (void)err;
    taker->take(taker->user, &resource->view);
    *follow = taker->deep;
    return XPSC_OK;
}

static xpsc_status resolve_all(xpi_resolver *resolver, const xpsc_pack_tile *tile,
                               xpsc_text definition, xpsc_error *err)
{
    XPI_TRY(xpi_read_libraries(resolver->installation, false, err));
    resolver->installation->visit++;
    XPI_TRY(xpi_resolve_definition(resolver, xpi_pack_of(tile->pack), definition, err));
    return xpi_resolve_pending(resolver, err);
}

xpsc_status xpsc_installation_resolve(xpsc_installation *installation, const xpsc_pack_tile *tile,
                                      xpsc_text definition, bool deep, xpsc_resource_fn *take,
                                      void *user, xpsc_error *err)
{
    XPI_NEED(installation && tile && take, err);
    XPI_NEED(definition.data || !definition.size, err);
    XPI_TRY(xpi_rethrow(&installation->failure, err));
    if (!tile->pack || tile->pack != xpsc_installation_pack(installation, tile->pack->rank))
        return xpi_fail_argument(err, "the tile is not one that this installation gave");
    const int32_t corner[2] = {tile->west, tile->south};
    xpi_resolver resolver = {.installation = installation,
                             .take = hand_over,
                             .user = &(resource_taker){take, user, deep},
                             .corner = corner};
    xpsc_status status = resolve_all(&resolver, tile, definition, &installation->failure);
    xpi_resolver_free(&resolver);
    return xpi_installation_outcome(installation, status, err);
}
