/*
 * Holding back results that are printed as they are found, so that they appear whole or not at all.
 */
#ifndef XPSC_TOOLS_SPOOL_H
#define XPSC_TOOLS_SPOOL_H

#include "cli.h"

/* A temporary file, or standard output itself if there is nowhere to make one. */
FILE *cli_spool_open(void);

/* Close it. If `status` is CLI_DONE, first copy it to standard output. Gives the exit status. */
int cli_spool_close(const cli *run, FILE *spool, int status);

#endif
