/* What the subcommands share: arguments, files, diagnostics. */
#ifndef XPSC_TOOLS_CLI_H
#define XPSC_TOOLS_CLI_H

#include <inttypes.h>
#include <stdio.h>
#include <xpsc/xpsc.h>

#ifdef __MINGW32__
#define CLI_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define CLI_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define CLI_PRINTF(string, first)
#endif

enum {
    CLI_DONE = 0,
    CLI_FAILED = 1,
    CLI_USAGE = 2
};

typedef struct cli_option {
    const char *name;
    char letter;       /* The short form, or 0. */
    const char *value; /* What to call its value, or NULL for a flag. */
    const char *help;
} cli_option;

/* Options that several commands take. */
/* clang-format off */
#define CLI_OPTION_JSON {"json", 0, NULL, "print JSON"}
#define CLI_OPTIONS_OUTPUT \
    {"output", 'o', "FILE", "write to FILE; - is standard output"}, \
    {"force", 'f', NULL, "replace a file that already exists"}
#define CLI_OPTION_COMPRESS {"compress", 0, "none|gzip|7z|apz", "pack the output this way"}
#define CLI_OPTIONS_TILE \
    {"rescue", 0, NULL, "read a tile whose MD5 is wrong"}, \
    {"roads", 0, "draped|absolute", "what a tile's road elevations mean; default: by its network"}
#define CLI_OPTIONS_IN_PLACE \
    {"in-place", 0, NULL, "replace the input once the output is verified; keeps NAME.bak"}, \
    {"no-backup", 0, NULL, "with --in-place, keep no NAME.bak"}
/* clang-format on */

typedef struct cli cli;

typedef struct cli_command {
    const char *name;
    const char *summary;       /* One line, in lower case. */
    const char *usage;         /* What follows the name. */
    const char *description;   /* Wrapped to 80 columns. */
    const cli_option *options; /* Ends with an entry that has no name. */
    const char *examples;      /* One command on each line. */
    size_t least_operands, most_operands;
    bool walks;        /* It takes folders, and works on several files at once. */
    int (*run)(cli *); /* Gives the exit status. */
} cli_command;

#define COMMAND(name) extern const cli_command cli_##name##_command;
#include "commands.def"
#undef COMMAND

typedef struct cli_setting {
    const cli_option *option;
    const char *value;
} cli_setting;

/* One run of a command. */
struct cli {
    const cli_command *command;
    const char **operands;
    size_t operand_count;
    cli_setting *settings; /* The options, as they were given. */
    size_t setting_count;
    xpsc_context *context; /* Prints diagnostics and progress. */
    struct cli_console *console;
    xpsc_sink *json_sink;
    xpsc_json *json;
};

/* arguments.c. A function that gives false has printed why: exit with CLI_USAGE. */
extern const cli_option cli_common_options[];
bool cli_parse(cli *run, int argc, char **argv);
bool cli_flag(const cli *run, const char *option);
/* The last value given, or NULL. */
const char *cli_value(const cli *run, const char *option);
/* These leave `*value` as it is if the option is absent. */
bool cli_number(const cli *run, const char *option, double *value);
bool cli_positive(const cli *run, const char *option, double *value);
/* Written as LON,LAT. */
bool cli_point(const cli *run, const char *option, xpsc_point *point);
/* The position of the value among the option's "a|b|c". */
bool cli_choice(const cli *run, const char *option, int *value);
/* What CLI_OPTIONS_TILE say. Sets all of `*options`. */
bool cli_tile_options(const cli *run, xpsc_dsf_read_options *options);
/* Print a usage error, and give CLI_USAGE. */
int cli_usage(const cli *run, const char *format, ...) CLI_PRINTF(2, 3);

/* The comma-separated values of an option, which may be given more than once. It starts zeroed. */
typedef struct cli_list {
    char *text;
    const char **items;
    size_t count;
} cli_list;
/* False if there is no memory. Free the list either way. */
bool cli_read_list(const cli *run, const char *option, cli_list *list);
void cli_free_list(cli_list *list);

