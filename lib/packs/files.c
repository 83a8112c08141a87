/* Finding files in any letter case. */
#include "packs/files.h"

#include <errno.h>
#include <stdlib.h>

/* Names that differ only in case are all tried, so one search is bounded in the steps it takes. */
#define MOST_STEPS 512

static unsigned folded(char c)
{
    return (unsigned char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

uint32_t xpi_hash_folded(xpsc_text name)
{
    uint64_t state = 0;
    for (size_t i = 0; i < name.size; i++)
        state = (state + folded(name.data[i])) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(state >> 32);
}

static int compare_folded(xpsc_text a, xpsc_text b)
{
    for (size_t i = 0; i < a.size && i < b.size; i++)
        if (folded(a.data[i]) != folded(b.data[i]))
            return folded(a.data[i]) < folded(b.data[i]) ? -1 : 1;
    return (a.size > b.size) - (a.size < b.size);
}

static int compare_files(const void *a, const void *b)
{
    const xpi_file *one = a, *other = b;
    int order = compare_folded(one->name, other->name);
    return order ? order : strcmp(one->name.data, other->name.data);
}

xpsc_text xpi_take_path_part(xpsc_text *path)
{
    xpsc_text part = {path->data, 0};
    while (part.size < path->size && !xpi_is_slash(part.data[part.size]))
        part.size++;
    size_t taken = part.size + (part.size < path->size);
    if (taken)
        *path = (xpsc_text){path->data + taken, path->size - taken};
    return part;
}

bool xpi_is_absolute(xpsc_text path)
{
    return (path.size > 0 && xpi_is_slash(path.data[0])) ||
           (path.size > 2 && path.data[1] == ':' && xpi_is_slash(path.data[2]));
}

bool xpi_leads_out(xpsc_text relative, size_t depth)
{
    while (relative.size) {
        xpsc_text part = xpi_take_path_part(&relative);
        if (!xpsc_text_is(part, ".."))
            depth += part.size && !xpsc_text_is(part, ".");
        else if (depth-- == 0)
            return true;
    }
    return false;
}

void xpi_files_free(xpi_files *files)
{
    xpi_arena_free(files->context, &files->arena);
    xpi_free(files->context, files->listing.items);
}

xpsc_status xpi_files_root(xpi_files *files, xpi_volume *volume, xpsc_text path, xpi_file **root,
                           xpsc_error *err)
{
    while (path.size > 1 && xpi_os_is_separator(path.data[path.size - 1]) &&
           path.data[path.size - 2] != ':')
        path.size--;
    XPI_TRY(xpi_arena_keep(files->context, &files->arena, &path, err));
    const char *name = xpi_end_of(path);
    while (name > path.data && !xpi_os_is_separator(name[-1]))
        name--;
    *root = xpi_arena_alloc(files->context, &files->arena, 1, sizeof **root);
    if (!*root)
        return xpi_fail_memory(err);
    **root = (xpi_file){.path = path.data, .name = xpsc_text_of(name), .volume = volume};
    return XPSC_OK;
}

static xpsc_status make_child(xpi_files *files, xpi_file *folder, xpsc_text name, xpi_file *child,
                              xpsc_error *err)
{
    size_t size = strlen(folder->path);
    size_t start = size + (size && !xpi_os_is_separator(folder->path[size - 1]));
    char *path = xpi_arena_alloc(files->context, &files->arena, start + name.size + 1, 1);
    if (!path)
        return xpi_fail_memory(err);
    path[size] = '/';
    memcpy(path, folder->path, size);
    memcpy(path + start, name.data, name.size);
    path[start + name.size] = '\0';
    *child = (xpi_file){.path = path,
                        .name = {path + start, name.size},
                        .volume = folder->volume,
                        .parent = folder};
    return XPSC_OK;
}

xpsc_status xpi_files_parent(xpi_files *files, xpi_file *file, xpi_file **parent, xpsc_error *err)
{
    if (!file->parent) {
        xpsc_text path = xpi_text_between(file->path, file->name.data);
        if (!file->name.size || xpsc_text_is(file->name, ".") || xpsc_text_is(file->name, "..")) {
            xpi_file above;
            XPI_TRY(make_child(files, file, xpsc_text_of(".."), &above, err));
            path = xpsc_text_of(above.path);
        }
        XPI_TRY(
            xpi_files_root(files, NULL, path.size ? path : xpsc_text_of("."), &file->parent, err));
    }
    *parent = file->parent;
    return XPSC_OK;
}

bool xpi_file_is(xpi_file *file, xpi_path_kind kind)
{
    if (file && !file->examined) {
        xpi_path_facts facts;
        int error = xpi_volume_examine(file->volume, file->path, &facts);
        file->error = error ? error : file->error;
        file->kind = facts.kind;
        file->linked = facts.linked;
        file->examined = true;
    }
    return file && file->kind == kind;
}

typedef struct folder_listing {
    xpi_files *files;
    xpi_file *folder;
} folder_listing;

static int take_name(void *user, const char *name)
{
    const folder_listing *listing = user;
    xpi_files *files = listing->files;
    xpi_file child;
    bool taken = make_child(files, listing->folder, xpsc_text_of(name), &child, NULL) == XPSC_OK &&
                 XPI_PUSH(files->context, files->listing, child, NULL) == XPSC_OK;
    return taken ? 0 : ENOMEM;
}

xpsc_status xpi_files_list(xpi_files *files, xpi_file *folder, xpsc_error *err)
{
    if (folder->listed)
        return XPSC_OK;
    files->listing.count = 0;
    int error =
        xpi_volume_list(folder->volume, folder->path, take_name, &(folder_listing){files, folder});
    size_t count = error ? 0 : files->listing.count;
    xpi_file *children = xpi_arena_alloc(files->context, &files->arena, count, sizeof *children);
    if (error == ENOMEM || !children)
        return xpi_fail_memory(err);
    if (count) {
        memcpy(children, files->listing.items, count * sizeof *children);
        qsort(children, count, sizeof *children, compare_files);
    }
    folder->children = children;
    folder->child_count = count;
    folder->error = folder->error ? folder->error : error;
    folder->listed = true;
    return XPSC_OK;
}

/* The first child that does not sort before `name`. */
static size_t first_child(const xpi_file *folder, xpsc_text name)
{
    size_t low = 0, high = folder->child_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_folded(folder->children[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_ascii(xpsc_text name)
{
    for (size_t i = 0; i < name.size; i++)
        if (name.data[i] & 0x80)
            return false;
    return true;
}

/* Windows and macOS also match other letters in either case, and macOS composed with decomposed. */
static xpsc_status ask_the_system(xpi_files *files, xpi_file *folder, xpsc_text name,
                                  xpi_file **child, xpsc_error *err)
{
    xpi_file spelled;
    xpi_path_facts wanted, facts;
    *child = NULL;
    if (folder->volume || is_ascii(name))
        return XPSC_OK;
    XPI_TRY(make_child(files, folder, name, &spelled, err));
    if (xpi_os_examine(spelled.path, &wanted) != 0)
        return XPSC_OK;
    for (size_t i = 0; i < folder->child_count && !*child; i++)
        if (!is_ascii(folder->children[i].name) &&
            xpi_os_examine(folder->children[i].path, &facts) == 0 &&
            memcmp(facts.identity, wanted.identity, sizeof facts.identity) == 0)
            *child = &folder->children[i];
    return XPSC_OK;
}

typedef struct file_search {
    xpi_files *files;
    const xpi_path_kind *kind; /* NULL for any. */
    unsigned steps;
    xpi_file *found;
    bool miscased;
} file_search;

/* NOLINTNEXTLINE(misc-no-recursion): MOST_STEPS bounds it */
static xpsc_status descend(file_search *search, xpi_file *here, xpsc_text rest, bool miscased,
                           xpsc_error *err)
{
    xpsc_text part = {0};
    xpi_file *next;
    if (!here || search->found || ++search->steps > MOST_STEPS)
        return XPSC_OK;
    while (rest.size && (!part.size || xpsc_text_is(part, ".")))
        part = xpi_take_path_part(&rest);
    if (!part.size || xpsc_text_is(part, ".")) {
        if (!search->kind || xpi_file_is(here, *search->kind)) {
            search->found = here;
            search->miscased = miscased;
        }
        return XPSC_OK;
    }
    if (xpsc_text_is(part, "..")) {
        XPI_TRY(xpi_files_parent(search->files, here, &next, err));
        return descend(search, next, rest, miscased, err);
    }

    XPI_TRY(xpi_files_list(search->files, here, err));
    size_t first = first_child(here, part), end = first;
    while (end < here->child_count && compare_folded(here->children[end].name, part) == 0)
        end++;
    if (first == end) {
        XPI_TRY(ask_the_system(search->files, here, part, &next, err));
        return descend(search, next, rest, miscased, err);
    }
    for (int exact = 1; exact >= 0; exact--)
        for (size_t i = first; i < end; i++)
            if (xpi_text_equal(here->children[i].name, part) == exact)
                XPI_TRY(descend(search, &here->children[i], rest, miscased || !exact, err));
    return XPSC_OK;
}

xpsc_status xpi_files_find(xpi_files *files, xpi_file *folder, xpsc_text relative, xpi_file **found,
                           xpsc_error *err)
{
    file_search search = {.files = files};
    xpsc_status status = descend(&search, folder, relative, false, err);
    *found = search.found;
    return status;
}

xpsc_status xpi_files_find_kind(xpi_files *files, xpi_file *folder, xpsc_text relative,
                                xpi_path_kind kind, xpi_file **found, bool *miscased,
                                xpsc_error *err)
{
    file_search search = {.files = files, .kind = &kind};
    xpsc_status status = descend(&search, folder, relative, false, err);
    *found = search.found;
    if (miscased)
        *miscased = search.miscased;
    return status;
}
