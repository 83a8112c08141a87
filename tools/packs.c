/* xpsc packs: the packs of an installation, what each holds, and a better order for them. */
#include "packs.h"

#include <string.h>

void cli_read_installation_options(const cli *run, cli_installation_options *options)
{
    size_t size = xpsc_cache_folder(options->cache, sizeof options->cache);
    bool cached = size && size < sizeof options->cache && !cli_flag(run, "no-cache");
    options->given = (xpsc_installation_options){.size = sizeof options->given,
                                                 .cache = cached ? options->cache : NULL,
                                                 .xplane = cli_value(run, "xplane")};
}

xpsc_status cli_open_installation(const cli *run, const char *root,
                                  xpsc_installation **installation, xpsc_error *err)
{
    cli_installation_options options;
    cli_read_installation_options(run, &options);
    return xpsc_installation_open(run->context, root, &options.given, installation, err);
}

xpsc_status cli_require_packs(const cli *run, const xpsc_installation *installation,
                              xpsc_error *err)
{
    if (xpsc_installation_pack_count(installation))
        return XPSC_OK;
    *err = (xpsc_error){.status = XPSC_E_NOT_FOUND,
                        .offset = -1,
                        .code = "no-packs",
                        .message = "there is no scenery pack here",
                        .remedy = "name an X-Plane folder, its Custom Scenery, or a pack"};
    snprintf(err->file, sizeof err->file, "%s", run->operands[0]);
    return err->status;
}

void cli_print_padded(xpsc_text text, size_t width)
{
    size_t characters = 0;
    for (size_t i = 0; i < text.size; i++)
        characters += (text.data[i] & 0xc0) != 0x80;
    cli_print_text(stdout, text, XPSC_ESCAPE_TERMINAL);
    printf("%*s", characters < width ? (int)(width - characters) : 0, "");
}

static void print_json(xpsc_json *json, const xpsc_pack *pack, const xpsc_pack_contents *contents)
{
    xpsc_json_object(json, NULL, XPSC_JSON_LINES);
    xpsc_json_string(json, "name", pack->name);
    xpsc_json_string(json, "path", pack->path);
    xpsc_json_bool(json, "enabled", pack->enabled);
    xpsc_json_bool(json, "listed", pack->listed);
    xpsc_json_bool(json, "custom", pack->kind == XPSC_PACK_CUSTOM);
    xpsc_json_count(json, "airports", contents->airports);
    xpsc_json_count(json, "overlays", contents->overlays);
    xpsc_json_count(json, "meshes", contents->meshes);
    xpsc_json_count(json, "exports", contents->exports);
    xpsc_json_end(json);
}

static void print_row(const xpsc_pack *pack, const xpsc_pack_contents *contents, bool has_ini)
{
    const uint64_t counts[] = {contents->airports, contents->overlays, contents->meshes,
                               contents->exports};
    if (pack->rank == 0)
        puts("rank  airports  overlays    meshes   exports  pack");
    printf("%4zu", pack->rank + 1);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        printf("%10s", counts[i] ? xpsc_digits_grouped(counts[i]).text : "-");
    fputs("  ", stdout);
    cli_print_text(stdout, xpsc_text_of(pack->name), XPSC_ESCAPE_TERMINAL);
    puts(!pack->enabled                                               ? " (disabled)"
         : has_ini && !pack->listed && pack->kind == XPSC_PACK_CUSTOM ? " (not listed)"
                                                                      : "");
}

static xpsc_status list_packs(cli *run, xpsc_installation *installation, xpsc_error *err)
{
    size_t count = xpsc_installation_pack_count(installation);
    xpsc_json *json = cli_flag(run, "json") ? cli_json_begin(run, stdout) : NULL;
    bool has_ini = false;
    for (size_t rank = 0; rank < count; rank++)
        has_ini |= xpsc_installation_pack(installation, rank)->listed;
    xpsc_json_array(json, "packs", XPSC_JSON_LINES);
    for (size_t rank = 0; rank < count; rank++) {
        const xpsc_pack *pack = xpsc_installation_pack(installation, rank);
        xpsc_pack_contents contents = {.size = sizeof contents};
        xpsc_status status = xpsc_installation_contents(installation, pack, &contents, err);
        if (status != XPSC_OK)
            return status;
        cli_console_clear(run);
        if (json)
            print_json(json, pack, &contents);
        else
            print_row(pack, &contents, has_ini);
    }
    xpsc_json_end(json);
    if (json)
        cli_json_end(run);
    return XPSC_OK;
}

