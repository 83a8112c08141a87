/* xpsc measure: the length, area and bounds of each feature, and their totals. */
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

/* The numbers of one feature. On a large file, printf would take longer than the measuring. */
typedef struct figures {
    char text[6 * 48];
    size_t size;
} figures;

/* Append `before`, and then the value as "%*.*f" would have it, for up to 8 decimals. */
static void add_figure(figures *line, const char *before, double value, size_t width, int decimals)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
    char digits[24], *end = digits + sizeof digits, *start = end;
    double scaled = fabs(value) * powers[decimals];
    if (scaled < 1e18) {
        uint64_t units = (uint64_t)llround(scaled);
        bool negative = value < 0 && units > 0;
        for (int place = 0; units > 0 || place <= decimals; place++, units /= 10) {
            if (place == decimals)
                *--start = '.';
            *--start = (char)('0' + units % 10);
        }
        if (negative)
            *--start = '-';
    } else {
        end = (start = digits) + snprintf(digits, sizeof digits, "%.12g", value);
    }
    while ((size_t)(end - start) < width && start > digits)
        *--start = ' ';
    while (*before)
        line->text[line->size++] = *before++;
    memcpy(line->text + line->size, start, (size_t)(end - start));
    line->size += (size_t)(end - start);
}

/* One line for each feature, which also suits grep. */
static void print_feature_json(cli_json *json, const xpsc_feature *feature,
                               const xpsc_measurement *size)
{
    FILE *out = json->out;
    fprintf(out, "%s\n    {\"kind\": \"%s\", \"name\": \"", json->has_items ? "," : "",
            xpsc_feature_kind_name(feature->kind));
    json->has_items = true;
    cli_print_text(out, feature->name, XPSC_ESCAPE_JSON);
    fputs("\", \"airport\": \"", out);
    cli_print_text(out, feature->airport, XPSC_ESCAPE_JSON);

    figures line = {.size = 0};
    add_figure(&line, "\", \"length_m\": ", size->length, 0, 3);
    add_figure(&line, ", \"area_m2\": ", size->area, 0, 3);
    if (has_bounds(size)) {
        add_figure(&line, ", \"bounds\": [", size->bounds.min.x, 0, 8);
        add_figure(&line, ", ", size->bounds.min.y, 0, 8);
        add_figure(&line, ", ", size->bounds.max.x, 0, 8);
        add_figure(&line, ", ", size->bounds.max.y, 0, 8);
    }
    fwrite(line.text, 1, line.size, out);
    fputs(has_bounds(size) ? "]}" : ", \"bounds\": null}", out);
}

static void print_feature(FILE *out, const xpsc_feature *feature, const xpsc_measurement *size)
{
    figures line = {.size = 0};
    add_figure(&line, " ", size->length, 11, 2);
    add_figure(&line, " ", size->area, 13, 1);
    if (has_bounds(size)) {
        add_figure(&line, " ", size->bounds.min.x, 11, 6);
        add_figure(&line, " ", size->bounds.min.y, 10, 6);
        add_figure(&line, " ", size->bounds.max.x, 11, 6);
        add_figure(&line, " ", size->bounds.max.y, 10, 6);
    }
    fprintf(out, "%-12s%-72s  ", xpsc_feature_kind_name(feature->kind), line.text);
    cli_print_text(out, feature->airport, XPSC_ESCAPE_TERMINAL);
    fputs(feature->airport.size && feature->name.size ? " " : "", out);
    cli_print_text(out, feature->name, XPSC_ESCAPE_TERMINAL);
    fputc('\n', out);
}

static void print_totals_json(cli_json *json, const xpsc_survey *survey, xpsc_total_by by)
{
    const xpsc_total *total;
    cli_json_open(json, groupings[by].key, '[');
    for (size_t i = 0; (total = xpsc_survey_total(survey, by, i)) != NULL; i++) {
        cli_json_open(json, NULL, '{');
        cli_json_text(json, "name", total->name);
        cli_json_count(json, "features", total->features);
        if (groupings[by].has_length)
            cli_json_number(json, "length_m", total->length, 3);
        if (groupings[by].has_area)
            cli_json_number(json, "area_m2", total->area, 3);
        cli_json_close(json, '}');
    }
    cli_json_close(json, ']');
}

