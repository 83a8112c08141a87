/*
 * Following each pack's exports and its tiles' definitions down to their textures.
 *
 * A missing file is an error only where that is sure. What a library that is not at hand may supply
 * is a doubt, and many of those make one warning.
 */
#include "check/packs/doubts.h"

#define DEFAULT_LIBRARY "lib"

typedef struct resource_audit {
    xpi_audit *audit;
    xpi_resolver resolver;
    xpi_place place; /* Of the definition or the export that is being followed. */
    bool in_library; /* It is an export. */
    xpi_doubts of_pack, of_all_packs;
    xpi_text_set seen; /* The files of one library, or the definitions of one tile. */
} resource_audit;

static xpsc_status add_new(const xpsc_context *context, xpi_text_set *set, xpsc_text *text,
                           bool *is_new, xpsc_error *err)
{
    size_t known = set->texts.count;
    uint32_t number;
    XPI_TRY(xpi_text_set_add(context, set, *text, &number, err));
    *is_new = number == known;
    *text = set->texts.items[number];
    return XPSC_OK;
}

static void forget(const xpsc_context *context, xpi_text_set *set)
{
    xpi_text_set_free(context, set);
    *set = (xpi_text_set){0};
}

static bool needs_default_library(const resource_audit *self, xpsc_text name)
{
    return !self->audit->installation->has_default_library &&
           xpsc_text_is(xpi_first_folder(name), DEFAULT_LIBRARY);
}

static xpi_place place_of(const resource_audit *self, const xpi_resource *resource)
{
    return resource->view.referrer ? xpi_at_line(resource->view.referrer, resource->view.line, 0)
                                   : self->place;
}

static xpsc_status gather(resource_audit *self, xpi_doubt doubt, const xpi_resource *resource,
                          xpsc_error *err)
{
    if (doubt != XPI_DOUBT_SHADOWED && needs_default_library(self, resource->view.name))
        doubt = XPI_DOUBT_DEFAULT_LIBRARY;
    else if (doubt == XPI_DOUBT_BACKUP && !self->audit->in_installation)
        doubt = XPI_DOUBT_LIBRARY;
    return xpi_doubts_add(self->audit->context,
                          doubt == XPI_DOUBT_DEFAULT_LIBRARY ? &self->of_all_packs : &self->of_pack,
                          doubt, resource, place_of(self, resource), err);
}

/*
 * Whether a name that leads nowhere was surely meant as a file of the pack. Its spelling alone does
 * not tell: real libraries export thousands of names in "objects/".
 */
static xpsc_status is_meant_as_local(resource_audit *self, const xpi_resource *resource, bool *is,
                                     xpsc_error *err)
{
    xpsc_text name = resource->view.name, folder = xpi_first_folder(name);
    xpi_file *found;
    size_t depth = 0;
    for (const xpi_file *at = resource->folder; at && at != resource->asker->folder;
         at = at->parent)
        depth++;
    *is = !xpi_leads_out(name, depth);
    if (!*is || resource->art == XPI_ART_TEXTURE || !folder.size || xpsc_text_is(folder, ".."))
        return XPSC_OK;
    /* Packs have folders of these two names for other ends, so there the file's own folder counts.
     */
    if (xpsc_text_is(folder, DEFAULT_LIBRARY) || xpsc_text_is(folder, "opensceneryx"))
        for (folder = name; folder.data[folder.size - 1] != '/';)
            folder.size--;
    XPI_TRY(
        xpi_files_find(&self->audit->installation->files, resource->folder, folder, &found, err));
    *is = found != NULL;
    return XPSC_OK;
}

/* Say why an export that nearly meets a name does not. False if there is none. */
static bool report_near_miss(resource_audit *self, const xpi_resource *resource)
{
    xpsc_text name = resource->view.name;
    const xpi_export *entry = xpi_first_export(self->audit->installation, name);
    if (!entry || resource->art == XPI_ART_TEXTURE)
        return false;
    for (const xpi_export *lower = entry; lower; lower = lower->lower)
        if (!xpi_text_equal(entry->name, name))
            entry = xpi_text_equal(lower->name, name) ? lower : entry;
    bool exact = xpi_text_equal(entry->name, name), enabled = entry->pack->view.enabled;
    xpi_audit_find(self->audit, &resource->asker->view, XPSC_E_DATA, place_of(self, resource),
                   "missing-resource",
                   !exact    ? "spell it as the library does"
                   : enabled ? "use another path here"
                             : "enable that pack",
                   "there is no '%.*s': '%.60s' exports it, but %s", XPI_QUOTE_PATH(name),
                   entry->pack->view.name,
                   !exact    ? "in another letter case"
                   : enabled ? "only for other regions"
                             : "is disabled");
    return true;
}

