/* Opening, reading and writing files on Windows, through the wide API. */
#include "io/os_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    MOST_ATTEMPTS = 10000
};

int xpi_windows_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_CANT_RESOLVE_FILENAME:
        return ELOOP;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_PRIVILEGE_NOT_HELD:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILE_TOO_LARGE:
        return EFBIG;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

int xpi_windows_path(const char *path, xpi_wide_path wide)
{
    static const wchar_t on_drive[] = L"\\\\?\\", on_server[] = L"\\\\?\\UNC";
    const DWORD room = XPI_WIDE_PATH_SIZE - XPI_COUNT_OF(on_server);
    xpi_wide_path full;
    if (!*path)
        return ENOENT;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, XPI_WIDE_PATH_SIZE))
        return xpi_windows_error();
    DWORD size = GetFullPathNameW(wide, room, full, NULL);
    if (size == 0 || size >= room)
        return size ? ENAMETOOLONG : xpi_windows_error();

    /* A device, or a path that has its prefix already, stays as it is. */
    bool drive = full[0] != L'\\';
    bool server = !drive && wcsncmp(full, on_drive, 4) != 0 && wcsncmp(full, L"\\\\.\\", 4) != 0;
    wcscpy(wide, drive ? on_drive : server ? on_server : L"");
    wcscat(wide, full + server);
    return 0;
}

int xpi_windows_open(const wchar_t *path, DWORD access, HANDLE *handle)
{
    *handle =
        CreateFileW(path, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *handle == INVALID_HANDLE_VALUE ? xpi_windows_error() : 0;
}

int xpi_windows_adopt(HANDLE handle, int *file)
{
    *file = XPI_NO_FILE;
    if (handle == INVALID_HANDLE_VALUE)
        return xpi_windows_error();
    *file = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (*file != XPI_NO_FILE)
        return 0;
    CloseHandle(handle);
    return EMFILE;
}

HANDLE xpi_windows_handle(int file)
{
    intptr_t handle = _get_osfhandle(file);
    return (HANDLE)handle;
}

int xpi_windows_create_beside(const wchar_t *neighbor, SECURITY_ATTRIBUTES *security, DWORD flags,
                              xpi_wide_path path, int *file)
{
    const size_t name_size = 48;
    const wchar_t *separator = wcsrchr(neighbor, L'\\');
    size_t start = separator ? (size_t)(separator + 1 - neighbor) : 0;
    int error = start + name_size > XPI_WIDE_PATH_SIZE ? ENAMETOOLONG : EEXIST;
    LARGE_INTEGER clock;

    /* A name that awaits deletion fails as if permission were denied, so the clock avoids reuse. */
    QueryPerformanceCounter(&clock);
    for (DWORD attempt = 0; error == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        wmemcpy(path, neighbor, start);
        swprintf(path + start, name_size, L".xpsc-%lu-%lx.tmp", GetCurrentThreadId(),
                 clock.LowPart + attempt);
        HANDLE handle = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, security,
                                    CREATE_NEW, flags, NULL);
        error = xpi_windows_adopt(handle, file);
        if (error && handle != INVALID_HANDLE_VALUE)
            DeleteFileW(path);
    }
    if (error)
        path[0] = L'\0';
    return error;
}

int xpi_os_open(const char *path, int *file)
{
    xpi_wide_path wide;
    HANDLE handle;
    BY_HANDLE_FILE_INFORMATION facts;
    int error;
    *file = XPI_NO_FILE;
    if ((error = xpi_windows_path(path, wide)) != 0 ||
        (error = xpi_windows_open(wide, GENERIC_READ, &handle)) != 0)
        return error;
    if (GetFileInformationByHandle(handle, &facts) &&
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        CloseHandle(handle);
        return EISDIR;
    }
    return xpi_windows_adopt(handle, file);
}

int xpi_os_open_scratch(int *file)
{
    wchar_t folder[MAX_PATH + 2];
    xpi_wide_path path;
    DWORD size = GetTempPathW(XPI_COUNT_OF(folder), folder);
    *file = XPI_NO_FILE;
    if (size == 0 || size >= XPI_COUNT_OF(folder))
        return size ? ENAMETOOLONG : xpi_windows_error();
    return xpi_windows_create_beside(
        folder, NULL, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, path, file);
}

void xpi_os_close(int file)
{
    if (file != XPI_NO_FILE)
        _close(file);
}

/* Network disks refuse very large transfers. */
static DWORD at_once(size_t size)
{
    const DWORD most = 1 << 24;
    return size < most ? (DWORD)size : most;
}

int xpi_os_read(int file, void *buffer, size_t capacity, size_t *size)
{
    DWORD count = 0;
    bool succeeded = ReadFile(xpi_windows_handle(file), buffer, at_once(capacity), &count, NULL);
    *size = count;
    if (succeeded || GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF)
        return 0;
    return xpi_windows_error();
}

int xpi_os_write(int file, const void *data, size_t size)
{
    DWORD count;
    for (size_t done = 0; done < size; done += count) {
        if (!WriteFile(xpi_windows_handle(file), (const char *)data + done, at_once(size - done),
                       &count, NULL))
            return xpi_windows_error();
        if (count == 0)
            return ENOSPC;
    }
    return 0;
}

int xpi_os_seek(int file, uint64_t offset)
{
    HANDLE handle = xpi_windows_handle(file);
    LARGE_INTEGER place = {.QuadPart = (LONGLONG)offset};
    if (GetFileType(handle) != FILE_TYPE_DISK)
        return ESPIPE; /* Seeking in a pipe would seem to succeed. */
    return SetFilePointerEx(handle, place, NULL, FILE_BEGIN) ? 0 : xpi_windows_error();
}

bool xpi_os_size(int file, uint64_t *size)
{
    HANDLE handle = xpi_windows_handle(file);
    LARGE_INTEGER bytes;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileSizeEx(handle, &bytes))
        return false;
    *size = (uint64_t)bytes.QuadPart;
    return true;
}

int xpi_os_sync(int file)
{
    if (FlushFileBuffers(xpi_windows_handle(file)) || GetLastError() == ERROR_INVALID_FUNCTION)
        return 0;
    return xpi_windows_error();
}

/* A lock keeps readers out of its bytes, so it is on one far beyond the end. */
bool xpi_os_lock_is_taken(int file)
{
    if (LockFile(xpi_windows_handle(file), 0, 0x7fffffff, 1, 0) ||
        GetLastError() != ERROR_LOCK_VIOLATION)
        return false;
    Sleep(10);
    return true;
}

/* Windows gives them only to a user with a special privilege. */
void xpi_os_want_large_pages(void *block, size_t size)
{
    (void)block, (void)size;
}
