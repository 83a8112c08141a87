/* Reading a result beside its original, to show that nothing was lost. */
#include "apt/rewrite.h"

#include "apt/reader.h"
#include "base/text.h"

typedef struct side {
    xpsc_apt_reader *reader;
    xpi_apt_curves curves;
    const xpsc_apt_row *row;
    const xpi_apt_chain *chain;
    size_t next_other; /* The lines inside a chain are compared after it, as if they followed it. */
} side;

static xpsc_status advance(side *file, xpi_apt_likeness likeness, xpsc_error *err)
{
    const xpi_apt_chain *last = &file->reader->chain;
    do {
        file->chain = NULL;
        if (last->count && file->next_other < last->others.count) {
            file->row = &last->others.items[file->next_other++];
            continue;
        }
        file->next_other = 0;
        xpsc_status status = xpi_apt_step(file->reader, &file->row, &file->chain, err);
        if (status != XPSC_OK)
            return status == XPSC_END ? XPSC_OK : status;
    } while (likeness == XPI_APT_SAME_VALUES && file->row && file->row->code == XPSC_APT_BLANK);
    return XPSC_OK;
}

static bool same_knots(const side *a, const side *b)
{
    if (a->curves.knots.count != b->curves.knots.count || a->chain->closed != b->chain->closed ||
        a->chain->terminated != b->chain->terminated)
        return false;
    for (size_t i = 0; i < a->curves.knots.count; i++) {
        const xpi_knot *x = &a->curves.knots.items[i], *y = &b->curves.knots.items[i];
        if (!xpi_xy_equal(x->at, y->at) || !xpi_xy_equal(x->in, y->in) ||
            !xpi_xy_equal(x->out, y->out) ||
            !xpi_apt_styles_equal(xpi_apt_styles_of(a->chain, x->last),
                                  xpi_apt_styles_of(b->chain, y->last)))
            return false;
    }
    return true;
}

/* The styles of node `index` of a chain's legacy form. */
static xpsc_apt_styles node_styles(const side *file, const xpi_node *nodes, size_t index)
{
    if (!nodes[index].marked)
        return (xpsc_apt_styles){0};
    return xpi_apt_styles_of(
        file->chain, xpi_apt_has_controls(file->chain) ? file->curves.origins.items[index] : index);
}

static xpsc_status compare_nodes(side *a, side *b, bool *same, xpsc_error *err)
{
    const xpi_node *x, *y;
    size_t count, other_count;
    XPI_TRY(xpi_apt_nodes_of(a->reader->context, &a->curves, a->chain, &x, &count, err));
    XPI_TRY(xpi_apt_nodes_of(b->reader->context, &b->curves, b->chain, &y, &other_count, err));
    bool lone = count == 1 && !a->chain->closed;
    *same = count == other_count;
    for (size_t i = 0; *same && i < count; i++)
        *same = xpi_xy_equal(x[i].at, y[i].at) &&
                (lone || xpi_xy_equal(x[i].control, y[i].control)) &&
                xpi_apt_styles_equal(node_styles(a, x, i), node_styles(b, y, i));
    return XPSC_OK;
}

static xpsc_status compare_step(side *a, side *b, xpi_apt_likeness likeness, bool *same,
                                xpsc_error *err)
{
    *same = false;
    if (a->row && b->row)
        *same = likeness == XPI_APT_SAME_VALUES ? xpi_apt_rows_equal(a->row, b->row)
                                                : xpi_text_equal(xpi_apt_step_text(a->row, NULL),
                                                                 xpi_apt_step_text(b->row, NULL));
    if (!a->chain || !b->chain)
        return XPSC_OK;
    if (a->chain->broken || b->chain->broken) {
        *same = xpi_text_equal(a->chain->text, b->chain->text);
        return XPSC_OK;
    }
    XPI_TRY(xpi_apt_knots_of(a->reader->context, &a->curves, a->chain, XPI_MERGE_ALTERNATING, err));
    XPI_TRY(xpi_apt_knots_of(b->reader->context, &b->curves, b->chain, XPI_MERGE_ALTERNATING, err));
    *same = same_knots(a, b);
    return *same && likeness == XPI_APT_SAME_NODES ? compare_nodes(a, b, same, err) : XPSC_OK;
}

static xpsc_status compare(side *a, side *b, xpi_apt_likeness likeness, xpsc_error *err)
{
    for (bool same = true; same;) {
        XPI_TRY(advance(a, likeness, err));
        XPI_TRY(advance(b, likeness, err));
        if (!a->row && !a->chain && !b->row && !b->chain)
            return XPSC_OK;
        XPI_TRY(compare_step(a, b, likeness, &same, err));
    }
    uint64_t line = a->chain ? a->chain->line : a->row ? a->row->line : a->reader->lines.number;
    return xpi_fail(
        err, XPSC_E_VERIFY, xpi_apt_line(a->reader, line), "verify-failed",
        "the output is not kept; unless the input changed meanwhile, report this as a bug",
        "the output, read back, differs from this %s", a->chain ? "chain" : "line");
}

xpsc_status xpi_apt_verify(xpsc_source *original, xpsc_source *result, xpi_apt_likeness likeness,
                           xpsc_error *err)
{
    xpsc_source *const sources[2] = {original, result};
    side sides[2] = {0};
    xpsc_status status = XPSC_OK;
    for (size_t i = 0; i < 2; i++) {
        xpi_source_mute(sources[i], true);
        if (status == XPSC_OK)
            status = xpsc_apt_reader_new(sources[i], NULL, &sides[i].reader, err);
    }
    if (status == XPSC_OK)
        status = compare(&sides[0], &sides[1], likeness, err);
    for (size_t i = 0; i < 2; i++) {
        xpsc_apt_reader_free(sides[i].reader);
        xpi_apt_curves_free(xpi_source_context(sources[i]), &sides[i].curves);
        xpi_source_mute(sources[i], false);
    }
    return status;
}