static xpsc_status take_missing(resource_audit *self, const xpi_resource *resource, xpsc_error *err)
{
    xpi_audit *audit = self->audit;
    xpsc_text name = resource->view.name;
    bool local, by_default = needs_default_library(self, name);
    XPI_TRY(is_meant_as_local(self, resource, &local, err));
    if (!local && (by_default || !audit->in_installation))
        return gather(self, XPI_DOUBT_LIBRARY, resource, err);
    if (report_near_miss(self, resource))
        return XPSC_OK;
    if (resource->art == XPI_ART_TEXTURE)
        xpi_audit_find(audit, &resource->asker->view, XPSC_E_DATA, place_of(self, resource),
                       "missing-resource", "add the image, or correct the path",
                       "there is no texture '%.*s', as .dds, .png or .bmp", XPI_QUOTE_PATH(name));
    else
        xpi_audit_find(audit, &resource->asker->view, XPSC_E_DATA, place_of(self, resource),
                       "missing-resource",
                       local ? "add the file, or correct the path"
                             : "install or update the library that its first folder names",
                       "there is no '%.*s' in the pack%s", XPI_QUOTE_PATH(name),
                       audit->in_installation ? " or in a library" : "");
    return XPSC_OK;
}

static void report_case(resource_audit *self, const xpi_resource *resource, xpsc_text name)
{
    const char *path = resource->file->path;
    xpsc_text folder = xpsc_text_of(resource->asker->view.path);
    if (xpi_text_starts_with(xpsc_text_of(path), folder.data) && path[folder.size])
        path += folder.size + 1;
    xpi_audit_find(self->audit, &resource->asker->view, XPSC_OK, place_of(self, resource),
                   "resource-case", "spell the two alike, or it may not be found on Linux",
                   "'%.*s' differs in letter case from the file '%s'", XPI_QUOTE_PATH(name), path);
}

/* What is wrong with a library that is checked is told once, of its own line. */
static void take_exported(resource_audit *self, const xpi_resource *resource)
{
    const xpi_export *entry = resource->entry;
    bool own_line = self->in_library && !resource->view.referrer;
    if (own_line && !resource->file)
        xpi_audit_find(self->audit, &entry->pack->view, XPSC_E_DATA, self->place,
                       "missing-resource", "add the file, or correct or delete the line",
                       "there is no file '%.*s'%s%.*s", XPI_QUOTE_PATH(entry->file),
                       entry->name.size ? " for " : "", XPI_QUOTE_PATH(entry->name));
    else if (own_line && resource->miscased)
        report_case(self, resource, entry->file);
    else if (!resource->file && !xpi_audit_covers(self->audit, entry->pack))
        xpi_audit_find(self->audit, &resource->asker->view, XPSC_E_DATA, place_of(self, resource),
                       "missing-resource", "install that library again",
                       "'%.60s' exports '%.*s', but lacks its file '%.*s'", entry->pack->view.name,
                       XPI_QUOTE_PATH(entry->name), XPI_QUOTE_PATH(entry->file));
}

static xpsc_status take_resource(void *user, const xpi_resource *resource, bool *follow,
                                 xpsc_error *err)
{
    resource_audit *self = user;
    const xpsc_pack *supplier = resource->view.pack;
    *follow = supplier && (supplier->kind == XPSC_PACK_CUSTOM ||
                           xpi_audit_covers(self->audit, xpi_pack_of(supplier)));
    if (!resource->certain)
        return XPSC_OK;
    if (resource->view.origin == XPSC_RESOURCE_MISSING)
        return take_missing(self, resource, err);
    if (!resource->entry) {
        if (resource->miscased)
            report_case(self, resource, resource->view.name);
        return XPSC_OK;
    }
    take_exported(self, resource);
    if (resource->shadowed && resource->entry->pack != resource->asker)
        return gather(self, XPI_DOUBT_SHADOWED, resource, err);
    bool asked = !self->in_library || resource->view.referrer;
    return asked && resource->view.origin == XPSC_RESOURCE_BACKUP
               ? gather(self, XPI_DOUBT_BACKUP, resource, err)
               : XPSC_OK;
}

