/* Art files to which nothing refers. Those that tiles and libraries lead to are already marked. */
#include "check/packs/audit.h"

typedef XPI_ARRAY(xpi_file *) file_list;

static xpsc_status pass_by(void *user, const xpi_resource *resource, bool *follow, xpsc_error *err)
{
    (void)user;
    (void)resource;
    (void)err;
    *follow = false;
    return XPSC_OK;
}

/* What a link leads to may serve other packs too, and a plugin opens its files itself. */
static xpsc_status list_folders(xpi_audit *audit, const xpi_pack *pack, file_list *folders,
                                xpsc_error *err)
{
    folders->count = 0;
    XPI_TRY(XPI_PUSH(audit->context, *folders, pack->folder, err));
    for (size_t next = 0; next < folders->count; next++) {
        xpi_file *folder = folders->items[next];
        XPI_TRY(xpi_files_list(&audit->installation->files, folder, err));
        for (size_t i = 0; i < folder->child_count; i++) {
            xpi_file *child = &folder->children[i];
            if (!xpi_file_is_litter(child) && !xpi_file_is_named(child, "plugins") &&
                xpi_file_is(child, XPI_PATH_FOLDER) && !child->linked)
                XPI_TRY(XPI_PUSH(audit->context, *folders, child, err));
        }
    }
    return XPSC_OK;
}

/* Unused assets refer to files too. So do jetways and trucks in apt.dat, and one common plugin. */
static xpsc_status mark_the_rest(xpi_resolver *resolver, const xpi_pack *pack,
                                 const file_list *folders, xpsc_error *err)
{
    xpi_file *traffic;
    for (size_t f = 0; f < folders->count; f++)
        for (size_t i = 0; i < folders->items[f]->child_count; i++) {
            xpi_file *file = &folders->items[f]->children[i];
            if (!xpi_file_is_litter(file) && xpi_file_is(file, XPI_PATH_FILE))
                XPI_TRY(xpi_resolver_add(resolver, pack, file, err));
        }
    XPI_TRY(xpi_files_find(&resolver->installation->files, pack->folder,
                           xpsc_text_of("GroundTraffic.txt"), &traffic, err));
    XPI_TRY(xpi_resolver_add_text(resolver, pack, traffic, err));
    XPI_TRY(xpi_resolver_add_text(resolver, pack, pack->apt, err));
    return xpi_resolve_pending(resolver, err);
}

/* Elsewhere, a picture is more likely a screenshot or a logo. */
static bool holds_art(const xpi_file *folder)
{
    bool holds = xpi_text_equal_folded(
        (xpsc_text){folder->name.data, folder->name.size < 3 ? 0 : 3}, xpsc_text_of("tex"));
    for (size_t i = 0; i < folder->child_count && !holds; i++) {
        xpi_art art = xpi_art_of(folder->children[i].name);
        holds = art == XPI_ART_ASSET || (art == XPI_ART_TEXTURE && folder->children[i].used);
    }
    return holds;
}

static void report_folder(xpi_audit *audit, const xpi_pack *pack, xpi_file *folder)
{
    bool pictures_are_art = holds_art(folder);
    for (size_t i = 0; i < folder->child_count; i++) {
        xpi_file *file = &folder->children[i];
        xpi_art art = xpi_art_of(file->name);
        bool is_art = art == XPI_ART_ASSET || xpi_text_has_extension(file->name, ".dds") ||
                      (art == XPI_ART_TEXTURE && pictures_are_art);
        if (is_art && !file->used && !xpi_file_is_litter(file) && xpi_file_is(file, XPI_PATH_FILE))
            xpi_audit_find(audit, &pack->view, XPSC_OK, xpi_in_file(file->path), "unused-file",
                           "delete it, unless a plugin or another pack needs it",
                           "nothing in the pack refers to this file");
    }
}

static xpsc_status audit_packs(xpi_audit *audit, xpi_resolver *resolver, file_list *folders,
                               xpsc_error *err)
{
    xpsc_installation *installation = audit->installation;
    for (size_t i = 0; i < audit->packs.count; i++) {
        xpi_pack *pack = audit->packs.items[i];
        /* If a tile is unread or out of place, anything might be in use. */
        if (pack->has_unread_tile || (!pack->data && !pack->library))
            continue;
        XPI_TRY(xpi_installation_progress(installation, pack, installation->packs.count, err));
        XPI_TRY(list_folders(audit, pack, folders, err));
        XPI_TRY(mark_the_rest(resolver, pack, folders, err));
        for (size_t f = 0; f < folders->count; f++)
            report_folder(audit, pack, folders->items[f]);
    }
    return XPSC_OK;
}

xpsc_status xpi_audit_unused(xpi_audit *audit, xpsc_error *err)
{
    xpsc_installation *installation = audit->installation;
    xpi_resolver resolver = {.installation = installation, .take = pass_by};
    file_list folders = {0};
    /* What cannot be read among files that X-Plane never opens is no fault. */
    installation->context = &installation->quiet;
    xpsc_status status = audit_packs(audit, &resolver, &folders, err);
    installation->context = &audit->listening;
    xpi_resolver_free(&resolver);
    xpi_free(audit->context, folders.items);
    return status;
}
