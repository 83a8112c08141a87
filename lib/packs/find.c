/*
 * Finding the packs of a root, and their order. In an installation, from the top:
 *
 *     folders of Custom Scenery that the ini does not list, alphabetically
 *     the ini's entries
 *     X-Plane 12's Global Airports, unless the ini places it
 *     Global Scenery, then Resources/default scenery, each alphabetically
 */
#include "packs/installation.h"

#include "io/os.h"
#include <errno.h>

#define GLOBAL_AIRPORTS "Global Airports"
#define GLOBAL_SCENERY "Global Scenery"
#define DEFAULT_SCENERY "Resources/default scenery"

typedef struct pack_search {
    xpsc_installation *installation;
    const xpsc_context *context;
    xpi_files *files;
    xpi_pack_root *root;
    xpi_file *base;            /* What the ini's paths start from; NULL if that is not known. */
    xpi_pack_list custom;      /* Those that are in Custom Scenery, */
    xpi_pack_list shipped;     /* and in the other two folders. */
    xpi_pack *global_airports; /* X-Plane 12's. */
    xpi_pack_finder finder;    /* Of the two lists; filled when an entry first leads elsewhere. */
} pack_search;

static xpsc_status find_folder(pack_search *search, xpi_file *from, const char *name,
                               xpi_file **found, xpsc_error *err)
{
    return xpi_files_find_kind(search->files, from, xpsc_text_of(name), XPI_PATH_FOLDER, found,
                               NULL, err);
}

static xpsc_status make_pack(pack_search *search, xpi_file *folder, xpi_pack **made,
                             xpsc_error *err)
{
    xpi_pack *pack = *made = xpi_installation_alloc(search->installation, 1, sizeof *pack);
    if (!pack)
        return xpi_fail_memory(err);
    pack->view = (xpsc_pack){.size = sizeof pack->view,
                             .name = folder->name.data,
                             .path = folder->path,
                             .enabled = true};
    pack->folder = folder;
    folder->pack = pack;
    return XPSC_OK;
}

static xpsc_status rank_next(pack_search *search, xpi_pack *pack, xpsc_error *err)
{
    pack->view.rank = search->root->packs.count;
    return XPI_PUSH(search->context, search->root->packs, pack, err);
}

static xpsc_status warn_of_broken(pack_search *search, xpi_file *folder, xpsc_error *err)
{
    xpsc_installation *self = search->installation;
    xpsc_error cause;
    xpi_pack *pack;
    XPI_TRY(make_pack(search, folder, &pack, err));
    folder->pack = NULL;
    pack->view.rank = XPI_UNRANKED;
    xpi_os_describe(folder->error, folder->linked ? "follow" : "read", folder->path, &cause);
    self->speaking_of = pack;
    xpsc_status status =
        xpi_warn(search->context, err, xpi_in_file(folder->path), "broken-pack",
                 folder->linked ? "connect the disk that it leads to, or repair or delete the link"
                                : cause.remedy,
                 "this %s is left out (%s)", folder->linked ? "link" : "pack", cause.message);
    self->speaking_of = NULL;
    return status;
}

/* Such a link would hold all the other packs a second time. */
static bool leads_to_a_folder_above(const xpi_file *link)
{
    char target[XPI_PATH_SIZE], place[XPI_PATH_SIZE];
    if (!link->linked || xpi_os_absolute_path(link->path, target) != 0 ||
        xpi_os_absolute_path(link->parent->path, place) != 0)
        return false;
    size_t size = strlen(target);
    return size && strncmp(target, place, size) == 0 &&
           (!place[size] || xpi_os_is_separator(place[size]) ||
            xpi_os_is_separator(target[size - 1]));
}

/* Make a pack of each folder in `parent`, which may be NULL. */
static xpsc_status list_packs(pack_search *search, xpi_file *parent, xpi_pack_list *list,
                              xpsc_error *err)
{
    if (!parent)
        return XPSC_OK;
    XPI_TRY(xpi_files_list(search->files, parent, err));
    XPI_TRY(xpi_pack_excuse_file(search->installation, NULL, parent, err));
    for (size_t i = 0; i < parent->child_count; i++) {
        xpi_file *folder = &parent->children[i];
        xpi_pack *pack;
        if (xpi_file_is_litter(folder))
            continue;
        XPI_TRY(xpi_progress(search->context, folder->path, i, parent->child_count, err));
        if (xpi_file_is(folder, XPI_PATH_FOLDER) && leads_to_a_folder_above(folder)) {
            folder->kind = XPI_PATH_OTHER;
            folder->error = ELOOP;
        }
        if (!xpi_file_is(folder, XPI_PATH_FOLDER)) {
            if (folder->error)
                XPI_TRY(warn_of_broken(search, folder, err));
            continue;
        }
        XPI_TRY(make_pack(search, folder, &pack, err));
        pack->in_custom_scenery = list == &search->custom;
        if (xpi_file_is_named(folder, GLOBAL_AIRPORTS))
            pack->view.kind = XPSC_PACK_GLOBAL_AIRPORTS;
        else if (list == &search->shipped || xpi_text_has_extension(folder->name, " Demo Area"))
            pack->view.kind = XPSC_PACK_SHIPPED;
        if (list == &search->shipped && pack->view.kind == XPSC_PACK_GLOBAL_AIRPORTS)
            search->global_airports = pack;
        XPI_TRY(XPI_PUSH(search->context, *list, pack, err));
    }
    return XPSC_OK;
}

