/* Standing in for DSFTool. */
#ifndef XPSC_TOOLS_DSFTOOL_H
#define XPSC_TOOLS_DSFTOOL_H

#include "cli.h"

/* Call `dispatch`, unless the program is named DSFTool and is asked what only that one answers. */
int cli_dispatch_by_name(int argc, char **argv, int (*dispatch)(int, char **));

#endif
