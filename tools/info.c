/* xpsc info: what scenery files hold. */
#include "cli.h"

#include <string.h>

#define COUNT(member, format, label)                                                               \
    {                                                                                              \
#member, label, XPSC_FORMAT_##format, offsetof(xpsc_contents, member)                      \
    }

static const struct count {
    const char *key, *label;
    xpsc_format format; /* Unknown for both. */
    size_t offset;
} counts[] = {
    COUNT(bytes, UNKNOWN, "bytes unpacked"),
    COUNT(rows, APT, "rows"),
    COUNT(airports, APT, "airports"),
    COUNT(runways, APT, "runways"),
    COUNT(pavements, APT, "pavements"),
    COUNT(lines, APT, "lines"),
    COUNT(boundaries, APT, "boundaries"),
    COUNT(chains, APT, "chains"),
    COUNT(node_rows, APT, "node rows"),
    COUNT(unknown_rows, APT, "unknown rows"),
    COUNT(definitions, DSF, "definitions"),
    COUNT(pools, DSF, "pools"),
    COUNT(objects, DSF, "objects"),
    COUNT(polygons, DSF, "polygons"),
    COUNT(road_chains, DSF, "road chains"),
    COUNT(patches, DSF, "patches"),
    COUNT(triangles, DSF, "triangles"),
    COUNT(rasters, DSF, "rasters"),
    COUNT(vc_controls, UNKNOWN, "V/C controls"),
};
static const struct count *const counts_end = counts + sizeof counts / sizeof *counts;

typedef struct listing {
    cli *run;
    xpsc_dsf_read_options dsf;
    xpsc_json *json; /* NULL for plain text. */
    xpsc_contents total;
    uint64_t files, tiles;
} listing;

static uint64_t *value_of(xpsc_contents *contents, const struct count *count)
{
    return (uint64_t *)(void *)((char *)contents + count->offset);
}

static void print_json_counts(xpsc_json *json, xpsc_contents *contents)
{
    for (const struct count *count = counts; count < counts_end; count++)
        xpsc_json_count(json, count->key, *value_of(contents, count));
    xpsc_json_end(json);
}

static void print_json(xpsc_json *json, const char *path, xpsc_contents *contents)
{
    xpsc_json_object(json, NULL, XPSC_JSON_LINES);
    xpsc_json_string(json, "path", path);
    xpsc_json_string(json, "format", xpsc_format_name(contents->format));
    xpsc_json_string(json, "compression", xpsc_compression_name(contents->compression));
    xpsc_json_string(json, "encoding", contents->vc_controls ? "vc" : "legacy");
    xpsc_json_count(json, "version", (uint64_t)contents->version);
    print_json_counts(json, contents);
}

static void print_counts(xpsc_contents *contents, bool apt, bool dsf)
{
    for (const struct count *count = counts; count < counts_end; count++)
        if ((apt && count->format != XPSC_FORMAT_DSF) || (dsf && count->format != XPSC_FORMAT_APT))
            printf("  %-15s %13s\n", count->label,
                   xpsc_digits_grouped(*value_of(contents, count)).text);
}

static void print_plain(const char *path, xpsc_contents *contents)
{
    bool apt = contents->format == XPSC_FORMAT_APT;
    cli_print_text(stdout, xpsc_text_of(path), XPSC_ESCAPE_TERMINAL);
    if (!apt)
        printf(": DSF %s", contents->overlay ? "overlay" : "base mesh");
    else if (contents->version)
        printf(": apt.dat version %d", (int)contents->version);
    else
        printf(": apt.dat with no version");
    printf(", %s encoding", contents->vc_controls ? "V/C" : "legacy");
    if (contents->compression != XPSC_COMPRESSION_NONE)
        printf(", in %s", xpsc_compression_name(contents->compression));
    putchar('\n');
    print_counts(contents, apt, !apt);
}

static void list_file(listing *list, const char *path, xpsc_contents *contents)
{
    cli_console_clear(list->run);
    if (cli_flag(list->run, "json"))
        print_json(list->json, path, contents);
    else
        print_plain(path, contents);
    list->files++;
    list->tiles += contents->format == XPSC_FORMAT_DSF;
    for (const struct count *count = counts; count < counts_end; count++)
        *value_of(&list->total, count) += *value_of(contents, count);
}

static void list_total(listing *list)
{
    if (cli_flag(list->run, "json")) {
        xpsc_json_end(list->json);
        xpsc_json_object(list->json, "total", XPSC_JSON_LINES);
        print_json_counts(list->json, &list->total);
        cli_json_end(list->run);
    } else if (list->files > 1) {
        printf("total: %s files\n", xpsc_digits_grouped(list->files).text);
        print_counts(&list->total, list->tiles != list->files, list->tiles != 0);
    }
}

static xpsc_status read_file(void *user, const xpsc_walk_file *file, const xpsc_context *context,
                             xpsc_source *source, xpsc_error *err)
{
    const listing *list = user;
    xpsc_contents *contents = file->result;
    (void)context;
    contents->size = sizeof *contents;
    return xpsc_info(source, &list->dsf, contents, err);
}

static xpsc_status take_file(void *user, const xpsc_walk_file *file, const xpsc_error *failure,
                             xpsc_error *err)
{
    (void)err;
    if (!failure)
        list_file(user, file->path, file->result);
    return XPSC_OK;
}

static int run_info(cli *run)
{
    listing list = {.run = run};
    if (!cli_tile_options(run, &list.dsf))
        return CLI_USAGE;
    const xpsc_walk_visitor visitor = {
        .size = sizeof visitor,
        .user = &list,
        .result_size = sizeof(xpsc_contents),
        .work = read_file,
        .done = take_file,
        .standard_input = stdin,
    };
    xpsc_error err;
    uint64_t failures;
    if (cli_flag(run, "json")) {
        list.json = cli_json_begin(run, stdout);
        xpsc_json_array(list.json, "files", XPSC_JSON_LINES);
    }
    xpsc_status status =
        xpsc_walk(run->context, run->operands, run->operand_count, &visitor, &failures, &err);
    cli_console_clear(run);
    list_total(&list);
    if (status != XPSC_OK)
        return cli_fail(run, &err);
    if (failures)
        return CLI_FAILED;
    return list.files ? CLI_DONE : cli_found_nothing(run);
}

const cli_command cli_info_command = {
    .name = "info",
    .summary = "count what scenery files hold",
    .usage = "PATH... [--json]",
    .description =
        "Read apt.dat files and DSF tiles to their last field, and count what they hold.\n"
        "A folder or a zip is searched for them. A bad file is reported, and the rest\n"
        "are read.",
    .options = (const cli_option[]){CLI_OPTION_JSON, CLI_OPTIONS_TILE, {0}},
    .examples = "xpsc info apt.dat\n"
                "xpsc info 'Custom Scenery'\n"
                "xpsc info --json apt.dat.gz +47-009.dsf",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .walks = true,
    .run = run_info,
};
