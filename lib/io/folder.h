/* The operating system's folders. As in io/os.h, functions give 0 or an errno value. */
#ifndef XPI_IO_FOLDER_H
#define XPI_IO_FOLDER_H

#include <xpsc/base.h>

typedef enum xpi_path_kind {
    XPI_PATH_OTHER, /* A device, pipe or socket. */
    XPI_PATH_FILE,
    XPI_PATH_FOLDER
} xpi_path_kind;

/* What a path leads to, after following links. */
typedef struct xpi_path_facts {
    xpi_path_kind kind;
    bool linked; /* Whether its last part is a symbolic link. */
    uint64_t size;
    uint64_t identity[2]; /* The same for all paths to one file or folder. */
    /* When its content, and when anything about it, last changed. A program can set the first. */
    int64_t modified, changed;
} xpi_path_facts;

/* Times are in nanoseconds since 1970. */
int64_t xpi_os_now(void);

int xpi_os_examine(const char *path, xpi_path_facts *facts);

/* Give `take` each name but "." and "..", in any order, until it gives something other than 0. */
int xpi_os_list_folder(const char *path, int (*take)(void *user, const char *name), void *user);

/* Move a file or a folder. It replaces a file. */
int xpi_os_rename(const char *from, const char *to);
/* Remove a file or an empty folder. */
int xpi_os_remove(const char *path);

/* The first gives EEXIST if the name is taken; the second succeeds if a folder has it. */
int xpi_os_make_new_folder(const char *path);
int xpi_os_make_folder(const char *path);

#define XPI_PATH_SIZE 4096

/* An absolute path to what `path` leads to, with no "." or ".." in it. */
int xpi_os_absolute_path(const char *path, char absolute[XPI_PATH_SIZE]);

typedef enum xpi_user_folder {
    XPI_USER_CACHE,
    XPI_USER_XPLANE /* Where X-Plane's installer keeps its lists. */
} xpi_user_folder;

/* One of the user's own folders, which need not exist. ENOENT if the environment does not say. */
int xpi_os_user_folder(xpi_user_folder which, char path[XPI_PATH_SIZE]);

/* Whether `c` separates the parts of a path. */
bool xpi_os_is_separator(char c);

/* The last part of a path, whichever system it was written on. */
static inline const char *xpi_base_name(const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            path = at + 1;
    return path;
}

#endif
