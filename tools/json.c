/* Printing indented JSON. */
#include "cli.h"

#include <math.h>
#include <stdlib.h>

static void new_line(const cli_json *json)
{
    fprintf(json->out, "\n%*s", 2 * (int)json->depth, "");
}

static void begin_value(cli_json *json, const char *key)
{
    if (json->has_items)
        fputc(',', json->out);
    if (json->depth)
        new_line(json);
    if (key)
        fprintf(json->out, "\"%s\": ", key);
    json->has_items = true;
}

void cli_json_open(cli_json *json, const char *key, char bracket)
{
    begin_value(json, key);
    fputc(bracket, json->out);
    json->depth++;
    json->has_items = false;
}

void cli_json_close(cli_json *json, char bracket)
{
    json->depth--;
    if (json->has_items)
        new_line(json);
    fputc(bracket, json->out);
    json->has_items = true;
    if (json->depth == 0)
        fputc('\n', json->out);
}

void cli_json_text(cli_json *json, const char *key, xpsc_text value)
{
    begin_value(json, key);
    fputc('"', json->out);
    cli_print_text(json->out, value, XPSC_ESCAPE_JSON);
    fputc('"', json->out);
}

void cli_json_string(cli_json *json, const char *key, const char *value)
{
    cli_json_text(json, key, xpsc_text_of(value));
}

void cli_json_count(cli_json *json, const char *key, uint64_t value)
{
    begin_value(json, key);
    fprintf(json->out, "%" PRIu64, value);
}

void cli_json_bool(cli_json *json, const char *key, bool value)
{
    begin_value(json, key);
    fputs(value ? "true" : "false", json->out);
}

void cli_json_number(cli_json *json, const char *key, double value, int decimals)
{
    begin_value(json, key);
    if (isfinite(value))
        fprintf(json->out, "%.*f", decimals, value);
    else
        fputs("null", json->out);
}

xpsc_json *cli_json_begin(cli *run, FILE *out)
{
    xpsc_error err;
    if (xpsc_sink_to_stream(run->context, "<stdout>", out, &run->json_sink, &err) != XPSC_OK ||
        xpsc_json_new(run->json_sink, &run->json, &err) != XPSC_OK)
        exit(cli_fail(run, &err));
    xpsc_json_object(run->json, NULL, XPSC_JSON_LINES);
    return run->json;
}

void cli_json_end(cli *run)
{
    xpsc_json_end(run->json);
    /* The stream keeps a failure to write, which is reported when the command ends. */
    xpsc_status written = xpsc_sink_commit(run->json_sink, NULL);
    (void)written;
    xpsc_json_free(run->json);
    xpsc_sink_free(run->json_sink);
    run->json = NULL;
    run->json_sink = NULL;
}
