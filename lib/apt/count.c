/* Counting what a file holds, and copying it on the way. */
#include "apt/rewrite.h"

#include "apt/pass.h"
#include "io/sink.h"

XPI_INLINE void count_row(xpsc_contents *contents, const xpsc_apt_row *row)
{
    contents->unknown_rows += row->code == XPSC_APT_OPAQUE;
    int32_t code = xpi_apt_written_code(row);
    int32_t shape = row->code == XPSC_APT_OLD_RUNWAY ? xpi_apt_modern_code(row) : code;
    contents->airports += xpi_apt_role_of(code) == XPI_APT_ROLE_AIRPORT;
    contents->runways += shape == XPSC_APT_RUNWAY || shape == XPSC_APT_WATER_RUNWAY;
    contents->pavements += code == XPSC_APT_PAVEMENT;
    contents->lines += code == XPSC_APT_LINE;
    contents->boundaries += code == XPSC_APT_BOUNDARY;
}

static void count_chain(xpsc_contents *contents, const xpi_apt_chain *chain)
{
    contents->chains++;
    contents->node_rows += chain->count;
    for (size_t i = 0; xpi_apt_has_controls(chain) && i < chain->count; i++)
        contents->vc_controls += chain->rows.items[i].code == XPSC_APT_CONTROL;
    for (size_t i = 0; i < chain->others.count; i++)
        count_row(contents, &chain->others.items[i]);
}

static xpsc_status count_all(const void *user, xpsc_apt_reader *reader, xpsc_sink *copy,
                             void *contents, xpsc_error *err)
{
    (void)user;
    for (;;) {
        const xpsc_apt_row *row;
        const xpi_apt_chain *chain;
        XPI_TRY(xpi_apt_step(reader, &row, &chain, err));
        if (chain)
            count_chain(contents, chain);
        else
            count_row(contents, row);
        if (!copy)
            continue;
        xpi_put_text(copy, xpi_apt_step_text(row, chain));
        XPI_TRY(xpi_sink_status(copy, err));
    }
}

xpsc_status xpi_apt_count(xpsc_source *source, xpsc_sink *copy, xpsc_contents *contents,
                          xpsc_error *err)
{
    xpsc_contents counted = {.size = sizeof counted, .format = XPSC_FORMAT_APT};
    xpi_apt_pass pass = {.run = count_all,
                         .total = &counted,
                         .first_count = offsetof(xpsc_contents, bytes),
                         .tally_size = sizeof counted};
    xpsc_status status = xpi_apt_run_pass(source, copy, &pass, err);
    counted.compression = xpi_source_compression(source);
    counted.version = pass.version;
    counted.rows = pass.lines;
    counted.bytes = pass.bytes;
    if (contents)
        *contents = counted;
    return status;
}