static xpsc_status follow_exports(resource_audit *self, const xpi_pack *pack, xpsc_error *err)
{
    const xpsc_installation *installation = self->audit->installation;
    self->in_library = true;
    self->resolver.corner = NULL;
    forget(installation->context, &self->seen);
    for (size_t i = 0; i < pack->export_count; i++) {
        const xpi_export *entry = &installation->exports.items[pack->first_export + i];
        xpsc_text file = entry->file;
        bool is_new;
        XPI_TRY(add_new(installation->context, &self->seen, &file, &is_new, err));
        self->place = xpi_at_line(pack->library->path, entry->line, 0);
        if (is_new)
            XPI_TRY(xpi_resolve_export(&self->resolver, entry, err));
    }
    return xpi_resolve_pending(&self->resolver, err);
}

static xpsc_status follow_definitions(resource_audit *self, const xpi_pack_tile *tile,
                                      const xpi_dsf_head *head, xpsc_error *err)
{
    const xpsc_context *context = self->audit->context;
    self->in_library = false;
    forget(context, &self->seen);
    for (xpsc_dsf_table table = 0; table < XPSC_DSF_RASTERS; table++) {
        for (xpsc_text rest = head->tables[table]; rest.size;) {
            uint64_t offset =
                (uint64_t)(head->offsets[table] + (rest.data - head->tables[table].data));
            xpsc_text name = xpi_text_until(&rest, '\0');
            bool is_new;
            XPI_TRY(add_new(context, &self->seen, &name, &is_new, err));
            self->place = xpi_at_offset(tile->view.path, offset, NULL);
            if (is_new)
                XPI_TRY(xpi_resolve_definition(&self->resolver, xpi_pack_of(tile->view.pack), name,
                                               err));
        }
    }
    return xpi_resolve_pending(&self->resolver, err);
}

static xpsc_status follow_tile(resource_audit *self, xpi_pack *pack, const xpi_pack_tile *tile,
                               xpsc_error *err)
{
    xpsc_installation *installation = self->audit->installation;
    const int32_t corner[2] = {tile->view.west, tile->view.south};
    xpsc_error failure;
    xpi_dsf_head head;
    xpsc_status status = xpi_pack_read_head(installation, tile, true, &head, &failure);
    pack->has_unread_tile |= status != XPSC_OK;
    self->resolver.corner = corner;
    status = status == XPSC_OK ? follow_definitions(self, tile, &head, err)
                               : xpi_pack_excuse(installation, pack, status, &failure, err);
    self->resolver.corner = NULL;
    xpi_dsf_head_free(installation->context, &head);
    return status;
}

static xpsc_status follow_packs(resource_audit *self, xpsc_error *err)
{
    xpsc_installation *installation = self->audit->installation;
    XPI_TRY(xpi_read_libraries(installation, true, err));
    installation->visit++;
    for (size_t i = 0; i < self->audit->packs.count; i++) {
        xpi_pack *pack = self->audit->packs.items[i];
        XPI_TRY(xpi_installation_progress(installation, pack, installation->packs.count, err));
        XPI_TRY(xpi_pack_list_tiles(installation, pack, err));
        for (size_t j = 0; j < pack->tile_count; j++)
            XPI_TRY(follow_tile(self, pack, &pack->tiles[j], err));
        XPI_TRY(follow_exports(self, pack, err));
        xpi_doubts_report(self->audit, &self->of_pack);
    }
    xpi_doubts_report(self->audit, &self->of_all_packs);
    return XPSC_OK;
}

xpsc_status xpi_audit_resources(xpi_audit *audit, xpsc_error *err)
{
    resource_audit self = {
        .audit = audit,
        .resolver = {.installation = audit->installation, .take = take_resource, .user = &self}};
    xpsc_status status = follow_packs(&self, err);
    xpi_resolver_free(&self.resolver);
    xpi_doubts_free(audit->context, &self.of_pack);
    xpi_doubts_free(audit->context, &self.of_all_packs);
    xpi_text_set_free(audit->context, &self.seen);
    return status;
}
