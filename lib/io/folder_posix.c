/* Listing and making folders on POSIX systems. */
#include "io/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* A file may claim any time, so the sum is allowed to wrap. */
static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

int64_t xpi_os_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

int xpi_os_examine(const char *path, xpi_path_facts *facts)
{
    struct stat status;
    *facts = (xpi_path_facts){0};
    if (lstat(path, &status) != 0)
        return errno;
    facts->linked = S_ISLNK(status.st_mode);
    if (facts->linked && stat(path, &status) != 0)
        return errno;

    if (S_ISDIR(status.st_mode)) {
        facts->kind = XPI_PATH_FOLDER;
    } else if (S_ISREG(status.st_mode)) {
        facts->kind = XPI_PATH_FILE;
        facts->size = (uint64_t)status.st_size;
    }
    facts->identity[0] = (uint64_t)status.st_dev;
    facts->identity[1] = (uint64_t)status.st_ino;
    facts->modified = nanoseconds(status.st_mtim);
    facts->changed = nanoseconds(status.st_ctim);
    return 0;
}

int xpi_os_list_folder(const char *path, int (*take)(void *user, const char *name), void *user)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    int error = 0;
    for (bool more = true; more && !error;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        more = entry != NULL;
        if (!entry)
            error = errno;
        else if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            error = take(user, entry->d_name);
    }
    closedir(folder);
    return error;
}

int xpi_os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0 ? 0 : errno;
}

int xpi_os_remove(const char *path)
{
    return remove(path) == 0 ? 0 : errno;
}

int xpi_os_make_new_folder(const char *path)
{
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

int xpi_os_make_folder(const char *path)
{
    struct stat status;
    int error = xpi_os_make_new_folder(path);
    if (error && stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
    return error;
}

static int join(char path[XPI_PATH_SIZE], const char *start, const char *end)
{
    int size = snprintf(path, XPI_PATH_SIZE, "%s%s", start, end);
    return size < 0 || size >= XPI_PATH_SIZE ? ENAMETOOLONG : 0;
}

int xpi_os_absolute_path(const char *path, char absolute[XPI_PATH_SIZE])
{
    char *real = realpath(path, NULL);
    int error = real ? join(absolute, real, "") : errno;
    free(real);
    return error;
}

int xpi_os_user_folder(xpi_user_folder which, char path[XPI_PATH_SIZE])
{
#ifdef __APPLE__
    const char *below = which == XPI_USER_CACHE ? "/Library/Caches" : "/Library/Preferences";
#else
    const char *below = which == XPI_USER_CACHE ? "/.cache" : "/.x-plane";
    const char *chosen = getenv("XDG_CACHE_HOME");
    if (which == XPI_USER_CACHE && chosen && *chosen == '/')
        return join(path, chosen, "");
#endif
    const char *home = getenv("HOME");
    return home && *home ? join(path, home, below) : ENOENT;
}

bool xpi_os_is_separator(char c)
{
    return c == '/';
}
