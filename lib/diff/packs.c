/* Comparing two scenery packs, file by file. */
#include <xpsc/diff.h>

#include "base/context.h"
#include "base/text.h"
#include "geom/vector.h"
#include "io/source.h"
#include "packs/installation.h"
#include "walk/listing.h"
#include <stdlib.h>

typedef struct pack_differ {
    const xpsc_context *context;
    const xpsc_diff_options *options;
    xpsc_change_fn *changed;
    void *user;
    xpsc_diff_summary summary;
    xpi_listing packs[2]; /* Each file's `relative` is its path within the pack. */
    const char *file;
    bool stopped;
    char blocks[2][1 << 16];
} pack_differ;

static int small(char c)
{
    return c >= 'A' && c <= 'Z' ? c | 0x20 : (unsigned char)c;
}

static int compare_paths(const char *a, const char *b)
{
    for (; *a && small(*a) == small(*b); b++)
        a++;
    return XPI_ORDER(small(*a), small(*b));
}

static int by_path(const void *first, const void *second)
{
    const xpi_listed *a = first, *b = second;
    int order = compare_paths(a->relative, b->relative);
    return order ? order : strcmp(a->relative, b->relative);
}

/* What version control, macOS and Windows leave in a folder. */
static bool is_litter(const char *path)
{
    for (xpsc_text rest = xpsc_text_of(path); rest.size;) {
        xpsc_text part = xpi_text_until(&rest, '/');
        if (xpi_text_starts_with(part, ".") || xpsc_text_is(part, "__MACOSX") ||
            xpsc_text_is(part, "Thumbs.db"))
            return true;
    }
    return false;
}

/* If the file shows that some folder is a pack, give that folder with its slash. */
static bool marks_pack(const char *path, xpsc_text *folder)
{
    for (xpsc_text rest = xpsc_text_of(path); rest.size;) {
        xpsc_text part = xpi_text_until(&rest, '/');
        *folder = xpi_text_between(path, part.data);
        if (xpi_text_equal_folded(part, xpsc_text_of(rest.size ? XPI_DATA_FOLDER : "library.txt")))
            return true;
    }
    return false;
}

/* The deepest folder that holds every pack in the listing. */
static xpsc_text find_root(const xpi_listing *listing)
{
    xpsc_text root = {NULL, 0}, folder;
    for (size_t i = 0; i < listing->files.count; i++) {
        const char *path = listing->files.items[i].relative;
        if (is_litter(path) || !marks_pack(path, &folder))
            continue;
        size_t shared = 0;
        root = root.data ? root : folder;
        for (size_t k = 0; k < root.size && k < folder.size && root.data[k] == path[k]; k++)
            shared = path[k] == '/' ? k + 1 : shared;
        root.size = shared;
    }
    return root;
}

static xpsc_status list_pack(pack_differ *d, xpi_listing *listing, const char *path,
                             xpsc_error *err)
{
    listing->scope.everything = true;
    XPI_TRY(xpi_listing_add(d->context, listing, path, err));
    xpi_listed *files = listing->files.items;
    for (size_t i = 0; i < listing->files.count; i++) {
        if (files[i].relative)
            continue;
        xpsc_source *source; /* If the path is missing or damaged, opening it says so. */
        XPI_TRY(xpi_listed_open(d->context, &files[i], &source, err));
        xpsc_source_free(source);
        return xpi_fail(err, XPSC_E_FORMAT, xpi_in_file(path), "different-formats",
                        "compare two packs, or two files",
                        "this is a file, and not a folder or a zip");
    }
    xpsc_text root = find_root(listing);
    size_t kept = 0;
    for (size_t i = 0; i < listing->files.count; i++) {
        if (is_litter(files[i].relative) ||
            (root.size && strncmp(files[i].relative, root.data, root.size) != 0))
            continue;
        files[kept] = files[i];
        files[kept++].relative += root.size;
    }
    listing->files.count = kept;
    if (kept > 1)
        qsort(files, kept, sizeof *files, by_path);
    return XPSC_OK;
}

static bool pass_on(void *user, const xpsc_change *change)
{
    pack_differ *d = user;
    xpsc_change own = *change;
    own.file = d->file;
    d->summary.added += own.type == XPSC_ADDED;
    d->summary.removed += own.type == XPSC_REMOVED;
    d->summary.changed += own.type == XPSC_CHANGED;
    d->summary.greatest_metres = xpi_max(own.metres, d->summary.greatest_metres);
    d->stopped = d->changed && !d->changed(d->user, &own);
    return !d->stopped;
}

/* One of the two may be NULL. */
static void report_file(pack_differ *d, const xpi_listed *const files[2])
{
    xpsc_change_side sides[2];
    for (int side = 0; side < 2; side++)
        sides[side] = (xpsc_change_side){xpsc_text_of(files[side] ? files[side]->relative : ""),
                                         .offset = -1};
    pass_on(d, &(xpsc_change){.size = sizeof(xpsc_change),
                              .type = !files[0]   ? XPSC_ADDED
                                      : !files[1] ? XPSC_REMOVED
                                                  : XPSC_CHANGED,
                              .item = "file",
                              .before = files[0] ? &sides[0] : NULL,
                              .after = files[1] ? &sides[1] : NULL});
}