/* help.c */
void cli_print_overview(FILE *out, const cli_command *const *commands);
void cli_print_help(const cli_command *command);

/* console.c */
bool cli_console_open(cli *run);
/* Say how many diagnostics were held back, and clear the progress bar. */
void cli_console_close(cli *run);
/* Clear the progress bar before printing something else. */
void cli_console_clear(const cli *run);
/* Print a diagnostic on standard error, unless there have been too many of its code. */
void cli_report(const cli *run, const xpsc_diagnostic *diagnostic);
/* Print an error, and give CLI_FAILED. */
int cli_fail(const cli *run, const xpsc_error *err);
/* Describe a failed allocation, and give XPSC_E_MEMORY. */
xpsc_status cli_no_memory(xpsc_error *err);
/* Say that the folders given hold no scenery, and give CLI_FAILED. */
int cli_found_nothing(const cli *run);
/* Print a line on standard error, unless --quiet. Its text is made safe for a terminal. */
void cli_note(const cli *run, const char *format, ...) CLI_PRINTF(2, 3);
/* "file:line:column: warning: text; remedy [code]" */
void cli_print_diagnostic(FILE *out, const xpsc_diagnostic *diagnostic);

/* hints.c: a diagnostic's remedy, with the option or command that follows it. */
typedef struct cli_advice {
    char text[sizeof((xpsc_diagnostic *)0)->remedy + 128];
} cli_advice;
cli_advice cli_remedy(const xpsc_diagnostic *diagnostic);

/* interrupt.c */
void cli_catch_interrupts(void);
/* Whether a signal has asked the command to stop. */
bool cli_interrupted(void);
void cli_die_if_interrupted(void);

/* print.c */
void cli_print_text(FILE *out, xpsc_text text, xpsc_escape escape);
/* "s" unless `count` is 1. */
const char *cli_plural(uint64_t count);

/* files.c. "-" is standard input or output. */
bool cli_ends_with(const char *path, const char *suffix);
xpsc_status cli_open(const cli *run, const char *path, xpsc_source **source, xpsc_error *err);
/* Honours --force. */
xpsc_status cli_create(const cli *run, const char *path, xpsc_sink **sink, xpsc_error *err);
/* Check -o, --in-place, --no-backup, --dry-run and --compress, as far as the command has them. */
bool cli_check_output(const cli *run);
/* What --in-place, --no-backup and --force say about a file that is already there. */
xpsc_existing cli_existing(const cli *run);
/* How to pack the file `path`, made from one packed as `input`: by --compress, then by name. */
xpsc_compression cli_compression(const cli *run, const char *path, xpsc_compression input);
/* The sink that the options checked above ask for, for what is made from `source`. */
xpsc_status cli_create_output(const cli *run, xpsc_source *source, xpsc_sink **sink,
                              xpsc_error *err);

/* inputs.c: open the first `count` operands. Close them even if this fails. */
xpsc_status cli_open_all(const cli *run, size_t count, xpsc_source ***sources, xpsc_error *err);
void cli_close_all(xpsc_source **sources);

/* extract.c: say what an extraction or a merge wrote. */
void cli_note_edit(const cli *run, const xpsc_edit_summary *summary);
/* Commit the sink if `status` is XPSC_OK, free both, and give the outcome. */
xpsc_status cli_finish(xpsc_status status, xpsc_source *source, xpsc_sink *sink, xpsc_error *err);

/*
 * json.c: a writer on `out`, inside its outermost object; and the end of that object. After a
 * failure it need not be ended, and what it still holds is dropped.
 */
xpsc_json *cli_json_begin(cli *run, FILE *out);
void cli_json_end(cli *run);

#ifdef _WIN32
/* system_windows.c */
void cli_windows_start(int *argc, char ***argv);
/* tmpfile() wants the root of the disk there, where few users may write. */
FILE *cli_windows_tmpfile(void);
/* Windows has no iconv. Gives the size of the UTF-8, or SIZE_MAX; it may change `from`. */
size_t cli_from_utf16(char *from, size_t size, bool big_endian, char *to, size_t room);
#endif

#endif
