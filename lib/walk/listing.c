/*
 * Finding the scenery below a folder. Real folders are listed before any link is followed, so a
 * file that can be reached in several ways is found once, under its own name.
 */
#include "walk/listing.h"

#include "base/context.h"
#include "base/hash.h"
#include "io/folder.h"
#include <errno.h>
#include <stdlib.h>
#include <xpsc/io.h>

typedef struct place {
    const char *path;
    xpi_path_facts facts;
    bool repeated; /* It is, or is below, a link to a folder that has been listed already. */
} place;

/* The order in which places are taken up. */
enum {
    REAL,
    LINKED_FOLDERS,
    LINKED_FILES,
    QUEUES
};

typedef struct search {
    const xpsc_context *context;
    xpi_listing *listing;
    const xpi_volume *volume;
    size_t root_size; /* Of the given folder's path with its separator. */
    struct {
        XPI_ARRAY(place) places;
        size_t next;
    } queues[QUEUES];
    xpi_text_set seen; /* Identities. */

    xpi_path_facts except;

    const place *folder; /* The one being listed. */
    xpi_bytes path;
    XPI_ARRAY(place) found;
} search;

/* macOS leaves a "._NAME" of attributes beside each file in archives and on foreign disks. */
static bool has_scenery_name(const char *name)
{
    xpsc_format format;
    xpsc_guess_from_name(name, &format, NULL);
    return strncmp(name, "._", 2) != 0 && (format == XPSC_FORMAT_APT || format == XPSC_FORMAT_DSF);
}

/* A file with one of these names that is not scenery is damaged, and not of another kind. */
static bool is_surely_scenery(const char *path)
{
    xpsc_format format;
    xpsc_compression compression;
    xpsc_text name = xpsc_text_of(xpi_base_name(path));
    xpsc_guess_from_name(path, &format, &compression);
    name.size -= strlen(xpsc_compression_extension(compression));
    return format == XPSC_FORMAT_DSF || xpi_text_equal_folded(name, xpsc_text_of("apt.dat"));
}

static size_t size_with_separator(const char *folder)
{
    size_t size = strlen(folder);
    return size + !xpi_os_is_separator(folder[size - 1]);
}

static xpsc_status add_file(search *s, const place *file, int error, xpsc_error *err)
{
    bool other = !has_scenery_name(xpi_base_name(file->path));
    xpi_listed listed = {
        .path = file->path,
        .relative = strlen(file->path) > s->root_size ? file->path + s->root_size : NULL,
        .volume = s->volume,
        .size = file->facts.size,
        .error = error,
        .doubtful = !other && !is_surely_scenery(file->path),
        .other = other,
    };
    return XPI_PUSH(s->context, s->listing->files, listed, err);
}

static xpsc_status consider(search *s, const char *name)
{
    size_t start = size_with_separator(s->folder->path), size = strlen(name);
    XPI_TRY(XPI_RESERVE(s->context, s->path, start + size + 1, NULL));
    s->path.items[start - 1] = '/';
    memcpy(s->path.items, s->folder->path, strlen(s->folder->path));
    memcpy(s->path.items + start, name, size + 1);

    place entry = {.repeated = s->folder->repeated};
    int error = xpi_volume_examine(s->volume, s->path.items, &entry.facts);
    /* What cannot be examined may be a folder of scenery, unless it is only a broken link. */
    bool hidden = error && error != ENOENT && !entry.facts.linked;
    bool wanted = (s->listing->scope.everything || has_scenery_name(name)) &&
                  (error || entry.facts.kind == XPI_PATH_FILE);
    if (!hidden && !wanted && entry.facts.kind != XPI_PATH_FOLDER)
        return XPSC_OK;

    xpsc_text path = {s->path.items, start + size};
    XPI_TRY(xpi_arena_keep(s->context, &s->listing->paths, &path, NULL));
    entry.path = path.data;
    return error ? add_file(s, &entry, error, NULL) : XPI_PUSH(s->context, s->found, entry, NULL);
}

static int take_name(void *user, const char *name)
{
    return consider(user, name) == XPSC_OK ? 0 : ENOMEM;
}

static int compare_places(const void *a, const void *b)
{
    return strcmp(((const place *)a)->path, ((const place *)b)->path);
}

static int compare_listed(const void *a, const void *b)
{
    return strcmp(((const xpi_listed *)a)->path, ((const xpi_listed *)b)->path);
}

static xpsc_status list_folder(search *s, const place *folder, xpsc_error *err)
{
    XPI_TRY(xpi_progress(s->context, folder->path, 0, 0, err));
    s->folder = folder;
    s->found.count = 0;
    int error = xpi_volume_list(s->volume, folder->path, take_name, s);
    if (error == ENOMEM)
        return xpi_fail_memory(err);
    if (error)
        XPI_TRY(add_file(s, folder, error, err));

    /* Sorted, so that which of two links wins does not depend on the file system. */
    if (s->found.count > 1)
        qsort(s->found.items, s->found.count, sizeof *s->found.items, compare_places);
    for (size_t i = 0; i < s->found.count; i++) {
        const place *entry = &s->found.items[i];
        size_t queue = !entry->facts.linked                   ? REAL
                       : entry->facts.kind == XPI_PATH_FOLDER ? LINKED_FOLDERS
                                                              : LINKED_FILES;
        XPI_TRY(XPI_PUSH(s->context, s->queues[queue].places, *entry, err));
    }
    return XPSC_OK;
}

