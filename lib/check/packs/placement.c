/* What keeps a pack's scenery from loading: the way its folders lie, and its place in the order. */
#include "check/packs/audit.h"

#include "dsf/properties.h"

/* Whether a folder holds what belongs in an Earth nav data. */
static xpsc_status holds_scenery(xpi_files *files, xpi_file *folder, bool *holds, xpsc_error *err)
{
    int west, south;
    *holds = false;
    XPI_TRY(xpi_files_list(files, folder, err));
    for (size_t i = 0; i < folder->child_count; i++) {
        const xpi_file *child = &folder->children[i];
        *holds |= xpi_file_is_named(child, XPI_APT_NAME) ||
                  (child->name.size == XPI_DSF_NAME_SIZE &&
                   xpi_dsf_parse_tile_name(child->name, &west, &south));
    }
    return XPSC_OK;
}

/* A pack in which X-Plane finds nothing may still be sound: some hold only a plugin. */
static xpsc_status look_for_strays(xpi_audit *audit, xpi_pack *pack, xpsc_error *err)
{
    xpi_files *files = &audit->installation->files;
    xpi_file *folder = pack->folder, *nested;
    bool holds;
    XPI_TRY(xpi_find_nested_pack(files, folder, &nested, err));
    /* The ini may list it there. */
    if (nested && nested->pack)
        return XPSC_OK;
    if (nested) {
        xpi_audit_find(audit, &pack->view, XPSC_E_DATA, xpi_in_file(nested->path), "pack-layout",
                       "move this folder directly into " XPI_CUSTOM_SCENERY,
                       "this pack lies inside the folder '%s', where X-Plane does not look",
                       pack->view.name);
        return XPSC_OK;
    }
    XPI_TRY(holds_scenery(files, folder, &holds, err));
    for (size_t i = 0; i < pack->folder->child_count && !holds; i++) {
        folder = &pack->folder->children[i];
        if (!xpi_file_is_litter(folder))
            XPI_TRY(holds_scenery(files, folder, &holds, err));
    }
    if (holds)
        xpi_audit_find(audit, &pack->view, XPSC_E_DATA, xpi_in_file(folder->path), "pack-layout",
                       "move it to a folder " XPI_DATA_FOLDER " at the top of the pack",
                       "X-Plane does not look for scenery in this folder");
    return XPSC_OK;
}

xpsc_status xpi_audit_layout(xpi_audit *audit, xpi_pack *pack, xpsc_error *err)
{
    xpi_files *files = &audit->installation->files;
    xpi_file *misnamed, *doubled;
    XPI_TRY(xpi_pack_survey(audit->installation, pack, err));
    XPI_TRY(xpi_find_misnamed_data(files, pack->folder, &misnamed, err));
    XPI_TRY(xpi_files_find(files, pack->data, xpsc_text_of(XPI_DATA_FOLDER), &doubled, err));
    if (misnamed)
        xpi_audit_find(audit, &pack->view, XPSC_E_DATA, xpi_in_file(misnamed->path), "pack-layout",
                       "rename it " XPI_DATA_FOLDER,
                       "X-Plane does not look for scenery in a folder of this name");
    if (doubled && pack->data->child_count == 1)
        xpi_audit_find(audit, &pack->view, XPSC_E_DATA, xpi_in_file(doubled->path), "pack-layout",
                       "move what it holds up one folder",
                       "X-Plane does not look in one " XPI_DATA_FOLDER " inside another");
    return misnamed || pack->data || pack->library ? XPSC_OK : look_for_strays(audit, pack, err);
}

static xpsc_status audit_airports(xpi_audit *audit, const xpi_pack *pack, xpsc_error *err)
{
    if (!pack->apt || pack->view.kind != XPSC_PACK_CUSTOM)
        return XPSC_OK;
    XPI_TRY(xpi_rank_airports(audit->installation, err));
    for (size_t i = 0; i < pack->airport_count; i++) {
        const xpsc_pack_airport *airport = &pack->airports[i].view;
        const xpsc_pack *winner = xpi_winning_airport(audit->installation, airport->id)->view.pack;
        if (winner != &pack->view)
            xpi_audit_find(audit, &pack->view, XPSC_OK,
                           xpi_at_line(airport->path, airport->line, 0), "overridden-airport",
                           winner->kind == XPSC_PACK_CUSTOM
                               ? "disable one of the two, or their buildings may both appear"
                               : "move this pack above it in " XPI_INI_NAME,
                           "X-Plane takes %.*s from '%s', which ranks higher",
                           XPI_QUOTE(airport->id), winner->name);
    }
    return XPSC_OK;
}

/* One base mesh above another is the way to choose between them, so only overlays are reported. */
static xpsc_status audit_tiles(xpi_audit *audit, xpi_pack *pack, xpsc_error *err)
{
    xpsc_installation *installation = audit->installation;
    XPI_TRY(xpi_pack_list_tiles(installation, pack, err));
    for (size_t i = 0; i < pack->tile_count; i++) {
        xpi_pack_tile *tile = &pack->tiles[i];
        const xpi_pack_tile *mesh;
        XPI_TRY(xpi_mesh_above(installation, tile, &mesh, err));
        if (mesh)
            XPI_TRY(xpi_pack_read_tile(installation, tile, err));
        if (mesh && tile->loads && tile->view.overlay)
            xpi_audit_find(audit, &pack->view, XPSC_OK, xpi_in_file(tile->view.path),
                           "hidden-overlay", "move this pack above it in " XPI_INI_NAME,
                           "this overlay does not load, as the base mesh of '%s' ranks higher",
                           mesh->view.pack->name);
    }
    return XPSC_OK;
}

xpsc_status xpi_audit_order(xpi_audit *audit, xpi_pack *pack, xpsc_error *err)
{
    XPI_TRY(audit_airports(audit, pack, err));
    return audit_tiles(audit, pack, err);
}
