/* Running an operation once for each fault that can befall it. */
#include "trial.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

typedef enum fault_kind {
    ALLOCATION,
    READ,
    WRITE,
    CANCELLATION,
    SHORT_READS, /* Not a failure: the result must be the same. */
    FAULT_KINDS
} fault_kind;

static const struct {
    const char *name;
    xpsc_status status;
} kinds[FAULT_KINDS] = {
    {"allocations", XPSC_E_MEMORY},      {"reads", XPSC_E_IO},     {"writes", XPSC_E_IO},
    {"cancellations", XPSC_E_CANCELLED}, {"short reads", XPSC_OK},
};

typedef struct fault {
    fault_kind kind;
    uint64_t turn; /* From 1; 0 is no fault. For short reads, their size. */
    bool streamed; /* The inputs come through callbacks, and not from memory. */
} fault;

typedef struct outcome {
    fault planned;
    _Atomic uint64_t events[FAULT_KINDS];
    _Atomic int64_t blocks;
    uint64_t output, diagnostics; /* Hashes. */
    xpsc_status status;
    xpsc_error err;
    bool committed_anyway;
} outcome;

static uint64_t *tally;

void begin_tally(void)
{
    tally = mmap(NULL, FAULT_KINDS * sizeof *tally, PROT_READ | PROT_WRITE,
                 MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (tally == MAP_FAILED)
        abort();
}

void print_tally(void)
{
    uint64_t total = 0;
    for (size_t kind = 0; kind < FAULT_KINDS; kind++) {
        printf("%s: %" PRIu64 "\n", kinds[kind].name, tally[kind]);
        total += tally[kind];
    }
    printf("faults injected: %" PRIu64 "\n", total);
}

/* Only one event fails, so an operation that overlooks it goes on, and is found out. */
static bool strikes(outcome *run, fault_kind kind)
{
    return ++run->events[kind] == run->planned.turn && kind == run->planned.kind;
}

static void hash(uint64_t *state, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *state = (*state ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001b3) + 1;
}

static void *resize(void *user, void *block, size_t size)
{
    outcome *run = user;
    REQUIRE(size > 0);
    if (strikes(run, ALLOCATION))
        return NULL;
    run->blocks += !block;
    return realloc(block, size);
}

static void release(void *user, void *block)
{
    REQUIRE(block);
    ((outcome *)user)->blocks--;
    free(block);
}

typedef struct feed {
    outcome *run;
    xpsc_text left;
    size_t step;
} feed;

static int give(void *user, void *buffer, size_t capacity, size_t *size)
{
    feed *from = user;
    if (strikes(from->run, READ))
        return EIO;
    *size = from->step < capacity ? from->step : capacity;
    *size = from->left.size < *size ? from->left.size : *size;
    memcpy(buffer, from->left.data, *size);
    from->left = (xpsc_text){from->left.data + *size, from->left.size - *size};
    return 0;
}

static int take(void *user, const void *data, size_t size)
{
    outcome *run = user;
    if (strikes(run, WRITE))
        return ENOSPC;
    hash(&run->output, data, size);
    return 0;
}

static bool proceed(void *user, const char *name, uint64_t done, uint64_t total)
{
    (void)name;
    (void)done;
    (void)total;
    return !strikes(user, CANCELLATION);
}

static void record(void *user, const xpsc_diagnostic *diagnostic)
{
    hash(&((outcome *)user)->diagnostics, diagnostic->message, strlen(diagnostic->message));
}

xpsc_status note(trial *on, const void *data, size_t size)
{
    return xpsc_sink_write(on->sink, data, size, on->err);
}

static xpsc_status open_input(trial *on, input which, feed *from, xpsc_source **source)
{
    const fault *planned = &from->run->planned;
    xpsc_text bytes = from->left = input_bytes(which);
    from->step = planned->kind == SHORT_READS ? planned->turn : bytes.size / 8 + 1;
    return planned->streamed
               ? xpsc_source_from_callback(on->context, "input", give, from, source, on->err)
               : xpsc_source_from_memory(on->context, "input", bytes.data, bytes.size, source,
                                         on->err);
}

static xpsc_status open_output(trial *on, unsigned flags, outcome *run)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/output", on->folder);
    TRY(flags & TO_FILE
            ? xpsc_sink_create(on->context, path, XPSC_EXISTING_REFUSE, &on->sink, on->err)
            : xpsc_sink_to_callback(on->context, "output", take, run, &on->sink, on->err));
    return xpsc_sink_compress(on->sink,
                              flags & GZIP       ? XPSC_COMPRESSION_GZIP
                              : flags & SEVENZIP ? XPSC_COMPRESSION_7Z
                                                 : XPSC_COMPRESSION_NONE,
                              on->err);
}

