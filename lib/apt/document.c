/* One airport as a list of entries. Saving copies the file's bytes on either side of it. */
#include <xpsc/apt_document.h>

#include "apt/reader.h"
#include "apt/writer.h"
#include "base/context.h"

typedef struct entry {
    const xpsc_apt_row *row;
    const xpsc_apt_feature *feature; /* Or NULL. */
} entry;

struct xpsc_apt_document {
    const xpsc_context *context;
    xpsc_source *source;
    uint64_t start, end; /* The airport's bytes in the unpacked file. */
    int32_t version;
    xpsc_encoding encoding;
    xpsc_text newline;
    xpi_arena arena;
    XPI_ARRAY(entry) entries;
};

static xpsc_status feature_entry(xpsc_apt_document *document, const xpsc_apt_feature *given,
                                 bool as_read, entry *made, xpsc_error *err)
{
    xpsc_apt_feature *feature =
        xpi_arena_alloc(document->context, &document->arena, 1, sizeof *feature);
    if (!feature)
        return xpi_fail_memory(err);
    *made = (entry){&feature->header, feature};
    XPI_TRY(xpi_sized_read(feature, sizeof *feature, given, err));
    return xpi_apt_feature_keep(document->context, &document->arena, feature, as_read, err);
}

static xpsc_status row_entry(xpsc_apt_document *document, const xpsc_apt_row *given, entry *made,
                             xpsc_error *err)
{
    xpsc_apt_row *row = xpi_arena_alloc(document->context, &document->arena, 1, sizeof *row);
    if (!row)
        return xpi_fail_memory(err);
    *row = *given;
    *made = (entry){row, NULL};
    return xpi_apt_row_keep(document->context, &document->arena, row, err);
}

static xpsc_status load(xpsc_apt_document *document, xpsc_apt_reader *reader, const char *id,
                        xpsc_error *err)
{
    XPI_TRY(xpsc_apt_find_airport(reader, id, err));
    document->start = xpi_apt_offset(reader);
    document->version = reader->version;
    for (;;) {
        const xpsc_apt_feature *feature;
        const xpsc_apt_row *row;
        entry made;
        document->end = xpi_apt_offset(reader);
        xpsc_status status = xpsc_apt_next_feature(reader, &feature, &row, err);
        if (status != XPSC_OK)
            return status == XPSC_END ? XPSC_OK : status;

        xpi_apt_role role = row ? xpi_apt_row_role(row) : XPI_APT_ROLE_FEATURE;
        if (document->entries.count && (role == XPI_APT_ROLE_AIRPORT || role == XPI_APT_ROLE_END))
            return XPSC_OK;
        if (feature && feature->encoding == XPSC_ENCODING_VC)
            document->encoding = XPSC_ENCODING_VC;
        document->newline = reader->chain.newline;
        XPI_TRY(row ? row_entry(document, row, &made, err)
                    : feature_entry(document, feature, true, &made, err));
        XPI_TRY(XPI_PUSH(document->context, document->entries, made, err));
    }
}

xpsc_status xpsc_apt_document_load(xpsc_source *source, const char *id,
                                   xpsc_apt_document **document, xpsc_error *err)
{
    xpsc_apt_reader *reader;
    XPI_NEED(document, err);
    *document = NULL;
    XPI_NEED(source, err);
    XPI_TRY(xpi_source_keep(source, err));
    XPI_TRY(xpsc_apt_reader_new(source, NULL, &reader, err));
    xpsc_apt_document *made = xpi_alloc(reader->context, 1, sizeof *made);
    if (made)
        *made = (xpsc_apt_document){.context = reader->context, .source = source};

    xpsc_status status = made ? load(made, reader, id, err) : xpi_fail_memory(err);
    xpsc_apt_reader_free(reader);
    if (status == XPSC_OK)
        *document = made;
    else
        xpsc_apt_document_free(made);
    return status;
}

void xpsc_apt_document_free(xpsc_apt_document *document)
{
    if (!document)
        return;
    xpi_arena_free(document->context, &document->arena);
    xpi_free(document->context, document->entries.items);
    xpi_free(document->context, document);
}

size_t xpsc_apt_document_count(const xpsc_apt_document *document)
{
    return document ? document->entries.count : 0;
}

const xpsc_apt_row *xpsc_apt_document_row(const xpsc_apt_document *document, size_t index)
{
    return index < xpsc_apt_document_count(document) ? document->entries.items[index].row : NULL;
}

const xpsc_apt_feature *xpsc_apt_document_feature(const xpsc_apt_document *document, size_t index)
{
    return index < xpsc_apt_document_count(document) ? document->entries.items[index].feature
                                                     : NULL;
}

static xpsc_status check_index(size_t index, size_t least, size_t end, xpsc_error *err)
{
    if (index >= end)
        return xpi_fail_argument(err, "the airport has no entry %zu", index);
    return index < least ? xpi_fail_argument(err, "entry 0 must stay the airport's own row")
                         : XPSC_OK;
}

static xpsc_status check_role(const xpsc_apt_row *row, xpi_apt_role role, xpsc_error *err)
{
    if (xpi_apt_row_role(row) == role && row->code != XPSC_APT_ORIGIN &&
        row->code != XPSC_APT_VERSION)
        return XPSC_OK;
    return xpi_fail_argument(
        err, "row %d cannot stand there; nodes and their headers go in features", (int)row->code);
}

