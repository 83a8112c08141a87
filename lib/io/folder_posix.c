/* Listing and making folders on POSIX systems. */
#include "io/folder.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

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

int xpi_os_make_folder(const char *path)
{
    struct stat status;
    int error = mkdir(path, 0777) == 0 ? 0 : errno;
    if (error && stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
    return error;
}

bool xpi_os_is_separator(char c)
{
    return c == '/';
}
