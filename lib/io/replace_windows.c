/*
 * Replacing a file atomically on Windows: write beside it, flush, rename. On a local disk the new
 * file is marked for deletion until it is whole, so even a killed process leaves nothing.
 */
#include "io/os_windows.h"

#include "base/memory.h"
#include "io/folder.h"
#include <errno.h>
#include <wchar.h>

/* FileRenameInfoEx and its flags, which headers declare only for builds that require Windows 10. */
enum {
    RENAME_WITH_FLAGS = 22,
    RENAME_REPLACING = 1,
    RENAME_EVEN_IF_OPEN = 2
};

/* A new file on its way to the name `target`. */
typedef struct draft {
    int file;
    /* The right to rename or delete it. It is apart from `file` since it keeps most readers out. */
    HANDLE name;
    xpi_wide_path target;
    xpi_wide_path temporary; /* Empty unless it has that name. */
} draft;

struct xpi_replacement {
    const xpsc_context *context;
    xpsc_existing existing;
    bool direct;
    SECURITY_ATTRIBUTES security; /* The old file's, and likewise the attributes. */
    DWORD attributes;
    draft output;
    draft backup; /* Its target is empty if there is nothing to back up. */
    xpi_wide_path aside;
};

static bool mark_for_deletion(HANDLE name, bool marked)
{
    FILE_DISPOSITION_INFO disposition = {marked};
    return SetFileInformationByHandle(name, FileDispositionInfo, &disposition, sizeof disposition);
}

static int open_draft(xpi_replacement *replacement, draft *fresh)
{
    FILE_REMOTE_PROTOCOL_INFO remote;
    int error = xpi_windows_create_beside(fresh->target, &replacement->security,
                                          replacement->attributes, fresh->temporary, &fresh->file);
    if (error || (error = xpi_windows_open(fresh->temporary, DELETE, &fresh->name)) != 0)
        return error;
    /* Some servers refuse to write to a file that is marked. */
    if (!GetFileInformationByHandleEx(fresh->name, FileRemoteProtocolInfo, &remote, sizeof remote))
        mark_for_deletion(fresh->name, true);
    return 0;
}

static void release_name(draft *fresh)
{
    if (fresh->name != INVALID_HANDLE_VALUE)
        CloseHandle(fresh->name);
    fresh->name = INVALID_HANDLE_VALUE;
}

static void close_draft(draft *fresh)
{
    xpi_os_close(fresh->file);
    release_name(fresh);
    if (fresh->temporary[0])
        DeleteFileW(fresh->temporary);
}

static int rename_to(HANDLE name, const wchar_t *path, bool replace)
{
    union {
        FILE_RENAME_INFO info;
        DWORD flags;
        char room[sizeof(FILE_RENAME_INFO) + sizeof(xpi_wide_path)];
    } request;
    size_t size = wcslen(path) * sizeof *path;
    memset(&request, 0, sizeof request);
    request.info.FileNameLength = (DWORD)size;
    memcpy(request.room + offsetof(FILE_RENAME_INFO, FileName), path, size);

    request.flags = RENAME_REPLACING | RENAME_EVEN_IF_OPEN;
    if (replace && SetFileInformationByHandle(name, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS,
                                              &request, sizeof request))
        return 0;
    request.flags = replace ? RENAME_REPLACING : 0;
    return SetFileInformationByHandle(name, FileRenameInfo, &request, sizeof request)
               ? 0
               : xpi_windows_error();
}

/*
 * Only NTFS, since Windows 10, can rename over a file that is open, as the input may be. Elsewhere
 * the old file has to step aside, and for an instant both are whole but neither has the name.
 */
static int rename_in_two_steps(xpi_replacement *replacement, const draft *fresh)
{
    HANDLE old;
    int reserved, error = xpi_windows_open(fresh->target, DELETE, &old);
    if (error)
        return error;
    error = xpi_windows_create_beside(fresh->target, NULL, 0, replacement->aside, &reserved);
    if (!error) {
        xpi_os_close(reserved);
        if ((error = rename_to(old, replacement->aside, true)) != 0)
            DeleteFileW(replacement->aside);
        else if ((error = rename_to(fresh->name, fresh->target, false)) != 0)
            rename_to(old, fresh->target, false);
        else
            mark_for_deletion(old, true);
    }
    CloseHandle(old);
    return error;
}

static bool is_plain_file(const wchar_t *path)
{
    return !(GetFileAttributesW(path) & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY));
}

static int publish(xpi_replacement *replacement, draft *fresh, bool replace)
{
    FILE_STANDARD_INFO state;
    if (!mark_for_deletion(fresh->name, false) &&
        GetFileInformationByHandleEx(fresh->name, FileStandardInfo, &state, sizeof state) &&
        state.DeletePending)
        return EIO;
    int error = rename_to(fresh->name, fresh->target, replace);
    if (error == EACCES && replace && is_plain_file(fresh->target))
        error = rename_in_two_steps(replacement, fresh);
    if (error)
        return error;
    fresh->temporary[0] = L'\0';
    release_name(fresh);
    FlushFileBuffers(xpi_windows_handle(fresh->file)); /* The new name, this time. */
    return 0;
}

