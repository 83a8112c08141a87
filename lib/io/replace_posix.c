/*
 * Replacing a file atomically on POSIX systems: write beside it, sync, rename, sync the folder.
 * On Linux the new file has no name until it is whole, so even a killed process leaves nothing.
 */
#include "io/os.h"

#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__linux__)
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <copyfile.h>
#endif

enum {
    PATH_SIZE = 4096,
    MOST_LINKS = 40,
    MOST_ATTEMPTS = 10000
};

/* A new file on its way to the name `target`. */
typedef struct draft {
    int file;
    char target[PATH_SIZE];
    char temporary[PATH_SIZE]; /* Empty while it has no name of its own. */
} draft;

struct xpi_replacement {
    const xpsc_context *context;
    xpsc_existing existing;
    bool direct;
    draft output;
    char backup[PATH_SIZE]; /* Empty if there is nothing to back up. */
};

static int join(char *out, const char *start, size_t start_size, const char *end)
{
    if (start_size + strlen(end) >= PATH_SIZE)
        return ENAMETOOLONG;
    memmove(out, start, start_size);
    memcpy(out + start_size, end, strlen(end) + 1);
    return 0;
}

/* The path of `name` in the folder that holds `path`. */
static int beside(char *out, const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    return join(out, path, slash ? (size_t)(slash + 1 - path) : 0, name);
}

/* Follow symbolic links to the file that they name, which need not exist yet. */
static int follow_links(char *path)
{
    for (int links = 0; links < MOST_LINKS; links++) {
        char link[PATH_SIZE];
        ssize_t size = readlink(path, link, sizeof link - 1);
        if (size < 0)
            return 0;
        link[size] = '\0';
        int error = link[0] == '/' ? join(path, "", 0, link) : beside(path, path, link);
        if (error)
            return error;
    }
    return ELOOP;
}

static void descriptor_path(int file, char path[static 32])
{
    snprintf(path, 32, "/proc/self/fd/%d", file);
}

