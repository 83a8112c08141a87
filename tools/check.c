/* xpsc check: validate files and packs. */
#include "check_packs.h"

static void print_json(xpsc_json *json, const xpsc_pack *pack, const xpsc_diagnostic *finding)
{
    xpsc_json_object(json, NULL, XPSC_JSON_LINES);
    xpsc_json_string(json, "path", finding->file);
    if (pack)
        xpsc_json_string(json, "pack", pack->name);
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

/* Repeats are capped as in any command, but outside packs every error is shown. */
static void take_pack_finding(void *user, const xpsc_pack *pack, const xpsc_diagnostic *finding)
{
    cli_checking *self = user;
    bool warning = finding->status == XPSC_OK;
    self->warnings += warning;
    self->errors += !warning;
    if (self->json) {
        print_json(self->json, pack, finding);
    } else if ((warning || pack) && !cli_flag(self->run, "all")) {
        cli_report(self->run, finding);
    } else {
        cli_console_clear(self->run);
        cli_print_diagnostic(stderr, finding);
    }
}

static void take_finding(void *user, const xpsc_diagnostic *finding)
{
    take_pack_finding(user, NULL, finding);
}

static xpsc_status check_file(void *user, const xpsc_walk_file *file, const xpsc_context *context,
                              xpsc_source *source, xpsc_error *err)
{
    const cli_checking *self = user;
    (void)file;
    (void)context;
    return xpsc_check(source, &self->options, NULL, err);
}

static xpsc_status count_file(void *user, const xpsc_walk_file *file, const xpsc_error *failure,
                              xpsc_error *err)
{
    cli_checking *self = user;
    (void)file;
    (void)failure;
    (void)err;
    self->files++;
    return XPSC_OK;
}

/* Files that are named one after another share a walk, and so the cores. */
static void check_operands(cli_checking *self)
{
    const cli *run = self->run;
    xpsc_walk_visitor visitor = {.size = sizeof visitor,
                                 .user = self,
                                 .work = check_file,
                                 .done = count_file,
                                 .standard_input = stdin};
    xpsc_status status = XPSC_OK;
    for (size_t i = 0; i < run->operand_count && status != XPSC_E_CANCELLED;) {
        const char *const *paths = run->operands + i;
        size_t files = 0;
        xpsc_error err;
        while (i + files < run->operand_count && !cli_may_hold_packs(paths[files]))
            files++;
        status = files ? xpsc_walk(run->context, paths, files, &visitor, NULL, &err)
                       : cli_check_packs(self, paths[0], take_pack_finding, &err);
        if (status != XPSC_OK)
            take_finding(self, &err);
        i += files ? files : 1;
    }
}

static void print_total(cli_checking *self)
{
    xpsc_json *json = self->json;
    cli_console_clear(self->run);
    xpsc_json_end(json);
    cli_give_verdicts(self);
    if (json) {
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
    bool packs = false;
    for (size_t i = 0; i < run->operand_count; i++)
        packs |= cli_may_hold_packs(run->operands[i]);
    if (!packs && (cli_flag(run, "xplane") || cli_flag(run, "unused")))
        return cli_usage(run, "--xplane and --unused need the folder or the zip of a pack");
    if (!cli_tile_options(run, &dsf))
        return CLI_USAGE;
    cli_checking self = {.run = run,
                         .options = {.size = sizeof self.options,
                                     .gateway = cli_flag(run, "gateway"),
                                     .no_geometry = cli_flag(run, "no-geometry"),
                                     .dsf = &dsf}};
    if (cli_flag(run, "json")) {
        self.json = cli_json_begin(run, stdout);
        xpsc_json_array(self.json, "diagnostics", XPSC_JSON_LINES);
    }
    xpsc_context_on_diagnostic(run->context, take_finding, &self);
    check_operands(&self);
    print_total(&self);
    if (self.errors)
        return CLI_FAILED;
    return self.files || self.verdict_count ? CLI_DONE : cli_found_nothing(run);
}

const cli_command cli_check_command = {
    .name = "check",
    .summary = "report every fault of files, packs and installations",
    .usage = "PATH... [--json] [--strict] [--gateway] [--xplane ROOT] [--unused]",
    .description =
        "Check apt.dat files and DSF tiles, or all of them below a folder. An error is\n"
        "data that cannot be understood or that X-Plane will ignore, and makes the exit\n"
        "status 1. All else is a warning, WorldEditor's rules for export included.\n"
        "\n"
        "In a pack, its zip or an X-Plane folder, also check the layout, the order, and\n"
        "that every object and texture exists. Disabled packs are left out.",
    .options =
        (const cli_option[]){
            CLI_OPTION_JSON,
            {"gateway", 0, NULL, "add the rules for submitting an airport to the Gateway"},
            {"no-geometry", 0, NULL, "leave out the rules that follow curves, for speed"},
            CLI_OPTIONS_TILE,
            {"xplane", 0, "ROOT", "look for a pack's libraries in this installation"},
            {"unused", 0, NULL, "report a pack's art files to which nothing refers"},
            CLI_OPTION_NO_CACHE,
            {"all", 0, NULL, "show every finding, however often its code repeats"},
            {0},
        },
    .examples = "xpsc check 'Custom Scenery/My Airport'\n"
                "xpsc check download.zip --xplane 'X-Plane 12'\n"
                "xpsc check --gateway --strict apt.dat\n"
                "xpsc check --json +47-123.dsf",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .walks = true,
    .run = run_check,
};
