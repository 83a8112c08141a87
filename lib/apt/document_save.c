/* Saving a document: its entries are written, and the file's bytes on either side are copied. */
#include "apt/document.h"

#include "apt/writer.h"

typedef struct census {
    const xpsc_apt_document *document;
    xpsc_apt_writer *writer;
    uint64_t rows;
    uint64_t latest[XPI_APT_LAST_CODE + 1]; /* For each code, the place of its latest row. */
    uint64_t *ids;                          /* By place. */
    bool *present;                          /* By ID, of the rows so far. */
} census;

/*
 * A child may change hands only to a row that came into the document after it: one that replaced
 * its parent, or the parent of a new child that was inserted first.
 */
static xpsc_status check_tie(census *work, const xpsc_apt_row *row, xpi_apt_tie tie, bool foreign,
                             size_t index)
{
    int32_t code = xpi_apt_written_code(row);
    uint64_t parent = work->ids[xpi_apt_latest_parent(code, work->latest)];
    work->ids[++work->rows] = tie.id;
    work->present[tie.id] = true;
    if (xpi_apt_schema_of(code))
        work->latest[code] = work->rows;
    if (!tie.parent || parent == tie.parent ||
        (parent > tie.id && (foreign || !work->present[tie.parent])))
        return XPSC_OK;

    xpsc_source *source = work->document->source;
    return xpi_fail(&work->writer->failure, XPSC_E_ARGUMENT,
                    source && !foreign ? xpi_at_line(xpsc_source_name(source), row->line, 1)
                                       : xpi_in_file(xpi_sink_name(work->writer->sink)),
                    "orphan-row",
                    "remove it as well, or put it straight after the row that it belongs to",
                    "row %d (%s), in entry %zu, is parted from its own row and would belong to %s",
                    (int)code, xpsc_apt_code_name(code), index, parent ? "another" : "none");
}

static xpsc_status check_ties(census *work)
{
    const xpsc_apt_document *document = work->document;
    for (size_t i = 0; i < document->entries.count; i++) {
        const xpi_apt_entry *entry = &document->entries.items[i];
        XPI_TRY(check_tie(work, entry->row, entry->tie, entry->foreign, i));
        for (size_t j = 0; entry->other_ties && j < entry->feature->other_count; j++)
            XPI_TRY(check_tie(work, &entry->feature->others[j], entry->other_ties[j], false, i));
    }
    return XPSC_OK;
}

static xpsc_status check_families(const xpsc_apt_document *document, xpsc_apt_writer *writer)
{
    size_t room = (size_t)document->last_id + 1;
    census work = {.document = document,
                   .writer = writer,
                   .ids = xpi_alloc_zeroed(document->context, room, sizeof *work.ids),
                   .present = xpi_alloc_zeroed(document->context, room, sizeof *work.present)};
    xpsc_status status =
        work.ids && work.present ? check_ties(&work) : xpi_fail_memory(&writer->failure);
    xpi_free(document->context, work.ids);
    xpi_free(document->context, work.present);
    return status;
}

static xpsc_status put_entries(const xpsc_apt_document *document, xpsc_apt_writer *writer)
{
    for (size_t i = 0; i < document->entries.count; i++) {
        const xpi_apt_entry *entry = &document->entries.items[i];
        writer->foreign = entry->foreign;
        XPI_TRY(entry->feature ? xpsc_apt_write_feature(writer, entry->feature, NULL)
                               : xpsc_apt_write(writer, entry->row, NULL));
    }
    return XPSC_OK;
}

/* Read `size` bytes, and write them if there is a sink. */
static xpsc_status pass(xpsc_source *source, uint64_t size, xpsc_sink *sink, xpsc_error *err)
{
    char buffer[XPI_SINK_RESERVE_MAX];
    for (size_t read; size > 0; size -= read) {
        XPI_TRY(xpsc_source_read(source, buffer,
                                 size < sizeof buffer ? (size_t)size : sizeof buffer, &read, err));
        if (read == 0)
            return xpi_fail(err, XPSC_E_DATA, xpi_in_file(xpsc_source_name(source)),
                            "input-changed", "load the airport again",
                            "the file has shrunk since it was loaded");
        if (sink)
            xpi_put(sink, buffer, read);
    }
    return XPSC_OK;
}

/* Released programs know a source that was written to as XPSC_E_DATA. */
static xpsc_status check_source(const xpsc_apt_document *document, xpsc_error *err)
{
    return xpi_watch_check(document->watch, err) == XPSC_OK ? XPSC_OK : (err->status = XPSC_E_DATA);
}

static xpsc_status put_in_file(const xpsc_apt_document *document, xpsc_apt_writer *writer)
{
    xpsc_source *source = document->source;
    xpsc_error *err = &writer->failure;
    uint64_t passed = 0;
    xpsc_text rest;
    writer->started = writer->copying = true;
    writer->version = xpsc_apt_document_version(document);
    writer->newline = document->newline;
    XPI_TRY(check_source(document, err));
    XPI_TRY(xpi_sink_watch(writer->sink, document->watch, err));
    XPI_TRY(xpi_source_rewind(source, err));

    if (writer->version != document->options.version) {
        XPI_TRY(pass(source, document->version_start, writer->sink, err));
        XPI_TRY(pass(source, document->version_end - document->version_start, NULL, err));
        xpi_put_uint(writer->sink, (uint64_t)writer->version);
        passed = document->version_end;
    }
    XPI_TRY(pass(source, document->start - passed, writer->sink, err));
    XPI_TRY(put_entries(document, writer));
    XPI_TRY(pass(source, document->end - document->start, NULL, err));
    XPI_TRY(xpi_source_peek(source, 1, &rest, err));
    if (rest.size)
        XPI_TRY(xpi_apt_begin_line(writer, 0));
    XPI_TRY(xpi_sink_copy(writer->sink, source, err));
    /* Someone may have written to it while it was being copied. */
    return check_source(document, err);
}

static xpsc_status save(const xpsc_apt_document *document, xpsc_apt_writer *writer)
{
    XPI_TRY(check_families(document, writer));
    if (document->source)
        return put_in_file(document, writer);
    XPI_TRY(xpi_apt_begin_line(writer, 0));
    XPI_TRY(put_entries(document, writer));
    return xpsc_apt_writer_finish(writer, NULL);
}

xpsc_status xpsc_apt_document_save(xpsc_apt_document *document, xpsc_sink *sink, xpsc_error *err)
{
    XPI_NEED(document && sink, err);
    xpsc_apt_write_options options = {
        .size = sizeof options,
        .version = document->source ? 0 : xpsc_apt_document_version(document),
        .encoding = document->encoding,
        .keep_encoding = true,
    };
    xpsc_apt_writer *writer;
    XPI_TRY(xpsc_apt_writer_new(sink, &options, &writer, err));
    xpsc_status status = xpi_apt_writer_result(writer, save(document, writer), err);
    xpsc_apt_writer_free(writer);
    return status;
}