static void print_totals(FILE *out, const xpsc_survey *survey, xpsc_total_by by, bool first)
{
    const xpsc_total *total;
    bool length = groupings[by].has_length, area = groupings[by].has_area;
    for (size_t i = 0; (total = xpsc_survey_total(survey, by, i)) != NULL; i++) {
        if (i == 0)
            fprintf(out, "%s%9s %14s %16s  %s\n", first ? "" : "\n", "features",
                    length ? "length m" : "", area ? "area m2" : "", groupings[by].heading);
        fprintf(out, "%9s ", cli_grouped(total->features).text);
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

static xpsc_status measure_features(const cli *run, xpsc_feature_reader *reader,
                                    xpsc_survey *survey, cli_json *json, xpsc_error *err)
{
    bool listed = !cli_flag(run, "totals"), as_json = cli_flag(run, "json");
    if (listed && as_json)
        cli_json_open(json, "features", '[');
    else if (listed)
        fprintf(json->out, "%-12s %11s %13s %11s %10s %11s %10s  name\n", "kind", "length m",
                "area m2", "west", "south", "east", "north");

    const xpsc_feature *feature;
    xpsc_status status;
    while ((status = xpsc_feature_next(reader, &feature, err)) == XPSC_OK) {
        xpsc_measurement size = {.size = sizeof size};
        if (feature->geometry != XPSC_GEOMETRY_LINES && feature->geometry != XPSC_GEOMETRY_AREA)
            continue;
        status = xpsc_survey_add(survey, feature, &size, err);
        if (status != XPSC_OK)
            break;
        if (listed && as_json)
            print_feature_json(json, feature, &size);
        else if (listed)
            print_feature(json->out, feature, &size);
    }
    if (listed && as_json)
        cli_json_close(json, ']');
    return status == XPSC_END ? XPSC_OK : status;
}

static xpsc_status report(const cli *run, xpsc_feature_reader *reader, xpsc_survey *survey,
                          FILE *out, xpsc_error *err)
{
    bool as_json = cli_flag(run, "json");
    cli_json json = {.out = out};
    if (as_json)
        cli_json_open(&json, NULL, '{');
    xpsc_status status = measure_features(run, reader, survey, &json, err);
    if (status != XPSC_OK)
        return status;

    if (!as_json) {
        for (int by = 0; by < XPSC_TOTAL_GROUPINGS; by++)
            print_totals(out, survey, (xpsc_total_by)by, by == 0 && cli_flag(run, "totals"));
        return XPSC_OK;
    }
    cli_json_open(&json, "totals", '{');
    for (int by = 0; by < XPSC_TOTAL_GROUPINGS; by++)
        print_totals_json(&json, survey, (xpsc_total_by)by);
    cli_json_close(&json, '}');
    cli_json_close(&json, '}');
    return XPSC_OK;
}

static int measure(cli *run)
{
    xpsc_error err;
    xpsc_source *source = NULL;
    xpsc_feature_reader *reader = NULL;
    xpsc_survey *survey = NULL;
    xpsc_feature_options options = {.size = sizeof options, .airport = cli_value(run, "airport")};
    FILE *out = cli_spool_open();

    xpsc_status status = cli_open(run, run->operands[0], &source, &err);
    if (status == XPSC_OK)
        status = xpsc_feature_reader_new(source, &options, &reader, &err);
    if (status == XPSC_OK)
        status = xpsc_survey_new(run->context, &survey, &err);
    if (status == XPSC_OK)
        status = report(run, reader, survey, out, &err);
    xpsc_survey_free(survey);
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
    return cli_spool_close(run, out, status == XPSC_OK ? CLI_DONE : cli_fail(run, &err));
}

const cli_command cli_measure_command = {
    .name = "measure",
    .summary = "give the length, area and bounds of each feature",
    .usage = "IN [--airport ID] [--totals] [--json]",
    .description = "Measure every line and area of an apt.dat or a tile along its true curves, in\n"
                   "metres on WGS84, and add them up by kind, surface, line style and definition.",
    .options = (const cli_option[]){{"airport", 0, "ID", "measure only this airport"},
                                    {"totals", 0, NULL, "print only the totals"},
                                    CLI_OPTION_JSON,
                                    {0}},
    .examples = "xpsc measure apt.dat --airport KSEA\n"
                "xpsc measure +47-123.dsf --totals",
    .least_operands = 1,
    .most_operands = 1,
    .run = measure,
};
