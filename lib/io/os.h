/*
 * The operating system's files. Paths are UTF-8, and functions give 0 or an errno value. A file is
 * a C runtime descriptor in binary mode, or XPI_NO_FILE.
 */
#ifndef XPI_IO_OS_H
#define XPI_IO_OS_H

#include "base/error.h"
#include <xpsc/io.h>

#define XPI_NO_FILE (-1)

int xpi_os_open(const char *path, int *file);
/* A file with no name, for reading and writing, that vanishes when it is closed. */
int xpi_os_open_scratch(int *file);
/* Accepts XPI_NO_FILE. */
void xpi_os_close(int file);

int xpi_os_read(int file, void *buffer, size_t capacity, size_t *size);
int xpi_os_write(int file, const void *data, size_t size);
int xpi_os_seek(int file, uint64_t offset);
/* Write the rest of `from` to `to`. */
int xpi_os_copy(int from, int to);

/* Whether the file at `path` has exactly the bytes of `file`. */
bool xpi_os_is_copy_of(int file, const char *path);
/* Wait until what was written is on the disk. */
int xpi_os_sync(int file);

/*
 * Hold a lock on the file at `path`, which hinders only others who ask for it, until the result is
 * closed. Not every disk has locks, and another program may hold one for good, so after two seconds
 * this gives up without an error.
 */
int xpi_os_lock(const char *path);
/* Whether another has the lock, in which case this has waited a hundredth of a second. */
bool xpi_os_lock_is_taken(int file);

/* Ask for large pages for a block that is read at random, where the system has to be asked. */
void xpi_os_want_large_pages(void *block, size_t size);

/* Whether the file is a regular one, which has a size and can be rewound. */
bool xpi_os_size(int file, uint64_t *size);

/* A file that is being written, and takes its name only when it is whole. */
typedef struct xpi_replacement xpi_replacement;

/*
 * `*file` belongs to the replacement. `*direct` tells that it is a device or a pipe, written as it
 * stands. EEXIST means the path or, when backing up, its backup. End it even if this fails.
 */
int xpi_os_replace_begin(const xpsc_context *context, const char *path, xpsc_existing existing,
                         xpi_replacement **replacement, int *file, bool *direct);
/* The last two steps, unless it is direct. The first does nothing if no backup was asked for. */
int xpi_os_replace_back_up(xpi_replacement *replacement);
int xpi_os_replace_commit(xpi_replacement *replacement);
/* Removes the new file unless it was committed. Accepts NULL. */
void xpi_os_replace_end(xpi_replacement *replacement);

/* ".bak", or for XPSC_EXISTING_BACK_UP_NEXT the first of ".bak", ".bak.2"... that is free. */
typedef struct xpi_backup_suffix {
    char text[16];
} xpi_backup_suffix;
xpi_backup_suffix xpi_os_backup_suffix(const char *path, xpsc_existing existing);

/* The error for a failed `action` ("open", "read", "create", "write") on the file `name`. */
XPI_COLD xpsc_status xpi_os_describe(int error, const char *action, const char *name,
                                     xpsc_error *err);

/* XPSC_OK if `error` is 0, and otherwise its description. */
static inline xpsc_status xpi_os_check(int error, const char *action, const char *name,
                                       xpsc_error *err)
{
    if (error == 0)
        return XPSC_OK;
    return xpi_os_describe(error, action, name, err) == XPSC_E_MEMORY ? XPSC_E_MEMORY : XPSC_E_IO;
}

#endif
