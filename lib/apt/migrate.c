/* Migrating a whole file: chains are recoded, and every other line is copied. */
#include "apt/rewrite.h"

#include "apt/reader.h"
#include "apt/recode.h"

static xpsc_status migrate_all(xpsc_apt_reader *reader, xpi_apt_recoder *recoder,
                               xpsc_migration *summary, xpsc_error *err)
{
    for (;;) {
        const xpsc_apt_row *row;
        const xpi_apt_chain *chain;
        XPI_TRY(xpi_apt_step(reader, &row, &chain, err));
        if (chain) {
            summary->chains++;
            summary->records_before += chain->count;
            XPI_TRY(xpi_apt_recode(recoder, chain, err));
        } else {
            xpi_put_text(recoder->sink, xpi_apt_step_text(row, NULL));
        }
        XPI_TRY(xpi_sink_status(recoder->sink, err));
    }
}

xpsc_status xpi_apt_migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding, bool tidy,
                            xpsc_migration *summary, xpsc_error *err)
{
    xpsc_apt_reader *reader;
    XPI_TRY(xpsc_apt_reader_new(source, NULL, &reader, err));
    xpi_apt_recoder recoder = {.context = reader->context,
                               .name = reader->name,
                               .sink = sink,
                               .encoding = encoding,
                               .tidy = tidy};
    uint64_t start = xpi_sink_position(sink);
    *summary = (xpsc_migration){.size = sizeof *summary, .format = XPSC_FORMAT_APT};

    xpsc_status status = migrate_all(reader, &recoder, summary, err);
    summary->chains_changed = recoder.chains_changed;
    summary->records_after = recoder.written.node_rows;
    summary->controls_after = recoder.written.control_rows;
    summary->bytes_before = xpi_apt_offset(reader);
    summary->bytes_after = xpi_sink_position(sink) - start;
    summary->idle_controls = recoder.idle_controls;
    summary->lone_controls = recoder.lone_controls;
    summary->vertices_merged = recoder.vertices_merged;
    xpi_apt_curves_free(reader->context, &recoder.curves);
    xpsc_apt_reader_free(reader);
    return status == XPSC_END ? XPSC_OK : status;
}