static xpsc_status perform(const operation *subject, trial *on, feed *feeds, outcome *run)
{
    for (size_t i = 0; i < COUNT_OF(on->sources) && subject->inputs[i] != NO_INPUT; i++)
        TRY(open_input(on, subject->inputs[i], &feeds[i], &on->sources[i]));
    TRY(open_output(on, subject->flags, run));
    on->spoils = subject->flags & SPOILS;
    xpsc_status status = subject->run(on);
    if (status == XPSC_OK)
        return xpsc_sink_commit(on->sink, on->err);
    run->committed_anyway = on->spoils && xpsc_sink_commit(on->sink, NULL) == XPSC_OK;
    return status;
}

static void free_handles(trial *on)
{
    xpsc_mesh_free(on->mesh);
    xpsc_zones_free(on->zones);
    xpsc_survey_free(on->survey);
    xpsc_feature_reader_free(on->features);
    xpsc_dsf_writer_free(on->dsf_writer);
    xpsc_dsf_reader_free(on->dsf_reader);
    xpsc_apt_document_free(on->document);
    xpsc_apt_writer_free(on->apt_writer);
    xpsc_apt_reader_free(on->apt_reader);
    for (size_t i = 0; i < 2; i++) {
        xpsc_stats_free(on->stats[i]);
        xpsc_path_builder_free(on->builders[i]);
        xpsc_source_free(on->sources[i]);
    }
    xpsc_sink_free(on->sink);
}

static int open_files(void)
{
    int count = 0;
    for (int file = 0; file < 16; file++)
        count += fcntl(file, F_GETFD) != -1;
    return count;
}

static void verify(bool holds, const char *complaint, const operation *subject, const outcome *run)
{
    if (!holds)
        ck_abort_msg("%s, %s, at %" PRIu64 " of the %s: %s; it gave \"%s\" (%s)", subject->name,
                     run->planned.streamed ? "streamed" : "from memory", run->planned.turn,
                     kinds[run->planned.kind].name, complaint, xpsc_status_text(run->status),
                     run->err.message);
}

static void attempt(const operation *subject, fault planned, const char *folder, outcome *run)
{
    xpsc_allocator allocator = {resize, release, run};
    xpsc_context *context;
    feed feeds[2] = {{.run = run}, {.run = run}};
    int files = open_files();
    *run = (outcome){.planned = planned};

    run->err.status = run->status = xpsc_context_new(&allocator, &context);
    if (run->status == XPSC_OK) {
        trial on = {
            .context = context, .variant = subject->variant, .err = &run->err, .folder = folder};
        xpsc_context_on_progress(context, proceed, run);
        xpsc_context_on_diagnostic(context, record, run);
        xpsc_context_set_jobs(context, subject->flags & THREADS ? 2 : 1);
        run->status = perform(subject, &on, feeds, run);
        free_handles(&on);
        xpsc_context_free(context);
    }
    size_t left = empty_folder(folder);
    verify(run->blocks == 0, "memory leaked", subject, run);
    verify(open_files() == files, "a file stayed open", subject, run);
    verify(run->status == XPSC_OK || left == 0, "a file was left behind", subject, run);
    verify(!run->committed_anyway, "the sink could still be committed", subject, run);
}

static void inject(const operation *subject, fault planned, const char *folder,
                   const outcome *right)
{
    outcome run;
    attempt(subject, planned, folder, &run);
    /* Threads may make fewer calls in one run than in another. */
    bool struck = planned.kind == SHORT_READS || run.events[planned.kind] >= planned.turn;
    tally[planned.kind] += struck;
    if (run.status != XPSC_OK) {
        verify(run.status == kinds[planned.kind].status && run.err.status == run.status,
               "the error is the wrong one", subject, &run);
        return;
    }
    /* Work can do without memory that it only wanted for speed, or for reading ahead. */
    verify(!struck || planned.kind == ALLOCATION || planned.kind == SHORT_READS,
           "the fault was overlooked", subject, &run);
    verify(run.output == right->output && run.diagnostics == right->diagnostics,
           "the result is wrong", subject, &run);
}

void inject_faults(const operation *subject)
{
    static const unsigned short_sizes[] = {1, 2, 3, 7, 4093};
    if (!input_is_supported(subject->inputs[0]) ||
        (subject->flags & SEVENZIP && !input_is_supported(TILE_7Z)))
        return;
    char *folder = scratch_folder();
    for (int streamed = 0; streamed <= (subject->inputs[0] != NO_INPUT); streamed++) {
        outcome right;
        attempt(subject, (fault){.streamed = streamed}, folder, &right);
        verify(right.status == XPSC_OK, "it fails by itself", subject, &right);
        for (fault_kind kind = 0; kind < SHORT_READS; kind++)
            for (uint64_t turn = 1; turn <= right.events[kind]; turn++)
                inject(subject, (fault){kind, turn, streamed}, folder, &right);
        for (size_t i = 0; streamed && i < COUNT_OF(short_sizes); i++)
            inject(subject, (fault){SHORT_READS, short_sizes[i], true}, folder, &right);
    }
    remove_scratch_folder(folder);
}
