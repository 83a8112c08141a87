/* xpsc migrate: from one encoding of curves to the other. */
#include "folders.h"

static void report_loss(const cli *run, uint64_t count, const char *what)
{
    if (count)
        cli_note(run, "  %s %s", xpsc_digits_grouped(count).text, what);
}

static void report(const cli *run, const char *path, xpsc_encoding encoding,
                   const xpsc_migration *done)
{
    bool apt = done->format == XPSC_FORMAT_APT, vc = encoding == XPSC_ENCODING_VC;
    cli_note(run, "%s: %s %s of %s %s to %s%s", path,
             cli_flag(run, "dry-run") ? "would migrate" : "migrated",
             xpsc_digits_grouped(done->chains_changed).text, xpsc_digits_grouped(done->chains).text,
             apt ? "chains" : "road chains", vc ? "V/C" : "the legacy encoding",
             cli_flag(run, "verify") || cli_flag(run, "in-place") ? ", verified" : "");
    cli_note(run, "  %s: %s -> %s", apt ? "node rows" : "road points",
             xpsc_digits_grouped(done->records_before).text,
             xpsc_digits_grouped(done->records_after).text);
    if (apt && done->controls_after)
        cli_note(run, "  controls (row 117): %s", xpsc_digits_grouped(done->controls_after).text);
    cli_note(run, "  bytes: %s -> %s", xpsc_digits_grouped(done->bytes_before).text,
             xpsc_digits_grouped(done->bytes_after).text);
    report_loss(run, done->raised, "quadratics were raised to cubics, and will come back");
    report_loss(run, done->lowered, "cubics were lowered to the quadratics they came from");
    report_loss(run, done->flattened, "curved absolute-height roads were flattened for good");
    report_loss(run, done->vertices_merged, "coincident vertices were merged");

    uint64_t shapeless = done->idle_controls + done->lone_controls;
    if (shapeless)
        cli_note(run, "  %s %s%s with no effect on the shape became plain, and will not come back:",
                 xpsc_digits_grouped(shapeless).text, vc ? "Bezier row" : "curve",
                 cli_plural(shapeless));
    report_loss(run, done->idle_controls, "with the control on its own vertex");
    report_loss(run, done->lone_controls, "on a string that is a single row");
}

static void advise(const cli *run)
{
    const char *output = cli_value(run, "output");
    cli_note(run, "X-Plane and WorldEditor do not load V/C files. To go back:");
    cli_note(run, "  xpsc migrate --to legacy %s -o ORIGINAL",
             cli_flag(run, "in-place")                   ? run->operands[0]
             : output && (output[0] != '-' || output[1]) ? output
                                                         : "FILE");
}

typedef struct folder_run {
    const cli *run;
    xpsc_encoding encoding;
} folder_run;

static void report_file(void *user, const xpsc_folder_file *file)
{
    const folder_run *folder = user;
    if (file->changed)
        report(folder->run, file->path, folder->encoding, file->migration);
}

static int migrate_folder(const cli *run, xpsc_encoding encoding,
                          const xpsc_migrate_options *options)
{
    xpsc_folder_summary done = {.size = sizeof done};
    xpsc_folder_options where;
    xpsc_error err;
    if (!cli_folder_options(run, &where))
        return CLI_USAGE;
    where.on_file = report_file;
    where.user = &(folder_run){run, encoding};
    xpsc_status status =
        xpsc_migrate_folder(run->context, run->operands[0], encoding, options, &where, &done, &err);
    int result = cli_finish_folder(run, status, &done, "changed", "with nothing to migrate", &err);
    if (status == XPSC_OK && encoding == XPSC_ENCODING_VC && done.changed)
        advise(run);
    return result;
}

static int run_migrate(cli *run)
{
    int to = -1;
    if (!cli_choice(run, "to", &to) || !cli_check_output(run))
        return CLI_USAGE;
    if (to < 0)
        return cli_usage(run, "say which encoding to write: --to vc or --to legacy");

    xpsc_dsf_read_options dsf;
    xpsc_migrate_options options = {
        .size = sizeof options,
        .tidy = cli_flag(run, "tidy"),
        .verify = cli_flag(run, "verify") || cli_flag(run, "in-place"),
        .dsf = &dsf,
    };
    if (!cli_tile_options(run, &dsf) || !cli_positive(run, "tolerance", &options.tolerance))
        return CLI_USAGE;
    if (options.tolerance > 0 && to != XPSC_ENCODING_LEGACY)
        return cli_usage(run, "--tolerance goes only with --to legacy");
    if (cli_is_pack(run->operands[0]))
        return migrate_folder(run, (xpsc_encoding)to, &options);
    if (!cli_check_lone_file(run))
        return CLI_USAGE;

    xpsc_migration done = {.size = sizeof done};
    xpsc_source *source;
    xpsc_sink *sink = NULL;
    xpsc_error err;
    xpsc_status status = cli_open(run, run->operands[0], &source, &err);
    if (status == XPSC_OK)
        status = cli_create_output(run, source, &sink, &err);
    if (status == XPSC_OK)
        status = xpsc_migrate(source, sink, (xpsc_encoding)to, &options, &done, &err);
    if (cli_finish(status, source, sink, &err) != XPSC_OK)
        return cli_fail(run, &err);

    report(run, run->operands[0], (xpsc_encoding)to, &done);
    if (to == XPSC_ENCODING_VC)
        advise(run);
    return CLI_DONE;
}

const cli_command cli_migrate_command = {
    .name = "migrate",
    .summary = "rewrite curves in the V/C or the legacy encoding",
    .usage = "--to vc|legacy IN (-o OUT | --in-place | --dry-run)",
    .description =
        "Rewrite the curves of an apt.dat file, or the roads of a DSF tile, in the other\n"
        "encoding. Everything else stays byte for byte, and migrating back gives the\n"
        "original. X-Plane loads only the legacy encoding.\n"
        "\n"
        "If IN is a folder or a zip, OUT is a folder, and gets its scenery files in the\n"
        "same layout.",
    .options =
        (const cli_option[]){
            {"to", 0, "legacy|vc", "the encoding to write"},
            CLI_OPTIONS_OUTPUT,
            CLI_OPTIONS_IN_PLACE,
            CLI_OPTION_WHOLE_PACK,
            CLI_OPTION_COMPRESS,
            {"tidy", 0, NULL, "also merge redundant rows, which then do not come back"},
            {"tolerance", 0, "M", "flatten curved absolute-height roads to within M metres"},
            {"verify", 0, NULL, "read the output again and compare it with the input"},
            {"dry-run", 'n', NULL, "report what would change, and write nothing"},
            CLI_OPTIONS_TILE,
            {0},
        },
    .examples = "xpsc migrate --to vc apt.dat -o apt.vc.dat --verify\n"
                "xpsc migrate --to vc 'My Airport' -o 'My Airport VC' --whole-pack\n"
                "xpsc migrate --to legacy +47-009.dsf --in-place",
    .least_operands = 1,
    .most_operands = 1,
    .walks = true,
    .run = run_migrate,
};
