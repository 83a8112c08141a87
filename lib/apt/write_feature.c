/*
 * Writing a feature. One that was read brings its text, which is read again so that each path can
 * be written as an edit of the chain that it came from.
 */
#include "apt/writer.h"

#include "apt/reader.h"
#include "base/context.h"

static xpsc_status check_paths(xpsc_apt_writer *writer, const xpsc_apt_feature *feature)
{
    xpsc_error *err = &writer->failure;
    int32_t code = xpi_apt_written_code(&feature->header);
    if (xpi_apt_role_of(code) != XPI_APT_ROLE_FEATURE &&
        (code != XPSC_APT_NONE || !feature->text.size))
        return xpi_fail_argument(err, "a feature's header is row 110, 120 or 130, not %d",
                                 (int)code);
    if ((feature->path_count && !feature->paths) || (feature->other_count && !feature->others) ||
        (feature->style_count && !feature->styles))
        return xpi_fail_argument(err, "a feature has a count but no array");
    for (size_t i = 0; i < feature->style_count; i++)
        if (feature->styles[i].count && !feature->styles[i].values)
            return xpi_fail_argument(err, "style list %zu has a count but no values", i);

    for (size_t i = 0; i < feature->path_count; i++) {
        xpsc_path path = feature->paths[i];
        XPI_TRY(xpsc_path_validate(path, err));
        if (path.count == 0)
            return xpi_fail_argument(err, "path %zu of a feature is empty", i);
        if (path.count / 3 > xpi_limit(writer->context, XPSC_LIMIT_CHAIN))
            return xpi_fail_limit(writer->context, XPSC_LIMIT_CHAIN,
                                  xpi_in_file(xpi_sink_name(writer->sink)), err);
        for (size_t j = 0; j < path.count; j++)
            if (path.points[j].role == XPSC_VERTEX && path.points[j].tag &&
                path.points[j].tag >= feature->style_count)
                return xpi_fail_argument(err,
                                         "point %zu of path %zu has the tag %" PRIu32
                                         ", for which there is no style",
                                         j, i, path.points[j].tag);
    }
    return XPSC_OK;
}

typedef struct job {
    xpsc_apt_writer *writer;
    const xpsc_apt_feature *feature;
    xpsc_encoding encoding; /* Of a path that has no curved chain to follow. */
    size_t next_path;
    size_t chains_left; /* In the text. */
} job;

static xpsc_encoding encoding_for(const job *work, const xpi_apt_chain *old)
{
    bool curved = old && (xpi_apt_has_beziers(old) || xpi_apt_has_controls(old));
    return curved && work->writer->options.keep_encoding ? xpi_apt_encoding_of(old)
                                                         : work->encoding;
}

static xpsc_status put_next_path(job *work, const xpi_apt_chain *old)
{
    xpsc_path path = work->feature->paths[work->next_path++];
    int32_t code = xpi_apt_written_code(&work->feature->header);
    if (!path.closed && (code == XPSC_APT_PAVEMENT || code == XPSC_APT_BOUNDARY) &&
        (!old || old->closed))
        return xpi_fail_argument(&work->writer->failure,
                                 "path %zu of a pavement or boundary is not closed",
                                 work->next_path - 1);
    XPI_TRY(xpi_apt_begin_line(work->writer, 0));
    return xpi_apt_put_path(work->writer, work->feature, path, old, encoding_for(work, old));
}

static xpsc_status keep_chain(job *work, const xpi_apt_chain *old)
{
    xpsc_apt_writer *writer = work->writer;
    /* With no terminator, it would run on into whatever chain is written next. */
    if (!old->terminated && work->next_path + 1 < work->feature->path_count)
        return put_next_path(work, old);
    work->next_path++;
    writer->recoder.encoding = encoding_for(work, old);
    XPI_TRY(xpi_apt_begin_line(writer, 0));
    writer->line_open = old->rows.items[old->count - 1].ending == 0;
    return xpi_apt_recode(&writer->recoder, old, &writer->failure);
}

/*
 * Match a chain of the old text with the next path. If none of the next paths equals it, it was
 * edited; or it was removed, if fewer paths are left than chains.
 */
