/* Writing one of a feature's paths, perhaps as an edit of a chain that was read. */
#ifndef XPI_APT_WRITE_PATH_H
#define XPI_APT_WRITE_PATH_H

#include "apt/writer.h"

/* Whether a valid path is exactly what reading `old` gave. */
xpsc_status xpi_apt_is_unchanged(xpsc_apt_writer *writer, const xpsc_apt_feature *feature,
                                 xpsc_path path, const xpi_apt_chain *old, bool *unchanged);

/* `old` may be NULL. The vertices that it shares with the path keep their rows. */
xpsc_status xpi_apt_put_path(xpsc_apt_writer *writer, const xpsc_apt_feature *feature,
                             xpsc_path path, const xpi_apt_chain *old, xpsc_encoding encoding);

#endif
