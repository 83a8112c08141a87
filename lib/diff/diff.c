/* Comparing two files: two tiles whole, or two streams of airports side by side. */
#include "diff/comparison.h"

#include "base/context.h"
#include "base/text.h"
#include "diff/load.h"
#include "diff/waiting.h"
#include "formats/scenery.h"

typedef struct differ {
    xpi_comparison comparison;
    xpi_airport_loader loaders[2]; /* For tiles, just the readers and names. */
    xpi_group groups[2], woken;
    xpi_waiting waiting;
} differ;

/* Rows before the first airport have no ID. */
static xpsc_text id_of(const xpi_group *group)
{
    return xpi_group_text(group, group->entries.items[0].airport);
}

/* Compare an airport with the one that waits for it, or make it wait. */
static xpsc_status arrive(differ *d, int side, xpsc_error *err)
{
    const xpi_group *group = &d->groups[side];
    int waiting_side;
    XPI_TRY(xpi_waiting_side(&d->waiting, id_of(group), &waiting_side, err));
    if (waiting_side != 1 - side && !d->loaders[1 - side].reader)
        return xpi_report_alone(&d->comparison, side, group, err);
    if (waiting_side != 1 - side)
        return xpi_waiting_add(&d->waiting, id_of(group), side, group, err);
    XPI_TRY(xpi_waiting_take(&d->waiting, id_of(group), &d->woken, err));
    return xpi_report_changes(&d->comparison, side ? &d->woken : group, side ? group : &d->woken,
                              err);
}

static xpsc_status take_step(differ *d, xpsc_error *err)
{
    const xpi_group *before = &d->groups[0], *after = &d->groups[1];
    if (before->entries.count && after->entries.count &&
        xpi_text_equal_folded(id_of(before), id_of(after))) {
        int waiting_side;
        XPI_TRY(xpi_waiting_side(&d->waiting, id_of(before), &waiting_side, err));
        if (waiting_side < 0)
            return xpi_report_changes(&d->comparison, before, after, err);
    }
    for (int side = 0; side < 2; side++)
        if (d->groups[side].entries.count)
            XPI_TRY(arrive(d, side, err));
    return XPSC_OK;
}

static xpsc_status compare_airports(differ *d, xpsc_error *err)
{
    uint32_t none;
    XPI_TRY(xpi_text_set_add(d->comparison.context, &d->comparison.styles, xpsc_text_of("none"),
                             &none, err));
    do {
        XPI_TRY(xpi_load_airport(&d->loaders[0], &d->groups[0], err));
        XPI_TRY(xpi_load_airport(&d->loaders[1], &d->groups[1], err));
        XPI_TRY(take_step(d, err));
    } while (d->groups[0].entries.count || d->groups[1].entries.count);

    for (int side;;) {
        XPI_TRY(xpi_waiting_sweep(&d->waiting, &side, &d->woken, err));
        XPI_TRY(xpi_report_alone(&d->comparison, side, &d->woken, err));
    }
}

static xpsc_status find_format(xpsc_source *const sources[2], xpsc_format *format, xpsc_error *err)
{
    *format = XPSC_FORMAT_UNKNOWN;
    for (int side = 0; side < 2; side++) {
        xpsc_format own;
        if (!sources[side])
            continue;
        XPI_TRY(xpi_scenery_format(sources[side], &own, err));
        if (*format != XPSC_FORMAT_UNKNOWN && own != *format)
            return xpi_fail(err, XPSC_E_FORMAT, xpi_in_file(xpsc_source_name(sources[side])),
                            "different-formats", "compare two files of one format",
                            "this is %s, and the other file is not",
                            own == XPSC_FORMAT_APT ? "an apt.dat file" : "a DSF tile");
        *format = own;
    }
    return XPSC_OK;
}

static xpsc_status compare_files(differ *d, xpsc_source *const sources[2],
                                 const xpsc_dsf_read_options *dsf, xpsc_error *err)
{
    xpsc_feature_options options = {.size = sizeof options, .dsf = dsf};
    xpsc_format format;
    XPI_TRY(find_format(sources, &format, err));
    d->comparison.tiles = format == XPSC_FORMAT_DSF;
    for (int side = 0; side < 2; side++) {
        xpi_airport_loader *loader = &d->loaders[side];
        if (!sources[side])
            continue;
        loader->styles = &d->comparison.styles;
        loader->file = d->comparison.file = xpsc_source_name(sources[side]);
        XPI_TRY(xpsc_feature_reader_new(sources[side], &options, &loader->reader, err));
        if (d->comparison.tiles) {
            XPI_TRY(xpi_load_tile(loader->reader, loader->file, &d->groups[side], err));
            xpsc_feature_reader_free(loader->reader);
            loader->reader = NULL;
        }
    }
    return d->comparison.tiles
               ? xpi_report_changes(&d->comparison, &d->groups[0], &d->groups[1], err)
               : compare_airports(d, err);
}

static void free_differ(const xpsc_context *context, differ *d)
{
    xpi_comparison *c = &d->comparison;
    for (int side = 0; side < 2; side++) {
        xpsc_feature_reader_free(d->loaders[side].reader);
        xpi_airport_loader_free(context, &d->loaders[side]);
        xpi_group_free(&d->groups[side]);
        xpi_free(context, c->fates[side].items);
        xpi_free(context, c->candidates[side].items);
        xpi_free(context, c->indices[side].items);
        xpi_free(context, c->paths[side].items);
        xpi_free(context, c->viewed[side].items);
        xpi_free(context, c->projected[side].items);
    }
    xpi_group_free(&d->woken);
    xpi_waiting_free(&d->waiting);
    xpi_text_set_free(context, &c->styles);
    xpi_text_set_free(context, &c->node_moves);
    xpi_text_set_free(context, &c->junction_moves);
    xpi_free(context, c->places.items);
    xpi_box_index_free(context, &c->index);
    xpi_shape_free(context, &c->shape);
    xpi_free(context, c->fields.items);
    xpi_arena_free(context, &c->texts);
    xpi_free(context, d);
}

xpsc_status xpsc_diff(xpsc_source *before, xpsc_source *after, const xpsc_diff_options *options,
                      xpsc_change_fn *changed, void *user, xpsc_diff_summary *summary,
                      xpsc_error *err)
{
    xpsc_diff_options chosen;
    XPI_TRY(xpi_sized_check(summary, err));
    XPI_TRY(xpi_sized_read(&chosen, sizeof chosen, options, err));
    if (!(chosen.tolerance >= 0 && chosen.tolerance <= XPSC_GEOM_MAX_COORDINATE))
        return xpi_fail_argument(err, "the tolerance must be 0 or a positive number of metres");
    if (before && before == after)
        return xpi_fail_argument(err, "a source can be read only once, so it cannot be both files");

    const xpsc_context *context =
        before || after ? xpi_source_context(before ? before : after) : NULL;
    differ *d = xpi_alloc_zeroed(context, 1, sizeof *d);
    if (!d)
        return xpi_fail_memory(err);
    d->comparison = (xpi_comparison){
        .context = context, .tolerance = chosen.tolerance, .changed = changed, .user = user};
    d->groups[0].context = d->groups[1].context = d->woken.context = d->waiting.context = context;

    xpsc_status status = compare_files(d, (xpsc_source *[2]){before, after}, chosen.dsf, err);
    xpi_sized_write(summary, &d->comparison.summary, sizeof d->comparison.summary);
    free_differ(context, d);
    return status == XPSC_END ? XPSC_OK : status;
}
