/* Where each file of a folder goes, and how it is packed there. */
#include "walk/mirror.h"

#include "base/context.h"
#include "base/text.h"
#include "formats/scenery.h"
#include "io/sink.h"
#include "walk/walk.h"
#include <errno.h>

typedef struct mirror {
    xpsc_folder_options where;
    xpi_rewriter rewriter;
    xpsc_folder_summary summary;
} mirror;

typedef struct outcome {
    xpi_rewritten done;
    bool copied;
} outcome;

static xpsc_status create_twin(const xpsc_folder_options *where, const xpsc_walk_file *file,
                               const xpsc_context *context, xpsc_sink **sink, xpsc_error *err)
{
    char path[XPI_PATH_SIZE];
    xpi_path_facts facts;
    if (where->dry_run)
        return xpsc_sink_to_callback(context, file->path, NULL, NULL, sink, err);
    if (where->in_place)
        return xpsc_sink_create(context, file->path, where->existing, sink, err);

    bool separated = xpi_os_is_separator(where->output[strlen(where->output) - 1]);
    int size =
        snprintf(path, sizeof path, "%s%s%s", where->output, separated ? "" : "/", file->relative);
    XPI_TRY(xpi_os_check(size < XPI_PATH_SIZE ? 0 : ENAMETOOLONG, "create", path, err));
    /* The input chose this name, and on Windows some names are devices in every folder. */
    if (xpi_os_examine(path, &facts) == 0 && facts.kind == XPI_PATH_OTHER)
        return xpi_os_check(EILSEQ, "create", path, err);
    XPI_TRY(xpsc_create_folders_for(context, path, err));
    return xpsc_sink_create(context, path, where->existing, sink, err);
}

static xpsc_status copy(xpsc_source *source, xpsc_sink *sink, xpsc_error *err)
{
    XPI_TRY(xpsc_sink_guard(sink, source, err));
    XPI_TRY(xpi_source_unwrap(source, err));
    return xpi_sink_copy(sink, source, err);
}

static xpsc_status rewrite(const mirror *self, xpsc_source *source, xpsc_sink *sink,
                           xpi_rewritten *done, xpsc_error *err)
{
    xpsc_format format;
    xpsc_compression named;
    XPI_TRY(xpi_scenery_format(source, &format, err));
    xpsc_guess_from_name(xpsc_source_name(source), NULL, &named);
    xpsc_compression before = xpi_source_compression(source), after = before;
    if (self->where.repack && format == XPSC_FORMAT_DSF && named == XPSC_COMPRESSION_NONE)
        after = self->where.tile_compression;
    XPI_TRY(xpsc_sink_compress(sink, after, err));
    XPI_TRY(self->rewriter.rewrite(self->rewriter.user, source, sink, done, err));
    done->shown.changed |= after != before;
    return XPSC_OK;
}

/* The trial comes before any folder is made for the file. */
static xpsc_status try_first(const mirror *self, xpsc_source *source, xpi_rewritten *done,
                             xpsc_error *err)
{
    xpsc_sink *nowhere;
    XPI_TRY(xpsc_sink_to_callback(xpi_source_context(source), NULL, NULL, NULL, &nowhere, err));
    xpsc_status status = self->rewriter.rewrite(self->rewriter.user, source, nowhere, done, err);
    xpsc_sink_free(nowhere);
    if (status != XPSC_OK || !done->shown.changed)
        return status;
    *done = (xpi_rewritten){.shown.changed = true};
    return xpi_source_reread(source, err);
}

static xpsc_status work(void *user, const xpsc_walk_file *file, const xpsc_context *context,
                        xpsc_source *source, xpsc_error *err)
{
    const mirror *self = user;
    outcome *result = file->result;
    xpsc_sink *sink;
    result->copied = !xpi_walk_is_scenery(file);
    if (result->copied && self->where.dry_run)
        return XPSC_OK;
    if (!result->copied && self->rewriter.only_if_changed) {
        XPI_TRY(try_first(self, source, &result->done, err));
        if (!result->done.shown.changed)
            return XPSC_OK;
    }
    XPI_TRY(create_twin(&self->where, file, context, &sink, err));
    xpsc_status status =
        result->copied ? copy(source, sink, err) : rewrite(self, source, sink, &result->done, err);
    if (status == XPSC_OK && !self->where.dry_run)
        status = xpsc_sink_commit(sink, err);
    xpsc_sink_free(sink);
    return status;
}

static xpsc_status count(void *user, const xpsc_walk_file *file, const xpsc_error *failure,
                         xpsc_error *err)
{
    mirror *self = user;
    outcome *result = file->result;
    xpsc_folder_file *shown = &result->done.shown;
    /* Bad options would fail every file alike. */
    if (failure && failure->status == XPSC_E_ARGUMENT)
        return xpi_rethrow(failure, err);
    self->summary.copied += !failure && result->copied;
    if (failure || result->copied)
        return XPSC_OK;
    ++*(shown->changed ? &self->summary.changed : &self->summary.unchanged);
    self->summary.bytes_before += result->done.bytes_before;
    self->summary.bytes_after += result->done.bytes_after;
    shown->size = sizeof *shown;
    shown->path = file->path;
    if (self->where.on_file)
        self->where.on_file(self->where.user, shown);
    return XPSC_OK;
}

static xpsc_status check_request(const char *path, const xpsc_folder_options *where,
                                 xpsc_error *err)
{
    bool zip = !xpsc_is_folder(path);
    if (where->output ? where->in_place || !*where->output : !where->in_place && !where->dry_run)
        return xpi_fail_argument(err, "a folder is rewritten either to a folder or in place");
    if ((unsigned)where->existing > XPSC_EXISTING_BACK_UP_NEXT)
        return xpi_fail_argument(err, "the choice for an old file is unknown");
    if (!xpsc_holds_files(path))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_in_file(path), "bad-argument", "check the path",
                        "this is not a folder or a zip");
    if (where->in_place && (zip || where->whole_pack))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_in_file(path), "bad-argument",
                        "name an output folder",
                        zip ? "a zip cannot be changed in place"
                            : "in place there is nowhere to carry the other files");
    if ((zip || where->whole_pack) && xpi_text_has_extension(xpsc_text_of(where->output), ".zip"))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_in_file(where->output), "bad-argument",
                        "name an output folder, and zip that afterwards", "zips are not written");
    if (where->repack && !xpsc_is_loadable(XPSC_FORMAT_DSF, where->tile_compression))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_in_file(path), "not-loadable",
                        "pack a folder's tiles in 7z, or not at all",
                        "X-Plane would not load tiles in that compression");
    return XPSC_OK;
}

xpsc_status xpi_mirror(const xpsc_context *context, const char *path,
                       const xpsc_folder_options *where, xpi_rewriter rewriter,
                       xpsc_folder_summary *summary, xpsc_error *err)
{
    mirror self = {.where = *where, .rewriter = rewriter};
    const xpi_listing_scope scope = {.everything = where->whole_pack, .except = where->output};
    const xpsc_walk_visitor visitor = {
        .size = sizeof visitor,
        .user = &self,
        .result_size = sizeof(outcome),
        .work = work,
        .done = count,
    };
    XPI_TRY(xpi_sized_check(summary, err));
    XPI_TRY(check_request(path, where, err));
    if (where->in_place && where->existing == XPSC_EXISTING_REFUSE)
        self.where.existing = XPSC_EXISTING_BACK_UP_NEXT;
    xpsc_status status = xpi_walk(context, &path, 1, scope, &visitor, &self.summary.failed, err);
    xpi_sized_write(summary, &self.summary, sizeof self.summary);
    return status;
}
