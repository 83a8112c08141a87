/* What the commands on installations share. */
#ifndef XPSC_TOOLS_PACKS_H
#define XPSC_TOOLS_PACKS_H

#include "cli.h"

#include <xpsc/packs.h>

/* clang-format off */
#define CLI_OPTION_NO_CACHE {"no-cache", 0, NULL, "neither read nor write the index in your cache folder"}
/* clang-format on */

typedef struct cli_installation_options {
    xpsc_installation_options given;
    char cache[4096];
} cli_installation_options;

/* What --no-cache and --xplane say, as far as the command has them. The result must not move. */
void cli_read_installation_options(const cli *run, cli_installation_options *options);

xpsc_status cli_open_installation(const cli *run, const char *root,
                                  xpsc_installation **installation, xpsc_error *err);

/* Fail if it has none, naming the first operand. */
xpsc_status cli_require_packs(const cli *run, const xpsc_installation *installation,
                              xpsc_error *err);

/* Print text safely, and then blanks up to `width` characters. */
void cli_print_padded(xpsc_text text, size_t width);

#endif
