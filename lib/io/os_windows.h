/*
 * What the Windows versions of io/os.h and io/folder.h share. Functions give 0 or an errno value.
 */
#ifndef XPI_IO_OS_WINDOWS_H
#define XPI_IO_OS_WINDOWS_H

#include "io/os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define XPI_WIDE_PATH_SIZE 4096

typedef wchar_t xpi_wide_path[XPI_WIDE_PATH_SIZE];

/* The absolute form of a UTF-8 path, spelled so that MAX_PATH does not bind it. */
int xpi_windows_path(const char *path, xpi_wide_path wide);

/* The calling thread's last error. Never 0. */
int xpi_windows_error(void);

/* Open a file or folder that exists, leaving others free to read, write, rename and delete it. */
int xpi_windows_open(const wchar_t *path, DWORD access, HANDLE *handle);

/* Turn the result of CreateFileW into a file. The handle is closed if that fails. */
int xpi_windows_adopt(HANDLE handle, int *file);

HANDLE xpi_windows_handle(int file);

/* Create a file with a new name in the folder that holds `neighbor`. `path` is empty on failure. */
int xpi_windows_create_beside(const wchar_t *neighbor, SECURITY_ATTRIBUTES *security, DWORD flags,
                              xpi_wide_path path, int *file);

#endif
