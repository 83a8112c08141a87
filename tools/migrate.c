/* xpsc migrate: from one encoding of curves to the other. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>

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
    const xpsc_migrate_options *options;
    uint64_t files, changed, bytes_before, bytes_after;
} folder_run;

/* The file's place below -o, in folders that then exist. The caller frees it. */
static xpsc_status mirror(const char *folder, const xpsc_walk_file *file,
                          const xpsc_context *context, char **path, xpsc_error *err)
{
    size_t size = strlen(folder) + strlen(file->relative) + 2;
    *path = malloc(size);
    if (!*path) {
        *err = (xpsc_error){.offset = -1, .code = "out-of-memory", .message = "out of memory"};
        return err->status = XPSC_E_MEMORY;
    }
    snprintf(*path, size, "%s%s%s", folder, cli_ends_with(folder, "/") ? "" : "/", file->relative);
    return xpsc_create_folders_for(context, *path, err);
}

/* Each file of a folder keeps its name, so it also keeps its compression. */
static xpsc_status create_twin(const cli *run, const xpsc_walk_file *file,
                               const xpsc_context *context, xpsc_source *source, xpsc_sink **sink,
                               xpsc_error *err)
{
    bool dry = cli_flag(run, "dry-run");
    xpsc_compression compression;
    char *path = NULL;
    xpsc_status status = xpsc_source_identify(source, NULL, &compression, err);
    if (status == XPSC_OK && !dry && cli_flag(run, "output"))
        status = mirror(cli_value(run, "output"), file, context, &path, err);
    if (status == XPSC_OK)
        status =
            dry ? xpsc_sink_to_callback(context, file->path, NULL, NULL, sink, err)
                : xpsc_sink_create(context, path ? path : file->path, cli_existing(run), sink, err);
    free(path);
    return status == XPSC_OK && !dry ? xpsc_sink_compress(*sink, compression, err) : status;
}

static bool is_unchanged(const xpsc_migration *done)
{
    return done->chains_changed == 0 && done->bytes_before == done->bytes_after;
}

static xpsc_status migrate_file(void *user, const xpsc_walk_file *file, const xpsc_context *context,
                                xpsc_source *source, xpsc_error *err)
{
    const folder_run *folder = user;
    const cli *run = folder->run;
    xpsc_migration *done = file->result;
    xpsc_sink *sink = NULL;
    done->size = sizeof *done;
    xpsc_status status = create_twin(run, file, context, source, &sink, err);
    if (status == XPSC_OK)
        status = xpsc_migrate(source, sink, folder->encoding, folder->options, done, err);
    /* Most tiles have no curved roads, and a backup of each would only fill the disk. */
    bool leave = cli_flag(run, "in-place") && is_unchanged(done) && !cli_flag(run, "rescue");
    if (status == XPSC_OK && !leave)
        status = xpsc_sink_commit(sink, err);
    xpsc_sink_free(sink);
    return status;
}

static xpsc_status report_file(void *user, const xpsc_walk_file *file, const xpsc_error *failure,
                               xpsc_error *err)
{
    folder_run *folder = user;
    const xpsc_migration *done = file->result;
    (void)err;
    if (failure)
        return XPSC_OK;
    folder->files++;
    folder->bytes_before += done->bytes_before;
    folder->bytes_after += done->bytes_after;
    if (!is_unchanged(done)) {
        folder->changed++;
        report(folder->run, file->path, folder->encoding, done);
    }
    return XPSC_OK;
}

static int migrate_folder(const cli *run, xpsc_encoding encoding,
                          const xpsc_migrate_options *options)
{
    const char *output = cli_value(run, "output");
    if (output && (!*output || strcmp(output, "-") == 0))
        return cli_usage(run, "a folder can only be migrated to a folder: -o FOLDER");
    if (cli_flag(run, "compress"))
        return cli_usage(run, "--compress is for one file; a folder's files keep their own");

    folder_run folder = {.run = run, .encoding = encoding, .options = options};
    const xpsc_walk_visitor visitor = {
        .size = sizeof visitor,
        .user = &folder,
        .result_size = sizeof(xpsc_migration),
        .work = migrate_file,
        .done = report_file,
    };
    xpsc_error err;
    uint64_t failures;
    if (xpsc_walk(run->context, run->operands, 1, &visitor, &failures, &err) != XPSC_OK)
        return cli_fail(run, &err);
    if (folder.files + failures == 0)
        return cli_found_nothing(run);

    cli_note(run, "total: %s file%s %s, %s with nothing to migrate, %s failed",
             xpsc_digits_grouped(folder.changed).text, cli_plural(folder.changed),
             cli_flag(run, "dry-run") ? "would change" : "changed",
             xpsc_digits_grouped(folder.files - folder.changed).text,
             xpsc_digits_grouped(failures).text);
    cli_note(run, "  bytes: %s -> %s", xpsc_digits_grouped(folder.bytes_before).text,
             xpsc_digits_grouped(folder.bytes_after).text);
    if (encoding == XPSC_ENCODING_VC && folder.changed)
        advise(run);
    return failures ? CLI_FAILED : CLI_DONE;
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
    if (strcmp(run->operands[0], "-") != 0 && xpsc_is_folder(run->operands[0]))
        return migrate_folder(run, (xpsc_encoding)to, &options);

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
        "If IN is a folder, OUT is one too, and gets its scenery files in the same layout.",
    .options =
        (const cli_option[]){
            {"to", 0, "legacy|vc", "the encoding to write"},
            CLI_OPTIONS_OUTPUT,
            CLI_OPTIONS_IN_PLACE,
            CLI_OPTION_COMPRESS,
            {"tidy", 0, NULL, "also merge redundant rows, which then do not come back"},
            {"tolerance", 0, "M", "flatten curved absolute-height roads to within M metres"},
            {"verify", 0, NULL, "read the output again and compare it with the input"},
            {"dry-run", 'n', NULL, "report what would change, and write nothing"},
            CLI_OPTIONS_TILE,
            {0},
        },
    .examples = "xpsc migrate --to vc apt.dat -o apt.vc.dat --verify\n"
                "xpsc migrate --to vc 'My Airport' -o 'My Airport VC'\n"
                "xpsc migrate --to legacy +47-009.dsf --in-place",
    .least_operands = 1,
    .most_operands = 1,
    .walks = true,
    .run = run_migrate,
};
