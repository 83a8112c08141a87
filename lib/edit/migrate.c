/* Migrating a file of either format, and verifying the result. */
#include <xpsc/scenery.h>

#include "apt/rewrite.h"
#include "base/context.h"
#include "dsf/migrate.h"
#include "edit/flatten_roads.h"
#include "edit/pre_edit.h"
#include "formats/scenery.h"
#include "geom/arguments.h"
#include "io/sink.h"

static xpsc_status migrate_tile(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding,
                                const xpsc_migrate_options *options, xpsc_migration *summary,
                                xpsc_error *err)
{
    xpi_dsf_migration tile;
    XPI_TRY(xpi_dsf_migrate(source, sink, encoding, options->dsf, &tile, err));
    *summary = (xpsc_migration){
        .format = XPSC_FORMAT_DSF,
        .chains = tile.chains,
        .chains_changed = tile.chains_changed,
        .records_before = tile.points_before,
        .records_after = tile.points_after,
        .bytes_before = tile.bytes_before,
        .bytes_after = tile.bytes_after,
        .raised = tile.raised,
        .lowered = tile.lowered,
    };
    return XPSC_OK;
}

static xpsc_status verify(xpsc_source *source, xpsc_sink *sink, xpsc_format format,
                          const xpsc_migrate_options *options, xpsc_error *err)
{
    xpsc_source *result;
    XPI_TRY(xpi_source_rewind(source, err));
    XPI_TRY(xpi_sink_reopen(sink, &xpi_formats, &result, err));
    xpsc_status status =
        format == XPSC_FORMAT_DSF
            ? xpi_dsf_verify(source, result, options->dsf, err)
            : xpi_apt_verify(source, result,
                             options->tidy ? XPI_APT_SAME_SHAPES : XPI_APT_SAME_NODES, err);
    xpsc_source_free(result);
    return status;
}

static xpsc_status recode(xpsc_source *source, xpsc_sink *sink, xpsc_format format,
                          xpsc_encoding encoding, const xpsc_migrate_options *options,
                          xpsc_migration *summary, xpsc_error *err)
{
    if (options->verify) {
        XPI_TRY(xpi_source_keep(source, err));
        XPI_TRY(xpi_sink_keep(sink, err));
    }
    XPI_TRY(format == XPSC_FORMAT_APT
                ? xpi_apt_migrate(source, sink, encoding, options->tidy, summary, err)
                : migrate_tile(source, sink, encoding, options, summary, err));
    return options->verify ? verify(source, sink, format, options, err) : XPSC_OK;
}

static xpsc_status flatten_and_recode(xpi_pre_edit *pass, xpsc_source *source, xpsc_sink *sink,
                                      const xpsc_migrate_options *options, xpsc_migration *summary,
                                      xpsc_error *err)
{
    xpi_flattening flat;
    XPI_TRY(xpi_pre_edit_begin(pass, source, err));
    XPI_TRY(xpi_flatten_roads(source, pass->sink, options->tolerance, options->dsf, &flat, err));
    XPI_TRY(xpi_pre_edit_finish(pass, flat.roads > 0, &source, err));
    XPI_TRY(recode(source, sink, XPSC_FORMAT_DSF, XPSC_ENCODING_LEGACY, options, summary, err));
    summary->flattened = flat.roads;
    summary->chains_changed += flat.roads;
    summary->records_before += flat.points_before - flat.points_after;
    if (flat.roads > 0)
        summary->bytes_before = flat.bytes_before;
    return XPSC_OK;
}

static xpsc_status migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding,
                           const xpsc_migrate_options *given, xpsc_migration *summary,
                           xpsc_error *err)
{
    xpsc_migrate_options options;
    xpsc_format format;
    XPI_TRY(xpi_sized_read(&options, sizeof options, given, err));
    if (encoding != XPSC_ENCODING_LEGACY && encoding != XPSC_ENCODING_VC)
        return xpi_fail_argument(err, "there is no encoding number %d", (int)encoding);
    if (options.tolerance != 0)
        XPI_TRY(xpi_require_tolerance(options.tolerance, err));
    XPI_TRY(xpsc_sink_guard(sink, source, err));
    XPI_TRY(xpi_scenery_format(source, &format, err));
    if (options.tolerance == 0 || format != XPSC_FORMAT_DSF || encoding != XPSC_ENCODING_LEGACY)
        return recode(source, sink, format, encoding, &options, summary, err);

    xpi_pre_edit pass = {0};
    xpsc_status status = flatten_and_recode(&pass, source, sink, &options, summary, err);
    xpi_pre_edit_free(&pass);
    return status;
}

xpsc_status xpsc_migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding,
                         const xpsc_migrate_options *options, xpsc_migration *summary,
                         xpsc_error *err)
{
    xpsc_migration done;
    xpsc_error failure;
    XPI_NEED(source && sink, err);
    XPI_TRY(xpi_sized_check(summary, err));
    xpsc_status status = migrate(source, sink, encoding, options, &done, &failure);
    XPI_TRY(xpi_sink_outcome(sink, status, &failure, err));
    xpi_sized_write(summary, &done, sizeof done);
    return XPSC_OK;
}
