/* Migrating a file of either format, and verifying the result. */
#include <xpsc/folders.h>

#include "apt/rewrite.h"
#include "base/context.h"
#include "dsf/migrate.h"
#include "edit/flatten_roads.h"
#include "edit/pre_edit.h"
#include "formats/scenery.h"
#include "geom/arguments.h"
#include "io/sink.h"
#include "io/watch.h"
#include "walk/mirror.h"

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

static bool is_unchanged(const xpsc_migration *done)
{
    return done->chains_changed == 0 && done->bytes_before == done->bytes_after;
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

static xpsc_status read_options(xpsc_encoding encoding, const xpsc_migrate_options *given,
                                xpsc_migrate_options *options, xpsc_error *err)
{
    XPI_TRY(xpi_sized_read(options, sizeof *options, given, err));
    if (encoding != XPSC_ENCODING_LEGACY && encoding != XPSC_ENCODING_VC)
        return xpi_fail_argument(err, "there is no encoding number %d", (int)encoding);
    return options->tolerance != 0 ? xpi_require_tolerance(options->tolerance, err) : XPSC_OK;
}

static xpsc_status migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding,
                           const xpsc_migrate_options *given, xpsc_migration *summary,
                           xpsc_error *err)
{
    xpsc_migrate_options options;
    xpsc_format format;
    XPI_TRY(read_options(encoding, given, &options, err));
    XPI_TRY(xpsc_sink_guard(sink, source, err));
    XPI_TRY(xpi_scenery_format(source, &format, err));
    xpsc_compression packing = xpi_source_compression(source);

    xpi_pre_edit pass = {0};
    bool tile = format == XPSC_FORMAT_DSF;
    xpsc_status status = tile && options.tolerance != 0 && encoding == XPSC_ENCODING_LEGACY
                             ? flatten_and_recode(&pass, source, sink, &options, summary, err)
                             : recode(source, sink, format, encoding, &options, summary, err);
    xpi_pre_edit_free(&pass);
    /* A rescue may have put the checksum right, which no count shows. */
    if (status == XPSC_OK && is_unchanged(summary) &&
        !(tile && options.dsf && options.dsf->rescue) && packing == xpi_sink_compression(sink))
        xpi_sink_repeats_input(sink, summary->bytes_after);
    return status;
}

xpsc_status xpsc_migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding,
                         const xpsc_migrate_options *options, xpsc_migration *summary,
                         xpsc_error *err)
{
    xpsc_migration done = {0};
    xpsc_error failure;
    XPI_NEED(source && sink, err);
    XPI_TRY(xpi_sized_check(summary, err));
    xpsc_status status = migrate(source, sink, encoding, options, &done, &failure);
    status = xpi_sink_blame_change(sink, status, &failure);
    XPI_TRY(xpi_sink_outcome(sink, status, &failure, err));
    xpi_sized_write(summary, &done, sizeof done);
    return XPSC_OK;
}

typedef struct request {
    xpsc_encoding encoding;
    xpsc_migrate_options options;
} request;

static xpsc_status migrate_file(const void *user, xpsc_source *source, xpsc_sink *sink,
                                xpi_rewritten *done, xpsc_error *err)
{
    const request *asked = user;
    xpsc_migration *summary = &done->own.migration;
    summary->size = sizeof *summary;
    XPI_TRY(xpsc_migrate(source, sink, asked->encoding, &asked->options, summary, err));
    done->shown.migration = summary;
    done->shown.changed = !is_unchanged(summary);
    done->bytes_before = summary->bytes_before;
    done->bytes_after = summary->bytes_after;
    return XPSC_OK;
}

xpsc_status xpsc_migrate_folder(const xpsc_context *context, const char *path,
                                xpsc_encoding encoding, const xpsc_migrate_options *options,
                                const xpsc_folder_options *where, xpsc_folder_summary *summary,
                                xpsc_error *err)
{
    request asked = {.encoding = encoding};
    xpsc_folder_options places;
    XPI_NEED(path && where, err);
    XPI_TRY(xpi_sized_read(&places, sizeof places, where, err));
    XPI_TRY(read_options(encoding, options, &asked.options, err));
    asked.options.size = sizeof asked.options;
    asked.options.verify |= places.in_place;
    return xpi_mirror(context, path, &places, (xpi_rewriter){migrate_file, &asked, false}, summary,
                      err);
}
