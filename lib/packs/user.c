/* What is kept in the user's own folders: X-Plane's lists of installations, and xpsc's cache. */
#include "packs/installation.h"

#include "packs/text_file.h"
#include <xpsc/walk.h>

size_t xpsc_cache_folder(char *out, size_t capacity)
{
    char folder[XPI_PATH_SIZE];
    bool known = xpi_os_user_folder(XPI_USER_CACHE, folder) == 0;
    int size = snprintf(out, out ? capacity : 0, "%s%s", known ? folder : "", known ? "/xpsc" : "");
    return size < 0 ? 0 : (size_t)size;
}

typedef struct registry_reading {
    const xpsc_context *context;
    xpsc_folder_fn *take;
    void *user;
    xpi_text_set seen;
} registry_reading;

/* The installer adds a line each time that it runs, and removes none. */
static xpsc_status take_line(void *user, xpi_line line, uint64_t number, xpsc_error *err)
{
    registry_reading *reading = user;
    xpsc_text path = xpi_text_trim(line.text);
    size_t known = reading->seen.texts.count;
    uint32_t index;
    (void)number;
    while (path.size > 1 && xpi_is_slash(path.data[path.size - 1]) &&
           path.data[path.size - 2] != ':')
        path.size--;
    XPI_TRY(xpi_text_set_add(reading->context, &reading->seen, path, &index, err));
    const char *kept = reading->seen.texts.items[index].data;
    if (index == known && xpsc_is_folder(kept))
        reading->take(reading->user, kept);
    return XPSC_OK;
}

xpsc_status xpsc_registered_installations(const xpsc_context *context, xpsc_folder_fn *take,
                                          void *user, xpsc_error *err)
{
    registry_reading reading = {.context = context, .take = take, .user = user};
    char folder[XPI_PATH_SIZE], path[XPI_PATH_SIZE + 32];
    xpsc_status status = XPSC_OK;
    XPI_NEED(take, err);
    if (xpi_os_user_folder(XPI_USER_XPLANE, folder) != 0)
        return XPSC_OK;
    for (int version = 12; version >= 11 && status == XPSC_OK; version--) {
        xpsc_source *source;
        xpi_path_facts facts;
        snprintf(path, sizeof path, "%s/x-plane_install_%d.txt", folder, version);
        if (xpi_os_examine(path, &facts) != 0 || facts.kind != XPI_PATH_FILE)
            continue;
        status = xpsc_source_open(context, path, &source, err);
        if (status == XPSC_OK)
            status = xpi_each_line(source, take_line, &reading, err);
        xpsc_source_free(source);
    }
    xpi_text_set_free(context, &reading.seen);
    return status;
}
