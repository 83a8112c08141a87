/* Add up what files and folders cost in each encoding, on all cores, and print it by kind. */
#include <inttypes.h>
#include <stdio.h>
#include <xpsc/xpsc.h>

static void print_kinds(const xpsc_stats *stats)
{
    xpsc_figures figures = {.size = sizeof figures};
    xpsc_text name;
    for (size_t i = 0; xpsc_stats_get(stats, XPSC_BY_KIND, i, &name, &figures) == XPSC_OK; i++)
        printf("%.*s: %" PRIu64 " points, %" PRIu64 " in V/C\n", (int)name.size, name.data,
               figures.forms[XPSC_ENCODING_LEGACY].points, figures.forms[XPSC_ENCODING_VC].points);
}

int main(int argc, char **argv)
{
    xpsc_context *context;
    xpsc_stats *stats = NULL;
    xpsc_error err;
    uint64_t bad_files = 0;
    if (xpsc_context_new(NULL, &context) != XPSC_OK)
        return 1;
    xpsc_context_set_jobs(context, 0);

    xpsc_status status = xpsc_stats_new(context, NULL, &stats, &err);
    if (status == XPSC_OK)
        status = xpsc_stats_add_paths(stats, (const char *const *)argv + 1, (size_t)argc - 1, NULL,
                                      &bad_files, &err);
    if (status == XPSC_OK)
        print_kinds(stats);
    else
        fprintf(stderr, "%s\n", err.message);
    if (bad_files)
        fprintf(stderr, "left out as unreadable: %" PRIu64 "\n", bad_files);

    xpsc_stats_free(stats);
    xpsc_context_free(context);
    return status != XPSC_OK || bad_files;
}
