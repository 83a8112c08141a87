/* Migrating a whole file: chains are recoded, and every other line is copied. */
#include "apt/rewrite.h"

#include "apt/pass.h"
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

typedef struct migration {
    xpsc_encoding encoding;
    bool tidy;
    xpsc_migration *summary;
} migration;

static xpsc_status migrate_run(const void *user, xpsc_apt_reader *reader, xpsc_sink *sink,
                               void *tally, xpsc_error *err)
{
    const migration *whole = user;
    xpsc_migration *summary = tally;
    xpi_apt_recoder recoder = {.context = reader->context,
                               .name = reader->name,
                               .sink = sink,
                               .encoding = whole->encoding,
                               .tidy = whole->tidy};
    xpsc_status status = migrate_all(reader, &recoder, summary, err);
    summary->chains_changed = recoder.chains_changed;
    summary->records_after = recoder.written.node_rows;
    summary->controls_after = recoder.written.control_rows;
    summary->idle_controls = recoder.idle_controls;
    summary->lone_controls = recoder.lone_controls;
    summary->vertices_merged = recoder.vertices_merged;
    xpi_apt_curves_free(reader->context, &recoder.curves);
    return status;
}

static void add_run(void *user, const void *tally)
{
    xpsc_migration *total = ((migration *)user)->summary;
    const xpsc_migration *part = tally;
    total->chains += part->chains;
    total->chains_changed += part->chains_changed;
    total->records_before += part->records_before;
    total->records_after += part->records_after;
    total->controls_after += part->controls_after;
    total->idle_controls += part->idle_controls;
    total->lone_controls += part->lone_controls;
    total->vertices_merged += part->vertices_merged;
}

xpsc_status xpi_apt_migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding, bool tidy,
                            xpsc_migration *summary, xpsc_error *err)
{
    const xpi_apt_pass pass = {&(migration){encoding, tidy, summary}, sizeof *summary, migrate_run,
                               add_run};
    uint64_t start = xpi_sink_position(sink);
    xpsc_apt_reader *reader;
    *summary = (xpsc_migration){.size = sizeof *summary, .format = XPSC_FORMAT_APT};
    XPI_TRY(xpsc_apt_reader_new(source, NULL, &reader, err));

    xpsc_status status = xpi_apt_run_pass(reader, sink, &pass, err);
    summary->bytes_before = xpi_apt_offset(reader);
    summary->bytes_after = xpi_sink_position(sink) - start;
    xpsc_apt_reader_free(reader);
    return status;
}