static xpsc_status find_absolute(pack_search *search, xpsc_text path, xpi_file **folder,
                                 xpsc_error *err)
{
    char spelled[XPI_PATH_SIZE];
    *folder = NULL;
    /* A drive letter means nothing on other systems, and a zip speaks only of itself. */
    if (path.size >= sizeof spelled || search->root->volume ||
        (!xpi_is_slash(path.data[0]) && !xpi_os_is_separator('\\')))
        return XPSC_OK;
    for (size_t i = 0; i < path.size; i++)
        spelled[i] = (char)(xpi_is_slash(path.data[i]) ? '/' : path.data[i]);
    XPI_TRY(xpi_files_root(search->files, NULL, (xpsc_text){spelled, path.size}, folder, err));
    if (xpi_file_is(*folder, XPI_PATH_FOLDER) || xpi_os_is_separator('\\'))
        return XPSC_OK;
    XPI_TRY(xpi_files_root(search->files, NULL, xpsc_text_of("/"), folder, err));
    return xpi_files_find(search->files, *folder, path, folder, err);
}

static xpsc_status find_entry(pack_search *search, xpsc_text path, xpi_file **folder,
                              xpsc_error *err)
{
    xpsc_text rest = path;
    if (xpi_is_absolute(path))
        return find_absolute(search, path, folder, err);
    if (xpi_text_equal_folded(xpi_take_path_part(&rest), xpsc_text_of(XPI_CUSTOM_SCENERY)))
        return xpi_files_find(search->files, search->root->custom, rest, folder, err);
    return xpi_files_find(search->files, search->base, path, folder, err);
}

/* The pack of a folder that an entry names by another path than the one that was listed. */
static xpsc_status adopt(pack_search *search, xpi_file *folder, xpi_pack **pack, xpsc_error *err)
{
    const xpi_pack_list *lists[] = {&search->custom, &search->shipped};
    if (!search->finder.packs.count)
        for (size_t list = 0; list < XPI_COUNT_OF(lists); list++)
            for (size_t i = 0; i < lists[list]->count; i++)
                XPI_TRY(xpi_pack_finder_add(search->context, &search->finder, lists[list]->items[i],
                                            err));
    *pack = xpi_pack_finder_get(&search->finder, folder);
    if (*pack)
        return XPSC_OK;
    XPI_TRY(make_pack(search, folder, pack, err));
    return xpi_pack_finder_add(search->context, &search->finder, *pack, err);
}

static xpsc_status match_entry(pack_search *search, xpi_ini_line *line, xpi_place place,
                               xpsc_error *err)
{
    xpi_file *folder;
    if (xpi_ini_is_global_airports(line)) {
        line->pack = search->global_airports;
        return XPSC_OK;
    }
    XPI_TRY(find_entry(search, line->path, &folder, err));
    if (xpi_file_is(folder, XPI_PATH_FOLDER) && folder != search->root->custom) {
        line->pack = folder->pack;
        return line->pack ? XPSC_OK : adopt(search, folder, &line->pack, err);
    }
    bool warned = folder && folder->error && folder->parent == search->root->custom;
    if (!line->enabled || warned)
        return XPSC_OK;
    return xpi_warn(search->context, err, place, "missing-pack",
                    "correct the path, connect its disk, or delete the line",
                    "there is no pack at '%.*s'", XPI_QUOTE_PATH(line->path));
}

