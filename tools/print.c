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

cli_digits cli_grouped(uint64_t value)
{
    cli_digits grouped = {{0}};
    char digits[24], *out = grouped.text;
    int count = snprintf(digits, sizeof digits, "%" PRIu64, value);
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return grouped;
}

const char *cli_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
