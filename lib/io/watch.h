/*
 * Noticing that a file has changed since it was read, so that nobody's edit is overwritten. A
 * change fails with XPSC_E_EXISTS and the code "input-changed".
 */
#ifndef XPI_IO_WATCH_H
#define XPI_IO_WATCH_H

#include "io/folder.h"
#include "io/os.h"

/* What a file was when a source opened it. It may outlive the source. NULL watches nothing. */
typedef struct xpi_watch xpi_watch;

/* Call it before reading. `*watch` is NULL unless the source was opened on a regular file. */
xpsc_status xpi_watch_new(xpsc_source *source, xpi_watch **watch, xpsc_error *err);
void xpi_watch_free(xpi_watch *watch);

/* Fail if the file that the source holds open was written to. Losing its name does not count. */
xpsc_status xpi_watch_check(const xpi_watch *watch, xpsc_error *err);

/*
 * If the sink replaces the watched file, fail now and at the commit unless the name still leads to
 * what was read, or to what a sink guarded by this same watch has since put there.
 */
xpsc_status xpi_sink_watch(xpsc_sink *sink, xpi_watch *watch, xpsc_error *err);

/* Give `status`, unless it is a failure and the guarded input has changed, which is then its cause.
 */
xpsc_status xpi_sink_blame_change(const xpsc_sink *sink, xpsc_status status, xpsc_error *err);

/* Whether the sink has been found to replace a watched file. */
bool xpi_sink_replaces_input(const xpsc_sink *sink);

/*
 * Say that the `size` bytes just written are those of the guarded input, packed in the same way.
 * If they stay all that is written, the input need not be replaced, though its packer may differ.
 */
void xpi_sink_repeats_input(xpsc_sink *sink, uint64_t size);

/* For lib/io. */

xpsc_status xpi_expect_unchanged(const char *path, const xpi_path_facts *before, xpsc_error *err);

/* Another reference to the watch if it is about `path`, and otherwise NULL. */
xpi_watch *xpi_watch_share(xpi_watch *watch, const char *path);
xpsc_status xpi_watch_check_name(const xpi_watch *watch, const char *path, xpsc_error *err);
/* `path` has been replaced on the watch's behalf. */
void xpi_watch_renew(xpi_watch *watch, const char *path);

#endif
