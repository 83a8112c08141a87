/* xpsc measure: the length, area and bounds of each feature, and their totals. */
#include "folders.h"
#include "spool.h"

#include <math.h>
#include <string.h>

/* For each xpsc_total_by. A length that mixes runways with perimeters would mean nothing. */
static const struct {
    const char *key, *heading;
    bool has_length, has_area;
} groupings[XPSC_TOTAL_GROUPINGS] = {
    [XPSC_TOTAL_BY_KIND] = {"kinds", "kind", true, true},
    [XPSC_TOTAL_BY_SURFACE] = {"surfaces", "surface", false, true},
    [XPSC_TOTAL_BY_STYLE] = {"styles", "line style", true, false},
    [XPSC_TOTAL_BY_DEFINITION] = {"definitions", "definition", true, true},
};

static bool has_bounds(const xpsc_measurement *size)
{
    return size->bounds.min.y <= size->bounds.max.y;
}

/* A stored coordinate that is half way between two results goes away from 0, as on paper. */
static double rounded(double degrees, double parts)
{
    return round(degrees * parts) / parts + 0.0;
}

/* One line for each feature, which also suits grep. */
static void print_feature_json(xpsc_json *json, const xpsc_feature *feature,
                               const xpsc_measurement *size)
{
    const xpsc_box *box = &size->bounds;
    const double sides[] = {box->min.x, box->min.y, box->max.x, box->max.y};
    xpsc_json_object(json, NULL, XPSC_JSON_INLINE);
    xpsc_json_string(json, "kind", xpsc_feature_kind_name(feature->kind));
    xpsc_json_text(json, "name", feature->name);
    xpsc_json_text(json, "airport", feature->airport);
    xpsc_json_number(json, "length_m", size->length, 3);
    xpsc_json_number(json, "area_m2", size->area, 3);
    if (has_bounds(size)) {
        xpsc_json_array(json, "bounds", XPSC_JSON_INLINE);
        for (size_t i = 0; i < sizeof sides / sizeof *sides; i++)
            xpsc_json_number(json, NULL, rounded(sides[i], 1e8), 8);
        xpsc_json_end(json);
    } else {
        xpsc_json_number(json, "bounds", NAN, 0);
    }
    xpsc_json_end(json);
}

/* On a large file, printf's own conversion of the numbers would take longer than the measuring. */
static void print_feature(FILE *out, const xpsc_feature *feature, const xpsc_measurement *size)
{
    const xpsc_box *box = &size->bounds;
    const double degrees[] = {box->min.x, box->min.y, box->max.x, box->max.y};
    xpsc_digits sides[4] = {0};
    for (size_t i = 0; i < 4 && has_bounds(size); i++)
        sides[i] = xpsc_digits_fixed(rounded(degrees[i], 1e6), 6);
    fprintf(out, "%-12s %11s %13s %11s %10s %11s %10s  ", xpsc_feature_kind_name(feature->kind),
            xpsc_digits_fixed(size->length, 2).text, xpsc_digits_fixed(size->area, 1).text,
            sides[0].text, sides[1].text, sides[2].text, sides[3].text);
    cli_print_text(out, feature->airport, XPSC_ESCAPE_TERMINAL);
    fputs(feature->airport.size && feature->name.size ? " " : "", out);
    cli_print_text(out, feature->name, XPSC_ESCAPE_TERMINAL);
    fputc('\n', out);
}

static void print_totals_json(xpsc_json *json, const xpsc_survey *survey, xpsc_total_by by)
{
    const xpsc_total *total;
    xpsc_json_array(json, groupings[by].key, XPSC_JSON_LINES);
    for (size_t i = 0; (total = xpsc_survey_total(survey, by, i)) != NULL; i++) {
        xpsc_json_object(json, NULL, XPSC_JSON_LINES);
        xpsc_json_text(json, "name", total->name);
        xpsc_json_count(json, "features", total->features);
        if (groupings[by].has_length)
            xpsc_json_number(json, "length_m", total->length, 3);
        if (groupings[by].has_area)
            xpsc_json_number(json, "area_m2", total->area, 3);
        xpsc_json_end(json);
    }
    xpsc_json_end(json);
}

