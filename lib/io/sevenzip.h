/* What the writers of 7z archives share. */
#ifndef XPI_IO_SEVENZIP_H
#define XPI_IO_SEVENZIP_H

#include "base/memory.h"

#define XPI_7Z_NAME_MAX 128

/* The name of an archive's one entry: the archive's own, in ASCII, which no locale can refuse. */
void xpi_7z_entry_name(const char *path, char name[XPI_7Z_NAME_MAX]);

#endif
