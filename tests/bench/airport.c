/*
 * What a plugin or an editor does with an apt.dat, for the benchmark and the corpus tests.
 *
 *     airport list FILE       each airport's line and ID
 *     airport assemble FILE   the same, with its numbers of stands, nodes and edges
 *     airport edit FILE ID    the file, after many edits to one airport
 *     airport undo FILE ID    the same, with every edit undone
 */
#include <inttypes.h>
#include <string.h>
#include <xpsc/apt_airport.h>
#include <xpsc/apt_document.h>

static xpsc_error err;

static xpsc_status list(xpsc_apt_reader *reader)
{
    const xpsc_apt_listing *listing;
    xpsc_status status;
    while ((status = xpsc_apt_next_airport(reader, &listing, &err)) == XPSC_OK)
        printf("%" PRIu64 " %s\n", listing->line, listing->id.data);
    return status;
}

static xpsc_status assemble(xpsc_apt_reader *reader)
{
    xpsc_airport *airport;
    xpsc_status status;
    while ((status = xpsc_airport_read(reader, &airport, &err)) == XPSC_OK) {
        printf("%" PRIu64 " %s %zu %zu %zu\n", airport->line, airport->id.data,
               airport->stand_count, airport->node_count, airport->edge_count);
        xpsc_airport_free(airport);
    }
    return status;
}

/* Give every feature another vertex, remove the stands, and add a jetway. */
static xpsc_status edit(xpsc_apt_document *document, bool undo, xpsc_sink *sink)
{
    const xpsc_apt_row jetway = {.code = XPSC_APT_JETWAY};
    xpsc_status status = xpsc_apt_document_insert_row(document, 1, &jetway, &err);
    for (size_t i = xpsc_apt_document_count(document); status == XPSC_OK && i-- > 0;) {
        const xpsc_apt_feature *feature = xpsc_apt_document_feature(document, i);
        int32_t code = xpsc_apt_document_row(document, i)->code;
        if (feature && feature->path_count && feature->paths[0].count > 1)
            status = xpsc_apt_document_insert_vertex(document, i, 0, 0, 0.5, &err);
        else if (code == XPSC_APT_START || code == XPSC_APT_OLD_START)
            status = xpsc_apt_document_remove_with_children(document, i, &err);
    }
    while (undo && xpsc_apt_document_undo(document))
        continue;
    if (status == XPSC_OK)
        status = xpsc_apt_document_save(document, sink, &err);
    return status == XPSC_OK ? xpsc_sink_commit(sink, &err) : status;
}

int main(int argc, char **argv)
{
    const xpsc_apt_document_options options = {.size = sizeof options, .raise_version = true};
    xpsc_apt_document *document = NULL;
    xpsc_apt_reader *reader = NULL;
    xpsc_sink *sink = NULL;
    xpsc_source *source;
    if (argc < 3)
        return 2;

    xpsc_status status = xpsc_source_open(NULL, argv[2], &source, &err);
    if (status == XPSC_OK && argc == 3) {
        status = xpsc_apt_reader_new(source, NULL, &reader, &err);
        if (status == XPSC_OK)
            status = strcmp(argv[1], "list") == 0 ? list(reader) : assemble(reader);
    } else if (status == XPSC_OK) {
        status = xpsc_apt_document_open(source, argv[3], &options, &document, &err);
        if (status == XPSC_OK)
            status = xpsc_sink_to_stream(NULL, "output", stdout, &sink, &err);
        if (status == XPSC_OK)
            status = edit(document, strcmp(argv[1], "undo") == 0, sink);
    }
    if (status > XPSC_END)
        fprintf(stderr, "%s:%" PRIu64 ": %s\n", err.file, err.line, err.message);
    xpsc_sink_free(sink);
    xpsc_apt_document_free(document);
    xpsc_apt_reader_free(reader);
    xpsc_source_free(source);
    return status > XPSC_END;
}