static xpsc_status compare_bytes(pack_differ *d, xpsc_source *const sources[2], bool *same,
                                 xpsc_error *err)
{
    size_t sizes[2];
    XPI_TRY(xpi_source_unwrap(sources[0], err));
    XPI_TRY(xpi_source_unwrap(sources[1], err));
    do {
        for (int side = 0; side < 2; side++)
            XPI_TRY(xpsc_source_read(sources[side], d->blocks[side], sizeof d->blocks[side],
                                     &sizes[side], err));
        *same = sizes[0] == sizes[1] && memcmp(d->blocks[0], d->blocks[1], sizes[0]) == 0;
    } while (*same && sizes[0] == sizeof d->blocks[0]);
    return XPSC_OK;
}

/* By their bytes if `same` is given, and otherwise by their meaning. */
static xpsc_status compare(pack_differ *d, const xpi_listed *const files[2], bool *same,
                           xpsc_error *err)
{
    xpsc_source *sources[2] = {NULL, NULL};
    xpsc_status status = XPSC_OK;
    for (int side = 0; side < 2 && status == XPSC_OK; side++)
        status = xpi_listed_open(d->context, files[side], &sources[side], err);
    if (status == XPSC_OK)
        status = same ? compare_bytes(d, sources, same, err)
                      : xpsc_diff(sources[0], sources[1], d->options, pass_on, d, NULL, err);
    xpsc_source_free(sources[0]);
    xpsc_source_free(sources[1]);
    return status;
}

static xpsc_status compare_pair(pack_differ *d, const xpi_listed *const files[2], xpsc_error *err)
{
    xpsc_error failure = {0};
    bool same = false;
    xpsc_status status =
        files[0]->size == files[1]->size ? compare(d, files, &same, &failure) : XPSC_OK;
    if (status == XPSC_OK && !same && !files[1]->other) {
        status = compare(d, files, NULL, &failure);
        same = status == XPSC_OK;
    }
    if (status == XPSC_E_MEMORY || status == XPSC_E_CANCELLED || status == XPSC_E_STRICT)
        return xpi_rethrow(&failure, err);
    if (status != XPSC_OK && !(status == XPSC_E_FORMAT && files[1]->doubtful))
        XPI_TRY(xpi_warn(d->context, err, xpi_in_file(failure.file), "not-compared", failure.remedy,
                         "this cannot be compared, and counts as changed: %s", failure.message));
    if (!same)
        report_file(d, files);
    return XPSC_OK;
}

static xpsc_status compare_packs(pack_differ *d, xpsc_error *err)
{
    size_t next[2] = {0, 0};
    while (!d->stopped) {
        const xpi_listed *files[2];
        for (int side = 0; side < 2; side++)
            files[side] = next[side] < d->packs[side].files.count
                              ? &d->packs[side].files.items[next[side]]
                              : NULL;
        int order =
            files[0] && files[1] ? compare_paths(files[0]->relative, files[1]->relative) : 0;
        if (order)
            files[order < 0] = NULL;
        if (!files[0] && !files[1])
            break;
        d->file = (files[1] ? files[1] : files[0])->relative;
        XPI_TRY(xpi_progress(d->context, d->file, next[1], d->packs[1].files.count, err));
        if (files[0] && files[1])
            XPI_TRY(compare_pair(d, files, err));
        else
            report_file(d, files);
        next[0] += files[0] != NULL;
        next[1] += files[1] != NULL;
    }
    return XPSC_OK;
}

xpsc_status xpsc_diff_packs(const xpsc_context *context, const char *before, const char *after,
                            const xpsc_diff_options *options, xpsc_change_fn *changed, void *user,
                            xpsc_diff_summary *summary, xpsc_error *err)
{
    XPI_NEED(before && after, err);
    XPI_TRY(xpi_sized_check(summary, err));
    XPI_TRY(xpsc_diff(NULL, NULL, options, NULL, NULL, NULL, err)); /* Checks the options. */
    pack_differ *d = xpi_alloc_zeroed(context, 1, sizeof *d);
    if (!d)
        return xpi_fail_memory(err);
    d->context = context;
    d->options = options;
    d->changed = changed;
    d->user = user;
    xpsc_status status = list_pack(d, &d->packs[0], before, err);
    if (status == XPSC_OK)
        status = list_pack(d, &d->packs[1], after, err);
    if (status == XPSC_OK)
        status = compare_packs(d, err);
    xpi_sized_write(summary, &d->summary, sizeof d->summary);
    xpi_listing_free(context, &d->packs[0]);
    xpi_listing_free(context, &d->packs[1]);
    xpi_free(context, d);
    return status;
}
