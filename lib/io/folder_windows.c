/* Listing and making folders on Windows. */
#include "io/folder.h"

#include "io/os_windows.h"
#include <errno.h>
#include <wchar.h>

/* Symbolic links and junctions stand for other names; other reparse points hold cloud files. */
static bool is_link(const wchar_t *path)
{
    WIN32_FIND_DATAW entry;
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    HANDLE search = FindFirstFileW(path, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return true;
    FindClose(search);
    return entry.dwReserved0 == 0 || IsReparseTagNameSurrogate(entry.dwReserved0);
}

/* Such as NUL or a named pipe, which merely opening would disturb. */
static bool is_device(const wchar_t *path)
{
    return wcsncmp(path, L"\\\\.\\", 4) == 0 && !(path[4] && path[5] == L':' && path[6]);
}

/* From steps of 100 ns since 1601. A file may claim any time, so the product is allowed to wrap. */
static int64_t nanoseconds(uint64_t steps)
{
    return (int64_t)((steps - UINT64_C(116444736000000000)) * 100);
}

int64_t xpi_os_now(void)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return nanoseconds((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime);
}

static int examine_open(HANDLE handle, xpi_path_facts *facts)
{
    BY_HANDLE_FILE_INFORMATION file;
    FILE_BASIC_INFO times;
    if (GetFileType(handle) != FILE_TYPE_DISK)
        return 0;
    if (!GetFileInformationByHandle(handle, &file) ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times))
        return xpi_windows_error();
    if (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        facts->kind = XPI_PATH_FOLDER;
    } else {
        facts->kind = XPI_PATH_FILE;
        facts->size = (uint64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow;
    }
    facts->identity[0] = file.dwVolumeSerialNumber;
    facts->identity[1] = (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow;
    facts->modified = nanoseconds((uint64_t)times.LastWriteTime.QuadPart);
    /* FAT keeps no time of change. */
    facts->changed = times.ChangeTime.QuadPart ? nanoseconds((uint64_t)times.ChangeTime.QuadPart)
                                               : facts->modified;
    return 0;
}

int xpi_os_examine(const char *path, xpi_path_facts *facts)
{
    xpi_wide_path wide;
    HANDLE handle;
    int error = xpi_windows_path(path, wide);
    *facts = (xpi_path_facts){0};
    if (error || is_device(wide))
        return error;
    facts->linked = is_link(wide);
    if ((error = xpi_windows_open(wide, FILE_READ_ATTRIBUTES, &handle)) != 0)
        return error;
    error = examine_open(handle, facts);
    CloseHandle(handle);
    return error;
}

int xpi_os_list_folder(const char *path, int (*take)(void *user, const char *name), void *user)
{
    xpi_wide_path pattern;
    WIN32_FIND_DATAW entry;
    int error = xpi_windows_path(path, pattern);
    if (error)
        return error;
    size_t size = wcslen(pattern);
    if (size + sizeof "\\*" > XPI_WIDE_PATH_SIZE)
        return ENAMETOOLONG;
    wcscpy(pattern + size - (pattern[size - 1] == L'\\'), L"\\*");

    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) /* The root of an empty disk has not even a ".". */
        return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : xpi_windows_error();
    do {
        char name[3 * MAX_PATH];
        if (!WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL))
            error = xpi_windows_error();
        else if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            error = take(user, name);
    } while (!error && FindNextFileW(search, &entry));
    if (!error && GetLastError() != ERROR_NO_MORE_FILES)
        error = xpi_windows_error();
    FindClose(search);
    return error;
}

int xpi_os_rename(const char *from, const char *to)
{
    xpi_wide_path old_name, new_name;
    int error;
    if ((error = xpi_windows_path(from, old_name)) != 0 ||
        (error = xpi_windows_path(to, new_name)) != 0)
        return error;
    return MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING) ? 0 : xpi_windows_error();
}

int xpi_os_remove(const char *path)
{
    xpi_wide_path wide;
    int error = xpi_windows_path(path, wide);
    return error || RemoveDirectoryW(wide) || DeleteFileW(wide) ? error : xpi_windows_error();
}

/* "C:" and "\\server" begin paths, but are not folders that could be made. */
static bool is_above_folders(const char *path)
{
    if (!*path)
        return false;
    return path[strlen(path) - 1] == ':' ||
           (xpi_os_is_separator(path[0]) && xpi_os_is_separator(path[1]) &&
            !strpbrk(path + 2, "/\\"));
}

int xpi_os_make_new_folder(const char *path)
{
    xpi_wide_path wide;
    int error = xpi_windows_path(path, wide);
    return error || CreateDirectoryW(wide, NULL) ? error : xpi_windows_error();
}

int xpi_os_make_folder(const char *path)
{
    xpi_path_facts facts;
    int error = is_above_folders(path) ? 0 : xpi_os_make_new_folder(path);
    if (!error || xpi_os_examine(path, &facts) != 0)
        return error;
    return facts.kind == XPI_PATH_FOLDER ? 0 : ENOTDIR;
}

static int narrow(const wchar_t *wide, char path[XPI_PATH_SIZE])
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, XPI_PATH_SIZE, NULL, NULL)
               ? 0
               : xpi_windows_error();
}

int xpi_os_absolute_path(const char *path, char absolute[XPI_PATH_SIZE])
{
    xpi_wide_path wide;
    int error = xpi_windows_path(path, wide);
    return error ? error : narrow(wide, absolute);
}

int xpi_os_user_folder(xpi_user_folder which, char path[XPI_PATH_SIZE])
{
    xpi_wide_path wide;
    DWORD size = GetEnvironmentVariableW(L"LOCALAPPDATA", wide, XPI_WIDE_PATH_SIZE);
    (void)which;
    return size == 0 || size >= XPI_WIDE_PATH_SIZE ? ENOENT : narrow(wide, path);
}

bool xpi_os_is_separator(char c)
{
    return c == '/' || c == '\\';
}
