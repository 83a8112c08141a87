/* Extracting from all the files of a pack, none of which need have everything that is asked for. */
#include <xpsc/folders.h>

#include "base/context.h"
#include "edit/airports.h"
#include "edit/assembly.h"
#include "formats/scenery.h"
#include "walk/mirror.h"

/* The walk has one job, so the files take turns with this. */
typedef struct search {
    xpsc_extract_options options;
    bool *met; /* For each airport, then each of `only` and `drop`: whether some file knew it. */
} search;

static bool was_met(const xpi_selection *selection, const char *airport)
{
    for (size_t i = 0; i < selection->found.count; i++)
        if (xpi_text_equal_folded(selection->ids.texts.items[i], xpsc_text_of(airport)))
            return selection->found.items[i];
    for (size_t i = 0; i < selection->id_patterns.count; i++)
        if (selection->id_patterns.items[i].text == airport)
            return selection->id_patterns.items[i].matched;
    return false;
}

static const char *kind_at(const xpsc_extract_options *options, size_t index)
{
    return index < options->only_count ? options->only[index]
                                       : options->drop[index - options->only_count];
}

/* Note what a file had, and tell whether any of it was taken. */
static bool take_note(const search *self, const xpi_selection *selection,
                      const xpsc_edit_summary *summary)
{
    const xpsc_extract_options *options = &self->options;
    bool named = false;
    for (size_t i = 0; i < options->airport_count; i++)
        self->met[i] = self->met[i] || was_met(selection, options->airports[i]);
    for (size_t i = 0; i < selection->selectors.count; i++) {
        const xpi_selector *selector = &selection->selectors.items[i];
        named |= selector->matched && !selector->drops;
        for (size_t kind = 0; kind < options->only_count + options->drop_count; kind++)
            self->met[options->airport_count + kind] |=
                kind_at(options, kind) == selector->text &&
                (selector->matched || (!selector->pattern && selector->subtype < 0));
    }
    /* A tile may hold nothing but exclusions, which are not counted. */
    return (named || !options->only_count) && (summary->airports + summary->items > 0 ||
                                               (!options->airport_count && !options->has_box));
}

static xpsc_status extract(const void *user, xpsc_source *source, xpsc_sink *sink,
                           xpi_rewritten *done, xpsc_error *err)
{
    const search *self = user;
    xpsc_edit_summary *summary = &done->own.extraction;
    xpi_selection selection = {.context = xpi_source_context(source),
                               .file = xpsc_source_name(source),
                               .options = self->options,
                               .lenient = true};
    summary->size = sizeof *summary;
    XPI_TRY(xpsc_sink_guard(sink, source, err));
    XPI_TRY(xpi_scenery_format(source, &summary->format, err));
    xpsc_status status = (summary->format == XPSC_FORMAT_APT ? xpi_extract_apt : xpi_extract_dsf)(
        source, sink, &selection, summary, err);
    done->shown.extraction = summary;
    done->shown.changed = status == XPSC_OK && take_note(self, &selection, summary);
    xpi_selection_free(&selection);
    return status;
}

static xpsc_status report_unmet(const xpsc_context *context, const char *path, const search *self,
                                xpsc_error *err)
{
    const xpsc_extract_options *options = &self->options;
    for (size_t i = 0; i < options->airport_count; i++)
        if (!self->met[i])
            return xpi_fail(err, XPSC_E_NOT_FOUND, xpi_in_file(path), "no-such-airport",
                            "give the ID on the airport's first row", "there is no airport %.48s",
                            options->airports[i]);
    for (size_t i = 0; i < options->only_count + options->drop_count; i++)
        if (!self->met[options->airport_count + i])
            XPI_TRY(xpi_warn(context, err, xpi_in_file(path), "no-match",
                             "name a kind that these files have, or match a whole definition",
                             "\"%.48s\" matches nothing", kind_at(options, i)));
    return XPSC_OK;
}

xpsc_status xpsc_extract_folder(const xpsc_context *context, const char *path,
                                const xpsc_extract_options *options,
                                const xpsc_folder_options *where, xpsc_folder_summary *summary,
                                xpsc_error *err)
{
    search self;
    xpsc_folder_options places;
    XPI_NEED(path && where, err);
    XPI_TRY(xpi_sized_read(&places, sizeof places, where, err));
    XPI_TRY(xpi_sized_read(&self.options, sizeof self.options, options, err));
    if (places.in_place)
        return xpi_fail_argument(err, "an extract does not replace its input");
    self.met = xpi_alloc_zeroed(
        context, self.options.airport_count + self.options.only_count + self.options.drop_count,
        sizeof *self.met);
    if (!self.met)
        return xpi_fail_memory(err);

    xpsc_context alone = *xpi_context(context);
    alone.jobs = 1;
    const xpi_rewriter rewriter = {.rewrite = extract, .user = &self, .only_if_changed = true};
    xpsc_status status = xpi_mirror(&alone, path, &places, rewriter, summary, err);
    if (status == XPSC_OK)
        status = report_unmet(context, path, &self, err);
    xpi_free(context, self.met);
    return status;
}
