/* xpsc airports: the airports that X-Plane will load, by ID or by nearness. */
#include "packs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_COUNT 10

typedef struct found_airport {
    const xpsc_pack_airport *airport;
    double metres; /* NaN if it is not known. */
} found_airport;

typedef struct airport_search {
    cli *run;
    xpsc_installation *installation;
    cli_list ids;
    bool near, incomplete;
    xpsc_point position;
    size_t most;
    found_airport *found;
    size_t count;
} airport_search;

/* So that the status is plain to an analyser. */
static xpsc_status no_memory(xpsc_error *err)
{
    cli_no_memory(err);
    return XPSC_E_MEMORY;
}

static const char *pack_name(const xpsc_pack_airport *airport)
{
    return airport->pack ? airport->pack->name : NULL;
}

static void print_json(xpsc_json *json, const found_airport *found, bool near)
{
    const xpsc_pack_airport *airport = found->airport;
    xpsc_json_object(json, NULL, XPSC_JSON_LINES);
    xpsc_json_text(json, "id", airport->id);
    xpsc_json_text(json, "name", airport->name);
    xpsc_json_number(json, "lon", airport->position.x, 8);
    xpsc_json_number(json, "lat", airport->position.y, 8);
    if (airport->pack)
        xpsc_json_string(json, "pack", airport->pack->name);
    else
        xpsc_json_number(json, "pack", NAN, 0); /* null */
    xpsc_json_string(json, "path", airport->path);
    xpsc_json_count(json, "line", airport->line);
    xpsc_json_array(json, "hides", XPSC_JSON_INLINE);
    for (const xpsc_pack_airport *hidden = airport->hides; hidden; hidden = hidden->hides)
        xpsc_json_string(json, NULL, pack_name(hidden));
    xpsc_json_end(json);
    if (near)
        xpsc_json_number(json, "distance_m", found->metres, 1);
    xpsc_json_end(json);
}

static xpsc_digits digits_or_nothing(double value, unsigned decimals)
{
    return isnan(value) ? (xpsc_digits){""} : xpsc_digits_fixed(value, decimals);
}

static void print_field(xpsc_text text)
{
    cli_print_text(stdout, text, XPSC_ESCAPE_CSV);
    putchar(',');
}

static bool print_csv(const found_airport *found)
{
    const xpsc_pack_airport *airport = found->airport;
    size_t size = 1;
    for (const xpsc_pack_airport *hidden = airport->hides; hidden; hidden = hidden->hides)
        size += strlen(hidden->pack->name) + 1;
    char *hides = malloc(size), *end = hides;
    if (!hides)
        return false;
    for (const xpsc_pack_airport *hidden = airport->hides; hidden; hidden = hidden->hides)
        end += snprintf(end, size - (size_t)(end - hides), "%s%s", hidden->pack->name,
                        hidden->hides ? "|" : "");
    print_field(airport->id);
    print_field(airport->name);
    printf("%s,%s,", digits_or_nothing(airport->position.x, 8).text,
           digits_or_nothing(airport->position.y, 8).text);
    print_field(xpsc_text_of(pack_name(airport)));
    print_field(xpsc_text_of(airport->path));
    print_field((xpsc_text){hides, (size_t)(end - hides)});
    puts(digits_or_nothing(found->metres, 1).text);
    free(hides);
    return true;
}

static void print_row(const found_airport *found, bool near)
{
    const xpsc_pack_airport *airport = found->airport;
    if (near)
        printf("%9s  ", digits_or_nothing(found->metres / 1000, 1).text);
    cli_print_padded(airport->id, 7);
    printf(" %10s %9s  ", digits_or_nothing(airport->position.x, 5).text,
           digits_or_nothing(airport->position.y, 5).text);
    cli_print_padded(airport->name, airport->pack ? 32 : 0);
    for (const xpsc_pack_airport *each = airport; each && each->pack; each = each->hides) {
        fputs(each == airport ? "  " : each == airport->hides ? " (hides " : ", ", stdout);
        cli_print_text(stdout, xpsc_text_of(each->pack->name), XPSC_ESCAPE_TERMINAL);
    }
    puts(airport->hides ? ")" : "");
}

static xpsc_status print_found(const airport_search *search, xpsc_error *err)
{
    cli *run = search->run;
    bool csv = cli_flag(run, "csv");
    cli_console_clear(run);
    xpsc_json *json = cli_flag(run, "json") ? cli_json_begin(run, stdout) : NULL;
    xpsc_json_array(json, "airports", XPSC_JSON_LINES);
    if (csv)
        puts("id,name,lon,lat,pack,path,hides,distance_m");
    else if (!json && search->count)
        printf("%sID       longitude  latitude  name%s\n", search->near ? "       km  " : "",
               search->found->airport->pack ? "                              pack" : "");
    for (size_t i = 0; i < search->count; i++) {
        if (json)
            print_json(json, &search->found[i], search->near);
        else if (!csv)
            print_row(&search->found[i], search->near);
        else if (!print_csv(&search->found[i]))
            return no_memory(err);
    }
    xpsc_json_end(json);
    if (json)
        cli_json_end(run);
    return XPSC_OK;
}

static xpsc_status find_by_id(airport_search *search, xpsc_error *err)
{
    search->count = 0;
    search->found = calloc(search->ids.count, sizeof *search->found);
    if (!search->found)
        return no_memory(err);
    for (size_t i = 0; i < search->ids.count; i++) {
        const xpsc_pack_airport *airport;
        xpsc_status status = xpsc_installation_find_airport(search->installation,
                                                            search->ids.items[i], &airport, err);
        if (status == XPSC_OK)
            search->found[search->count++] = (found_airport){airport, NAN};
        else if (status == XPSC_E_NOT_FOUND)
            search->incomplete = cli_fail(search->run, err);
        else
            return status;
    }
    return XPSC_OK;
}

