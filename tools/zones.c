/* xpsc zones: when a track enters and leaves each runway, pavement, boundary and corridor. */
#include "track.h"

#include <stdlib.h>
#include <string.h>

static void print_event_json(xpsc_json *json, const xpsc_zone_event *event,
                             const cli_sample *sample)
{
    xpsc_json_object(json, NULL, XPSC_JSON_LINES);
    xpsc_json_string(json, "event", event->entered ? "enter" : "leave");
    xpsc_json_text(json, "zone", event->zone->name);
    xpsc_json_string(json, "kind", xpsc_feature_kind_name(event->zone->kind));
    xpsc_json_count(json, "sample", sample->number);
    xpsc_json_count(json, "line", sample->line);
    xpsc_json_text(json, "airport", event->zone->airport);
    xpsc_json_count(json, "feature", event->zone->feature);
    xpsc_json_end(json);
}

static void print_event(const xpsc_zone_event *event, const cli_sample *sample)
{
    const xpsc_zone *zone = event->zone;
    printf("%8" PRIu32 "  %s  %-12s %7" PRIu64 "  ", sample->number,
           event->entered ? "enter" : "leave", xpsc_feature_kind_name(zone->kind), zone->feature);
    cli_print_text(stdout, zone->airport, XPSC_ESCAPE_TERMINAL);
    fputs(zone->airport.size && zone->name.size ? " " : "", stdout);
    cli_print_text(stdout, zone->name, XPSC_ESCAPE_TERMINAL);
    putchar('\n');
}

static xpsc_status follow(cli *run, xpsc_zones *zones, const cli_track *track, xpsc_error *err)
{
    bool as_json = cli_flag(run, "json"), any = false;
    cli_console_clear(run);
    xpsc_json *json = as_json ? cli_json_begin(run, stdout) : NULL;
    if (as_json) {
        xpsc_json_count(json, "samples", track->count);
        xpsc_json_array(json, "events", XPSC_JSON_LINES);
    }
    for (const cli_sample *sample = track->samples; sample < track->samples + track->count;
         sample++) {
        const xpsc_zone_event *events;
        size_t count;
        xpsc_status status = xpsc_zones_move(zones, sample->position, &events, &count, err);
        if (status != XPSC_OK)
            return status;
        if (count && !any && !as_json)
            printf("%8s  event  %-12s feature  zone\n", "sample", "kind");
        any |= count > 0;
        for (size_t i = 0; i < count; i++) {
            if (as_json)
                print_event_json(json, &events[i], sample);
            else
                print_event(&events[i], sample);
        }
    }
    if (as_json) {
        xpsc_json_end(json);
        cli_json_end(run);
    }
    if (!any)
        cli_note(run, "the track enters no zone; it starts at latitude %.6f, longitude %.6f",
                 track->samples->position.y, track->samples->position.x);
    return XPSC_OK;
}

static xpsc_status load_zones(const cli *run, const xpsc_dsf_read_options *dsf,
                              const xpsc_zone_options *options, xpsc_zones **zones, xpsc_error *err)
{
    xpsc_source *source = NULL;
    xpsc_feature_reader *reader = NULL;
    xpsc_feature_options wanted = {
        .size = sizeof wanted, .airport = cli_value(run, "airport"), .dsf = dsf};
    xpsc_status status = cli_open(run, run->operands[0], &source, err);
    if (status == XPSC_OK)
        status = xpsc_feature_reader_new(source, &wanted, &reader, err);
    if (status == XPSC_OK)
        status = xpsc_zones_new(run->context, reader, options, zones, err);
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
    return status;
}

static int run_zones(cli *run)
{
    cli_track track = {0};
    xpsc_zone_options options = {.size = sizeof options, .within = &track.bounds};
    const char *path = cli_value(run, "track");
    if (!path)
        return cli_usage(run, "say which track to follow with --track FILE");
    if (strcmp(path, "-") == 0 && strcmp(run->operands[0], "-") == 0)
        return cli_usage(run, "the scenery and the track cannot both be standard input");
    xpsc_dsf_read_options dsf;
    if (!cli_positive(run, "width", &options.width) || !cli_tile_options(run, &dsf))
        return CLI_USAGE;

    /* The track is read first, so that only the zones around it are held. */
    xpsc_error err;
    xpsc_zones *zones = NULL;
    xpsc_status status = cli_read_track(run, path, &track, &err);
    if (status == XPSC_OK)
        status = load_zones(run, &dsf, &options, &zones, &err);
    if (status == XPSC_OK)
        status = follow(run, zones, &track, &err);
    xpsc_zones_free(zones);
    free(track.samples);
    return status == XPSC_OK ? CLI_DONE : cli_fail(run, &err);
}

const cli_command cli_zones_command = {
    .name = "zones",
    .summary = "say when a track enters and leaves each runway, pavement and boundary",
    .usage = "IN --track FILE [--airport ID] [--width M] [--json]",
    .description =
        "Follow a track through an apt.dat or a tile. The track is CSV whose header names\n"
        "a latitude column (lat, latitude) and a longitude column (lon, lng, longitude).\n"
        "Samples are counted from 0.",
    .options =
        (const cli_option[]){{"track", 0, "FILE", "the track; - is standard input"},
                             {"airport", 0, "ID", "use only this airport"},
                             {"width", 0, "M", "add corridors this wide along lines and roads"},
                             CLI_OPTION_JSON,
                             CLI_OPTIONS_TILE,
                             {0}},
    .examples = "xpsc zones apt.dat --airport KSEA --track taxi.csv\n"
                "xpsc zones +47-123.dsf --track drive.csv --width 12 --json",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_zones,
};