/* Give the draft a temporary name: by linking its nameless file, or by creating one. */
static int name_draft(draft *fresh, mode_t mode)
{
    int error = EEXIST;
    for (unsigned attempt = 0; error == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        char name[64], open_file[32];
        snprintf(name, sizeof name, ".xpsc-%ld-%u.tmp", (long)getpid(), attempt);
        if ((error = beside(fresh->temporary, fresh->target, name)) != 0)
            break;
        if (fresh->file == XPI_NO_FILE) {
            fresh->file = open(fresh->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
            error = fresh->file < 0 ? errno : 0;
        } else {
            descriptor_path(fresh->file, open_file);
            error = linkat(AT_FDCWD, open_file, AT_FDCWD, fresh->temporary, AT_SYMLINK_FOLLOW)
                        ? errno
                        : 0;
        }
    }
    if (error)
        fresh->temporary[0] = '\0';
    return error;
}

static void open_nameless(draft *fresh, mode_t mode)
{
#ifdef O_TMPFILE
    char folder[PATH_SIZE], open_file[32];
    if (beside(folder, fresh->target, ".") != 0)
        return;
    fresh->file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    descriptor_path(fresh->file, open_file);
    if (fresh->file != XPI_NO_FILE && access(open_file, F_OK) != 0) {
        close(fresh->file); /* It could never be given a name. */
        fresh->file = XPI_NO_FILE;
    }
#else
    (void)fresh;
    (void)mode;
#endif
}

#if defined(__linux__)

/* Copy the extended attributes, among which is the access control list. Not every disk has them. */
static int copy_attributes(const xpsc_context *context, const char *from, int to, bool *same_list)
{
    static const char list[] = "system.posix_acl_access";
    const size_t most = 65536; /* The kernel's bound on all the names, and on each value. */
    fremovexattr(to, list);    /* The folder may have passed one on. */
    if (listxattr(from, NULL, 0) <= 0)
        return 0;
    char *names = xpi_alloc(context, 2, most);
    if (!names)
        return ENOMEM;
    char *value = names + most;
    int error = 0;
    ssize_t end = listxattr(from, names, most), size;
    for (const char *name = names; name - names < end && !error; name += strlen(name) + 1) {
        /* The list comes last, since it may forbid writing. The system keeps its own labels. */
        if (strcmp(name, list) == 0 ||
            (strncmp(name, "security.", 9) == 0 && strcmp(name, "security.selinux") != 0))
            continue;
        size = getxattr(from, name, value, most);
        if (size >= 0 && fsetxattr(to, name, value, (size_t)size, 0) != 0 && errno == ENOSPC)
            error = ENOSPC;
    }
    size = getxattr(from, list, value, most);
    *same_list = size < 0 || fsetxattr(to, list, value, (size_t)size, 0) == 0;
    xpi_free(context, names);
    return error;
}

#else

static int copy_attributes(const xpsc_context *context, const char *from, int to, bool *same_list)
{
    (void)context, (void)from, (void)to, (void)same_list;
#ifdef __APPLE__
    int old = open(from, O_RDONLY | O_CLOEXEC);
    if (old != XPI_NO_FILE)
        fcopyfile(old, to, NULL, COPYFILE_ACL | COPYFILE_XATTR);
    xpi_os_close(old);
#endif
    return 0;
}

#endif

/* Open a draft with the owner, permissions and attributes of `old`, if there is an old file. */
static int open_draft(draft *fresh, const xpsc_context *context, const char *old_path,
                      const struct stat *old)
{
    mode_t mode = old ? 0600 : 0666;
    open_nameless(fresh, mode);
    int error = fresh->file == XPI_NO_FILE ? name_draft(fresh, mode) : 0;
    if (error || !old)
        return error;
    /* Not every user may give a file away, and not every disk has permissions. */
    bool same_group = fchown(fresh->file, old->st_uid, old->st_gid) == 0 ||
                      fchown(fresh->file, (uid_t)-1, old->st_gid) == 0;
    bool same_list = true;
    error = copy_attributes(context, old_path, fresh->file, &same_list);
    /* With an ACL the group's bits are its mask, and would be too much for the group alone. */
    fchmod(fresh->file, old->st_mode & (same_group && same_list ? 0777 : 0707));
    return error;
}

static void close_draft(draft *fresh)
{
    xpi_os_close(fresh->file);
    if (fresh->temporary[0])
        unlink(fresh->temporary);
}

static void sync_folder_of(const char *path)
{
    char name[PATH_SIZE];
    int folder = beside(name, path, ".") ? XPI_NO_FILE : open(name, O_RDONLY | O_CLOEXEC);
    if (folder != XPI_NO_FILE)
        fsync(folder);
    xpi_os_close(folder);
}

static int publish(draft *fresh, bool replace)
{
    int error = fresh->temporary[0] ? 0 : name_draft(fresh, 0);
    if (error)
        return error;
    /* link() refuses a name that is taken. A disk that has no links gets the plain rename. */
    if (replace || link(fresh->temporary, fresh->target) != 0) {
        if (!replace && access(fresh->target, F_OK) == 0)
            return EEXIST;
        if (rename(fresh->temporary, fresh->target) != 0)
            return errno;
    } else {
        unlink(fresh->temporary);
    }
    fresh->temporary[0] = '\0';
    sync_folder_of(fresh->target);
    return 0;
}

/* The old file never loses its name: it gains a second one, or failing that is copied. */
int xpi_os_replace_back_up(xpi_replacement *replacement)
{
    if (!replacement->backup[0] || link(replacement->output.target, replacement->backup) == 0)
        return 0;

    draft copy = {.file = XPI_NO_FILE};
    struct stat status;
    int old, error = xpi_os_open(replacement->output.target, &old);
    if (error)
        return error;
    memcpy(copy.target, replacement->backup, PATH_SIZE);
    error = fstat(old, &status)
                ? errno
                : open_draft(&copy, replacement->context, replacement->output.target, &status);
    if (!error)
        error = xpi_os_copy(old, copy.file);
    if (!error)
        error = xpi_os_sync(copy.file);
    if (!error)
        error = publish(&copy, replacement->existing == XPSC_EXISTING_BACK_UP_OVER);
    close_draft(&copy);
    close(old);
    return error;
}

static int begin(xpi_replacement *replacement, const char *path)
{
    draft *output = &replacement->output;
    struct stat old, backup;
    bool exists = stat(path, &old) == 0;
    int error;
    if (!exists && (errno != ENOENT || !*path))
        return errno;
    if (exists && !S_ISREG(old.st_mode)) {
        replacement->direct = true;
        output->file = open(path, O_WRONLY | O_CLOEXEC);
        return output->file < 0 ? errno : 0;
    }
    if (exists && replacement->existing == XPSC_EXISTING_REFUSE)
        return EEXIST;
    if (exists && replacement->existing != XPSC_EXISTING_REPLACE) {
        if ((error = join(replacement->backup, path, strlen(path),
                          xpi_os_backup_suffix(path, replacement->existing).text)) != 0)
            return error;
        if (replacement->existing == XPSC_EXISTING_BACK_UP &&
            lstat(replacement->backup, &backup) == 0)
            return EEXIST;
    }
    if ((error = join(output->target, "", 0, path)) != 0 ||
        (error = follow_links(output->target)) != 0)
        return error;
    return open_draft(output, replacement->context, output->target, exists ? &old : NULL);
}

int xpi_os_replace_begin(const xpsc_context *context, const char *path, xpsc_existing existing,
                         xpi_replacement **replacement, int *file, bool *direct)
{
    xpi_replacement *made = *replacement = xpi_alloc_zeroed(context, 1, sizeof *made);
    if (!made)
        return ENOMEM;
    made->context = context;
    made->existing = existing;
    made->output.file = XPI_NO_FILE;
    int error = begin(made, path);
    *file = made->output.file;
    *direct = made->direct;
    return error;
}

int xpi_os_replace_commit(xpi_replacement *replacement)
{
    return publish(&replacement->output, replacement->existing != XPSC_EXISTING_REFUSE);
}

void xpi_os_replace_end(xpi_replacement *replacement)
{
    if (!replacement)
        return;
    close_draft(&replacement->output);
    xpi_free(replacement->context, replacement);
}
