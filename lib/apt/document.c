/* One airport as a list of entries: making it, and looking at it. */
#include "apt/document.h"

#include "apt/loadable.h"
#include "apt/reader.h"
#include "base/context.h"

xpsc_status xpi_apt_row_entry(xpsc_apt_document *document, const xpsc_apt_row *row,
                              xpi_apt_entry *made, xpsc_error *err)
{
    xpsc_apt_row *copy = xpi_arena_alloc(document->context, &document->arena, 1, sizeof *copy);
    if (!copy)
        return xpi_fail_memory(err);
    *copy = *row;
    *made = (xpi_apt_entry){.row = copy, .tie.id = ++document->last_id};
    return xpi_apt_row_keep(document->context, &document->arena, copy, err);
}

xpsc_status xpi_apt_feature_entry(xpsc_apt_document *document, const xpsc_apt_feature *feature,
                                  const xpsc_apt_feature *model, xpi_apt_entry *made,
                                  xpsc_error *err)
{
    xpsc_apt_feature *copy = xpi_arena_alloc(document->context, &document->arena, 1, sizeof *copy);
    if (!copy)
        return xpi_fail_memory(err);
    *made = (xpi_apt_entry){.row = &copy->header, .feature = copy, .tie.id = ++document->last_id};
    XPI_TRY(xpi_sized_read(copy, sizeof *copy, feature, err));
    return xpi_apt_feature_keep(document->context, &document->arena, copy, model, err);
}

/* `latest` has the ID of the latest row of each code. */
static xpi_apt_tie tie_up(const xpsc_apt_row *row, uint64_t id, uint64_t *latest)
{
    int32_t code = xpi_apt_written_code(row);
    if (xpi_apt_schema_of(code))
        latest[code] = id;
    return (xpi_apt_tie){id, xpi_apt_latest_parent(code, latest)};
}

static xpsc_status load_feature(xpsc_apt_document *document, const xpsc_apt_feature *feature,
                                uint64_t *latest, xpi_apt_entry *made, xpsc_error *err)
{
    xpi_apt_tie *ties =
        xpi_arena_alloc(document->context, &document->arena, feature->other_count, sizeof *ties);
    if (!ties)
        return xpi_fail_memory(err);
    XPI_TRY(xpi_apt_feature_entry(document, feature, NULL, made, err));
    for (size_t i = 0; i < feature->other_count; i++)
        ties[i] = tie_up(&feature->others[i], ++document->last_id, latest);
    made->other_ties = ties;
    if (feature->encoding == XPSC_ENCODING_VC)
        document->encoding = XPSC_ENCODING_VC;
    return XPSC_OK;
}

static xpsc_status load(xpsc_apt_document *document, xpsc_apt_reader *reader, const char *id,
                        xpsc_error *err)
{
    uint64_t latest[XPI_APT_LAST_CODE + 1] = {0};
    const xpsc_apt_feature *feature = NULL;
    const xpsc_apt_row *row;
    XPI_TRY(xpsc_apt_find_airport(reader, id, err));
    document->start = xpi_apt_offset(reader);
    XPI_TRY(xpsc_apt_next(reader, &row, err));
    document->options.version = reader->version;
    document->version_start = reader->version_start;
    document->version_end = reader->version_end;
    document->newline = reader->chain.newline;

    for (;;) {
        xpi_apt_entry made;
        XPI_TRY(feature ? load_feature(document, feature, latest, &made, err)
                        : xpi_apt_row_entry(document, row, &made, err));
        made.tie = tie_up(made.row, made.tie.id, latest);
        XPI_TRY(XPI_PUSH(document->context, document->entries, made, err));
        document->end = xpi_apt_offset(reader);
        xpsc_status status = xpi_apt_next_in_airport(reader, &feature, &row, err);
        if (status != XPSC_OK)
            return status == XPSC_END ? XPSC_OK : status;
    }
}

static xpsc_status open_source(xpsc_apt_document *document, xpsc_source *source, const char *id,
                               xpsc_error *err)
{
    xpsc_apt_read_options options = {sizeof options, document->options.keep_going};
    xpsc_apt_reader *reader;
    document->source = source;
    XPI_TRY(xpi_watch_new(source, &document->watch, err));
    XPI_TRY(xpi_source_keep(source, err));
    XPI_TRY(xpsc_apt_reader_new(source, &options, &reader, err));
    xpsc_status status = load(document, reader, id, err);
    xpsc_apt_reader_free(reader);
    return status;
}

static xpsc_status start_empty(xpsc_apt_document *document, const xpsc_apt_row *airport,
                               xpsc_error *err)
{
    int32_t *version = &document->options.version;
    xpi_apt_entry made;
    *version = *version ? *version : XPI_APT_NEWEST_VERSION;
    if (!xpi_apt_is_version(*version))
        return xpi_fail_argument(err, "apt.dat has no version %d", (int)*version);
    if (xpi_apt_role_of(airport->code) != XPI_APT_ROLE_AIRPORT)
        return xpi_fail_argument(err, "an airport's row is 1, 16 or 17, not %d",
                                 (int)airport->code);
    XPI_TRY(xpi_apt_row_entry(document, airport, &made, err));
    return XPI_PUSH(document->context, document->entries, made, err);
}

static xpsc_status make(const xpsc_context *context, const xpsc_apt_document_options *options,
                        xpsc_apt_document **document, xpsc_error *err)
{
    *document = xpi_alloc_zeroed(context, 1, sizeof **document);
    if (!*document)
        return xpi_fail_memory(err);
    (*document)->context = context;
    return xpi_sized_read(&(*document)->options, sizeof(*document)->options, options, err);
}

static xpsc_status hand_over(xpsc_status status, xpsc_apt_document **document)
{
    if (status != XPSC_OK) {
        xpsc_apt_document_free(*document);
        *document = NULL;
    }
    return status;
}

xpsc_status xpsc_apt_document_open(xpsc_source *source, const char *id,
                                   const xpsc_apt_document_options *options,
                                   xpsc_apt_document **document, xpsc_error *err)
{
    XPI_NEED(document, err);
    *document = NULL;
    XPI_NEED(source, err);
    xpsc_status status = make(xpi_source_context(source), options, document, err);
    return hand_over(status == XPSC_OK ? open_source(*document, source, id, err) : status,
                     document);
}

xpsc_status xpsc_apt_document_load(xpsc_source *source, const char *id,
                                   xpsc_apt_document **document, xpsc_error *err)
{
    return xpsc_apt_document_open(source, id, NULL, document, err);
}

xpsc_status xpsc_apt_document_new(const xpsc_context *context, const xpsc_apt_row *airport,
                                  const xpsc_apt_document_options *options,
                                  xpsc_apt_document **document, xpsc_error *err)
{
    XPI_NEED(document, err);
    *document = NULL;
    XPI_NEED(airport, err);
    xpsc_status status = make(context, options, document, err);
    return hand_over(status == XPSC_OK ? start_empty(*document, airport, err) : status, document);
}

void xpsc_apt_document_free(xpsc_apt_document *document)
{
    if (!document)
        return;
    xpi_watch_free(document->watch);
    xpi_arena_free(document->context, &document->arena);
    xpi_free(document->context, document->entries.items);
    xpi_free(document->context, document->changes.items);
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

int32_t xpsc_apt_document_version(const xpsc_apt_document *document)
{
    int32_t version = document ? document->options.version : 0;
    for (size_t i = 0; version && document->options.raise_version && i < document->entries.count;
         i++)
        if (document->entries.items[i].needs > version)
            version = document->entries.items[i].needs;
    return version;
}
