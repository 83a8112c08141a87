/* xpsc optimize: the same scenery in fewer bytes. */
#include "folders.h"

static void report_refit(const cli *run, const xpsc_optimization *done)
{
    cli_note(run, "  refitted %s of %s %s", xpsc_digits_grouped(done->chains_refitted).text,
             xpsc_digits_grouped(done->chains).text,
             done->format == XPSC_FORMAT_APT ? "chains" : "road chains");
    cli_note(run, "  points saved: %s", xpsc_digits_grouped(done->points_saved).text);
    if (done->bytes_after <= done->bytes_before)
        cli_note(run, "  bytes saved: %s",
                 xpsc_digits_grouped(done->bytes_before - done->bytes_after).text);
    cli_note(run, "  worst deviation: %.4g m", done->deviation);
}

static void report(const cli *run, const char *path, const xpsc_optimization *done)
{
    uint64_t before = done->bytes_before, after = done->bytes_after;
    uint64_t tenths = before ? (1000 * after + before / 2) / before : 1000;
    cli_note(run, "%s: %s -> %s bytes (%" PRIu64 ".%" PRIu64 "%%), %s", path,
             xpsc_digits_grouped(before).text, xpsc_digits_grouped(after).text, tenths / 10,
             tenths % 10,
             done->unchanged         ? "unchanged: nothing smaller was found"
             : done->chains_refitted ? "refitted and verified"
                                     : "verified");
    if (cli_flag(run, "tolerance"))
        report_refit(run, done);
}

static void report_file(void *run, const xpsc_folder_file *file)
{
    if (file->changed)
        report(run, file->path, file->optimization);
}

static int optimize_folder(cli *run, const xpsc_optimize_options *options)
{
    xpsc_folder_summary done = {.size = sizeof done};
    xpsc_folder_options where;
    xpsc_error err;
    if (!cli_folder_options(run, &where))
        return CLI_USAGE;
    where.on_file = report_file;
    where.user = run;
    xpsc_status status =
        xpsc_optimize_folder(run->context, run->operands[0], options, &where, &done, &err);
    return cli_finish_folder(run, status, &done, "changed", "with nothing smaller found", &err);
}

static int run_optimize(cli *run)
{
    xpsc_dsf_read_options dsf;
    xpsc_optimize_options options = {.size = sizeof options, .dsf = &dsf};
    if (!cli_tile_options(run, &dsf) || !cli_positive(run, "tolerance", &options.tolerance) ||
        !cli_check_output(run))
        return CLI_USAGE;
    if (cli_is_pack(run->operands[0]))
        return optimize_folder(run, &options);
    if (!cli_check_lone_file(run))
        return CLI_USAGE;

    xpsc_optimization done = {.size = sizeof done};
    xpsc_source *source;
    xpsc_sink *sink = NULL;
    xpsc_error err;
    xpsc_status status = cli_open(run, run->operands[0], &source, &err);
    if (status == XPSC_OK)
        status = cli_create_output(run, source, &sink, &err);
    if (status == XPSC_OK)
        status = xpsc_optimize(source, sink, &options, &done, &err);
    if (cli_finish(status, source, sink, &err) != XPSC_OK)
        return cli_fail(run, &err);
    report(run, run->operands[0], &done);
    return CLI_DONE;
}

const cli_command cli_optimize_command = {
    .name = "optimize",
    .summary = "store the same scenery in fewer bytes",
    .usage = "IN (-o OUT | --in-place | --dry-run)",
    .description =
        "Make an apt.dat file or a DSF tile smaller without changing what it says. The\n"
        "result is an ordinary file in the input's encoding. It is verified before it\n"
        "is kept, and is never larger than the input in the same compression.\n"
        "\n"
        "If IN is a folder or a zip, OUT is a folder, and gets its scenery files in the\n"
        "same layout. --compress then packs the tiles, and leaves apt.dat as it is.",
    .options =
        (const cli_option[]){
            CLI_OPTIONS_OUTPUT,
            CLI_OPTIONS_IN_PLACE,
            CLI_OPTION_WHOLE_PACK,
            CLI_OPTION_COMPRESS,
            {"tolerance", 0, "M", "also refit curves, moving them by at most M metres"},
            {"dry-run", 'n', NULL, "report the sizes, and write nothing"},
            CLI_OPTIONS_TILE,
            {0},
        },
    .examples = "xpsc optimize +47-009.dsf --compress 7z --in-place\n"
                "xpsc optimize pack.zip --whole-pack --compress 7z -o smaller\n"
                "xpsc optimize apt.dat -o small.dat --tolerance 0.05",
    .least_operands = 1,
    .most_operands = 1,
    .walks = true,
    .run = run_optimize,
};
