/* xpsc elevation: the height of the ground at positions, or along a track. */
#include "packs.h"
#include "track.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xpsc/terrain.h>

enum {
    DEGREE_DECIMALS = 9,
    METRE_DECIMALS = 3
};

typedef struct profile {
    xpsc_point *positions;
    double *metres;
    size_t count;
} profile;

static bool make_room(profile *ground, size_t count)
{
    ground->positions = calloc(count, sizeof *ground->positions);
    ground->metres = calloc(count, sizeof *ground->metres);
    if (!ground->positions || !ground->metres)
        fputs("xpsc: error: out of memory\n", stderr);
    return ground->positions && ground->metres;
}

static bool add_position(const cli *run, cli_setting at, profile *ground)
{
    xpsc_point *position = &ground->positions[ground->count++];
    cli alone = *run;

    alone.settings = &at;
    alone.setting_count = 1;
    if (!cli_point(&alone, "at", position))
        return false;
    if (fabs(position->x) > 360 || fabs(position->y) > 90) {
        cli_usage(run, "--at takes the longitude first, and a latitude from -90 to 90");
        return false;
    }
    position->x = xpsc_longitude_near(position->x, 0);
    return true;
}

/* Further positions after the last --at arrive as operands. */
static int take_options(const cli *run, profile *ground)
{
    cli_setting at = {0};

    if (!make_room(ground, run->setting_count + run->operand_count))
        return CLI_FAILED;
    for (size_t i = 0; i < run->setting_count; i++) {
        if (strcmp(run->settings[i].option->name, "at") != 0)
            continue;
        if (at.option && run->operand_count > 1)
            return cli_usage(run, "put --at before each position, or only before the first");
        at = run->settings[i];
        if (!add_position(run, at, ground))
            return CLI_USAGE;
    }
    for (size_t i = 1; i < run->operand_count; i++)
        if (!add_position(run, (cli_setting){at.option, run->operands[i]}, ground))
            return CLI_USAGE;
    return CLI_DONE;
}

static int take_track(const cli *run, const char *path, profile *ground)
{
    cli_track track = {0};
    xpsc_error err;
    int status = CLI_FAILED;

    if (run->operand_count > 1)
        return cli_usage(run, "'%s' is one argument too many", run->operands[1]);
    if (strcmp(path, "-") == 0 && strcmp(run->operands[0], "-") == 0)
        return cli_usage(run, "the tile and the track cannot both be standard input");
    if (cli_read_track(run, path, &track, &err) != XPSC_OK) {
        cli_fail(run, &err);
    } else if (make_room(ground, track.count)) {
        for (; ground->count < track.count; ground->count++)
            ground->positions[ground->count] = track.samples[ground->count].position;
        status = CLI_DONE;
    }
    free(track.samples);
    return status;
}

static xpsc_status ask_tile(const cli *run, const xpsc_dsf_read_options *options, profile *ground,
                            xpsc_error *err)
{
    xpsc_source *source = NULL;
    xpsc_terrain *terrain = NULL;
    xpsc_status status = cli_open(run, run->operands[0], &source, err);

    if (status == XPSC_OK)
        status = xpsc_terrain_load(source, options, &terrain, err);
    if (status == XPSC_OK)
        status =
            xpsc_terrain_elevations(terrain, ground->positions, ground->count, ground->metres, err);
    if (status == XPSC_OK && xpsc_terrain_patch_count(terrain) == 0)
        cli_note(run, "%s has no terrain; name a base mesh, or the X-Plane folder",
                 run->operands[0]);
    xpsc_terrain_free(terrain);
    xpsc_source_free(source);
    return status;
}

static xpsc_status ask_installation(const cli *run, const xpsc_dsf_read_options *options,
                                    profile *ground, xpsc_error *err)
{
    xpsc_installation *installation = NULL;
    xpsc_status status = cli_open_installation(run, run->operands[0], &installation, err);

    if (status == XPSC_OK)
        status = cli_require_packs(run, installation, err);
    if (status == XPSC_OK)
        status = xpsc_installation_elevations(installation, ground->positions, ground->count,
                                              options, ground->metres, err);
    xpsc_installation_free(installation);
    return status;
}

