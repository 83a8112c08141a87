/*
 * xpsc --dsf2text and --text2dsf: DSFTool's two commands, with its arguments and its overwriting.
 * Through a link or a copy named DSFTool, the program also answers as that one does.
 */
#include "dsftool.h"

#include <ctype.h>
#include <string.h>

static bool named_dsftool;

static bool is_dsftool(const char *path)
{
    const char *name = path + strlen(path);

    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    for (const char *letter = "dsftool"; *letter; letter++)
        if (tolower((unsigned char)*name++) != *letter)
            return false;
    return true;
}

int cli_dispatch_by_name(int argc, char **argv, int (*dispatch)(int, char **))
{
    named_dsftool = argc > 0 && is_dsftool(argv[0]);
    if (!named_dsftool)
        return dispatch(argc, argv);
    if (argc < 2 || strcmp(argv[1], "-h") == 0) {
        printf("Usage: %s --dsf2text [dsffile] [textfile]\n"
               "       %s --text2dsf [textfile] [dsffile]\n"
               "       %s --version\n"
               "This is xpsc; --help lists all that it does.\n",
               argv[0], argv[0], argv[0]);
        return CLI_FAILED;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("DSFTool 2.4.0 compatible; this is xpsc %s\n", xpsc_version());
        return CLI_DONE;
    }
    if (strcmp(argv[1], "--auto_config") == 0) {
        printf("CMD .txt .dsf \"%s\" -text2dsf \"INFILE\" \"OUTFILE\"\n"
               "CMD .dsf .txt \"%s\" -dsf2text \"INFILE\" \"OUTFILE\"\n",
               argv[0], argv[0]);
        return CLI_DONE;
    }
    return dispatch(argc, argv) == CLI_DONE ? CLI_DONE : CLI_FAILED;
}

/* One of the lines that scripts look for in DSFTool's output: BEFORE, input, BETWEEN, output. */
static void announce(const cli *run, const char *before, const char *between)
{
    const char *output = run->operands[run->operand_count - 1];
    FILE *out = strcmp(output, "-") == 0 ? stderr : stdout;

    if (!named_dsftool)
        return;
    cli_console_clear(run);
    fputs(before, out);
    cli_print_text(out, xpsc_text_of(run->operands[0]), XPSC_ESCAPE_TERMINAL);
    fputs(between, out);
    cli_print_text(out, xpsc_text_of(output), XPSC_ESCAPE_TERMINAL);
    fputc('\n', out);
}

static int conclude(const cli *run, xpsc_status status, const xpsc_error *err)
{
    /* The misspelling is DSFTool's. */
    announce(run, status == XPSC_OK ? "Converted " : "ERROR: Error convertiong ", " to ");
    return status == XPSC_OK ? CLI_DONE : cli_fail(run, err);
}

static xpsc_status create(const cli *run, const char *path, xpsc_sink **sink, xpsc_error *err)
{
    if (strcmp(path, "-") == 0)
        return cli_create(run, path, sink, err);
    return xpsc_sink_create(run->context, path, XPSC_EXISTING_REPLACE, sink, err);
}

static int run_dsf2text(cli *run)
{
    size_t count = run->operand_count - 1;
    const char *path = run->operands[count];
    xpsc_dsf_read_options read;
    xpsc_dsf_to_text_options options = {
        .size = sizeof options,
        .read = &read,
        .raster_prefix = strcmp(path, "-") == 0 ? NULL : path,
        .existing = XPSC_EXISTING_REPLACE,
    };
    xpsc_source **sources;
    xpsc_sink *sink = NULL;
    xpsc_error err;

    if (!cli_tile_options(run, &read))
        return CLI_USAGE;
    /* With "*.dsf" and no more, the last tile would be overwritten with the text of the others. */
    if (cli_ends_with(path, ".dsf"))
        return cli_usage(run, "the last name is for the text, but '%s' is a tile's", path);
    announce(run, "Converting ", " from DSF to text as ");
    xpsc_status status = cli_open_all(run, count, &sources, &err);
    if (status == XPSC_OK)
        status = create(run, path, &sink, &err);
    if (status == XPSC_OK)
        status = xpsc_dsf_to_text(sources, count, sink, &options, &err);
    status = cli_finish(status, NULL, sink, &err);
    cli_close_all(sources);
    return conclude(run, status, &err);
}

static int run_text2dsf(cli *run)
{
    xpsc_dsf_write_options write = {.size = sizeof write};
    xpsc_dsf_from_text_options options = {sizeof options, &write, true,
                                          cli_flag(run, "strict") ? 0 : XPSC_DSF_TEXT_LENIENT};
    xpsc_dsf_write_report report = {.size = sizeof report};
    int compression = 0;
    xpsc_source *source = NULL;
    xpsc_sink *sink = NULL;
    xpsc_error err;

    if (!cli_positive(run, "precision", &write.precision) ||
        !cli_choice(run, "compress", &compression))
        return CLI_USAGE;
    announce(run, "Converting ", " from text to DSF as ");
    xpsc_status status = cli_open(run, run->operands[0], &source, &err);
    if (status == XPSC_OK)
        status = create(run, run->operands[1], &sink, &err);
    if (status == XPSC_OK && compression)
        status = xpsc_sink_compress(sink, XPSC_COMPRESSION_7Z, &err);
    if (status == XPSC_OK)
        status = xpsc_dsf_from_text(source, sink, &options, &report, &err);
    status = cli_finish(status, source, sink, &err);
    if (status == XPSC_OK && (report.position_error >= 0.0005 || report.height_error >= 0.0005))
        cli_note(run, "%s: rounding moved points by at most %.3f m, and heights by %.3f m",
                 run->operands[1], report.position_error, report.height_error);
    return conclude(run, status, &err);
}

const cli_command cli_dsf2text_command = {
    .name = "dsf2text",
    .summary = "write tiles as DSFTool's text",
    .usage = "IN... OUT",
    .description = "Takes DSFTool's arguments, also as --dsf2text or -dsf2text, and replaces OUT\n"
                   "as it does. Rasters go to side files named OUT.NAME.raw. Comment lines carry\n"
                   "the pools' ranges, so that text2dsf moves nothing.",
    .options = (const cli_option[]){CLI_OPTIONS_TILE, {0}},
    .examples = "xpsc --dsf2text +47-009.dsf tile.txt\n"
                "xpsc --dsf2text +47-009.dsf - | grep _DEF",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .run = run_dsf2text,
};

const cli_command cli_text2dsf_command = {
    .name = "text2dsf",
    .summary = "build a tile from DSFTool's text",
    .usage = "IN OUT",
    .description = "Takes DSFTool's arguments, also as --text2dsf or -text2dsf, and replaces OUT\n"
                   "as it does. Items keep their order. A faulty item is an error, and any other\n"
                   "line that DSFTool would pass over is a warning.",
    .options =
        (const cli_option[]){
            {"compress", 0, "none|7z", "pack the tile this way"},
            {"precision", 0, "METRES", "how far rounding may move a new point"},
            {0},
        },
    .examples = "xpsc --text2dsf tile.txt +47-009.dsf\n"
                "xpsc --text2dsf --compress 7z --precision 0.01 tile.txt +47-009.dsf",
    .least_operands = 2,
    .most_operands = 2,
    .run = run_text2dsf,
};
