/* Telling what a folder is: a pack, a pack that was put together wrongly, or the same as another.
 */
#include "packs/installation.h"

xpsc_status xpi_is_pack(xpi_files *files, xpi_file *folder, bool *is, xpsc_error *err)
{
    xpi_file *data, *library;
    XPI_TRY(xpi_files_find(files, folder, xpsc_text_of(XPI_DATA_FOLDER), &data, err));
    XPI_TRY(xpi_files_find(files, folder, xpsc_text_of(XPI_LIBRARY_NAME), &library, err));
    *is = data || library;
    return XPSC_OK;
}

/* Such as "Earth_nav_data", "EarthNavData" or "Earth nav dat". */
static bool resembles_data_folder(xpsc_text name)
{
    const char *wanted = "earthnav";
    for (size_t i = 0; i < name.size && *wanted; i++)
        if ((name.data[i] | 0x20) == *wanted)
            wanted++;
        else if (!strchr(" _-.", name.data[i]))
            return false;
    return !*wanted;
}

xpsc_status xpi_find_misnamed_data(xpi_files *files, xpi_file *folder, xpi_file **found,
                                   xpsc_error *err)
{
    xpi_file *data;
    *found = NULL;
    XPI_TRY(xpi_files_find(files, folder, xpsc_text_of(XPI_DATA_FOLDER), &data, err));
    for (size_t i = 0; i < folder->child_count && !data && !*found; i++)
        if (resembles_data_folder(folder->children[i].name) &&
            xpi_file_is(&folder->children[i], XPI_PATH_FOLDER))
            *found = &folder->children[i];
    return XPSC_OK;
}

static bool is_plain_folder(xpi_file *file)
{
    return !xpi_file_is_litter(file) && xpi_file_is(file, XPI_PATH_FOLDER) && !file->linked;
}

static xpsc_status find_pack_in(xpi_files *files, xpi_file *folder, xpi_file **found,
                                xpsc_error *err)
{
    XPI_TRY(xpi_files_list(files, folder, err));
    for (size_t i = 0; i < folder->child_count && !*found; i++) {
        bool is_pack = false;
        if (is_plain_folder(&folder->children[i]))
            XPI_TRY(xpi_is_pack(files, &folder->children[i], &is_pack, err));
        if (is_pack)
            *found = &folder->children[i];
    }
    return XPSC_OK;
}

xpsc_status xpi_find_nested_pack(xpi_files *files, xpi_file *folder, xpi_file **found,
                                 xpsc_error *err)
{
    *found = NULL;
    XPI_TRY(find_pack_in(files, folder, found, err));
    for (size_t i = 0; i < folder->child_count && !*found; i++)
        if (is_plain_folder(&folder->children[i]))
            XPI_TRY(find_pack_in(files, &folder->children[i], found, err));
    return XPSC_OK;
}

/* Empty for a folder in a zip, and on the network disks that give every file the number 0. */
static xpsc_text identity_of(const xpi_file *folder, xpi_path_facts *facts)
{
    bool known = !folder->volume && xpi_os_examine(folder->path, facts) == 0 && facts->identity[1];
    return (xpsc_text){(const char *)facts->identity, known ? sizeof facts->identity : 0};
}

xpsc_status xpi_pack_finder_add(const xpsc_context *context, xpi_pack_finder *finder,
                                xpi_pack *pack, xpsc_error *err)
{
    xpi_path_facts facts;
    xpsc_text identity = identity_of(pack->folder, &facts);
    uint32_t number;
    if (!identity.size)
        return XPSC_OK;
    XPI_TRY(xpi_text_set_add(context, &finder->identities, identity, &number, err));
    return number < finder->packs.count ? XPSC_OK : XPI_PUSH(context, finder->packs, pack, err);
}

xpi_pack *xpi_pack_finder_get(const xpi_pack_finder *finder, const xpi_file *folder)
{
    xpi_path_facts facts;
    uint32_t number;
    return finder->packs.count &&
                   xpi_text_set_find(&finder->identities, identity_of(folder, &facts), &number)
               ? finder->packs.items[number]
               : NULL;
}

void xpi_pack_finder_free(const xpsc_context *context, xpi_pack_finder *finder)
{
    xpi_text_set_free(context, &finder->identities);
    xpi_free(context, finder->packs.items);
}
