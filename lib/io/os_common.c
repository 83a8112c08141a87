/* The part of io/os.h that is the same on every system. */
#include "io/os.h"

#include "io/folder.h"
#include <errno.h>

/* In our own words, since strerror follows the locale and knows no remedy. */
static const struct {
    int error;
    const char *code, *cause, *remedy;
} causes[] = {
    {ENOENT, "no-such-file", "there is no such file or folder", "check the path"},
    {ENOTDIR, "no-such-file", "part of the path is not a folder", "check the path"},
    {ENAMETOOLONG, "bad-path", "the name is too long", "use a shorter path"},
    {EILSEQ, "bad-path", "the name is not one that this system allows", "use another name"},
    {ELOOP, "bad-path", "its symbolic links form a loop", "repair the links"},
    {EISDIR, "is-folder", "it is a folder", "name a file"},
    {EACCES, "no-permission", "permission is denied",
     "check the permissions of the file and its folder"},
    {EPERM, "no-permission", "the operation is not permitted",
     "check the permissions of the file and its folder"},
    {EBUSY, "no-permission", "another program is using it", "close that program, and try again"},
    {EROFS, "no-permission", "the disk is read-only", "write to another disk"},
    {ENOSPC, "disk-full", "the disk is full", "free some space, or write to another disk"},
#ifdef EDQUOT
    {EDQUOT, "disk-full", "the disk quota is used up", "free some space, or write to another disk"},
#endif
    {EFBIG, "disk-full", "the file is larger than the system allows",
     "raise the file size limit, or write to another disk"},
    {EPIPE, "broken-pipe", "the program reading it has stopped", "check that program's messages"},
    {EMFILE, "io", "too many files are open", "use fewer jobs, or raise the limit on open files"},
    {EIO, "io", "the device reported an error", "check the disk, and try again"},
};

xpsc_status xpi_os_describe(int error, const char *action, const char *name, xpsc_error *err)
{
    if (error == ENOMEM)
        return xpi_fail_memory(err);
    for (size_t i = 0; i < XPI_COUNT_OF(causes); i++)
        if (causes[i].error == error)
            return xpi_fail(err, XPSC_E_IO, xpi_in_file(name), causes[i].code, causes[i].remedy,
                            "cannot %s it: %s", action, causes[i].cause);
    return xpi_fail(err, XPSC_E_IO, xpi_in_file(name), "io", "check the file, and try again",
                    "cannot %s it: system error %d", action, error);
}

int xpi_os_copy(int from, int to)
{
    char buffer[16384];
    size_t size;
    int error;
    while ((error = xpi_os_read(from, buffer, sizeof buffer, &size)) == 0 && size > 0)
        if ((error = xpi_os_write(to, buffer, size)) != 0)
            break;
    return error;
}

bool xpi_os_is_copy_of(int file, const char *path)
{
    char ours[8192], theirs[sizeof ours];
    uint64_t size, other_size;
    int other;
    if (xpi_os_open(path, &other) != 0)
        return false;
    bool same = xpi_os_size(file, &size) && xpi_os_size(other, &other_size) && size == other_size &&
                xpi_os_seek(file, 0) == 0;
    for (size_t got = 1, other_got; same && got > 0;)
        same = xpi_os_read(file, ours, sizeof ours, &got) == 0 &&
               xpi_os_read(other, theirs, sizeof theirs, &other_got) == 0 && got == other_got &&
               memcmp(ours, theirs, got) == 0;
    xpi_os_close(other);
    return same;
}

int xpi_os_lock(const char *path)
{
    int file, attempts = 200;
    if (xpi_os_open(path, &file) != 0)
        return XPI_NO_FILE;
    while (attempts > 0 && xpi_os_lock_is_taken(file))
        attempts--;
    return file;
}

xpi_backup_suffix xpi_os_backup_suffix(const char *path, xpsc_existing existing)
{
    xpi_backup_suffix suffix = {".bak"};
    for (unsigned number = 2; existing == XPSC_EXISTING_BACK_UP_NEXT; number++) {
        char backup[XPI_PATH_SIZE];
        xpi_path_facts facts;
        int size = snprintf(backup, sizeof backup, "%s%s", path, suffix.text);
        if (size >= XPI_PATH_SIZE || (xpi_os_examine(backup, &facts) != 0 && !facts.linked))
            break;
        snprintf(suffix.text, sizeof suffix.text, ".bak.%u", number);
    }
    return suffix;
}
