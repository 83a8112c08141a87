/* Optimising any file: make a draft, verify it, and keep it unless the input is smaller. */
#include "dsf/optimize/optimize.h"
#include "apt/rewrite.h"
#include "base/context.h"
#include "dsf/migrate.h"
#include "edit/pre_edit.h"
#include "edit/refit.h"
#include "formats/scenery.h"
#include "io/sink.h"
#include "io/watch.h"
#include "walk/mirror.h"
#include <math.h>

typedef struct job {
    xpsc_source *source;
    xpsc_sink *sink;
    xpsc_optimize_options options;
    xpsc_optimization summary;
    xpi_pre_edit refit;
    xpi_refitting refitting;
    xpsc_sink *draft;    /* In a temporary file, packed as the output will be. */
    xpsc_source *result; /* Reads the draft back. */
} job;

static xpsc_status read_options(const xpsc_optimize_options *given, xpsc_optimize_options *options,
                                xpsc_error *err)
{
    XPI_TRY(xpi_sized_read(options, sizeof *options, given, err));
    options->size = sizeof *options;
    if (!isfinite(options->tolerance) || options->tolerance < 0)
        return xpi_fail_argument(err, "the tolerance is not a distance");
    return XPSC_OK;
}

static xpsc_status begin(job *self, xpsc_error *err)
{
    XPI_TRY(xpsc_sink_guard(self->sink, self->source, err));
    XPI_TRY(xpi_scenery_format(self->source, &self->summary.format, err));
    XPI_TRY(xpi_source_keep(self->source, err));
    XPI_TRY(xpsc_sink_to_callback(xpi_sink_context(self->sink), xpi_sink_name(self->sink), NULL,
                                  NULL, &self->draft, err));
    XPI_TRY(xpi_sink_pack_like(self->draft, self->sink, err));
    return xpi_sink_keep(self->draft, err);
}

/* Give the file that is to be stored without loss. */
static xpsc_status refit(job *self, xpsc_source **input, xpsc_error *err)
{
    double tolerance = self->options.tolerance;
    xpi_refitting *done = &self->refitting;
    XPI_TRY(xpi_pre_edit_begin(&self->refit, self->source, err));
    xpsc_sink *sink = self->refit.sink;
    XPI_TRY(self->summary.format == XPSC_FORMAT_DSF
                ? xpi_refit_dsf(self->source, sink, tolerance, self->options.dsf, done, err)
                : xpi_refit_apt(self->source, sink, tolerance, done, err));
    XPI_TRY(xpi_pre_edit_finish(&self->refit, done->chains_changed > 0, input, err));
    if (*input == self->source)
        return XPSC_OK;
    XPI_TRY(xpi_refit_verify(self->source, *input, tolerance, self->options.dsf, err));
    return xpi_source_rewind(*input, err);
}

/* Write `input` to the draft without loss, and prove it. */
static xpsc_status make_draft(job *self, xpsc_source *input, xpsc_error *err)
{
    bool tile = self->summary.format == XPSC_FORMAT_DSF;
    XPI_TRY(tile ? xpi_dsf_optimize(input, self->draft, self->options.dsf, err)
                 : xpi_apt_compact(input, self->draft, err));
    XPI_TRY(xpi_sink_reopen(self->draft, &xpi_formats, &self->result, err));
    XPI_TRY(xpi_source_rewind(input, err));
    return tile ? xpi_dsf_verify(input, self->result, self->options.dsf, err)
                : xpi_apt_verify(input, self->result, XPI_APT_SAME_VALUES, err);
}

/* A tile that had to be rescued is no use as it was, however small. */
static xpsc_status replace_if_rescued(job *self, xpsc_error *err)
{
    xpsc_dsf_reader *reader;
    xpsc_error failure;
    if (self->summary.format != XPSC_FORMAT_DSF || !self->options.dsf || !self->options.dsf->rescue)
        return XPSC_OK;
    XPI_TRY(xpi_source_reread(self->source, err));
    xpsc_status status = xpsc_dsf_reader_new(self->source, NULL, &reader, &failure);
    xpsc_dsf_reader_free(reader);
    xpi_source_mute(self->source, false);
    self->summary.unchanged = status == XPSC_OK;
    return status == XPSC_OK || status == XPSC_E_CHECKSUM ? XPSC_OK : xpi_rethrow(&failure, err);
}

