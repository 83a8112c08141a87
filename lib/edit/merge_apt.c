/* Joining apt.dat files under one header. */
#include "edit/airports.h"

#include "apt/schema.h"
#include "base/context.h"
#include "io/sink.h"
#include "io/source.h"

/* A header is sought in this much of a file. */
#define HEADER_ROOM 16384

typedef struct first_seen {
    const char *file;
    uint64_t line;
} first_seen;

typedef struct merger {
    const xpsc_context *context;
    xpsc_sink *sink;
    xpsc_edit_summary *summary;
    xpsc_error *err;

    int32_t version;
    xpi_text_set notices;
    char newline[3];

    xpi_text_set ids;
    XPI_ARRAY(first_seen) places; /* For each of `ids`. */
    xpi_bytes capitals;
} merger;

/* A notice may state a licence that must stay with the data, so each different one is kept. */
static xpsc_status note_notices(merger *work, xpsc_text notices)
{
    while (notices.size) {
        xpsc_text notice = xpi_text_trim(xpi_text_until(&notices, '|'));
        uint32_t number;

        if (notice.size)
            XPI_TRY(xpi_text_set_add(work->context, &work->notices, notice, &number, work->err));
    }
    return XPSC_OK;
}

static xpsc_status note_header(merger *work, xpsc_apt_reader *reader)
{
    const xpsc_apt_row *row;
    xpsc_status status;

    while ((status = xpsc_apt_next(reader, &row, work->err)) == XPSC_OK && row->code <= 0) {
        if (!work->newline[0] && row->ending.size)
            memcpy(work->newline, row->ending.data, row->ending.size);
        if (row->code == XPSC_APT_VERSION) {
            int32_t version = xpsc_apt_reader_version(reader);
            work->version = version > work->version ? version : work->version;
            return note_notices(work, row->as.version.notice);
        }
    }
    /* With no version, it may hold any row. Its faults are met when it is really read. */
    if (work->version < XPI_APT_NEWEST_VERSION)
        work->version = XPI_APT_NEWEST_VERSION;
    return status == XPSC_E_MEMORY ? status : XPSC_OK;
}

/* Read a copy of the file's start, so that only one file at a time needs a reader. */
static xpsc_status peek_at_header(merger *work, xpsc_source *source)
{
    xpsc_context quiet = xpi_quiet_context(work->context);
    xpsc_apt_reader *reader = NULL;
    xpsc_source *copy;
    xpsc_text start;

    quiet.on_progress = NULL;
    XPI_TRY(xpi_source_peek(source, HEADER_ROOM, &start, work->err));
    XPI_TRY(xpsc_source_from_memory(&quiet, xpsc_source_name(source), start.data, start.size, &copy,
                                    work->err));
    xpsc_status status = xpsc_apt_reader_new(copy, NULL, &reader, work->err);
    if (status == XPSC_OK)
        status = note_header(work, reader);
    xpsc_apt_reader_free(reader);
    xpsc_source_free(copy);
    return status;
}

/* Each version has all the rows of those before it, so the highest will do for every file. */
static void put_header(merger *work)
{
    if (!work->newline[0])
        work->newline[0] = '\n';
    xpi_put_format(work->sink, "I%s%d", work->newline, (int)work->version);
    for (size_t i = 0; i < work->notices.texts.count; i++) {
        xpi_put_string(work->sink, i ? " | " : " ");
        xpi_put(work->sink, work->notices.texts.items[i].data, work->notices.texts.items[i].size);
    }
    xpi_put_format(work->sink, "%s%s", work->newline, work->newline);
}

static xpsc_status merge_airport(merger *work, xpi_airports *file)
{
    first_seen here = {xpsc_source_name(file->source), file->row->line};
    xpsc_text id = xpi_apt_airport_id(file->row);
    xpsc_text lines;
    xpsc_status status;
    uint32_t number;

    XPI_TRY(xpi_capitalise(work->context, &work->capitals, &id, work->err));
    XPI_TRY(xpi_text_set_add(work->context, &work->ids, id, &number, work->err));
    bool taken = number == work->places.count || id.size == 0;
    if (number == work->places.count)
        XPI_TRY(XPI_PUSH(work->context, work->places, here, work->err));
    if (taken) {
        work->summary->airports++;
        xpi_airports_put_row(file, work->sink);
    } else {
        work->summary->duplicates++;
        XPI_TRY(xpi_warn(work->context, work->err, xpi_at_line(here.file, here.line, 1),
                         "duplicate-airport", "to keep this one instead, name its file first",
                         "airport %.*s is left out: the one at %s:%" PRIu64 " came first",
                         XPI_QUOTE(id), work->places.items[number].file,
                         work->places.items[number].line));
    }
    while ((status = xpi_airports_lines(file, &lines, work->err)) == XPSC_OK)
        if (taken)
            xpi_airports_put(file, work->sink, lines);
    return status == XPSC_END ? xpi_sink_status(work->sink, work->err) : status;
}

static xpsc_status merge_files(merger *work, xpsc_source *const *sources, size_t count)
{
    for (size_t i = 0; i < count; i++)
        XPI_TRY(peek_at_header(work, sources[i]));
    put_header(work);
    for (size_t i = 0; i < count; i++) {
        xpi_airports file = {.source = sources[i]};
        xpsc_status status = xpi_airports_begin(&file, work->sink, false, work->err);
        while (status == XPSC_OK && file.row)
            status = merge_airport(work, &file);
        xpsc_apt_reader_free(file.reader);
        XPI_TRY(status);
    }
    xpi_put_format(work->sink, "99%s", work->newline);
    return xpi_sink_status(work->sink, work->err);
}

xpsc_status xpi_merge_apt(xpsc_source *const *sources, size_t count, xpsc_sink *sink,
                          xpsc_edit_summary *summary, xpsc_error *err)
{
    merger work = {
        .context = xpi_source_context(sources[0]), .sink = sink, .summary = summary, .err = err};
    xpsc_status status = merge_files(&work, sources, count);

    xpi_text_set_free(work.context, &work.notices);
    xpi_text_set_free(work.context, &work.ids);
    xpi_free(work.context, work.places.items);
    xpi_free(work.context, work.capitals.items);
    return status;
}
