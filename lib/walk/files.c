/* The public calls on folders, for callers that take a pack's files one by one. */
#include "walk/walk.h"

#include "base/context.h"
#include "io/zip.h"

struct xpsc_listing {
    const xpsc_context *context;
    xpi_listing found;
    char path[];
};

/* A file that cannot be read stays, so that the caller hears of it when opening it. */
static xpsc_status drop_other_kinds(xpsc_listing *listing, xpsc_error *err)
{
    xpsc_context quiet = xpi_quiet_context(listing->context);
    size_t kept = 0;
    for (size_t i = 0; i < listing->found.files.count; i++) {
        const xpi_listed *file = &listing->found.files.items[i];
        bool scenery = true;
        if (file->doubtful) {
            xpsc_source *source;
            xpsc_error failure;
            xpsc_status status = xpi_listed_open(&quiet, file, &source, &failure);
            if (status == XPSC_OK)
                status = xpi_listed_is_scenery(file, source, &scenery, &failure);
            xpsc_source_free(source);
            if (status == XPSC_E_MEMORY || status == XPSC_E_CANCELLED)
                return xpi_rethrow(&failure, err);
        }
        if (scenery)
            listing->found.files.items[kept++] = *file;
    }
    listing->found.files.count = kept;
    return XPSC_OK;
}

xpsc_status xpsc_listing_new(const xpsc_context *context, const char *path, xpsc_listing **listing,
                             xpsc_error *err)
{
    XPI_NEED(listing, err);
    *listing = NULL;
    XPI_NEED(path, err);
    xpsc_listing *made = xpi_alloc_zeroed(context, 1, sizeof *made + strlen(path) + 1);
    if (!made)
        return xpi_fail_memory(err);
    made->context = context;
    memcpy(made->path, path, strlen(path) + 1);
    xpsc_status status = xpi_listing_add(context, &made->found, made->path, err);
    if (status == XPSC_OK)
        status = drop_other_kinds(made, err);
    if (status == XPSC_OK)
        *listing = made;
    else
        xpsc_listing_free(made);
    return status;
}

void xpsc_listing_free(xpsc_listing *listing)
{
    if (!listing)
        return;
    xpi_listing_free(listing->context, &listing->found);
    xpi_free(listing->context, listing);
}

size_t xpsc_listing_count(const xpsc_listing *listing)
{
    return listing ? listing->found.files.count : 0;
}

const char *xpsc_listing_path(const xpsc_listing *listing, size_t index)
{
    return index < xpsc_listing_count(listing) ? listing->found.files.items[index].path : NULL;
}

const char *xpsc_listing_relative(const xpsc_listing *listing, size_t index)
{
    return index < xpsc_listing_count(listing) ? listing->found.files.items[index].relative : NULL;
}

xpsc_status xpsc_listing_open(const xpsc_listing *listing, size_t index, xpsc_source **source,
                              xpsc_error *err)
{
    XPI_NEED(source, err);
    *source = NULL;
    XPI_NEED(listing, err);
    if (index >= xpsc_listing_count(listing))
        return xpi_fail_argument(err, "the listing has no file number %" PRIu64, (uint64_t)index);
    return xpi_listed_open(listing->context, &listing->found.files.items[index], source, err);
}

bool xpsc_is_folder(const char *path)
{
    xpi_path_facts facts;
    return path && xpi_os_examine(path, &facts) == 0 && facts.kind == XPI_PATH_FOLDER;
}

bool xpsc_holds_files(const char *path)
{
    xpi_path_facts facts;
    xpi_volume *zip;
    if (!path)
        return false;
    if (xpi_os_examine(path, &facts) == 0)
        return facts.kind == XPI_PATH_FOLDER || (facts.kind == XPI_PATH_FILE && xpi_is_zip(path));
    bool holds = xpi_volume_open(NULL, path, &zip, NULL) == XPSC_OK &&
                 xpi_volume_examine(zip, path, &facts) == 0 && facts.kind == XPI_PATH_FOLDER;
    xpi_volume_free(zip);
    return holds;
}

xpsc_status xpsc_create_folders_for(const xpsc_context *context, const char *path, xpsc_error *err)
{
    XPI_NEED(path, err);
    size_t size = strlen(path);
    char *folder = xpi_copy_string(context, (xpsc_text){path, size});
    if (!folder)
        return xpi_fail_memory(err);

    xpsc_status status = XPSC_OK;
    for (size_t end = 1; end < size && status == XPSC_OK; end++) {
        if (!xpi_os_is_separator(path[end]))
            continue;
        folder[end] = '\0';
        status = xpi_os_check(xpi_os_make_folder(folder), "create", folder, err);
        folder[end] = path[end];
    }
    xpi_free(context, folder);
    return status;
}