static void print_totals(FILE *out, const xpsc_survey *survey, xpsc_total_by by, bool first)
{
    const xpsc_total *total;
    bool length = groupings[by].has_length, area = groupings[by].has_area;
    for (size_t i = 0; (total = xpsc_survey_total(survey, by, i)) != NULL; i++) {
        if (i == 0)
            fprintf(out, "%s%9s %14s %16s  %s\n", first ? "" : "\n", "features",
                    length ? "length m" : "", area ? "area m2" : "", groupings[by].heading);
        fprintf(out, "%9s ", xpsc_digits_grouped(total->features).text);
        if (length)
            fprintf(out, "%14.2f ", total->length);
        else
            fprintf(out, "%15s", "");
        if (area)
            fprintf(out, "%16.1f  ", total->area);
        else
            fprintf(out, "%18s", "");
        cli_print_text(out, total->name, XPSC_ESCAPE_TERMINAL);
        fputc('\n', out);
    }
}

typedef struct measuring {
    xpsc_feature_options options;
    xpsc_survey *survey;
    bool listed;
    FILE *out;
    xpsc_json *json; /* NULL for plain text. */
} measuring;

static xpsc_status measure_file(void *user, xpsc_source *source, xpsc_error *err)
{
    const measuring *work = user;
    xpsc_feature_reader *reader;
    const xpsc_feature *feature;
    xpsc_status status = xpsc_feature_reader_new(source, &work->options, &reader, err);
    while (status == XPSC_OK && (status = xpsc_feature_next(reader, &feature, err)) == XPSC_OK) {
        xpsc_measurement size = {.size = sizeof size};
        if (feature->geometry != XPSC_GEOMETRY_LINES && feature->geometry != XPSC_GEOMETRY_AREA)
            continue;
        status = xpsc_survey_add(work->survey, feature, &size, err);
        if (status == XPSC_OK && work->listed && work->json)
            print_feature_json(work->json, feature, &size);
        else if (status == XPSC_OK && work->listed)
            print_feature(work->out, feature, &size);
    }
    xpsc_feature_reader_free(reader);
    return status == XPSC_END ? XPSC_OK : status;
}

static xpsc_status report(cli *run, measuring *work, uint64_t *failures, xpsc_error *err)
{
    xpsc_json *json = work->json = cli_flag(run, "json") ? cli_json_begin(run, work->out) : NULL;
    if (work->listed && json)
        xpsc_json_array(json, "features", XPSC_JSON_LINES);
    else if (work->listed)
        fprintf(work->out, "%-12s %11s %13s %11s %10s %11s %10s  name\n", "kind", "length m",
                "area m2", "west", "south", "east", "north");
    xpsc_status status = cli_each_file(run, run->operands[0], measure_file, work, failures, err);
    if (status != XPSC_OK)
        return status;

    if (!json) {
        for (int by = 0; by < XPSC_TOTAL_GROUPINGS; by++)
            print_totals(work->out, work->survey, (xpsc_total_by)by, by == 0 && !work->listed);
        return XPSC_OK;
    }
    if (work->listed)
        xpsc_json_end(json);
    xpsc_json_object(json, "totals", XPSC_JSON_LINES);
    for (int by = 0; by < XPSC_TOTAL_GROUPINGS; by++)
        print_totals_json(json, work->survey, (xpsc_total_by)by);
    xpsc_json_end(json);
    cli_json_end(run);
    return XPSC_OK;
}

static int measure(cli *run)
{
    xpsc_error err;
    xpsc_dsf_read_options dsf;
    uint64_t failures = 0;
    measuring work = {
        .options = {.size = sizeof work.options, .airport = cli_value(run, "airport"), .dsf = &dsf},
        .listed = !cli_flag(run, "totals"),
    };
    if (!cli_tile_options(run, &dsf))
        return CLI_USAGE;
    work.out = cli_spool_open();

    xpsc_status status = xpsc_survey_new(run->context, &work.survey, &err);
    if (status == XPSC_OK)
        status = report(run, &work, &failures, &err);
    xpsc_survey_free(work.survey);
    int result = cli_spool_close(run, work.out, status == XPSC_OK ? CLI_DONE : cli_fail(run, &err));
    return failures ? CLI_FAILED : result;
}

const cli_command cli_measure_command = {
    .name = "measure",
    .summary = "give the length, area and bounds of each feature",
    .usage = "IN [--airport ID] [--totals] [--json]",
    .description = "Measure every line and area of an apt.dat or a tile along its true curves, in\n"
                   "metres on WGS84, and add them up by kind, surface, line style and definition.\n"
                   "A folder or a zip is measured as a whole.",
    .options = (const cli_option[]){{"airport", 0, "ID", "measure only this airport"},
                                    {"totals", 0, NULL, "print only the totals"},
                                    CLI_OPTION_JSON,
                                    CLI_OPTIONS_TILE,
                                    {0}},
    .examples = "xpsc measure apt.dat --airport KSEA\n"
                "xpsc measure +47-123.dsf --totals",
    .least_operands = 1,
    .most_operands = 1,
    .run = measure,
};
