/*
 * What the program from nulls.py is made of. Each call has a process of its own, so that a crash
 * names its call, and so that nothing needs to be freed.
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier,cert-dcl*) */
#define XPSC_UNCHECKED
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xpsc/xpsc.h>

static xpsc_error err;
static unsigned calls, faults;

static void await(const char *label, const char *expected)
{
    int status;
    calls++;
    if (wait(&status) < 0 || status != 0) {
        printf("%s: NULL %s\n", label, WIFEXITED(status) ? expected : "crashes");
        fflush(stdout);
        faults++;
    }
}

static int finish(void)
{
    printf("%u calls\n", calls);
    return faults > 0;
}

static bool is_refusal(xpsc_status status)
{
    return status == XPSC_E_ARGUMENT && strstr(err.message, "was given NULL");
}

#define TRY(label, passed, fault) (fork() == 0 ? _exit(!(passed)) : await(label, fault))
#define REFUSES(label, call) TRY(label, is_refusal(call), "is not refused")
#define REFUSES_SILENTLY(label, call) TRY(label, (call) == XPSC_E_ARGUMENT, "is not refused")
#define ACCEPTS(label, call) TRY(label, !is_refusal(call), "is not accepted")
#define SURVIVES(label, call) TRY(label, (call, true), "is not survived")

/* Zeroed memory for any struct or short array, which starts with `size`. */
static void *room(size_t size)
{
    size_t *block = calloc(1, 1 << 16);
    *block = size;
    return block;
}

static const char *a_string(const char *parameter)
{
    return strcmp(parameter, "id") == 0 ? "XAMP" : "apt.dat";
}

static FILE *a_FILE(void)
{
    return tmpfile();
}

static xpsc_cubic *a_xpsc_cubic(void)
{
    static xpsc_cubic curve = {{0, 0}, {1, 1}, {2, 1}, {3, 0}};
    return &curve;
}

static xpsc_source *opened(const char *path)
{
    xpsc_source *source;
    xpsc_source_open(NULL, path, &source, NULL);
    return source;
}

#define HANDLE(type, make)                                                                         \
    static type *a_##type(void)                                                                    \
    {                                                                                              \
        type *made = NULL;                                                                         \
        if (make != XPSC_OK)                                                                       \
            abort();                                                                               \
        return made;                                                                               \
    }
HANDLE(xpsc_context, xpsc_context_new(NULL, &made))
HANDLE(xpsc_source, xpsc_source_open(NULL, "apt.dat", &made, NULL))
HANDLE(xpsc_sink, xpsc_sink_to_memory(NULL, "out", &made, NULL))
HANDLE(xpsc_json, xpsc_json_new(a_xpsc_sink(), &made, NULL))
HANDLE(xpsc_apt_reader, xpsc_apt_reader_new(a_xpsc_source(), NULL, &made, NULL))
HANDLE(xpsc_airport, xpsc_airport_read(a_xpsc_apt_reader(), &made, NULL))
HANDLE(xpsc_apt_writer, xpsc_apt_writer_new(a_xpsc_sink(), NULL, &made, NULL))
HANDLE(xpsc_apt_document, xpsc_apt_document_load(a_xpsc_source(), NULL, &made, NULL))
HANDLE(xpsc_dsf_reader, xpsc_dsf_reader_new(opened("tile.dsf"), NULL, &made, NULL))
HANDLE(xpsc_dsf_writer, xpsc_dsf_writer_new(a_xpsc_sink(), NULL, &made, NULL))
HANDLE(xpsc_terrain, xpsc_terrain_load(opened("tile.dsf"), NULL, &made, NULL))
HANDLE(xpsc_feature_reader, xpsc_feature_reader_new(a_xpsc_source(), NULL, &made, NULL))
HANDLE(xpsc_feature_writer,
       xpsc_feature_writer_new(a_xpsc_sink(), XPSC_FORMAT_DSF, NULL, &made, NULL))
HANDLE(xpsc_path_builder, xpsc_path_builder_new(NULL, &made, NULL))
HANDLE(xpsc_listing, xpsc_listing_new(NULL, "apt.dat", &made, NULL))
HANDLE(xpsc_mesh, xpsc_mesh_new(NULL, &made, NULL))
HANDLE(xpsc_stats, xpsc_stats_new(NULL, NULL, &made, NULL))
HANDLE(xpsc_survey, xpsc_survey_new(NULL, &made, NULL))
HANDLE(xpsc_zones, xpsc_zones_new(NULL, a_xpsc_feature_reader(), NULL, &made, NULL))
HANDLE(xpsc_installation, xpsc_installation_open(NULL, "apt.dat", NULL, &made, NULL))