/* Make room for `added` entries in place of `removed` at `index`. */
static xpsc_status splice(xpsc_apt_document *document, size_t index, size_t removed, size_t added,
                          xpsc_error *err)
{
    XPI_TRY(
        XPI_RESERVE(document->context, document->entries, document->entries.count + added, err));
    entry *at = document->entries.items + index;
    memmove(at + added, at + removed, (document->entries.count - index - removed) * sizeof *at);
    document->entries.count += added - removed;
    return XPSC_OK;
}

/* Replace an entry, or with NULL remove it. The other rows of a feature that goes stay behind. */
static xpsc_status replace(xpsc_apt_document *document, size_t index, const entry *made,
                           xpsc_error *err)
{
    const xpsc_apt_feature *old = document->entries.items[index].feature;
    bool carried =
        made && made->feature && (made->feature->text.size || made->feature->other_count);
    size_t others = old && !carried ? old->other_count : 0;
    XPI_TRY(splice(document, index, 1, (made != NULL) + others, err));
    if (made)
        document->entries.items[index++] = *made;
    for (size_t i = 0; i < others; i++)
        document->entries.items[index + i] = (entry){&old->others[i], NULL};
    return XPSC_OK;
}

xpsc_status xpsc_apt_document_set_feature(xpsc_apt_document *document, size_t index,
                                          const xpsc_apt_feature *feature, xpsc_error *err)
{
    entry made;
    XPI_NEED(document && feature, err);
    XPI_TRY(check_index(index, 1, document->entries.count, err));
    XPI_TRY(feature_entry(document, feature, false, &made, err));
    return replace(document, index, &made, err);
}

xpsc_status xpsc_apt_document_set_row(xpsc_apt_document *document, size_t index,
                                      const xpsc_apt_row *row, xpsc_error *err)
{
    entry made;
    XPI_NEED(document && row, err);
    XPI_TRY(check_index(index, 0, document->entries.count, err));
    const xpsc_apt_feature *old = document->entries.items[index].feature;
    XPI_TRY(check_role(row,
                       old     ? XPI_APT_ROLE_FEATURE
                       : index ? XPI_APT_ROLE_PLAIN
                               : XPI_APT_ROLE_AIRPORT,
                       err));
    if (old) {
        xpsc_apt_feature feature = *old;
        feature.header = *row;
        XPI_TRY(feature_entry(document, &feature, old->exact != NULL, &made, err));
    } else {
        XPI_TRY(row_entry(document, row, &made, err));
    }
    return replace(document, index, &made, err);
}

static xpsc_status insert(xpsc_apt_document *document, size_t index, entry made, xpsc_error *err)
{
    XPI_TRY(check_index(index, 1, document->entries.count + 1, err));
    XPI_TRY(splice(document, index, 0, 1, err));
    document->entries.items[index] = made;
    return XPSC_OK;
}

xpsc_status xpsc_apt_document_insert_row(xpsc_apt_document *document, size_t index,
                                         const xpsc_apt_row *row, xpsc_error *err)
{
    entry made;
    XPI_NEED(document && row, err);
    XPI_TRY(check_role(row, XPI_APT_ROLE_PLAIN, err));
    XPI_TRY(row_entry(document, row, &made, err));
    return insert(document, index, made, err);
}

xpsc_status xpsc_apt_document_insert_feature(xpsc_apt_document *document, size_t index,
                                             const xpsc_apt_feature *feature, xpsc_error *err)
{
    entry made;
    XPI_NEED(document && feature, err);
    XPI_TRY(feature_entry(document, feature, false, &made, err));
    return insert(document, index, made, err);
}

xpsc_status xpsc_apt_document_remove(xpsc_apt_document *document, size_t index, xpsc_error *err)
{
    XPI_NEED(document, err);
    XPI_TRY(check_index(index, 1, document->entries.count, err));
    return replace(document, index, NULL, err);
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

static xpsc_status save(xpsc_apt_document *document, xpsc_apt_writer *writer)
{
    xpsc_error *err = &writer->failure;
    xpsc_text rest;
    writer->started = writer->copying = true;
    writer->version = document->version;
    writer->newline = document->newline;

    XPI_TRY(xpi_source_rewind(document->source, err));
    XPI_TRY(pass(document->source, document->start, writer->sink, err));
    for (size_t i = 0; i < document->entries.count; i++) {
        const entry *item = &document->entries.items[i];
        XPI_TRY(item->feature ? xpsc_apt_write_feature(writer, item->feature, NULL)
                              : xpsc_apt_write(writer, item->row, NULL));
    }
    XPI_TRY(pass(document->source, document->end - document->start, NULL, err));
    XPI_TRY(xpi_source_peek(document->source, 1, &rest, err));
    if (rest.size)
        XPI_TRY(xpi_apt_begin_line(writer, 0));
    return xpi_sink_copy(writer->sink, document->source, err);
}

xpsc_status xpsc_apt_document_save(xpsc_apt_document *document, xpsc_sink *sink, xpsc_error *err)
{
    XPI_NEED(document && sink, err);
    xpsc_apt_write_options options = {
        .size = sizeof options, .encoding = document->encoding, .keep_encoding = true};
    xpsc_apt_writer *writer;
    XPI_TRY(xpsc_apt_writer_new(sink, &options, &writer, err));
    xpsc_status status = xpi_apt_writer_result(writer, save(document, writer), err);
    xpsc_apt_writer_free(writer);
    return status;
}
