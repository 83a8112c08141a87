/* Extracting and merging: telling the format, and handing over to it. */
#include "base/context.h"
#include "edit/airports.h"
#include "edit/assembly.h"
#include "formats/formats.h"
#include "io/sink.h"
#include "io/source.h"

static xpsc_status identify(xpsc_source *source, xpsc_format *format, xpsc_error *err)
{
    XPI_TRY(xpsc_source_identify(source, format, NULL, err));
    if (*format != XPSC_FORMAT_APT && *format != XPSC_FORMAT_DSF)
        return xpi_source_refuse(source, "an apt.dat file or a DSF tile", err);
    return XPSC_OK;
}

static xpsc_status conclude(xpsc_status status, xpsc_sink *sink, const xpsc_edit_summary *ours,
                            xpsc_edit_summary *summary, const xpsc_error *failure, xpsc_error *err)
{
    XPI_TRY(xpi_sink_outcome(sink, status, failure, err));
    xpi_sized_write(summary, ours, sizeof *ours);
    return XPSC_OK;
}

xpsc_status xpsc_extract(xpsc_source *source, xpsc_sink *sink, const xpsc_extract_options *options,
                         xpsc_edit_summary *summary, xpsc_error *err)
{
    XPI_NEED(source && sink, err);
    XPI_TRY(xpi_sized_check(summary, err));
    xpi_selection selection = {.context = xpi_source_context(source),
                               .file = xpsc_source_name(source)};
    xpsc_edit_summary ours = {0};
    xpsc_error failure = {0};

    XPI_TRY(xpi_sized_read(&selection.options, sizeof selection.options, options, err));
    xpsc_status status = xpsc_sink_guard(sink, source, &failure);
    if (status == XPSC_OK)
        status = identify(source, &ours.format, &failure);
    if (status == XPSC_OK)
        status = (ours.format == XPSC_FORMAT_APT ? xpi_extract_apt : xpi_extract_dsf)(
            source, sink, &selection, &ours, &failure);
    xpi_selection_free(&selection);
    return conclude(status, sink, &ours, summary, &failure, err);
}

static xpsc_status merge(xpsc_source *const *sources, size_t count, xpsc_sink *sink,
                         const xpsc_merge_options *options, xpsc_edit_summary *summary,
                         xpsc_error *err)
{
    xpi_assembly assembly = {.context = xpi_source_context(sources[0]), .err = err};

    for (size_t i = 0; i < count; i++) {
        xpsc_format before = summary->format;
        XPI_TRY(xpi_guard_one_of_many(sink, sources[i], err));
        XPI_TRY(identify(sources[i], &summary->format, err));
        if (i > 0 && summary->format != before)
            return xpi_fail(err, XPSC_E_FORMAT, xpi_in_file(xpsc_source_name(sources[i])),
                            "wrong-format", "merge the airports and the tiles separately",
                            "an apt.dat file and a DSF tile cannot be merged");
    }
    if (summary->format == XPSC_FORMAT_APT)
        return xpi_merge_apt(sources, count, sink, summary, err);
    return xpi_assemble(&assembly, sources, count, options->dsf, sink, &summary->items);
}

xpsc_status xpsc_merge(xpsc_source *const *sources, size_t count, xpsc_sink *sink,
                       const xpsc_merge_options *options, xpsc_edit_summary *summary,
                       xpsc_error *err)
{
    xpsc_merge_options chosen;
    xpsc_edit_summary ours = {0};
    xpsc_error failure = {0};

    XPI_NEED(sources && sink, err);
    for (size_t i = 0; i < count; i++)
        XPI_NEED(sources[i], err);
    XPI_TRY(xpi_sized_check(summary, err));
    XPI_TRY(xpi_sized_read(&chosen, sizeof chosen, options, err));
    if (count == 0)
        return xpi_fail_argument(err, "there is nothing to merge");
    xpsc_status status = merge(sources, count, sink, &chosen, &ours, &failure);
    return conclude(status, sink, &ours, summary, &failure, err);
}
