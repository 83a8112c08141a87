/* xpsc extract: part of an apt.dat or a tile. */
#include "folders.h"

#include <stdlib.h>
#include <string.h>

static bool parse_box(const char *text, xpsc_extract_options *options)
{
    double *sides[] = {&options->south_west.x, &options->south_west.y, &options->north_east.x,
                       &options->north_east.y};

    for (size_t i = 0; i < 4; i++) {
        char *end;
        *sides[i] = strtod(text, &end);
        if (end == text || *end != (i < 3 ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    options->has_box = true;
    return true;
}

static int extract_folder(const cli *run, const xpsc_extract_options *options)
{
    xpsc_folder_summary done = {.size = sizeof done};
    xpsc_folder_options where;
    xpsc_error err;
    if (!cli_folder_options(run, &where))
        return CLI_USAGE;
    xpsc_status status =
        xpsc_extract_folder(run->context, run->operands[0], options, &where, &done, &err);
    return cli_finish_folder(run, status, &done, "written", "with nothing to take", &err);
}

static int extract(const cli *run, const xpsc_extract_options *options)
{
    const char *output = cli_value(run, "output");
    xpsc_format named;
    xpsc_compression packing;
    bool one_file =
        xpsc_guess_from_name(output, &named, &packing) || packing || strcmp(output, "-") == 0;
    if (!one_file && cli_is_pack(run->operands[0]))
        return extract_folder(run, options);

    xpsc_edit_summary summary = {.size = sizeof summary};
    xpsc_source *source = NULL;
    xpsc_sink *sink = NULL;
    xpsc_error err;

    xpsc_status status = cli_open_one(
        run, run->operands[0], named == XPSC_FORMAT_DSF ? named : XPSC_FORMAT_APT, &source, &err);
    if (status == XPSC_OK)
        status = cli_create_output(run, source, &sink, &err);
    if (status == XPSC_OK)
        status = xpsc_extract(source, sink, options, &summary, &err);
    status = cli_finish(status, source, sink, &err);
    if (status == XPSC_E_ARGUMENT)
        return cli_usage(run, "%s; %s", err.message, err.remedy);
    if (status != XPSC_OK)
        return cli_fail(run, &err);
    cli_note_edit(run, &summary);
    return CLI_DONE;
}

void cli_note_edit(const cli *run, const xpsc_edit_summary *summary)
{
    bool airports = summary->format == XPSC_FORMAT_APT;
    uint64_t count = airports ? summary->airports : summary->items;

    cli_note(run, "wrote %s %s%s", xpsc_digits_grouped(count).text, airports ? "airport" : "item",
             cli_plural(count));
}

static int run_extract(cli *run)
{
    xpsc_dsf_read_options dsf;
    xpsc_extract_options options = {.size = sizeof options, .dsf = &dsf};
    const char *box = cli_value(run, "bbox");
    cli_list lists[3] = {0};
    int status = CLI_FAILED;

    if (!box && !cli_flag(run, "airport") && !cli_flag(run, "only") && !cli_flag(run, "drop"))
        return cli_usage(run, "say what to take: --airport, --bbox, --only or --drop");
    if (box && !parse_box(box, &options))
        return cli_usage(run, "--bbox takes west,south,east,north in degrees, not '%s'", box);
    if (!cli_check_output(run) || !cli_tile_options(run, &dsf))
        return CLI_USAGE;

    if (cli_read_list(run, "airport", &lists[0]) && cli_read_list(run, "only", &lists[1]) &&
        cli_read_list(run, "drop", &lists[2])) {
        options.airports = lists[0].items;
        options.airport_count = lists[0].count;
        options.only = lists[1].items;
        options.only_count = lists[1].count;
        options.drop = lists[2].items;
        options.drop_count = lists[2].count;
        status = extract(run, &options);
    } else {
        fputs("xpsc: error: out of memory\n", stderr);
    }
    for (size_t i = 0; i < 3; i++)
        cli_free_list(&lists[i]);
    return status;
}

const cli_command cli_extract_command = {
    .name = "extract",
    .summary = "take airports, an area or kinds of items out of a file",
    .usage = "IN -o OUT [--airport ID,...] [--bbox W,S,E,N] [--only KIND,...] [--drop KIND,...]",
    .description =
        "Writes what passes every test given, and moves no point.\n"
        "\n"
        "From a folder or a zip, OUT is a folder that gets the part of each file. If OUT\n"
        "is named as an apt.dat or a tile, it is taken from the pack's only such file.\n"
        "\n"
        "Kinds in apt.dat: airports, seaports, heliports; runways, helipads, pavements,\n"
        "lines, boundaries, signs, lights, windsocks, viewpoints, starts, frequencies,\n"
        "flows, routes, trucks, jetways, metadata.\n"
        "\n"
        "Kinds in a tile: overlay, mesh; objects, polygons, roads, patches, rasters;\n"
        "lines, strings, draped, facades, forests, beaches, autogen; exclusions. A tile\n"
        "also takes a PATTERN for definitions, KIND:PATTERN, and roads:SUBTYPE.",
    .options =
        (const cli_option[]){
            {"airport", 0, "ID,...", "these airports; * and ? are wildcards"},
            {"bbox", 0, "W,S,E,N", "what lies in this box, in degrees"},
            {"only", 0, "KIND,...", "keep only these kinds"},
            {"drop", 0, "KIND,...", "leave out these kinds"},
            CLI_OPTIONS_OUTPUT,
            CLI_OPTION_COMPRESS,
            CLI_OPTIONS_TILE,
            {0},
        },
    .examples = "xpsc extract apt.dat --airport KSEA,KBFI -o seattle.dat\n"
                "xpsc extract +47-009.dsf --only overlay -o overlay.dsf\n"
                "xpsc extract +47-009.dsf --drop 'roads:40,*lamp*' -o fewer.dsf",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_extract,
};