static xpsc_status find_all(airport_search *search, xpsc_error *err)
{
    const xpsc_pack_airport *const *all;
    size_t count;
    xpsc_status status = xpsc_installation_airports(search->installation, &all, &count, err);
    if (status != XPSC_OK)
        return status;
    search->found = calloc(count + 1, sizeof *search->found);
    if (!search->found)
        return no_memory(err);
    for (search->count = 0; search->count < count; search->count++)
        search->found[search->count] = (found_airport){all[search->count], NAN};
    return XPSC_OK;
}

static bool was_found(const airport_search *search, const xpsc_pack_airport *airport)
{
    for (size_t i = 0; i < search->count; i++)
        if (xpsc_text_is(search->found[i].airport->id, airport->id.data))
            return true;
    return false;
}

/* Replace what was found by the nearest: of all airports, or of those found by ID. */
static xpsc_status keep_nearest(airport_search *search, xpsc_error *err)
{
    const xpsc_pack_airport *const *all;
    size_t count, kept = 0;
    xpsc_status status = xpsc_installation_airports(search->installation, &all, &count, err);
    size_t capacity = search->ids.count || count < search->most ? count : search->most;
    const xpsc_pack_airport **nearest = calloc(capacity + 1, sizeof(const xpsc_pack_airport *));
    double *metres = calloc(capacity + 1, sizeof *metres);
    found_airport *found = calloc(capacity + 1, sizeof *found);
    if (status == XPSC_OK)
        status = nearest && metres && found
                     ? xpsc_installation_nearest(search->installation, search->position, capacity,
                                                 nearest, metres, &count, err)
                     : no_memory(err);
    for (size_t i = 0; status == XPSC_OK && found && i < count && kept < search->most; i++)
        if (!search->ids.count || was_found(search, nearest[i]))
            found[kept++] = (found_airport){nearest[i], metres[i]};
    free(search->found);
    search->found = found;
    search->count = kept;
    free((void *)nearest);
    free(metres);
    return status;
}

static bool read_nearness(airport_search *search)
{
    const cli *run = search->run;
    double most = cli_flag(run, "id") ? 1e9 : USUAL_COUNT;
    search->near = cli_flag(run, "near");
    if (!cli_point(run, "near", &search->position) || !cli_positive(run, "count", &most))
        return false;
    search->most = (size_t)fmin(most, 1e9);
    if (fabs(search->position.x) > 360 || fabs(search->position.y) > 90)
        cli_usage(run, "--near takes the longitude first, and a latitude from -90 to 90");
    else if (most != floor(most) || (cli_flag(run, "count") && !search->near))
        cli_usage(run, "--count takes a whole number, and goes with --near");
    else
        return true;
    return false;
}

static int run_airports(cli *run)
{
    airport_search search = {.run = run};
    xpsc_error err;
    if (cli_flag(run, "json") && cli_flag(run, "csv"))
        return cli_usage(run, "choose one of --json and --csv");
    if (!read_nearness(&search))
        return CLI_USAGE;

    xpsc_status status = cli_read_list(run, "id", &search.ids) ? XPSC_OK : no_memory(&err);
    if (status == XPSC_OK)
        status = cli_open_installation(run, run->operands[0], &search.installation, &err);
    if (status == XPSC_OK && xpsc_is_folder(run->operands[0]))
        status = cli_require_packs(run, search.installation, &err);
    if (status == XPSC_OK)
        status = search.ids.count ? find_by_id(&search, &err) : find_all(&search, &err);
    if (status == XPSC_OK && search.near)
        status = keep_nearest(&search, &err);
    if (status == XPSC_OK)
        status = print_found(&search, &err);
    if (status == XPSC_OK && !search.count && !search.incomplete)
        cli_note(run, "there is no airport here%s", search.near ? " that has a position" : "");
    xpsc_installation_free(search.installation);
    cli_free_list(&search.ids);
    free(search.found);
    return status != XPSC_OK ? cli_fail(run, &err) : search.incomplete ? CLI_FAILED : CLI_DONE;
}

const cli_command cli_airports_command = {
    .name = "airports",
    .summary = "find airports by ID or by nearness, and say whose pack wins",
    .usage = "ROOT|FILE [--id ID,...] [--near LON,LAT [--count N]] [--json | --csv]",
    .description =
        "List the airports that X-Plane will load from an installation, a pack or one\n"
        "apt.dat, each with its pack and the packs that it hides. The exit status is 1 if\n"
        "an ID is not found. An index in your cache folder spares files that have not\n"
        "changed from being read again.",
    .options = (const cli_option[]){{"id", 0, "ID,...", "only these airports"},
                                    {"near", 0, "LON,LAT", "the nearest to this position first"},
                                    {"count", 0, "N", "with --near, this many (default 10)"},
                                    CLI_OPTION_JSON,
                                    {"csv", 0, NULL, "print CSV"},
                                    CLI_OPTION_NO_CACHE,
                                    {0}},
    .examples = "xpsc airports 'X-Plane 12' --id KSEA,EDDF\n"
                "xpsc airports 'X-Plane 12' --near -122.31,47.45 --count 3 --json\n"
                "xpsc airports apt.dat --csv",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_airports,
};
