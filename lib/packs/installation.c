/* Opening an installation, and what all questions to it share. */
#include "packs/installation.h"

#include "io/os.h"
#include <errno.h>

static bool tell_progress(void *user, const char *name, uint64_t done, uint64_t total)
{
    const xpsc_installation *self = user;
    bool whole_job = self->total > 1;
    return xpi_progress(self->context, name, whole_job ? self->done : done,
                        whole_job ? self->total : total, NULL) == XPSC_OK;
}

xpsc_status xpi_installation_progress(xpsc_installation *self, const xpi_pack *pack, size_t total,
                                      xpsc_error *err)
{
    self->done = pack->view.rank;
    self->total = total;
    return xpi_progress(self->context, pack->view.path, self->done, total, err);
}

xpsc_status xpi_installation_new(const xpsc_context *context, xpsc_installation **installation,
                                 xpsc_error *err)
{
    xpsc_installation *self = *installation = xpi_alloc_zeroed(context, 1, sizeof *self);
    if (!self)
        return xpi_fail_memory(err);
    self->context = self->files.context = xpi_context(context);
    self->reading = self->quiet = xpi_quiet_context(context);
    self->reading.on_progress = tell_progress;
    self->reading.progress_user = self;
    return XPSC_OK;
}

void *xpi_installation_alloc(xpsc_installation *self, size_t count, size_t size)
{
    void *block = xpi_arena_alloc(self->context, &self->files.arena, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

xpsc_status xpi_installation_outcome(xpsc_installation *self, xpsc_status status, xpsc_error *err)
{
    self->failure.status = status;
    self->total = 0;
    xpi_rethrow(&self->failure, err);
    return status;
}

/* Put the root's packs among the installation's: where they are installed, or else at the top. */
static xpsc_status merge_packs(xpsc_installation *self, xpi_pack_finder *installed, xpsc_error *err)
{
    xpi_pack_list *around = &self->around.packs;
    for (size_t i = 0; i < around->count; i++)
        XPI_TRY(xpi_pack_finder_add(self->context, installed, around->items[i], err));
    for (size_t i = 0; i < self->root.packs.count; i++) {
        xpi_pack *pack = self->root.packs.items[i];
        const xpi_pack *same = xpi_pack_finder_get(installed, pack->folder);
        pack->in_root = true;
        /* A path that leaves the pack leads to where it would once the pack is installed. */
        if (pack->view.kind == XPSC_PACK_CUSTOM && self->around.custom)
            pack->folder->parent = self->around.custom;
        if (same && !around->items[same->view.rank]->in_root) {
            pack->view.listed = same->view.listed;
            around->items[same->view.rank] = pack;
        } else {
            XPI_TRY(XPI_PUSH(self->context, self->packs, pack, err));
        }
    }
    for (size_t i = 0; i < around->count; i++)
        XPI_TRY(XPI_PUSH(self->context, self->packs, around->items[i], err));
    return XPSC_OK;
}

static xpsc_status find_around(xpsc_installation *self, const char *xplane, xpsc_error *err)
{
    /* What is amiss in its ini is not about the root. */
    const xpsc_context *context = self->context;
    self->context = &self->quiet;
    xpsc_status status = xpi_find_packs(self, xplane, &self->around, err);
    self->context = context;
    XPI_TRY(status);
    if (self->around.kind != XPI_ROOT_INSTALLATION && !self->around.packs.count)
        return xpi_fail(err, XPSC_E_FORMAT, xpi_in_file(xplane), "no-packs",
                        "name the folder that holds " XPI_CUSTOM_SCENERY,
                        "this is not an X-Plane folder");
    return XPSC_OK;
}

xpsc_status xpi_installation_find(xpsc_installation *self, const char *root,
                                  const xpsc_installation_options *options, xpsc_error *err)
{
    xpsc_installation_options ours;
    XPI_TRY(xpi_sized_read(&ours, sizeof ours, options, err));
    XPI_TRY(xpi_find_packs(self, root, &self->root, err));
    if (self->root.kind == XPI_ROOT_FILE)
        self->lone_file = (xpi_pack){.view = {.path = self->root.folder->path, .enabled = true},
                                     .surveyed = true,
                                     .apt = self->root.folder};
    if (ours.xplane)
        XPI_TRY(find_around(self, ours.xplane, err));
    xpi_pack_finder installed = {0};
    xpsc_status status = merge_packs(self, &installed, err);
    xpi_pack_finder_free(self->context, &installed);
    XPI_TRY(status);

    for (size_t rank = 0; rank < self->packs.count; rank++) {
        xpsc_pack *pack = &self->packs.items[rank]->view;
        pack->rank = rank;
        XPI_TRY(xpi_hash_add(self->context, &self->pack_paths,
                             xpi_hash(0, pack->path, strlen(pack->path)), rank, err));
    }
    xpi_cache_open(&self->cache, self->context, ours.cache,
                   (ours.xplane ? &self->around : &self->root)->folder->path);
    return XPSC_OK;
}

xpsc_status xpsc_installation_open(const xpsc_context *context, const char *root,
                                   const xpsc_installation_options *options,
                                   xpsc_installation **installation, xpsc_error *err)
{
    XPI_NEED(installation, err);
    *installation = NULL;
    XPI_NEED(root, err);
    xpsc_installation *self;
    XPI_TRY(xpi_installation_new(context, &self, err));
    xpsc_status status = xpi_installation_find(self, root, options, err);
    if (status == XPSC_OK)
        *installation = self;
    else
        xpsc_installation_free(self);
    return status;
}

static void free_root(const xpsc_context *context, xpi_pack_root *root)
{
    xpi_ini_free(context, &root->ini);
    xpi_free(context, root->packs.items);
    xpi_volume_free(root->volume);
}

void xpsc_installation_free(xpsc_installation *installation)
{
    if (!installation)
        return;
    xpsc_installation *self = installation;
    xpi_cache_save(&self->cache);
    xpi_cache_free(&self->cache);
    free_root(self->context, &self->root);
    free_root(self->context, &self->around);
    xpi_files_free(&self->files);
    void *blocks[] = {self->packs.items,       self->pack_paths.slots, self->airports.items,
                      self->airport_ids.slots, self->winners.items,    self->spots.items,
                      self->layers.items,      self->exports.items,    self->export_names.slots,
                      self->suppliers.items};
    for (size_t i = 0; i < XPI_COUNT_OF(blocks); i++)
        xpi_free(self->context, blocks[i]);
    xpi_free(self->context, self);
}

size_t xpsc_installation_pack_count(const xpsc_installation *installation)
{
    return installation ? installation->packs.count : 0;
}

const xpsc_pack *xpsc_installation_pack(const xpsc_installation *installation, size_t rank)
{
    return rank < xpsc_installation_pack_count(installation)
               ? &installation->packs.items[rank]->view
               : NULL;
}

const xpsc_pack *xpsc_installation_pack_of(const xpsc_installation *installation, const char *path)
{
    for (size_t size = installation && path ? strlen(path) : 0; size > 0; size--) {
        if (path[size] && !xpi_os_is_separator(path[size]))
            continue;
        xpi_hash_probe probe = xpi_hash_find(&installation->pack_paths, xpi_hash(0, path, size));
        for (uint32_t rank; xpi_hash_next(&installation->pack_paths, &probe, &rank);)
            if (xpsc_text_is((xpsc_text){path, size}, installation->packs.items[rank]->view.path))
                return &installation->packs.items[rank]->view;
    }
    return NULL;
}

xpsc_status xpsc_installation_open_file(xpsc_installation *installation, const char *path,
                                        xpsc_source **source, xpsc_error *err)
{
    XPI_NEED(source, err);
    *source = NULL;
    XPI_NEED(installation && path, err);
    const xpsc_pack *pack = xpsc_installation_pack_of(installation, path);
    return xpi_volume_read(pack ? xpi_pack_of(pack)->folder->volume : NULL, installation->context,
                           path, source, err);
}

xpsc_status xpi_pack_excuse(xpsc_installation *self, const xpi_pack *pack, xpsc_status status,
                            const xpsc_error *failure, xpsc_error *err)
{
    if (status == XPSC_OK)
        return XPSC_OK;
    if (status == XPSC_E_MEMORY || status == XPSC_E_CANCELLED || status == XPSC_E_STRICT) {
        xpi_rethrow(failure, err);
        return status;
    }
    xpi_place place = {failure->file, failure->line, failure->column, failure->offset,
                       failure->atom};
    self->speaking_of = pack;
    status =
        xpi_warn(self->context, err, place, failure->code, failure->remedy, "%s", failure->message);
    self->speaking_of = NULL;
    return status;
}

xpsc_status xpi_pack_excuse_file(xpsc_installation *self, const xpi_pack *pack,
                                 const xpi_file *file, xpsc_error *err)
{
    xpsc_error failure;
    return xpi_pack_excuse(self, pack, xpi_os_check(file->error, "read", file->path, &failure),
                           &failure, err);
}

xpsc_status xpi_pack_open(xpsc_installation *self, xpi_file *file, xpsc_source **source,
                          xpsc_error *err)
{
    *source = NULL;
    if (xpi_file_is(file, XPI_PATH_FILE))
        return xpi_volume_read(file->volume, &self->reading, file->path, source, err);
    XPI_TRY(xpi_os_check(file->kind == XPI_PATH_FOLDER ? EISDIR : file->error, "read", file->path,
                         err));
    return xpi_fail(err, XPSC_E_IO, xpi_in_file(file->path), "io", "replace it with a file",
                    "cannot read it: it is a device or a pipe");
}

xpsc_status xpi_require_loadable(xpsc_source *source, xpsc_format format, xpsc_error *err)
{
    xpsc_compression compression;
    XPI_TRY(xpsc_source_identify(source, NULL, &compression, err));
    if (xpsc_is_loadable(format, compression))
        return XPSC_OK;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(xpsc_source_name(source)), "not-loadable",
                    "unpack it", "X-Plane does not read this file as %s, so it is left out",
                    xpsc_compression_name(compression));
}

xpsc_status xpi_pack_survey(xpsc_installation *self, xpi_pack *pack, xpsc_error *err)
{
    xpi_files *files = &self->files;
    if (pack->surveyed)
        return XPSC_OK;
    pack->surveyed = true;
    XPI_TRY(xpi_files_find(files, pack->folder, xpsc_text_of(XPI_DATA_FOLDER), &pack->data, err));
    XPI_TRY(xpi_files_find(files, pack->folder, xpsc_text_of(XPI_DATA_FOLDER "/" XPI_APT_NAME),
                           &pack->apt, err));
    XPI_TRY(
        xpi_files_find(files, pack->folder, xpsc_text_of(XPI_LIBRARY_NAME), &pack->library, err));
    XPI_TRY(xpi_pack_excuse_file(self, pack, pack->folder, err));
    return pack->data ? xpi_pack_excuse_file(self, pack, pack->data, err) : XPSC_OK;
}

static xpsc_status count_contents(xpsc_installation *self, xpi_pack *pack,
                                  xpsc_pack_contents *contents, xpsc_error *err)
{
    XPI_TRY(xpi_installation_progress(self, pack, self->packs.count, err));
    XPI_TRY(xpi_pack_read_airports(self, pack, err));
    contents->airports = pack->airport_count;
    XPI_TRY(xpi_pack_count_tiles(self, pack, contents, err));
    return xpi_pack_count_exports(self, pack, &contents->exports, err);
}

xpsc_status xpsc_installation_contents(xpsc_installation *installation, const xpsc_pack *pack,
                                       xpsc_pack_contents *contents, xpsc_error *err)
{
    XPI_NEED(installation && pack && contents, err);
    XPI_TRY(xpi_sized_check(contents, err));
    XPI_TRY(xpi_rethrow(&installation->failure, err));
    if (pack != xpsc_installation_pack(installation, pack->rank))
        return xpi_fail_argument(err, "the pack is not one that this installation gave");
    xpsc_pack_contents ours = {0};
    xpsc_status status = count_contents(installation, installation->packs.items[pack->rank], &ours,
                                        &installation->failure);
    xpi_sized_write(contents, &ours, sizeof ours);
    return xpi_installation_outcome(installation, status, err);
}