static xpsc_status read_ini(pack_search *search, xpsc_error *err)
{
    xpi_pack_root *root = search->root;
    xpsc_source *source;
    xpsc_error failure;
    xpi_file *file;
    XPI_TRY(xpi_files_find(search->files, root->custom, xpsc_text_of(XPI_INI_NAME), &file, err));
    root->ini_failed = root->custom && root->custom->error;
    if (!file)
        return XPSC_OK;
    xpsc_status status = xpi_pack_open(search->installation, file, &source, &failure);
    if (status == XPSC_OK)
        status = xpi_ini_read(search->context, source, &root->ini, &failure);
    xpsc_source_free(source);
    root->ini_failed = status != XPSC_OK;
    XPI_TRY(xpi_pack_excuse(search->installation, NULL, status, &failure, err));

    for (size_t i = 0; i < root->ini.lines.count; i++) {
        xpi_ini_line *line = &root->ini.lines.items[i];
        xpi_place place = xpi_at_line(file->path, i + 1, 1);
        if (line->path.size)
            XPI_TRY(match_entry(search, line, place, err));
        if (!line->pack)
            continue;
        if (line->pack->view.listed) {
            XPI_TRY(xpi_warn(search->context, err, place, "repeated-pack", "delete this line",
                             "'%s' is listed on line %zu too, and that one counts",
                             line->pack->view.name, line->pack->ini_line));
            continue;
        }
        line->pack->view.listed = true;
        line->pack->view.enabled = line->enabled;
        line->pack->ini_line = i + 1;
    }
    return XPSC_OK;
}

static xpsc_status rank_unlisted(pack_search *search, const xpi_pack_list *list, xpsc_error *err)
{
    for (size_t i = 0; i < list->count; i++)
        if (!list->items[i]->view.listed && list->items[i] != search->global_airports)
            XPI_TRY(rank_next(search, list->items[i], err));
    return XPSC_OK;
}

static xpsc_status find_in_installation(pack_search *search, xpsc_error *err)
{
    xpi_pack_root *root = search->root;
    xpi_file *global, *defaults;
    root->kind = XPI_ROOT_INSTALLATION;
    XPI_TRY(find_folder(search, search->base, GLOBAL_SCENERY, &global, err));
    XPI_TRY(find_folder(search, search->base, DEFAULT_SCENERY, &defaults, err));
    XPI_TRY(list_packs(search, root->custom, &search->custom, err));
    XPI_TRY(list_packs(search, global, &search->shipped, err));
    XPI_TRY(list_packs(search, defaults, &search->shipped, err));
    XPI_TRY(read_ini(search, err));

    XPI_TRY(rank_unlisted(search, &search->custom, err));
    for (size_t i = 0; i < root->ini.lines.count; i++) {
        xpi_pack *pack = root->ini.lines.items[i].pack;
        if (pack && pack->ini_line == i + 1)
            XPI_TRY(rank_next(search, pack, err));
    }
    if (search->global_airports && !search->global_airports->view.listed)
        XPI_TRY(rank_next(search, search->global_airports, err));
    return rank_unlisted(search, &search->shipped, err);
}

/* The root's own name, even if it was given as "." or is a zip. */
static xpsc_status name_of_root(pack_search *search, xpsc_text *name, xpsc_error *err)
{
    xpi_file *folder = search->root->folder;
    char absolute[XPI_PATH_SIZE];
    if ((xpsc_text_is(folder->name, ".") || xpsc_text_is(folder->name, "..")) &&
        xpi_os_absolute_path(folder->path, absolute) == 0)
        XPI_TRY(xpi_files_root(search->files, NULL, xpsc_text_of(absolute), &folder, err));
    *name = folder->name;
    if (folder->volume && xpi_text_has_extension(*name, ".zip"))
        name->size -= strlen(".zip");
    return xpi_arena_keep(search->context, &search->files->arena, name, err);
}

static xpsc_status is_meant_as_pack(pack_search *search, xpi_file *folder, bool *is,
                                    xpsc_error *err)
{
    xpi_file *misnamed;
    XPI_TRY(xpi_is_pack(search->files, folder, is, err));
    XPI_TRY(xpi_find_misnamed_data(search->files, folder, &misnamed, err));
    *is |= misnamed != NULL;
    return XPSC_OK;
}

/*
 * Whatever lies in Custom Scenery is meant as a pack. Elsewhere, unpacking a zip into a new folder
 * leaves a pack inside another of the same name.
 */
static xpsc_status is_lone_pack(pack_search *search, xpsc_text name, bool *is, xpsc_error *err)
{
    xpi_file *folder = search->root->folder, *above, *inner;
    XPI_TRY(is_meant_as_pack(search, folder, is, err));
    if (*is || folder->volume || !name.size)
        return XPSC_OK;
    XPI_TRY(xpi_files_parent(search->files, folder, &above, err));
    XPI_TRY(xpi_files_find(search->files, folder, name, &inner, err));
    XPI_TRY(xpi_is_pack(search->files, inner, is, err));
    *is |= xpi_file_is_named(above, XPI_CUSTOM_SCENERY) && !xpsc_text_is(folder->name, "..");
    return XPSC_OK;
}