static xpsc_status keep_smaller(job *self, xpsc_error *err)
{
    xpsc_optimization *summary = &self->summary;
    summary->bytes_before = xpi_source_stored_size(self->source);
    summary->bytes_after = xpsc_sink_size(self->draft);
    summary->unchanged = summary->bytes_after >= summary->bytes_before &&
                         xpi_source_compression(self->source) == xpi_sink_compression(self->sink) &&
                         xpi_source_can_unwrap(self->source);
    if (summary->unchanged)
        XPI_TRY(replace_if_rescued(self, err));
    summary->chains = self->refitting.chains;
    if (summary->unchanged) {
        summary->bytes_after = summary->bytes_before;
    } else {
        summary->chains_refitted = self->refitting.chains_changed;
        summary->points_saved = self->refitting.points_saved;
        summary->deviation = self->refitting.deviation;
    }

    xpsc_source *kept = summary->unchanged ? self->source : self->result;
    XPI_TRY(xpi_source_unwrap(kept, err));
    XPI_TRY(xpi_sink_unwrap(self->sink, err));
    XPI_TRY(xpi_sink_copy(self->sink, kept, err));
    return xpi_sink_status(self->sink, err);
}

static xpsc_status run(job *self, const xpsc_optimize_options *options, xpsc_error *err)
{
    XPI_TRY(read_options(options, &self->options, err));
    XPI_TRY(begin(self, err));
    xpsc_source *input = self->source;
    if (self->options.tolerance > 0)
        XPI_TRY(refit(self, &input, err));
    XPI_TRY(make_draft(self, input, err));
    return keep_smaller(self, err);
}

xpsc_status xpsc_optimize(xpsc_source *source, xpsc_sink *sink,
                          const xpsc_optimize_options *options, xpsc_optimization *summary,
                          xpsc_error *err)
{
    XPI_NEED(source && sink, err);
    XPI_TRY(xpi_sized_check(summary, err));
    job self = {.source = source, .sink = sink, .summary = {.size = sizeof self.summary}};
    xpsc_error failure;
    xpsc_status status = run(&self, options, &failure);
    xpi_pre_edit_free(&self.refit);
    xpsc_source_free(self.result);
    xpsc_sink_free(self.draft);
    status = xpi_sink_blame_change(sink, status, &failure);
    XPI_TRY(xpi_sink_outcome(sink, status, &failure, err));
    xpi_sized_write(summary, &self.summary, sizeof self.summary);
    return XPSC_OK;
}

static xpsc_status optimize_file(const void *options, xpsc_source *source, xpsc_sink *sink,
                                 xpi_rewritten *done, xpsc_error *err)
{
    xpsc_optimization *summary = &done->own.optimization;
    summary->size = sizeof *summary;
    XPI_TRY(xpsc_optimize(source, sink, options, summary, err));
    done->shown.optimization = summary;
    done->shown.changed = !summary->unchanged;
    done->bytes_before = summary->bytes_before;
    done->bytes_after = summary->bytes_after;
    return XPSC_OK;
}

xpsc_status xpsc_optimize_folder(const xpsc_context *context, const char *path,
                                 const xpsc_optimize_options *options,
                                 const xpsc_folder_options *where, xpsc_folder_summary *summary,
                                 xpsc_error *err)
{
    xpsc_optimize_options asked;
    xpsc_folder_options places;
    XPI_NEED(path && where, err);
    XPI_TRY(xpi_sized_read(&places, sizeof places, where, err));
    XPI_TRY(read_options(options, &asked, err));
    return xpi_mirror(context, path, &places, (xpi_rewriter){optimize_file, &asked, false}, summary,
                      err);
}