/* The old file never loses its name: it gains a second one, or failing that is copied. */
int xpi_os_replace_back_up(xpi_replacement *replacement)
{
    draft *copy = &replacement->backup;
    HANDLE handle;
    int old, error;
    if (!copy->target[0] || CreateHardLinkW(copy->target, replacement->output.target, NULL))
        return 0;
    if ((error = xpi_windows_open(replacement->output.target, GENERIC_READ, &handle)) != 0 ||
        (error = xpi_windows_adopt(handle, &old)) != 0)
        return error;
    if ((error = open_draft(replacement, copy)) == 0 &&
        (error = xpi_os_copy(old, copy->file)) == 0 && (error = xpi_os_sync(copy->file)) == 0)
        error = publish(replacement, copy, replacement->existing == XPSC_EXISTING_BACK_UP_OVER);
    xpi_os_close(old);
    return error;
}

static int follow_links(xpi_wide_path path)
{
    HANDLE handle;
    int error = xpi_windows_open(path, 0, &handle);
    if (error)
        return error;
    DWORD size = GetFinalPathNameByHandleW(handle, path, XPI_WIDE_PATH_SIZE, 0);
    error = size == 0 ? xpi_windows_error() : size >= XPI_WIDE_PATH_SIZE ? ENAMETOOLONG : 0;
    CloseHandle(handle);
    return error;
}

/* Note what the new file takes over from the old. Not every disk has permissions. */
static int inherit(xpi_replacement *replacement)
{
    const wchar_t *old = replacement->output.target;
    DWORD attributes = GetFileAttributesW(old), size = 0;
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return xpi_windows_error();
    if (attributes & FILE_ATTRIBUTE_READONLY)
        return EACCES;
    replacement->attributes =
        attributes & (FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_ENCRYPTED);

    GetFileSecurityW(old, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    if (size == 0)
        return 0;
    void *permissions = xpi_alloc_zeroed(replacement->context, 1, size);
    if (!permissions)
        return ENOMEM;
    replacement->security.lpSecurityDescriptor = permissions;
    return GetFileSecurityW(old, DACL_SECURITY_INFORMATION, permissions, size, &size)
               ? 0
               : xpi_windows_error();
}

static int plan_backup(xpi_replacement *replacement, const char *path)
{
    wchar_t *backup = replacement->backup.target;
    xpi_backup_suffix suffix = xpi_os_backup_suffix(path, replacement->existing);
    size_t size = wcslen(wcscpy(backup, replacement->output.target));
    if (size + sizeof suffix.text > XPI_WIDE_PATH_SIZE)
        return ENAMETOOLONG;
    for (size_t i = 0; i < sizeof suffix.text; i++)
        backup[size + i] = (wchar_t)suffix.text[i];
    bool in_the_way = replacement->existing == XPSC_EXISTING_BACK_UP &&
                      GetFileAttributesW(backup) != INVALID_FILE_ATTRIBUTES;
    return in_the_way ? EEXIST : 0;
}

static int open_directly(xpi_replacement *replacement)
{
    HANDLE handle;
    int error = xpi_windows_open(replacement->output.target, GENERIC_WRITE, &handle);
    replacement->direct = true;
    return error ? error : xpi_windows_adopt(handle, &replacement->output.file);
}

static int begin(xpi_replacement *replacement, const char *path)
{
    draft *output = &replacement->output;
    xpi_path_facts old;
    int error = xpi_windows_path(path, output->target);
    if (error)
        return error;
    error = xpi_os_examine(path, &old);
    if (error)
        return error == ENOENT && !old.linked ? open_draft(replacement, output) : error;
    if (old.kind != XPI_PATH_FILE)
        return old.kind == XPI_PATH_FOLDER ? EISDIR : open_directly(replacement);
    if (replacement->existing == XPSC_EXISTING_REFUSE)
        return EEXIST;
    if (replacement->existing != XPSC_EXISTING_REPLACE)
        error = plan_backup(replacement, path);
    if (!error && old.linked)
        error = follow_links(output->target);
    if (!error)
        error = inherit(replacement);
    return error ? error : open_draft(replacement, output);
}

int xpi_os_replace_begin(const xpsc_context *context, const char *path, xpsc_existing existing,
                         xpi_replacement **replacement, int *file, bool *direct)
{
    xpi_replacement *made = *replacement = xpi_alloc_zeroed(context, 1, sizeof *made);
    if (!made)
        return ENOMEM;
    made->context = context;
    made->existing = existing;
    made->security.nLength = sizeof made->security;
    made->output.file = made->backup.file = XPI_NO_FILE;
    made->output.name = made->backup.name = INVALID_HANDLE_VALUE;
    int error = begin(made, path);
    *file = made->output.file;
    *direct = made->direct;
    return error;
}

int xpi_os_replace_commit(xpi_replacement *replacement)
{
    return publish(replacement, &replacement->output,
                   replacement->existing != XPSC_EXISTING_REFUSE);
}

void xpi_os_replace_end(xpi_replacement *replacement)
{
    if (!replacement)
        return;
    close_draft(&replacement->output);
    close_draft(&replacement->backup);
    xpi_free(replacement->context, replacement->security.lpSecurityDescriptor);
    xpi_free(replacement->context, replacement);
}
