/*
 * One pass over a whole file, cut into pieces at airport rows.
 *
 * The calling thread reads, unpacks and cuts; the workers parse. A worker knows neither the number
 * of its first line nor whether a 99 came before it, and assumes that neither matters. If it meets
 * so much as a warning, or there was a 99, the calling thread does that piece again in its turn.
 * So output and diagnostics are exactly those of one thread.
 */
#include "apt/pass.h"

#include "base/context.h"
#include "base/pipeline.h"
#include "io/sink.h"

/* Small enough for a piece to stay in cache, large enough that handing it over costs nothing. */
#define PIECE_SIZE ((size_t)3 << 17)
/* A longer airport is read by the calling thread, as a stream. */
#define LARGEST_PIECE ((size_t)2 << 20)
/* A place to cut is sought this far back at a time. */
#define STRIDE ((size_t)1 << 13)
/* With more, the workers only wait for the thread that reads. */
#define MOST_WORKERS 4

typedef struct cutter {
    xpsc_apt_reader *reader;
    xpsc_sink *sink;
    const xpi_apt_pass *pass;
} cutter;

typedef struct piece {
    xpsc_context wary; /* Strict, so that a warning stops the worker. */
    xpsc_apt_reader *reader;
    xpsc_sink *sink;
    const char *start;
    max_align_t tally[];
} piece;

void xpi_apt_add_counts(void *total, const void *part, size_t from, size_t to)
{
    for (; from < to; from += sizeof(uint64_t))
        *(uint64_t *)((char *)total + from) += *(const uint64_t *)((const char *)part + from);
}

static xpsc_status run_steps(const xpi_apt_pass *pass, xpsc_apt_reader *reader, xpsc_sink *sink,
                             void *tally, xpsc_error *err)
{
    memset(tally, 0, pass->tally_size);
    xpsc_status status = pass->run(pass->user, reader, sink, tally, err);
    return status == XPSC_END ? XPSC_OK : status;
}

/* The start of an airport row after `from`, and near the window's end; or NULL. */
static const char *late_airport(const xpi_lines *lines, const char *from)
{
    xpi_lines part = *lines;
    for (const char *probe = lines->end, *rest; probe > from;) {
        probe = (size_t)(probe - from) > STRIDE ? probe - STRIDE : from;
        const char *end = xpi_lines_find_end(lines, probe);
        const char *start = part.next = end + xpi_lines_ending(lines, end);
        if (start >= part.end)
            continue;
        xpi_apt_skim_window(&part);
        if (part.next < part.end &&
            xpi_apt_role_of(xpi_apt_parse_code(part.next, &rest)) == XPI_APT_ROLE_AIRPORT)
            return part.next;
        part.end = start;
    }
    return NULL;
}

/* Read on until the window has a place to cut, or give XPSC_END. */
static xpsc_status find_cut(xpi_lines *lines, const char **cut, xpsc_error *err)
{
    for (*cut = NULL; !*cut;) {
        const char *start = lines->next;
        size_t searched = (size_t)(lines->end - start);
        if (searched > LARGEST_PIECE)
            return XPSC_END;
        lines->next = lines->end;
        xpsc_status status = xpi_lines_refill(lines, &start, err);
        lines->next = start;
        /* Other failures are left for the calling thread, which meets them at the right line. */
        XPI_TRY(status == XPSC_OK || status == XPSC_E_MEMORY ? status : XPSC_END);
        *cut = late_airport(lines, start + (searched ? searched - 1 : 0));
    }
    return XPSC_OK;
}

static xpsc_status cut_piece(void *user, void *job, xpsc_error *err)
{
    const cutter *whole = user;
    xpsc_apt_reader *reader = whole->reader;
    piece *part = job;
    const char *cut;
    XPI_TRY(find_cut(&reader->lines, &cut, err));

    if (!part->reader) {
        part->wary = xpi_quiet_context(reader->context);
        part->wary.strict = reader->context->strict || reader->context->on_diagnostic;
        XPI_TRY(xpi_apt_fragment_reader(reader->lines.source, &part->reader, err));
    }
    if (whole->sink && !part->sink)
        XPI_TRY(xpsc_sink_to_memory(reader->context, xpi_sink_name(whole->sink), &part->sink, err));
    XPI_TRY(xpi_lines_split(&reader->lines, cut, &part->reader->lines, err));
    part->start = part->reader->lines.next;
    xpi_apt_resume(part->reader, reader, &part->wary);
    part->reader->stage = XPI_APT_IN_BODY;
    return XPSC_OK;
}

