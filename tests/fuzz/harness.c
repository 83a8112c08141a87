/* libFuzzer's entry points. One program holds every target; XPSC_FUZZ_TARGET chooses. */
#include "fuzz.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The importers share a function, and differ in their seeds. */
static const struct {
    const char *name;
    void (*run)(xpsc_text input);
} targets[] = {
    {"apt", fuzz_apt},           {"apt-trip", fuzz_apt_trip}, {"dsf", fuzz_dsf},
    {"dsf-trip", fuzz_dsf_trip}, {"dsf-text", fuzz_dsf_text}, {"svg", fuzz_import},
    {"geojson", fuzz_import},    {"hermite", fuzz_import},    {"stats", fuzz_stats},
    {"ini", fuzz_ini},           {"library", fuzz_library},   {"apz", fuzz_apz},
};

enum {
    MOST_HANDLES = 64
};

xpsc_context *fuzz_context;
xpsc_error fuzz_error;

static void (*target)(xpsc_text input);
static xpsc_source *sources[MOST_HANDLES];
static xpsc_sink *sinks[MOST_HANDLES];
static size_t source_count, sink_count;

void broken(const char *promise, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken promise: %s\nlast error: %s [%s]\n", file, line, promise,
            fuzz_error.message, fuzz_error.code ? fuzz_error.code : "");
    abort();
}

static void check_diagnostic(void *user, const xpsc_diagnostic *diagnostic)
{
    (void)user;
    PROMISE(diagnostic->code && diagnostic->code[0] && diagnostic->message[0]);
    PROMISE(memchr(diagnostic->message, '\0', sizeof diagnostic->message));
    PROMISE(memchr(diagnostic->remedy, '\0', sizeof diagnostic->remedy));
}

bool accepted(xpsc_status status)
{
    if (status == XPSC_OK || status == XPSC_END)
        return status == XPSC_OK;
    PROMISE(fuzz_error.status == status);
    PROMISE(status != XPSC_E_VERIFY && status != XPSC_E_MEMORY && status != XPSC_E_IO);
    check_diagnostic(NULL, &fuzz_error);
    return false;
}

bool works(xpsc_status status, const char *call, const char *file, int line)
{
    if (status != XPSC_OK && status != XPSC_E_LIMIT)
        broken(call, file, line);
    return status == XPSC_OK;
}

xpsc_source *reading(xpsc_text bytes)
{
    PROMISE(source_count < MOST_HANDLES);
    PROMISE(xpsc_source_from_memory(fuzz_context, "input", bytes.data, bytes.size,
                                    &sources[source_count], &fuzz_error) == XPSC_OK);
    return sources[source_count++];
}

xpsc_sink *writing(void)
{
    PROMISE(sink_count < MOST_HANDLES);
    PROMISE(xpsc_sink_to_memory(fuzz_context, "output", &sinks[sink_count], &fuzz_error) ==
            XPSC_OK);
    return sinks[sink_count++];
}

xpsc_text written(xpsc_sink *sink)
{
    PROMISE(xpsc_sink_commit(sink, &fuzz_error) == XPSC_OK);
    return xpsc_sink_data(sink);
}

bool same_bytes(xpsc_text one, xpsc_text other)
{
    return one.size == other.size && memcmp(one.data, other.data, one.size) == 0;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    const char *name = getenv("XPSC_FUZZ_TARGET");
    (void)argc;
    (void)argv;
    for (size_t i = 0; name && i < sizeof targets / sizeof *targets; i++)
        if (strcmp(targets[i].name, name) == 0)
            target = targets[i].run;
    if (!target) {
        fputs("set XPSC_FUZZ_TARGET to one of the targets in .ci/fuzz\n", stderr);
        exit(2);
    }
    PROMISE(xpsc_context_new(NULL, &fuzz_context) == XPSC_OK);
    xpsc_context_on_diagnostic(fuzz_context, check_diagnostic, NULL);
    PROMISE(xpsc_context_set_limit(fuzz_context, XPSC_LIMIT_LINE, 4096) == XPSC_OK);
    PROMISE(xpsc_context_set_limit(fuzz_context, XPSC_LIMIT_CHAIN, 2000) == XPSC_OK);
    PROMISE(xpsc_context_set_limit(fuzz_context, XPSC_LIMIT_POOL, 1 << 16) == XPSC_OK);
    PROMISE(xpsc_context_set_limit(fuzz_context, XPSC_LIMIT_UNPACKED, 1 << 20) == XPSC_OK);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The unpackers are other projects' parsers, and would hide the input from the targets. */
    if (size >= 2 && (memcmp(data, "\x1f\x8b", 2) == 0 || memcmp(data, "7z", 2) == 0))
        return 0;
    fuzz_error = (xpsc_error){0};
    target((xpsc_text){(const char *)data, size});
    while (source_count)
        xpsc_source_free(sources[--source_count]);
    while (sink_count)
        xpsc_sink_free(sinks[--sink_count]);
    return 0;
}
