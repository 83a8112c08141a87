/* Reading a file's features into groups. */
#ifndef XPI_DIFF_LOAD_H
#define XPI_DIFF_LOAD_H

#include "apt/schema.h"
#include "diff/group.h"

/* It starts zeroed but for its first three members. */
typedef struct xpi_airport_loader {
    xpsc_feature_reader *reader; /* NULL for no file. */
    const char *file;
    xpi_text_set *styles; /* Lists of styles as text, numbered alike for both files. */

    const xpsc_feature *next_airport; /* Already read. */
    bool ended;
    XPI_ARRAY(struct xpi_child) children;
    XPI_ARRAY(uint32_t) tags;
    xpi_bytes scratch;
    xpi_text_set node_places, twin_nodes;
    /* The latest entry of each code, plus 1, counted from the start of the file. */
    uint64_t latest[XPI_APT_LAST_CODE + 1];
    uint64_t entries_before;
} xpi_airport_loader;

/*
 * Refill the group with the next airport, whose row is then its first entry, or with the rows
 * before the first one. It is left empty at the end of the file.
 */
xpsc_status xpi_load_airport(xpi_airport_loader *loader, xpi_group *group, xpsc_error *err);
void xpi_airport_loader_free(const xpsc_context *context, xpi_airport_loader *loader);

xpsc_status xpi_load_tile(xpsc_feature_reader *reader, const char *file, xpi_group *group,
                          xpsc_error *err);

#endif
