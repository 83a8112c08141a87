/* The exports of all of an installation's libraries, by name. */
#include "packs/installation.h"

typedef struct export_intake {
    xpsc_installation *installation;
    xpi_pack *pack;
    uint64_t count;
    bool flawless;
} export_intake;

static void relay_warning(void *user, const xpsc_diagnostic *warning)
{
    export_intake *intake = user;
    intake->flawless = false;
    xpi_report(intake->installation->context, warning);
}

static xpsc_status read_library(export_intake *intake, xpi_export_taker *take, xpsc_error *err)
{
    xpsc_installation *self = intake->installation;
    xpsc_source *source;
    xpsc_error failure;
    xpsc_context context = *self->context;
    context.on_diagnostic = relay_warning;
    context.diagnostic_user = intake;
    intake->flawless = true;

    xpsc_status status = xpi_pack_open(self, intake->pack->library, &source, &failure);
    self->speaking_of = intake->pack;
    if (status == XPSC_OK)
        status = xpi_library_read(&context, source, &self->files.arena, take, intake, &failure);
    self->speaking_of = NULL;
    xpsc_source_free(source);
    intake->flawless &= status == XPSC_OK;
    return xpi_pack_excuse(self, intake->pack, status, &failure, err);
}

static xpsc_status count_export(void *user, const xpi_export *entry, xpsc_error *err)
{
    (void)err;
    ((export_intake *)user)->count += entry->kind != XPI_EXPORT_BITMAP;
    return XPSC_OK;
}

xpsc_status xpi_pack_count_exports(xpsc_installation *self, xpi_pack *pack, uint64_t *count,
                                   xpsc_error *err)
{
    export_intake intake = {.installation = self, .pack = pack};
    xpi_stamp stamp;
    xpsc_text facts;
    XPI_TRY(xpi_pack_survey(self, pack, err));
    *count = 0;
    if (!pack->library)
        return XPSC_OK;
    bool stamped = self->cache.path && xpi_stamp_of(pack->library, &stamp);
    if (stamped && xpi_cache_get(&self->cache, pack->library, &stamp, &facts) &&
        facts.size == sizeof *count) {
        memcpy(count, facts.data, sizeof *count);
        return XPSC_OK;
    }
    XPI_TRY(read_library(&intake, count_export, err));
    *count = intake.count;
    /* A file with warnings is read every time, so that they are given every time. */
    if (stamped && intake.flawless) {
        facts = (xpsc_text){(const char *)count, sizeof *count};
        XPI_TRY(xpi_arena_keep(self->context, &self->files.arena, &facts, err));
        xpi_cache_put(&self->cache, pack->library, &stamp, facts);
    }
    return XPSC_OK;
}

static xpsc_status keep_export(void *user, const xpi_export *entry, xpsc_error *err)
{
    const export_intake *intake = user;
    xpsc_installation *self = intake->installation;
    xpi_export kept = *entry;
    kept.pack = intake->pack;
    XPI_TRY(xpi_arena_keep(self->context, &self->files.arena, &kept.name, err));
    XPI_TRY(xpi_arena_keep(self->context, &self->files.arena, &kept.file, err));
    return XPI_PUSH(self->context, self->exports, kept, err);
}

static xpi_export *find_export(const xpsc_installation *self, xpsc_text name, uint32_t hash)
{
    xpi_hash_probe probe = xpi_hash_find(&self->export_names, hash);
    for (uint32_t number; xpi_hash_next(&self->export_names, &probe, &number);)
        if (xpi_text_equal_folded(self->exports.items[number].name, name))
            return &self->exports.items[number];
    return NULL;
}

const xpi_export *xpi_first_export(const xpsc_installation *self, xpsc_text name)
{
    return find_export(self, name, xpi_hash_folded(name));
}

static xpsc_status link_exports(xpsc_installation *self, xpsc_error *err)
{
    for (size_t i = 0; i < self->exports.count; i++) {
        xpi_export *entry = &self->exports.items[i];
        if (entry->kind == XPI_EXPORT_BITMAP)
            continue;
        uint32_t hash = xpi_hash_folded(entry->name);
        xpi_export *first = find_export(self, entry->name, hash);
        if (!first) {
            XPI_TRY(xpi_hash_add(self->context, &self->export_names, hash, i, err));
            first = entry;
        } else {
            first->lowest->lower = entry;
        }
        first->lowest = entry;
    }
    return XPSC_OK;
}

xpsc_status xpi_read_libraries(xpsc_installation *self, bool disabled_too, xpsc_error *err)
{
    if (self->libraries_read)
        return XPSC_OK;
    self->libraries_read = true;
    for (size_t i = 0; i < self->packs.count; i++) {
        xpi_pack *pack = self->packs.items[i];
        if (!pack->view.enabled && !disabled_too)
            continue;
        XPI_TRY(xpi_installation_progress(self, pack, self->packs.count, err));
        XPI_TRY(xpi_pack_survey(self, pack, err));
        pack->first_export = self->exports.count;
        if (pack->library)
            XPI_TRY(read_library(&(export_intake){.installation = self, .pack = pack}, keep_export,
                                 err));
        pack->export_count = self->exports.count - pack->first_export;
        self->has_default_library |=
            pack->export_count && pack->view.kind == XPSC_PACK_SHIPPED && !pack->in_custom_scenery;
    }
    return link_exports(self, err);
}
