/* Migrating a whole file: chains are recoded, and every other line is copied. */
#include "apt/rewrite.h"

#include "apt/pass.h"
#include "apt/recode.h"

static xpsc_status migrate_all(xpsc_apt_reader *reader, xpi_apt_recoder *recoder, xpsc_error *err)
{
    for (;;) {
        const xpsc_apt_row *row;
        const xpi_apt_chain *chain;
        XPI_TRY(xpi_apt_step(reader, &row, &chain, err));
        if (chain)
            XPI_TRY(xpi_apt_recode(recoder, chain, err));
        else
            xpi_put_text(recoder->sink, xpi_apt_step_text(row, NULL));
        XPI_TRY(xpi_sink_status(recoder->sink, err));
    }
}

/* `user` is a recoder with its settings alone. */
static xpsc_status migrate_run(const void *user, xpsc_apt_reader *reader, xpsc_sink *sink,
                               void *tally, xpsc_error *err)
{
    xpi_apt_recoder recoder = *(const xpi_apt_recoder *)user;
    recoder.context = reader->context;
    recoder.sink = sink;
    xpsc_status status = migrate_all(reader, &recoder, err);
    recoder.done.records_after = recoder.written.node_rows;
    recoder.done.controls_after = recoder.written.control_rows;
    *(xpsc_migration *)tally = recoder.done;
    xpi_apt_curves_free(reader->context, &recoder.curves);
    return status;
}

xpsc_status xpi_apt_migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding, bool tidy,
                            xpsc_migration *summary, xpsc_error *err)
{
    xpi_apt_recoder model = {.name = xpsc_source_name(source), .encoding = encoding, .tidy = tidy};
    xpi_apt_pass pass = {.run = migrate_run,
                         .user = &model,
                         .total = summary,
                         .first_count = offsetof(xpsc_migration, chains),
                         .tally_size = sizeof *summary};
    uint64_t start = xpi_sink_position(sink);
    *summary = (xpsc_migration){.size = sizeof *summary, .format = XPSC_FORMAT_APT};
    xpsc_status status = xpi_apt_run_pass(source, sink, &pass, err);
    summary->bytes_before = pass.bytes;
    summary->bytes_after = xpi_sink_position(sink) - start;
    return status;
}