/* A zip is meant for Custom Scenery, so a pack that lies too deep in it is a pack at fault. */
static xpsc_status find_in_folder(pack_search *search, xpsc_error *err)
{
    xpi_file *parent = search->root->folder;
    search->root->kind = XPI_ROOT_FOLDER;
    for (size_t i = 0; i < parent->child_count; i++) {
        xpi_file *folder = &parent->children[i], *nested = NULL;
        xpi_pack *pack;
        bool is_pack;
        if (xpi_file_is_litter(folder) || !xpi_file_is(folder, XPI_PATH_FOLDER))
            continue;
        XPI_TRY(xpi_progress(search->context, folder->path, i, parent->child_count, err));
        XPI_TRY(is_meant_as_pack(search, folder, &is_pack, err));
        if (!is_pack && folder->volume)
            XPI_TRY(xpi_find_nested_pack(search->files, folder, &nested, err));
        if (!is_pack && !nested)
            continue;
        XPI_TRY(make_pack(search, folder, &pack, err));
        XPI_TRY(rank_next(search, pack, err));
    }
    return XPSC_OK;
}

static xpsc_status search_folder(pack_search *search, xpsc_error *err)
{
    xpi_pack_root *root = search->root;
    xpi_file *folder = root->folder, *ini, *global, *defaults;
    xpsc_text name;
    bool is_pack;
    XPI_TRY(name_of_root(search, &name, err));
    XPI_TRY(xpi_files_find(search->files, folder, xpsc_text_of(XPI_INI_NAME), &ini, err));
    XPI_TRY(xpi_os_check(folder->error, "read", folder->path, err));
    XPI_TRY(is_lone_pack(search, name, &is_pack, err));

    bool in_xplane = xpi_text_equal_folded(name, xpsc_text_of(XPI_CUSTOM_SCENERY));
    if (in_xplane && !folder->volume) {
        XPI_TRY(xpi_files_parent(search->files, folder, &search->base, err));
        root->folder = search->base;
    }
    if (in_xplane || (ini && !is_pack)) {
        root->custom = folder;
        return find_in_installation(search, err);
    }
    if (is_pack) {
        xpi_pack *pack;
        root->kind = XPI_ROOT_PACK;
        XPI_TRY(make_pack(search, folder, &pack, err));
        pack->view.name = name.data;
        return rank_next(search, pack, err);
    }
    search->base = folder;
    XPI_TRY(find_folder(search, folder, XPI_CUSTOM_SCENERY, &root->custom, err));
    XPI_TRY(find_folder(search, folder, GLOBAL_SCENERY, &global, err));
    XPI_TRY(find_folder(search, folder, DEFAULT_SCENERY, &defaults, err));
    return root->custom || global || defaults ? find_in_installation(search, err)
                                              : find_in_folder(search, err);
}

xpsc_status xpi_find_packs(xpsc_installation *self, const char *path, xpi_pack_root *root,
                           xpsc_error *err)
{
    xpi_files *files = &self->files;
    if (root == &self->root && strcmp(path, "-") == 0) {
        XPI_TRY(xpi_files_root(files, NULL, xpsc_text_of(path), &root->folder, err));
        root->folder->examined = self->is_piped = true;
        root->folder->kind = XPI_PATH_OTHER;
        root->kind = XPI_ROOT_FILE;
        return XPSC_OK;
    }
    XPI_TRY(xpi_volume_open(self->context, path, &root->volume, err));
    XPI_TRY(xpi_files_root(files, root->volume, xpsc_text_of(path), &root->folder, err));
    bool is_folder = xpi_file_is(root->folder, XPI_PATH_FOLDER);
    XPI_TRY(xpi_os_check(root->folder->error, "read", path, err));
    if (!is_folder && !xpi_file_is_named(root->folder, XPI_INI_NAME)) {
        root->kind = XPI_ROOT_FILE;
        return XPSC_OK;
    }
    if (!is_folder)
        XPI_TRY(xpi_files_parent(files, root->folder, &root->folder, err));

    pack_search search = {
        .installation = self, .context = self->context, .files = files, .root = root};
    xpsc_status status = search_folder(&search, err);
    xpi_free(self->context, search.custom.items);
    xpi_free(self->context, search.shipped.items);
    xpi_pack_finder_free(self->context, &search.finder);
    return status;
}
