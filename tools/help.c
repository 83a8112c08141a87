/* The --help texts, made from the commands' own tables. */
#include "cli.h"

#include <string.h>

void cli_print_overview(FILE *out, const cli_command *const *commands)
{
    fputs("usage: xpsc COMMAND [OPTION...] [FILE...]\n\n"
          "Read, migrate, check and measure X-Plane scenery: apt.dat files and DSF tiles.\n\n"
          "Commands:\n",
          out);
    for (; *commands; commands++)
        fprintf(out, "  %-10s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\n'xpsc COMMAND --help' gives options and examples; 'xpsc --version' the version.\n"
          "Exit status: 0 done, 1 bad data, failed I/O or findings, 2 bad usage.\n",
          out);
}

static void print_options(const char *title, const cli_option *option)
{
    const int help_column = 26;
    if (option && option->name)
        printf("\n%s:\n", title);
    for (; option && option->name; option++) {
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("--%s", option->name);
        if (option->value)
            width += printf(" %s", option->value);
        if (width + 2 > help_column) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", help_column - width, "", option->help);
    }
}

void cli_print_help(const cli_command *command)
{
    printf("usage: xpsc %s %s\n\n%s\n", command->name, command->usage, command->description);
    print_options("Options", command->options);
    print_options("Common options", cli_common_options);
    fputs("\nExamples:\n", stdout);
    for (const char *line = command->examples; *line;) {
        size_t size = strcspn(line, "\n");
        printf("  %.*s\n", (int)size, line);
        line += size + (line[size] == '\n');
    }
}
