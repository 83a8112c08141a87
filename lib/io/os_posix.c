/* Opening, reading and writing files on POSIX systems. */
#include "io/os.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Some systems refuse to move more than INT_MAX bytes at once. */
static size_t at_once(size_t size)
{
    const size_t most = (size_t)1 << 30;
    return size < most ? size : most;
}

int xpi_os_open(const char *path, int *file)
{
    struct stat status;
    *file = open(path, O_RDONLY | O_CLOEXEC);
    if (*file < 0)
        return errno;
    if (fstat(*file, &status) == 0 && S_ISDIR(status.st_mode)) {
        close(*file);
        *file = XPI_NO_FILE;
        return EISDIR;
    }
    return 0;
}

int xpi_os_open_scratch(int *file)
{
    char path[4096];
    const char *folder = getenv("TMPDIR");
    int length = snprintf(path, sizeof path, "%s/xpsc-XXXXXX", folder && *folder ? folder : "/tmp");
    if (length < 0 || (size_t)length >= sizeof path)
        return ENAMETOOLONG;
    *file = mkstemp(path);
    if (*file < 0)
        return errno;
    fcntl(*file, F_SETFD, FD_CLOEXEC);
    unlink(path);
    return 0;
}

void xpi_os_close(int file)
{
    if (file != XPI_NO_FILE)
        close(file);
}

int xpi_os_read(int file, void *buffer, size_t capacity, size_t *size)
{
    ssize_t count;
    do
        count = read(file, buffer, at_once(capacity));
    while (count < 0 && errno == EINTR);
    *size = count < 0 ? 0 : (size_t)count;
    return count < 0 ? errno : 0;
}

int xpi_os_write(int file, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, (const char *)data + done, at_once(size - done));
        if (count < 0 && errno != EINTR)
            return errno;
        done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

int xpi_os_seek(int file, uint64_t offset)
{
    return lseek(file, (off_t)offset, SEEK_SET) < 0 ? errno : 0;
}

bool xpi_os_size(int file, uint64_t *size)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *size = (uint64_t)status.st_size;
    return true;
}

int xpi_os_sync(int file)
{
#ifdef F_FULLFSYNC
    if (fcntl(file, F_FULLFSYNC) == 0)
        return 0;
#endif
    return fsync(file) == 0 || errno == EINVAL ? 0 : errno;
}

bool xpi_os_lock_is_taken(int file)
{
    if (flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return false;
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    return true;
}

void xpi_os_want_large_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)1 << 21, skipped = -(uintptr_t)block % page;
    if (block && size >= skipped + page)
        madvise((char *)block + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}
