/* Printing text from files, and counts. */
#include "cli.h"

#include <stdlib.h>

void cli_print_text(FILE *out, xpsc_text text, xpsc_escape escape)
{
    char usual[1024];
    size_t size = xpsc_text_escape(text, escape, usual, sizeof usual);
    char *large = size < sizeof usual ? NULL : malloc(size + 1);
    if (large)
        xpsc_text_escape(text, escape, large, size + 1);
    fputs(large ? large : usual, out);
    free(large);
}

const char *cli_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
