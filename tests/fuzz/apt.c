/* The apt.dat reader, and the trips that must give back what they took. */
#include "fuzz.h"

#include <xpsc/apt_airport.h>

/* An airport that was listed can be read from its place, unless its chains are broken. */
static void list_and_assemble(xpsc_text input)
{
    const xpsc_apt_listing *listing;
    xpsc_apt_reader *reader;
    xpsc_airport *airport;
    if (!accepted(xpsc_apt_reader_new(reading(input), NULL, &reader, &fuzz_error)))
        return;
    while (xpsc_apt_next_airport(reader, &listing, &fuzz_error) == XPSC_OK) {
        uint64_t line = listing->line;
        if (!WORKS(xpsc_apt_seek(reader, listing->offset, line, &fuzz_error)) ||
            !accepted(xpsc_airport_read(reader, &airport, &fuzz_error)))
            break;
        PROMISE(airport->line == line);
        xpsc_airport_free(airport);
    }
    xpsc_apt_reader_free(reader);
}

/* Whatever is wrong with an airport, a document that loads it saves it as it was. */
static void load_and_save(xpsc_text input)
{
    xpsc_apt_document_options options = {.size = sizeof options, .keep_going = true};
    xpsc_apt_document *document;
    xpsc_sink *sink = writing();
    if (!accepted(xpsc_apt_document_open(reading(input), NULL, &options, &document, &fuzz_error)))
        return;
    if (WORKS(xpsc_apt_document_save(document, sink, &fuzz_error)))
        PROMISE(same_bytes(written(sink), input));
    xpsc_apt_document_free(document);
}

void fuzz_apt(xpsc_text input)
{
    inspect(input);
    list_and_assemble(input);
    load_and_save(input);
}

static xpsc_status copy_next(xpsc_apt_reader *reader, xpsc_apt_writer *writer, bool by_features)
{
    const xpsc_apt_feature *feature = NULL;
    const xpsc_apt_row *row;
    xpsc_status status = by_features ? xpsc_apt_next_feature(reader, &feature, &row, &fuzz_error)
                                     : xpsc_apt_next(reader, &row, &fuzz_error);
    if (status != XPSC_OK)
        return status;
    return feature ? xpsc_apt_write_feature(writer, feature, &fuzz_error)
                   : xpsc_apt_write(writer, row, &fuzz_error);
}

static void copy(xpsc_text input, bool by_features)
{
    xpsc_apt_write_options options = {.size = sizeof options, .keep_encoding = true};
    xpsc_apt_reader *reader;
    xpsc_apt_writer *writer;
    xpsc_sink *sink = writing();
    xpsc_status status;
    if (!accepted(xpsc_apt_reader_new(reading(input), NULL, &reader, &fuzz_error)))
        return;
    WORKS(xpsc_apt_writer_new(sink, &options, &writer, &fuzz_error));
    do
        status = copy_next(reader, writer, by_features);
    while (status == XPSC_OK);
    if (WORKS(status == XPSC_END ? xpsc_apt_writer_finish(writer, &fuzz_error) : status))
        PROMISE(same_bytes(written(sink), input));
    xpsc_apt_writer_free(writer);
    xpsc_apt_reader_free(reader);
}

void fuzz_apt_trip(xpsc_text input)
{
    if (!is_readable(input))
        return;
    copy(input, false);
    copy(input, true);
    rewrite(input);
}
