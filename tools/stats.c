/* xpsc stats: what scenery costs in each encoding. */
#include "cli.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifndef _WIN32
#include <langinfo.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <wchar.h>
#endif

/* Each is an option, and the extension that implies it. */
static const char *const formats[] = {
    [XPSC_REPORT_JSON] = ".json",
    [XPSC_REPORT_CSV] = ".csv",
    [XPSC_REPORT_HTML] = ".html",
    [XPSC_REPORT_SVG] = ".svg",
};

static bool choose_format(const cli *run, const char *output, xpsc_report_format *format)
{
    size_t asked = 0;
    for (size_t i = XPSC_REPORT_JSON; i < sizeof formats / sizeof *formats; i++) {
        bool flag = cli_flag(run, formats[i] + 1);
        asked += flag;
        if (flag || (asked == 0 && cli_ends_with(output, formats[i])))
            *format = (xpsc_report_format)i;
    }
    if (asked > 1)
        cli_usage(run, "give only one of --json, --csv, --html and --svg");
    return asked <= 1;
}

static bool choose_rows(const cli *run, xpsc_report_options *report)
{
    int by = -1;
    double top = 0;
    if (!cli_choice(run, "by", &by) || !cli_positive(run, "top", &top))
        return false;
    if (top != floor(top)) {
        cli_usage(run, "--top takes a whole number");
        return false;
    }
    report->by = (xpsc_grouping)(XPSC_BY_FILE + by);
    report->top = cli_flag(run, "all") || top > UINT32_MAX ? SIZE_MAX : (size_t)top;
    if (report->by == XPSC_BY_NOTHING && report->top)
        report->by = XPSC_BY_FILE;
    return true;
}

/* The value of an environment variable, or NULL if it is unset or empty. */
static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

#ifndef _WIN32
static size_t columns_of(xpsc_text character)
{
    wchar_t wide;
    int columns = mbtowc(&wide, character.data, character.size) > 0 ? wcwidth(wide) : -1;
    return columns < 0 ? 1 : (size_t)columns;
}
#endif

static void fit_terminal(const char *output, xpsc_report_options *report)
{
    const char *kind = setting("TERM"), *columns = setting("COLUMNS");
    bool terminal = strcmp(output, "-") == 0 && isatty(STDOUT_FILENO);
    report->color = terminal && !setting("NO_COLOR") && kind && strcmp(kind, "dumb") != 0;
#ifndef _WIN32
    report->unicode = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    if (!report->unicode)
        setlocale(LC_CTYPE, "C.UTF-8"); /* Names are printed in UTF-8 all the same. */
    report->columns_of = columns_of;
    struct winsize window;
    if (terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0)
        report->width = window.ws_col;
#endif
    if (columns)
        report->width = (unsigned)strtoul(columns, NULL, 10);
}

/* Name the options that would add to this report. */
static void advise(const xpsc_stats *stats, xpsc_report_options *report, char *text, size_t size)
{
    xpsc_figures all = {.size = sizeof all};
    if (xpsc_stats_get(stats, XPSC_BY_NOTHING, 0, NULL, &all) != XPSC_OK)
        return;
    snprintf(text, size, "For more, add%s%s%s%s.", all.optimized_bytes ? "" : " --optimized",
             all.forms[XPSC_ENCODING_LEGACY].compressed_bytes ? "" : " --compressed",
             all.packed_bytes[XPSC_ENCODING_LEGACY] || !all.apt_files ? "" : " --packed",
             report->details || report->format == XPSC_REPORT_HTML ? "" : " --details");
    report->footnote = strstr(text, "--") ? text : NULL;
}