/* Whether a link leads to a folder that holds it. */
static bool leads_up(const char *link)
{
    char parent[XPI_PATH_SIZE], from[XPI_PATH_SIZE], to[XPI_PATH_SIZE];
    snprintf(parent, sizeof parent, "%.*s", (int)(xpi_base_name(link) - link), link);
    if (xpi_os_absolute_path(parent, from) != 0 || xpi_os_absolute_path(link, to) != 0)
        return false;
    size_t size = size_with_separator(to) - 1;
    return strncmp(from, to, size) == 0 && (!from[size] || xpi_os_is_separator(from[size]));
}

/*
 * A copy of a pack needs each file under each of its paths. Going no further than one repeat keeps
 * links that lead to each other from multiplying.
 */
static xpsc_status list_for_copy(search *s, place here, bool is_new, xpsc_error *err)
{
    if (here.facts.linked && strlen(here.path) > s->root_size &&
        ((here.repeated && !is_new) || leads_up(here.path)))
        return xpi_warn(s->context, err, xpi_in_file(here.path), "link-loop",
                        "make the link again in the copy, if it is needed",
                        "this link is not followed, since it leads back into the same folders");
    here.repeated |= !is_new;
    return list_folder(s, &here, err);
}

static xpsc_status visit(search *s, place here, xpsc_error *err)
{
    xpsc_text identity = {(const char *)here.facts.identity, sizeof here.facts.identity};
    size_t known = s->seen.texts.count;
    uint32_t number;
    if (known > 0 && s->except.kind == XPI_PATH_FOLDER &&
        memcmp(identity.data, s->except.identity, identity.size) == 0)
        return XPSC_OK;
    XPI_TRY(xpi_text_set_add(s->context, &s->seen, identity, &number, err));
    bool is_new = number == known, everything = s->listing->scope.everything;
    if (here.facts.kind == XPI_PATH_FOLDER && everything)
        return list_for_copy(s, here, is_new, err);
    if (here.facts.kind == XPI_PATH_FOLDER)
        return is_new ? list_folder(s, &here, err) : XPSC_OK;
    /* Each hard link is a file in its own right: replacing one leaves the others as they were. */
    return is_new || everything || !here.facts.linked ? add_file(s, &here, 0, err) : XPSC_OK;
}

static xpsc_status search_from(search *s, place root, xpsc_error *err)
{
    XPI_TRY(visit(s, root, err));
    for (size_t queue = 0; queue < QUEUES;) {
        if (s->queues[queue].next == s->queues[queue].places.count) {
            queue++;
            continue;
        }
        XPI_TRY(visit(s, s->queues[queue].places.items[s->queues[queue].next++], err));
        queue = REAL;
    }
    return XPSC_OK;
}

/* A zip that cannot be opened is one bad file among the others. */
static xpsc_status open_zip(const xpsc_context *context, xpi_listing *listing, xpi_listed *named,
                            xpsc_error *err)
{
    xpsc_error failure;
    XPI_TRY(XPI_RESERVE(context, listing->zips, listing->zips.count + 1, err));
    xpi_volume **zip = &listing->zips.items[listing->zips.count];
    xpsc_status status = xpi_volume_open(context, named->path, zip, &failure);
    named->volume = *zip;
    listing->zips.count += *zip != NULL;
    if (status == XPSC_OK)
        return XPSC_OK;
    xpsc_error *kept = xpi_arena_alloc(context, &listing->paths, 1, sizeof *kept);
    if (!kept || status == XPSC_E_MEMORY)
        return xpi_fail_memory(err);
    *kept = failure;
    named->damage = kept;
    return XPSC_OK;
}

xpsc_status xpi_listing_add(const xpsc_context *context, xpi_listing *listing, const char *path,
                            xpsc_error *err)
{
    place root = {.path = path};
    xpi_listed named = {.path = path};
    XPI_TRY(open_zip(context, listing, &named, err));
    if (xpi_volume_examine(named.volume, path, &root.facts) != 0 ||
        root.facts.kind != XPI_PATH_FOLDER) {
        named.size = root.facts.size;
        return XPI_PUSH(context, listing->files, named, err);
    }

    search s = {.context = context,
                .listing = listing,
                .volume = named.volume,
                .root_size = size_with_separator(path)};
    if (listing->scope.except)
        xpi_os_examine(listing->scope.except, &s.except);
    size_t first = listing->files.count;
    xpsc_status status = search_from(&s, root, err);
    if (listing->files.count - first > 1)
        qsort(listing->files.items + first, listing->files.count - first,
              sizeof *listing->files.items, compare_listed);

    for (size_t queue = 0; queue < QUEUES; queue++)
        xpi_free(context, s.queues[queue].places.items);
    xpi_text_set_free(context, &s.seen);
    xpi_free(context, s.path.items);
    xpi_free(context, s.found.items);
    return status;
}

void xpi_listing_free(const xpsc_context *context, xpi_listing *listing)
{
    for (size_t i = 0; i < listing->zips.count; i++)
        xpi_volume_free(listing->zips.items[i]);
    xpi_free(context, (void *)listing->zips.items);
    xpi_free(context, listing->files.items);
    xpi_arena_free(context, &listing->paths);
}

xpsc_status xpi_listed_open(const xpsc_context *context, const xpi_listed *file,
                            xpsc_source **source, xpsc_error *err)
{
    *source = NULL;
    XPI_TRY(xpi_os_check(file->error, "read", file->path, err));
    return file->damage ? xpi_rethrow(file->damage, err)
                        : xpi_volume_read(file->volume, context, file->path, source, err);
}

xpsc_status xpi_listed_is_scenery(const xpi_listed *file, xpsc_source *source, bool *scenery,
                                  xpsc_error *err)
{
    xpsc_format format = XPSC_FORMAT_APT;
    if (file->doubtful)
        XPI_TRY(xpsc_source_identify(source, &format, NULL, err));
    *scenery = !file->other && (format == XPSC_FORMAT_APT || format == XPSC_FORMAT_DSF);
    return XPSC_OK;
}
