/*
 * Files as X-Plane finds them: in any letter case, and with either separator. Each folder is listed
 * once, when something is first looked for in it.
 */
#ifndef XPI_PACKS_FILES_H
#define XPI_PACKS_FILES_H

#include "base/memory.h"
#include "base/text.h"
#include "walk/volume.h"

typedef struct xpi_file xpi_file;
struct xpi_file {
    const char *path;
    xpsc_text name;     /* The end of `path`. */
    xpi_volume *volume; /* NULL on the disk. */
    xpi_file *parent;   /* May be NULL at a root. */
    xpi_file *children; /* Once it is listed; sorted without regard to case. */
    size_t child_count;
    struct xpi_pack *pack; /* If this is the folder of one. */

    int error;      /* An errno value, from examining or listing it. */
    uint32_t visit; /* The last search for resources that read it. */
    xpi_path_kind kind;
    bool examined, listed, linked;
    bool used; /* Something has referred to it. */
};

/* It starts zeroed, but for the context. */
typedef struct xpi_files {
    const xpsc_context *context;
    xpi_arena arena;
    XPI_ARRAY(xpi_file) listing; /* Scratch. */
} xpi_files;

void xpi_files_free(xpi_files *files);

/* Start from a path, which is taken as it is spelled. */
xpsc_status xpi_files_root(xpi_files *files, xpi_volume *volume, xpsc_text path, xpi_file **root,
                           xpsc_error *err);

/* The folder above, by the path's spelling and not by its links. */
xpsc_status xpi_files_parent(xpi_files *files, xpi_file *file, xpi_file **parent, xpsc_error *err);

/* Fill in `children`. What cannot be listed has none, and an `error`. */
xpsc_status xpi_files_list(xpi_files *files, xpi_file *folder, xpsc_error *err);

/* False for NULL, and for what cannot be examined. */
bool xpi_file_is(xpi_file *file, xpi_path_kind kind);

/* `*found` is NULL if nothing has that name below `folder`, or if `folder` is NULL. */
xpsc_status xpi_files_find(xpi_files *files, xpi_file *folder, xpsc_text relative, xpi_file **found,
                           xpsc_error *err);

/* The same, for one kind only. `*miscased`, unless NULL, tells that its letter case differs. */
xpsc_status xpi_files_find_kind(xpi_files *files, xpi_file *folder, xpsc_text relative,
                                xpi_path_kind kind, xpi_file **found, bool *miscased,
                                xpsc_error *err);

static inline bool xpi_file_is_named(const xpi_file *file, const char *name)
{
    return xpi_text_equal_folded(file->name, xpsc_text_of(name));
}

/* What version control and macOS leave among a user's files. */
static inline bool xpi_file_is_litter(const xpi_file *file)
{
    return xpi_text_starts_with(file->name, ".") || xpi_file_is_named(file, "__MACOSX");
}

/* Paths in X-Plane's files */

static inline bool xpi_is_slash(char c)
{
    return c == '/' || c == '\\';
}

/* X-Plane takes either separator. */
static inline bool xpi_is_same_path(xpsc_text a, xpsc_text b)
{
    for (size_t i = 0; a.size == b.size && i < a.size; i++)
        if (a.data[i] != b.data[i] && !(xpi_is_slash(a.data[i]) && xpi_is_slash(b.data[i])))
            return false;
    return a.size == b.size;
}

/* The arguments for "%.*s" that quote a path, as much of it as a message has room for. */
#define XPI_QUOTE_PATH(text) (int)((text).size < 240 ? (text).size : 240), (text).data

/* Take the next part off the front of a path. It is empty between two separators. */
xpsc_text xpi_take_path_part(xpsc_text *path);

/* With a leading separator or a drive letter, whatever this system is. */
bool xpi_is_absolute(xpsc_text path);

/* Whether a relative path, from a folder `depth` below another, leads out of that other. */
bool xpi_leads_out(xpsc_text relative, size_t depth);

/* The same for names that differ only in the case of ASCII letters. */
uint32_t xpi_hash_folded(xpsc_text name);

#endif