static xpsc_status follow_chain(job *work, const xpi_apt_chain *old)
{
    const xpsc_apt_feature *feature = work->feature;
    size_t chains = work->chains_left--, paths = feature->path_count - work->next_path,
           next_gap = 0;
    size_t candidates = paths > chains ? paths - chains + 1 : paths > 0;
    const size_t most_tried = 64;

    for (size_t added = 0; added < candidates && added < most_tried; added++) {
        bool unchanged;
        XPI_TRY(xpi_apt_is_unchanged(work->writer, feature, feature->paths[work->next_path + added],
                                     old, &unchanged));
        if (!unchanged)
            continue;
        while (added-- > 0)
            XPI_TRY(put_next_path(work, NULL));
        return keep_chain(work, old);
    }
    if (paths >= chains)
        return put_next_path(work, old);
    xpi_apt_put_gaps(work->writer->sink, old, &next_gap, old->count - 1);
    return XPSC_OK;
}

/* A broken chain has no path, and is copied. */
static xpsc_status follow_step(job *work, const xpsc_apt_row *row, const xpi_apt_chain *chain)
{
    if (chain && !chain->broken)
        return follow_chain(work, chain);
    if (chain && !chain->terminated && work->next_path < work->feature->path_count)
        return xpi_fail_argument(&work->writer->failure,
                                 "a new path would continue a broken chain");
    XPI_TRY(xpi_apt_begin_line(work->writer, 0));
    xpi_put_text(work->writer->sink, xpi_apt_step_text(row, chain));
    work->writer->line_open = chain && chain->rows.items[chain->count - 1].ending == 0;
    return XPSC_OK;
}

static xpsc_status follow_text(job *work, bool counting)
{
    xpsc_apt_writer *writer = work->writer;
    XPI_TRY(xpi_apt_fragments_read(writer->context, &writer->fragments, "the feature's text",
                                   work->feature->text, &writer->failure));
    xpsc_apt_reader *reader = writer->fragments.reader;
    reader->chain.newline = writer->newline;
    reader->keep_going = true;

    xpsc_status status = XPSC_OK;
    while (status == XPSC_OK) {
        const xpsc_apt_row *row;
        const xpi_apt_chain *chain;
        status = xpi_apt_step(reader, &row, &chain, &writer->failure);
        work->chains_left += counting && chain && !chain->broken;
        if (status == XPSC_OK && !counting)
            status = follow_step(work, row, chain);
    }
    return status == XPSC_END ? XPSC_OK : status;
}

static xpsc_status write_feature(xpsc_apt_writer *writer, const xpsc_apt_feature *given)
{
    xpsc_apt_feature feature;
    job work = {.writer = writer, .feature = &feature, .encoding = writer->options.encoding};
    XPI_TRY(writer->failure.status);
    XPI_TRY(xpi_sized_read(&feature, sizeof feature, given, &writer->failure));
    XPI_TRY(check_paths(writer, &feature));
    if (writer->ended)
        return xpi_fail_argument(&writer->failure, "a feature would follow the 99, and be ignored");
    if (writer->options.keep_encoding && feature.encoding == XPSC_ENCODING_VC)
        work.encoding = XPSC_ENCODING_VC;

    if (feature.header.code != XPSC_APT_NONE) {
        XPI_TRY(xpi_apt_begin_line(writer, feature.header.line));
        XPI_TRY(xpi_apt_put_row(writer, &feature.header));
    } else {
        XPI_TRY(xpi_apt_begin_line(writer,
                                   feature.path_count && feature.lines ? feature.lines[0][0] : 0));
        XPI_TRY(xpi_apt_vet_row(writer, &(xpsc_apt_row){.code = XPSC_APT_NODE}, true));
    }
    if (feature.text.size) {
        for (size_t i = 0; i < feature.other_count; i++)
            XPI_TRY(xpi_apt_vet_row(writer, &feature.others[i], true));
        XPI_TRY(follow_text(&work, true));
        XPI_TRY(follow_text(&work, false));
    }
    while (work.next_path < feature.path_count)
        XPI_TRY(put_next_path(&work, NULL));
    for (size_t i = 0; !feature.text.size && i < feature.other_count; i++)
        XPI_TRY(xpi_apt_put_row(writer, &feature.others[i]));
    return XPSC_OK;
}

xpsc_status xpsc_apt_write_feature(xpsc_apt_writer *writer, const xpsc_apt_feature *feature,
                                   xpsc_error *err)
{
    XPI_NEED(writer && feature, err);
    return xpi_apt_writer_result(writer, write_feature(writer, feature), err);
}
