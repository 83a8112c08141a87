/* What the commands that take a whole pack share. It is in inputs.c. */
#ifndef XPSC_TOOLS_FOLDERS_H
#define XPSC_TOOLS_FOLDERS_H

#include "cli.h"
#include <xpsc/folders.h>

/* clang-format off */
#define CLI_OPTION_WHOLE_PACK \
    {"whole-pack", 0, NULL, "also copy a pack's other files, so that OUT can be installed"}
/* clang-format on */

/* Whether an operand is a folder or a zip. */
bool cli_is_pack(const char *path);

/*
 * Call `take` with the file at `path`, or with each of a pack's. Those that fail there are reported
 * and counted. XPSC_E_NOT_FOUND is a failure only if all of them give it.
 */
typedef xpsc_status cli_take_fn(void *user, xpsc_source *source, xpsc_error *err);
xpsc_status cli_each_file(const cli *run, const char *path, cli_take_fn *take, void *user,
                          uint64_t *failures, xpsc_error *err);

/* As cli_open(), but a pack stands for its only file in `format`. */
xpsc_status cli_open_one(const cli *run, const char *path, xpsc_format format, xpsc_source **source,
                         xpsc_error *err);

/* These two print why they give false: exit with CLI_USAGE. */

/* What the options say about where a pack's files go. Sets all of `*where`. */
bool cli_folder_options(const cli *run, xpsc_folder_options *where);
/* Check that no option for packs was given with a lone file. */
bool cli_check_lone_file(const cli *run);

/* Print the error or the totals, and give the exit status. The words are for files changed and not.
 */
int cli_finish_folder(const cli *run, xpsc_status status, const xpsc_folder_summary *done,
                      const char *did, const char *spared, const xpsc_error *err);

#endif
