/* The part of io/os.h that is the same on every system. */
#include "io/os.h"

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
