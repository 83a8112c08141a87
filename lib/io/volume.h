/*
 * The disk and the inside of a zip, seen alike. A zip counts as a folder, so that paths stay whole,
 * as in "downloads/x.zip/Pack/library.txt". A NULL volume is the disk, and so is any path that does
 * not start with the zip's. A volume does not change, and may be used from several threads.
 */
#ifndef XPI_IO_VOLUME_H
#define XPI_IO_VOLUME_H

#include "io/origin.h"

typedef struct xpi_volume xpi_volume;

/* `*volume` is NULL unless `path` is a zip, or leads into one. */
xpsc_status xpi_volume_open(const xpsc_context *context, const char *path, xpi_volume **volume,
                            xpsc_error *err);
void xpi_volume_free(xpi_volume *volume);

/* As xpi_os_examine() and xpi_os_list_folder(). What is in a zip has the zip's own times. */
int xpi_volume_examine(const xpi_volume *volume, const char *path, xpi_path_facts *facts);
int xpi_volume_list(const xpi_volume *volume, const char *path,
                    int (*take)(void *user, const char *name), void *user);

/* The source may outlive the volume. For the recogniser, see xpi_source_new(). */
xpsc_status xpi_volume_source(const xpi_volume *volume, const xpsc_context *context,
                              const char *path, const xpi_recogniser *recogniser,
                              xpsc_source **source, xpsc_error *err);

#endif