typedef struct move_telling {
    cli *run;
    FILE *out; /* NULL for silence. */
    xpsc_json *json;
    uint64_t count;
} move_telling;

static void tell_move(void *user, const xpsc_pack_move *move)
{
    move_telling *telling = user;
    telling->count++;
    cli_console_clear(telling->run);
    if (telling->json) {
        xpsc_json_object(telling->json, NULL, XPSC_JSON_LINES);
        xpsc_json_string(telling->json, "name", move->name);
        xpsc_json_count(telling->json, "from", move->from);
        xpsc_json_count(telling->json, "to", move->to);
        xpsc_json_string(telling->json, "reason", move->reason);
        xpsc_json_end(telling->json);
    } else if (telling->out) {
        cli_print_text(telling->out, xpsc_text_of(move->name), XPSC_ESCAPE_TERMINAL);
        if (move->from)
            fprintf(telling->out, ": moved from line %" PRIu64 " to", move->from);
        else
            fputs(": added as line", telling->out);
        fprintf(telling->out, " %" PRIu64 "; %s\n", move->to, move->reason);
    }
}

static xpsc_status sort_packs(cli *run, xpsc_installation *installation, xpsc_error *err)
{
    const char *path = cli_value(run, "output");
    FILE *out = strcmp(path, "-") == 0 ? stderr : stdout;
    move_telling telling = {.run = run, .out = cli_flag(run, "quiet") ? NULL : out};
    xpsc_sink *sink;
    xpsc_status status = cli_create(run, path, &sink, err);
    if (status != XPSC_OK)
        return status;
    if (cli_flag(run, "json"))
        telling.json = cli_json_begin(run, out);
    xpsc_json_array(telling.json, "moves", XPSC_JSON_LINES);
    status = xpsc_installation_write_sorted(installation, sink, tell_move, &telling, err);
    status = cli_finish(status, NULL, sink, err);
    if (status == XPSC_OK && telling.json) {
        xpsc_json_end(telling.json);
        cli_json_end(run);
    } else if (status == XPSC_OK && !telling.count) {
        cli_note(run, "the packs are already in the recommended order");
    }
    return status;
}

static int run_packs(cli *run)
{
    bool sorted = cli_flag(run, "sorted");
    if (sorted != cli_flag(run, "output"))
        return cli_usage(run, sorted ? "say where to write the new order with -o FILE"
                                     : "-o takes the order that --sorted makes");
    xpsc_error err;
    xpsc_installation *installation;
    xpsc_status status = cli_open_installation(run, run->operands[0], &installation, &err);
    if (status == XPSC_OK)
        status = cli_require_packs(run, installation, &err);
    if (status == XPSC_OK)
        status = sorted ? sort_packs(run, installation, &err) : list_packs(run, installation, &err);
    xpsc_installation_free(installation);
    return status == XPSC_OK ? CLI_DONE : cli_fail(run, &err);
}

const cli_command cli_packs_command = {
    .name = "packs",
    .summary = "list the packs of an installation in order, or sort them",
    .usage = "ROOT [--json] [--sorted -o FILE]",
    .description =
        "ROOT is an X-Plane folder, a Custom Scenery folder, or one pack as a folder or a\n"
        "zip. Packs are listed from the highest priority down, with what each holds.\n"
        "\n"
        "--sorted writes a scenery_packs.ini in the order airports, Global Airports,\n"
        "overlays, meshes. It moves as few lines as it can, and says why each moved.",
    .options = (const cli_option[]){CLI_OPTION_JSON,
                                    {"sorted", 0, NULL, "write an ini in the recommended order"},
                                    CLI_OPTIONS_OUTPUT,
                                    CLI_OPTION_NO_CACHE,
                                    {0}},
    .examples = "xpsc packs 'X-Plane 12'\n"
                "xpsc packs 'X-Plane 12' --sorted -o scenery_packs.ini",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_packs,
};