static void print_json(cli *run, const profile *ground)
{
    xpsc_json *json = cli_json_begin(run, stdout);

    xpsc_json_array(json, "points", XPSC_JSON_LINES);
    for (size_t i = 0; i < ground->count; i++) {
        xpsc_json_object(json, NULL, XPSC_JSON_INLINE);
        xpsc_json_number(json, "lon", ground->positions[i].x, DEGREE_DECIMALS);
        xpsc_json_number(json, "lat", ground->positions[i].y, DEGREE_DECIMALS);
        xpsc_json_number(json, "elevation_m", ground->metres[i], METRE_DECIMALS);
        xpsc_json_end(json);
    }
    xpsc_json_end(json);
    cli_json_end(run);
}

/* printf would take longer to format a long track than its elevations take to find. */
static char *put_cell(char *out, double value, unsigned decimals, char after)
{
    if (!isnan(value)) {
        xpsc_digits digits = xpsc_digits_fixed(value, decimals);
        memcpy(out, digits.text, sizeof digits.text);
        out += strlen(digits.text);
    }
    *out = after;
    return out + 1;
}

static void print_csv(const profile *ground)
{
    char rows[1 << 15], *end = rows;

    puts("lon,lat,elevation_m");
    for (size_t i = 0; i < ground->count; i++) {
        end = put_cell(end, ground->positions[i].x, DEGREE_DECIMALS, ',');
        end = put_cell(end, ground->positions[i].y, DEGREE_DECIMALS, ',');
        end = put_cell(end, ground->metres[i], METRE_DECIMALS, '\n');
        size_t size = (size_t)(end - rows);
        if (size + 3 * sizeof(xpsc_digits) > sizeof rows || i + 1 == ground->count) {
            fwrite(rows, 1, size, stdout);
            end = rows;
        }
    }
}

static void print_table(const profile *ground)
{
    printf("%12s %12s %12s\n", "longitude", "latitude", "elevation");
    for (size_t i = 0; i < ground->count; i++) {
        bool none = isnan(ground->metres[i]);
        printf("%12s %12s %*s%s\n", xpsc_digits_fixed(ground->positions[i].x, 7).text,
               xpsc_digits_fixed(ground->positions[i].y, 7).text, none ? 12 : 10,
               none ? "no mesh" : xpsc_digits_fixed(ground->metres[i], 2).text, none ? "" : " m");
    }
}

static int answer(cli *run, const xpsc_dsf_read_options *options, profile *ground)
{
    xpsc_error err;

    if ((xpsc_holds_files(run->operands[0]) ? ask_installation : ask_tile)(run, options, ground,
                                                                           &err) != XPSC_OK)
        return cli_fail(run, &err);
    cli_console_clear(run);
    if (cli_flag(run, "json"))
        print_json(run, ground);
    else if (cli_flag(run, "csv"))
        print_csv(ground);
    else
        print_table(ground);
    return CLI_DONE;
}

static int run_elevation(cli *run)
{
    const char *track = cli_value(run, "track");
    xpsc_dsf_read_options options;
    profile ground = {0};

    if (cli_flag(run, "at") == (track != NULL))
        return cli_usage(run, "say where with either --at LON,LAT or --track FILE");
    if (cli_flag(run, "json") && cli_flag(run, "csv"))
        return cli_usage(run, "choose one of --json and --csv");
    if (!cli_tile_options(run, &options))
        return CLI_USAGE;
    int status = track ? take_track(run, track, &ground) : take_options(run, &ground);
    if (status == CLI_DONE)
        status = answer(run, &options, &ground);
    free(ground.positions);
    free(ground.metres);
    return status;
}

const cli_command cli_elevation_command = {
    .name = "elevation",
    .summary = "give the height of the ground at positions, or along a track",
    .usage = "ROOT|TILE (--at LON,LAT... | --track FILE) [--json | --csv]",
    .description =
        "Gives metres above sea level from a tile's mesh, or from the base meshes that\n"
        "load in an X-Plane folder, a Custom Scenery folder or a pack. Where there is no\n"
        "mesh, JSON has null and CSV an empty cell. A track is CSV whose header names a\n"
        "latitude and a longitude column.",
    .options = (const cli_option[]){{"at", 0, "LON,LAT", "a position; more may follow"},
                                    {"track", 0, "FILE", "the track; - is standard input"},
                                    CLI_OPTION_JSON,
                                    {"csv", 0, NULL, "print CSV"},
                                    CLI_OPTIONS_TILE,
                                    CLI_OPTION_NO_CACHE,
                                    {0}},
    .examples = "xpsc elevation +47-123.dsf --at -122.31,47.45 --at -122.2,47.6\n"
                "xpsc elevation 'X-Plane 12' --track flight.csv --csv",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run_elevation,
};
