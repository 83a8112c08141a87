/* Paths into a zip. Its sorted entries stand in for folders, which it need not list itself. */
#include "io/volume.h"

#include "base/context.h"
#include "base/text.h"
#include "io/zip.h"
#include <errno.h>

struct xpi_volume {
    const xpsc_context *context;
    xpi_zip_directory directory;
    xpi_path_facts facts;
    char path[XPI_PATH_SIZE];
};

/* A file's entry, or the range of the entries below a folder. */
typedef struct found {
    xpi_path_kind kind;
    size_t first, end;
    size_t prefix; /* How much of their names is the folder's, with its "/". */
} found;

/* Cut `path` to its longest start that exists, and tell whether that is a zip. */
static bool cut_to_zip(char *path, xpi_path_facts *facts)
{
    for (size_t size = strlen(path); xpi_os_examine(path, facts) != 0; path[size] = '\0') {
        while (size > 0 && !xpi_os_is_separator(path[--size]))
            continue;
        if (size == 0)
            return false;
    }
    return facts->kind == XPI_PATH_FILE && xpi_is_zip(path);
}

xpsc_status xpi_volume_open(const xpsc_context *context, const char *path, xpi_volume **volume,
                            xpsc_error *err)
{
    xpi_volume opened = {.context = context};
    *volume = NULL;
    if (strlen(path) >= sizeof opened.path)
        return XPSC_OK;
    memcpy(opened.path, path, strlen(path) + 1);
    if (!cut_to_zip(opened.path, &opened.facts))
        return XPSC_OK;
    xpsc_status status = xpi_zip_read_directory(context, opened.path, &opened.directory, err);
    *volume = status == XPSC_OK ? xpi_alloc(context, 1, sizeof opened) : NULL;
    if (!*volume) {
        xpi_zip_free_directory(context, &opened.directory);
        return status == XPSC_OK ? xpi_fail_memory(err) : status;
    }
    **volume = opened;
    return XPSC_OK;
}

void xpi_volume_free(xpi_volume *volume)
{
    if (!volume)
        return;
    xpi_zip_free_directory(volume->context, &volume->directory);
    xpi_free(volume->context, volume);
}

/* What follows the zip's own path, or NULL if `path` is on the disk. */
static const char *inside(const xpi_volume *volume, const char *path)
{
    size_t size = volume ? strlen(volume->path) : 0;
    return volume && strncmp(path, volume->path, size) == 0 &&
                   (!path[size] || xpi_os_is_separator(path[size]))
               ? path + size
               : NULL;
}

/* The first entry whose name does not sort before `start`, or if `past` not begin with it either.
 */
static size_t bound(const xpi_volume *volume, const char *start, size_t size, bool past)
{
    size_t low = 0, high = volume->directory.entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = strncmp(volume->directory.entries.items[middle].name, start, size);
        if (order < 0 || (past && order == 0))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int find(const xpi_volume *volume, const char *path, found *result)
{
    char name[XPI_PATH_SIZE];
    size_t size = 0;
    *result = (found){0};
    name[0] = '\0';
    for (xpsc_text part; *path; path += part.size + (path[part.size] != '\0')) {
        for (part = (xpsc_text){path, 0}; path[part.size] && !xpi_os_is_separator(path[part.size]);)
            part.size++;
        if (part.size == 0 || xpsc_text_is(part, "."))
            continue;
        if (size + part.size >= sizeof name)
            return ENAMETOOLONG;
        memcpy(name + size, part.data, part.size);
        size += part.size;
        name[size++] = '/';
    }
    *result = (found){XPI_PATH_FOLDER, bound(volume, name, size, false),
                      bound(volume, name, size, true), size};
    if (size == 0 || result->first < result->end)
        return 0;
    name[size - 1] = '\0';
    *result = (found){XPI_PATH_FILE, bound(volume, name, size, false),
                      bound(volume, name, size, true), 0};
    return result->first < result->end ? 0 : ENOENT;
}

int xpi_volume_examine(const xpi_volume *volume, const char *path, xpi_path_facts *facts)
{
    found here;
    if (!inside(volume, path))
        return xpi_os_examine(path, facts);
    int error = find(volume, inside(volume, path), &here);
    *facts = error ? (xpi_path_facts){0} : volume->facts;
    if (error)
        return error;
    facts->kind = here.kind;
    facts->linked = false;
    facts->size = here.kind == XPI_PATH_FILE ? volume->directory.entries.items[here.first].size : 0;
    /* The zip's identity, with the place in it in the bits that a disk's number leaves free. */
    facts->identity[0] ^= ~(((uint64_t)here.first * XPI_PATH_SIZE + here.prefix) << 24);
    return 0;
}

int xpi_volume_list(const xpi_volume *volume, const char *path,
                    int (*take)(void *user, const char *name), void *user)
{
    found folder, twin;
    if (!inside(volume, path))
        return xpi_os_list_folder(path, take, user);
    int error = find(volume, inside(volume, path), &folder);
    if (!error && folder.kind != XPI_PATH_FOLDER)
        return ENOTDIR;
    for (size_t i = folder.first; i < folder.end && !error;) {
        char name[XPI_PATH_SIZE];
        const char *whole = volume->directory.entries.items[i].name, *below = whole + folder.prefix;
        size_t size = strcspn(below, "/");
        bool is_folder = below[size] == '/';
        memcpy(name, below, size);
        name[size] = '\0';
        i = is_folder ? bound(volume, whole, folder.prefix + size + 1, true) : i + 1;
        /* A file that has a folder's name gives way to it. */
        if (is_folder || (size && find(volume, whole, &twin) == 0 && twin.kind == XPI_PATH_FILE))
            error = take(user, name);
    }
    return error;
}

static xpsc_status open_origin(const xpi_volume *volume, const xpsc_context *context,
                               const char *path, xpi_origin *origin, xpsc_error *err)
{
    found here;
    if (!inside(volume, path)) {
        origin->is_file = origin->by_name = true;
        xpi_os_examine(path, &origin->opened); /* Opening it gives any error. */
        return xpi_os_check(xpi_os_open(path, &origin->file), "open", path, err);
    }
    int error = find(volume, inside(volume, path), &here);
    XPI_TRY(xpi_os_check(!error && here.kind != XPI_PATH_FILE ? EISDIR : error, "open", path, err));
    return xpi_zip_input(context, volume->path, &volume->directory.entries.items[here.first], path,
                         &origin->stage, err);
}

xpsc_status xpi_volume_source(const xpi_volume *volume, const xpsc_context *context,
                              const char *path, const xpi_recogniser *recogniser,
                              xpsc_source **source, xpsc_error *err)
{
    xpi_origin origin = {0};
    *source = NULL;
    XPI_TRY(open_origin(volume, context, path, &origin, err));
    xpsc_status status = xpi_source_new(context, path, origin, recogniser, source, err);
    if (status != XPSC_OK)
        xpi_origin_close(&origin);
    return status;
}
