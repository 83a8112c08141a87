/* xpsc check: validate files and packs. */
#include "cli.h"

typedef struct checking {
    cli *run;
    xpsc_check_options options;
    xpsc_json *json; /* NULL for text. */
    uint64_t files, errors, warnings;
} checking;

static void print_json(xpsc_json *json, const xpsc_diagnostic *finding)
{
    xpsc_json_object(json, NULL, XPSC_JSON_LINES);
    xpsc_json_string(json, "path", finding->file);
    if (finding->line)
        xpsc_json_count(json, "line", finding->line);
    else
        xpsc_json_count(json, "offset", finding->offset < 0 ? 0 : (uint64_t)finding->offset);
    if (finding->line && finding->column)
        xpsc_json_count(json, "column", finding->column);
    if (finding->atom[0])
        xpsc_json_string(json, "atom", finding->atom);
    xpsc_json_string(json, "severity", finding->status == XPSC_OK ? "warning" : "error");
    xpsc_json_string(json, "code", finding->code);
    xpsc_json_string(json, "message", finding->message);
    xpsc_json_string(json, "remedy", cli_remedy(finding).text);
    xpsc_json_end(json);
}

/* Repeats of a warning are capped as in any command, but every error is shown. */
static void take_finding(void *user, const xpsc_diagnostic *finding)
{
    checking *self = user;
    bool warning = finding->status == XPSC_OK;
    self->warnings += warning;
    self->errors += !warning;
    if (self->json) {
        print_json(self->json, finding);
    } else if (warning && !cli_flag(self->run, "all")) {
        cli_report(self->run, finding);
    } else {
        cli_console_clear(self->run);
        cli_print_diagnostic(stderr, finding);
    }
}

static xpsc_status check_file(void *user, const xpsc_walk_file *file, const xpsc_context *context,
                              xpsc_source *source, xpsc_error *err)
{
    const checking *self = user;
    (void)file;
    (void)context;
    return xpsc_check(source, &self->options, NULL, err);
}

static xpsc_status count_file(void *user, const xpsc_walk_file *file, const xpsc_error *failure,
                              xpsc_error *err)
{
    checking *self = user;
    (void)file;
    (void)failure;
    (void)err;
    self->files++;
    return XPSC_OK;
}

static void print_total(checking *self)
{
    xpsc_json *json = self->json;
    cli_console_clear(self->run);
    if (json) {
        xpsc_json_end(json);
        xpsc_json_object(json, "total", XPSC_JSON_LINES);
        xpsc_json_count(json, "files", self->files);
        xpsc_json_count(json, "errors", self->errors);
        xpsc_json_count(json, "warnings", self->warnings);
        xpsc_json_end(json);
        cli_json_end(self->run);
    } else if (!cli_flag(self->run, "quiet")) {
        printf("%s file%s checked: %s error%s, %s warning%s\n",
               xpsc_digits_grouped(self->files).text, cli_plural(self->files),
               xpsc_digits_grouped(self->errors).text, cli_plural(self->errors),
               xpsc_digits_grouped(self->warnings).text, cli_plural(self->warnings));
    }
}

static int run_check(cli *run)
{
    xpsc_dsf_read_options dsf;
    if (!cli_tile_options(run, &dsf))
        return CLI_USAGE;
    checking self = {.run = run,
                     .options = {.size = sizeof self.options,
                                 .gateway = cli_flag(run, "gateway"),
                                 .no_geometry = cli_flag(run, "no-geometry"),
                                 .dsf = &dsf}};
    xpsc_walk_visitor visitor = {.size = sizeof visitor,
                                 .user = &self,
                                 .work = check_file,
                                 .done = count_file,
                                 .standard_input = stdin};
    if (cli_flag(run, "json")) {
        self.json = cli_json_begin(run, stdout);
        xpsc_json_array(self.json, "diagnostics", XPSC_JSON_LINES);
    }
    xpsc_error err;
    xpsc_context_on_diagnostic(run->context, take_finding, &self);
    if (xpsc_walk(run->context, run->operands, run->operand_count, &visitor, NULL, &err) != XPSC_OK)
        take_finding(&self, &err);
    print_total(&self);
    return self.errors ? CLI_FAILED : self.files ? CLI_DONE : cli_found_nothing(run);
}

const cli_command cli_check_command = {
    .name = "check",
    .summary = "report every fault of files and scenery packs",
    .usage = "PATH... [--json] [--strict] [--gateway]",
    .description =
        "Check apt.dat files and DSF tiles, or all of them below a folder. An error is\n"
        "data that cannot be understood or that X-Plane will ignore, and makes the exit\n"
        "status 1. All else is a warning, WorldEditor's rules for export included.",
    .options =
        (const cli_option[]){
            CLI_OPTION_JSON,
            {"gateway", 0, NULL, "add the rules for submitting an airport to the Gateway"},
            {"no-geometry", 0, NULL, "leave out the rules that follow curves, for speed"},
            CLI_OPTIONS_TILE,
            {"all", 0, NULL, "show every warning, however often its code repeats"},
            {0},
        },
    .examples = "xpsc check 'Custom Scenery/My Airport'\n"
                "xpsc check --gateway --strict apt.dat\n"
                "xpsc check --json +47-123.dsf",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .walks = true,
    .run = run_check,
};