static int run_stats(cli *run)
{
    const char *output = cli_flag(run, "output") ? cli_value(run, "output") : "-";
    xpsc_report_options report = {
        .size = sizeof report, .details = cli_flag(run, "details") || cli_flag(run, "each-pool")};
    xpsc_dsf_read_options dsf;
    if (!choose_format(run, output, &report.format) || !choose_rows(run, &report) ||
        !cli_tile_options(run, &dsf))
        return CLI_USAGE;
    fit_terminal(output, &report);
    const xpsc_stats_options options = {
        .size = sizeof options,
        .airports = report.by == XPSC_BY_AIRPORT || report.format == XPSC_REPORT_HTML,
        .compressed = cli_flag(run, "compressed"),
        .optimized = cli_flag(run, "optimized") || report.by == XPSC_BY_PACK,
        .packed = cli_flag(run, "packed"),
        .each_pool = cli_flag(run, "each-pool"),
        .picture = report.format == XPSC_REPORT_HTML,
        .dsf = &dsf,
    };

    xpsc_stats *stats = NULL;
    xpsc_sink *sink = NULL;
    xpsc_error err;
    uint64_t failures = 0;
    /* The output comes first, so that a bad name does not waste the measuring. */
    xpsc_status status = cli_create(run, output, &sink, &err);
    if (status == XPSC_OK)
        status = xpsc_stats_new(run->context, &options, &stats, &err);
    if (status == XPSC_OK && report.by == XPSC_BY_PACK && run->operand_count == 1 &&
        xpsc_holds_files(run->operands[0]))
        status = xpsc_stats_add_packs(stats, run->operands[0], &failures, &err);
    else if (status == XPSC_OK)
        status =
            xpsc_stats_add_paths(stats, run->operands, run->operand_count, stdin, &failures, &err);
    bool measured = status == XPSC_OK && xpsc_stats_count(stats, XPSC_BY_FILE) > 0;
    cli_console_clear(run);
    char footnote[80];
    advise(stats, &report, footnote, sizeof footnote);
    if (measured)
        status = xpsc_stats_write(stats, sink, &report, &err);
    if (measured && status == XPSC_OK)
        status = xpsc_sink_commit(sink, &err);
    xpsc_sink_free(sink);
    xpsc_stats_free(stats);

    if (status != XPSC_OK)
        return cli_fail(run, &err);
    return failures ? CLI_FAILED : measured ? CLI_DONE : cli_found_nothing(run);
}

static const cli_option options[] = {
    CLI_OPTION_JSON,
    {"csv", 0, NULL, "print one row for each file or group"},
    {"html", 0, NULL, "write one self-contained page"},
    {"svg", 0, NULL, "draw the proposal's claims against the measurement"},
    {"by", 0, "file|airport|kind|pack", "break the result down, and rank the parts"},
    {"top", 0, "N", "list N gains and N losses (default 10)"},
    {"all", 0, NULL, "list every file or group"},
    {"compressed", 0, NULL, "also measure both encodings in gzip or 7z"},
    {"optimized", 0, NULL, "also measure what xpsc optimize writes"},
    {"packed", 0, NULL, "also measure both encodings of apt.dat in apz"},
    {"details", 0, NULL, "print every table, and not just one screen"},
    {"each-pool", 0, NULL, "list a tile's pools one by one"},
    CLI_OPTIONS_TILE,
    CLI_OPTIONS_OUTPUT,
    {0},
};

const cli_command cli_stats_command = {
    .name = "stats",
    .summary = "measure what scenery costs in each encoding",
    .usage = "PATH... [--json | --csv | --html | --svg] [--by file|airport|kind|pack] [-o FILE]",
    .description =
        "Compare the legacy and V/C encodings of apt.dat files, DSF tiles and folders of\n"
        "them, and show what else would make them smaller and whether X-Plane would load\n"
        "the result. A PATH may also be a saved --json result.\n"
        "A bad file is reported and left out, and the exit status is then 1.",
    .options = options,
    .examples = "xpsc stats apt.dat\n"
                "xpsc stats 'Custom Scenery' --compressed --html -o report.html\n"
                "xpsc stats 'Custom Scenery' --by pack\n"
                "xpsc stats europe.json asia.json --by file",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .walks = true,
    .run = run_stats,
};
