/* Whole files in, whole files out. The caller commits the sink. */
#ifndef XPI_APT_REWRITE_H
#define XPI_APT_REWRITE_H

#include <xpsc/scenery.h>

/* Parse every field and count. With a `copy`, also write the file to it byte for byte. */
xpsc_status xpi_apt_count(xpsc_source *source, xpsc_sink *copy, xpsc_contents *contents,
                          xpsc_error *err);

xpsc_status xpi_apt_migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding, bool tidy,
                            xpsc_migration *summary, xpsc_error *err);

/* Drop redundant rows, blank lines and padding. Each chain keeps its encoding. */
xpsc_status xpi_apt_compact(xpsc_source *source, xpsc_sink *sink, xpsc_error *err);

/* How alike two files must be. */
typedef enum xpi_apt_likeness {
    XPI_APT_SAME_NODES,  /* After migration: the same legacy nodes; other lines byte for byte. */
    XPI_APT_SAME_SHAPES, /* After tidying: the same merged vertices; other lines byte for byte. */
    XPI_APT_SAME_VALUES  /* After compacting: the same merged vertices and values of other rows. */
} xpi_apt_likeness;

/* Fail with XPSC_E_VERIFY, at the original's line, unless they are alike. Gives no warnings. */
xpsc_status xpi_apt_verify(xpsc_source *original, xpsc_source *result, xpi_apt_likeness likeness,
                           xpsc_error *err);

#endif
