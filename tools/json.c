/* Beginning and ending the JSON that a command prints. */
#include "cli.h"

#include <stdlib.h>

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
