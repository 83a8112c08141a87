/* Standard error: diagnostics, with repeats capped, and the progress bar. */
#include "cli.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    REPEATS_SHOWN = 10,
    MOST_CODES = 256,
    BAR_WIDTH = 30
};

struct cli_console {
    struct {
        const char *code;
        uint64_t count;
    } seen[MOST_CODES];
    size_t codes;
    bool terminal, bar_shown;
    double next_bar; /* When the bar is next due, in seconds. */
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void cli_console_clear(const cli *run)
{
    if (run->console->bar_shown)
        fputs("\r\033[K", stderr);
    run->console->bar_shown = false;
}

static bool show_progress(void *user, const char *name, uint64_t done, uint64_t total)
{
    const cli *run = user;
    struct cli_console *console = run->console;
    if (cli_interrupted())
        return false;
    if (!console->terminal || now() < console->next_bar || cli_flag(run, "quiet"))
        return true;
    console->next_bar = now() + 0.1;
    console->bar_shown = true;

    if (total && done <= total) {
        int filled = (int)(BAR_WIDTH * done / total);
        fprintf(stderr, "\r[%.*s%*s] %3d%% ", filled, "##############################",
                BAR_WIDTH - filled, "", (int)(100 * done / total));
    } else {
        fprintf(stderr, "\r%s bytes ", xpsc_digits_grouped(done).text);
    }
    xpsc_text tail = xpsc_text_of(name);
    if (tail.size > 36)
        tail = (xpsc_text){tail.data + tail.size - 36, 36};
    cli_print_text(stderr, tail, XPSC_ESCAPE_TERMINAL);
    fputs("\033[K", stderr);
    fflush(stderr);
    return true;
}

static void print_safely(FILE *out, const char *text)
{
    cli_print_text(out, xpsc_text_of(text), XPSC_ESCAPE_TERMINAL);
}

void cli_print_diagnostic(FILE *out, const xpsc_diagnostic *diagnostic)
{
    print_safely(out, diagnostic->file[0] ? diagnostic->file : "xpsc");
    if (diagnostic->line)
        fprintf(out, ":%" PRIu64, diagnostic->line);
    if (diagnostic->line && diagnostic->column)
        fprintf(out, ":%" PRIu32, diagnostic->column);
    if (diagnostic->offset >= 0)
        fprintf(out, ": offset %" PRId64, diagnostic->offset);
    if (diagnostic->atom[0]) {
        fputs(" in ", out);
        print_safely(out, diagnostic->atom);
    }
    fputs(diagnostic->status == XPSC_OK ? ": warning: " : ": error: ", out);
    print_safely(out, diagnostic->message);
    if (diagnostic->remedy[0])
        fputs("; ", out);
    print_safely(out, cli_remedy(diagnostic).text);
    fprintf(out, " [%s]\n", diagnostic->code);
}

static uint64_t count_repeat(struct cli_console *console, const char *code)
{
    size_t i = 0;
    while (i < console->codes && strcmp(console->seen[i].code, code) != 0)
        i++;
    if (i == MOST_CODES)
        return 1;
    console->codes += i == console->codes;
    console->seen[i].code = code;
    return ++console->seen[i].count;
}

void cli_report(const cli *run, const xpsc_diagnostic *diagnostic)
{
    if (diagnostic->status == XPSC_OK && cli_flag(run, "quiet"))
        return;
    if (count_repeat(run->console, diagnostic->code) > REPEATS_SHOWN)
        return;
    cli_console_clear(run);
    cli_print_diagnostic(stderr, diagnostic);
    fflush(stderr); /* Windows has no line buffering. */
}

static void report_diagnostic(void *run, const xpsc_diagnostic *diagnostic)
{
    cli_report(run, diagnostic);
}

int cli_fail(const cli *run, const xpsc_error *err)
{
    cli_console_clear(run);
    if (!cli_interrupted())
        cli_print_diagnostic(stderr, err);
    return CLI_FAILED;
}

xpsc_status cli_no_memory(xpsc_error *err)
{
    *err = (xpsc_error){.status = XPSC_E_MEMORY,
                        .offset = -1,
                        .code = "out-of-memory",
                        .message = "out of memory",
                        .remedy = "free some memory, or work on fewer files"};
    return XPSC_E_MEMORY;
}

int cli_found_nothing(const cli *run)
{
    xpsc_error err = {
        .status = XPSC_E_NOT_FOUND,
        .offset = -1,
        .code = "no-scenery",
        .message = "there is no apt.dat file or DSF tile here",
        .remedy = "name a scenery pack, or a folder of packs",
    };
    snprintf(err.file, sizeof err.file, "%s", run->operands[0]);
    return cli_fail(run, &err);
}

void cli_note(const cli *run, const char *format, ...)
{
    char text[8192];
    va_list arguments;
    if (cli_flag(run, "quiet"))
        return;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cli_console_clear(run);
    print_safely(stderr, text);
    fputc('\n', stderr);
    fflush(stderr);
}

bool cli_console_open(cli *run)
{
    const char *terminal = getenv("TERM");
    run->console = calloc(1, sizeof *run->console);
    if (!run->console)
        return false;
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    run->console->terminal = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    run->console->next_bar = now() + 0.5;
    xpsc_context_on_diagnostic(run->context, report_diagnostic, run);
    xpsc_context_on_progress(run->context, show_progress, run);
    return true;
}

void cli_console_close(cli *run)
{
    struct cli_console *console = run->console;
    if (!console)
        return;
    cli_console_clear(run);
    for (size_t i = 0; i < console->codes; i++)
        if (console->seen[i].count > REPEATS_SHOWN)
            fprintf(stderr, "xpsc: note: %s more of [%s] not shown\n",
                    xpsc_digits_grouped(console->seen[i].count - REPEATS_SHOWN).text,
                    console->seen[i].code);
    free(console);
}