static xpsc_status parse_piece(void *user, void *job, const xpsc_context *context, xpsc_error *err)
{
    const cutter *whole = user;
    piece *part = job;
    (void)context;
    return run_steps(whole->pass, part->reader, part->sink, part->tally, err);
}

static xpsc_status deliver_piece(void *user, void *job, const xpsc_error *outcome, xpsc_error *err)
{
    const cutter *whole = user;
    xpsc_apt_reader *reader = whole->reader;
    piece *part = job;
    const xpi_apt_pass *pass = whole->pass;
    xpsc_text output = {0};
    uint64_t lines_before = reader->lines.number;
    if (part->sink)
        XPI_TRY(xpi_sink_take(part->sink, &output, err));

    if (outcome->status == XPSC_E_MEMORY)
        return xpi_rethrow(outcome, err);
    if (outcome->status != XPSC_OK || reader->stage != XPI_APT_IN_BODY) {
        xpi_apt_resume(part->reader, reader, reader->context);
        part->reader->lines.next = part->start;
        part->reader->lines.number = lines_before;
        lines_before = 0;
        XPI_TRY(run_steps(pass, part->reader, whole->sink, part->tally, err));
    } else if (whole->sink) {
        XPI_TRY(xpsc_sink_write(whole->sink, output.data, output.size, err));
    }
    reader->lines.number = lines_before + part->reader->lines.number;
    reader->stage = part->reader->stage;
    xpi_apt_add_counts(pass->total, part->tally, pass->first_count, pass->tally_size);
    return XPSC_OK;
}

static void free_piece(void *user, void *job)
{
    piece *part = job;
    (void)user;
    xpsc_apt_reader_free(part->reader);
    xpsc_sink_free(part->sink);
}

static xpsc_status run_pieces(cutter *whole, xpsc_error *err)
{
    xpi_lines *lines = &whole->reader->lines;
    xpsc_context context = *whole->reader->context;
    size_t read_size = lines->read_size;
    const xpi_pipeline steps = {
        .user = whole,
        .job_size = sizeof(piece) + whole->pass->tally_size,
        .next = cut_piece,
        .work = parse_piece,
        .deliver = deliver_piece,
        .release = free_piece,
    };
    context.jobs = context.jobs < MOST_WORKERS ? context.jobs : MOST_WORKERS;
    lines->read_size = PIECE_SIZE;
    xpsc_status status = xpi_pipeline_run(&context, &steps, err);
    lines->read_size = read_size;
    return status;
}

static xpsc_status run_all(cutter *whole, void *tally, xpsc_error *err)
{
    xpsc_apt_reader *reader = whole->reader;
    const xpi_apt_pass *pass = whole->pass;
    for (;;) {
        /* Read the header, the rest of the file, or an airport too long to be a piece. */
        if (reader->context->jobs > 1 && !pass->whole)
            reader->pause_from = xpi_apt_offset(reader) + PIECE_SIZE;
        XPI_TRY(run_steps(pass, reader, whole->sink, tally, err));
        xpi_apt_add_counts(pass->total, tally, pass->first_count, pass->tally_size);
        if (reader->lines.next == reader->lines.end)
            return XPSC_OK;
        XPI_TRY(run_pieces(whole, err));
    }
}

xpsc_status xpi_apt_run_pass(xpsc_source *source, xpsc_sink *sink, xpi_apt_pass *pass,
                             xpsc_error *err)
{
    xpsc_apt_reader *reader;
    XPI_TRY(xpsc_apt_reader_new(source, NULL, &reader, err));
    void *tally = xpi_alloc(reader->context, 1, pass->tally_size);
    xpsc_status status =
        tally ? run_all(&(cutter){reader, sink, pass}, tally, err) : xpi_fail_memory(err);
    pass->version = reader->version;
    pass->lines = reader->lines.number;
    pass->bytes = xpi_apt_offset(reader);
    xpi_free(reader->context, tally);
    xpsc_apt_reader_free(reader);
    return status;
}
