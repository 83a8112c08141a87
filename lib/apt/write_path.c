/* Writing one of a feature's paths, perhaps as an edit of a chain that was read. */
#include "apt/writer.h"

#include "base/text.h"
#include <math.h>

/* How far ahead in the old chain a vertex is looked for, so that an edit is never quadratic. */
#define SEARCHED 256
#define NO_KNOT UINT32_MAX

/*
 * In the writer's `knots`, `first` is the index of the vertex in the path, and `last` that of the
 * old knot at the same position, or NO_KNOT.
 */
typedef struct job {
    xpsc_apt_writer *writer;
    const xpsc_apt_feature *feature;
    xpsc_path path;
    const xpi_apt_chain *old;
    const xpi_knot *old_knots; /* As they are drawn, which is how they were read. */
    size_t old_count;
    xpi_apt_habits habits;
    size_t next_gap;
} job;

typedef struct handles {
    const xpsc_path_point *at, *in, *out;
} handles;

static handles handles_of(xpsc_path path, size_t index)
{
    const xpsc_path_point *at = &path.points[index];
    const xpsc_path_point *before = index ? at - 1 : &path.points[path.count - 1];
    const xpsc_path_point *after = index + 1 < path.count ? at + 1 : at;
    return (handles){at, before->role == XPSC_CONTROL ? before : at,
                     after->role == XPSC_CONTROL ? after : at};
}

static bool is_at(const xpsc_path_point *point, xpi_xy exact)
{
    return point->x == xpi_decimal_to_double(exact.x) && point->y == xpi_decimal_to_double(exact.y);
}

static xpsc_apt_styles styles_at(const job *work, size_t index)
{
    const xpsc_apt_feature *feature = work->feature;
    return feature->style_count ? feature->styles[work->path.points[index].tag]
                                : (xpsc_apt_styles){0};
}

static bool has_styles_of(const job *work, size_t index, const xpi_knot *old)
{
    return xpi_apt_styles_equal(styles_at(work, index), xpi_apt_styles_of(work->old, old->last));
}

static xpsc_status start(job *work)
{
    xpsc_apt_writer *writer = work->writer;
    if (!work->old)
        return XPSC_OK;
    XPI_TRY(xpi_apt_knots_of(writer->context, &writer->curves, work->old, XPI_MERGE_ALTERNATING,
                             &writer->failure));
    work->old_knots = writer->curves.knots.items;
    work->old_count = writer->curves.knots.count;
    xpi_apt_drop_undrawn(writer->curves.knots.items, work->old_count, work->old->closed);
    return XPSC_OK;
}

xpsc_status xpi_apt_is_unchanged(xpsc_apt_writer *writer, const xpsc_apt_feature *feature,
                                 xpsc_path path, const xpi_apt_chain *old, bool *unchanged)
{
    job work = {.writer = writer, .feature = feature, .path = path, .old = old};
    size_t matched = 0;
    *unchanged = false;
    XPI_TRY(start(&work));
    for (size_t i = 0; i < path.count; i++) {
        if (path.points[i].role == XPSC_CONTROL)
            continue;
        if (matched == work.old_count)
            return XPSC_OK;
        const xpi_knot *knot = &work.old_knots[matched++];
        handles vertex = handles_of(path, i);
        if (!is_at(vertex.at, knot->at) || !is_at(vertex.in, knot->in) ||
            !is_at(vertex.out, knot->out) || !has_styles_of(&work, i, knot))
            return XPSC_OK;
    }
    *unchanged = matched == work.old_count && path.closed == old->closed;
    return XPSC_OK;
}

/* A point that has not moved keeps its exact value, however many decimals that has. */
static xpi_xy exact(const job *work, const xpsc_path_point *point, const xpi_xy *old)
{
    unsigned decimals = work->writer->options.decimals;
    if (old && is_at(point, *old))
        return *old;
    return (xpi_xy){xpi_decimal_from_double(point->x, decimals),
                    xpi_decimal_from_double(point->y, decimals)};
}

/* Mirrored, but for an error too small to be a split of one rounding step. */
static bool is_smooth(handles vertex, unsigned decimals)
{
    double slack = fmax(0.25 / (double)xpi_power10[decimals], 2e-13);
    return fabs(vertex.in->x + vertex.out->x - 2 * vertex.at->x) < slack &&
           fabs(vertex.in->y + vertex.out->y - 2 * vertex.at->y) < slack;
}

static bool is_within(const xpsc_path_point *point, double lon, double lat)
{
    return fabs(point->x) <= lon && fabs(point->y) <= lat;
}

static xpsc_status make_knot(const job *work, size_t index, const xpi_knot *old, xpi_knot *knot)
{
    xpsc_apt_writer *writer = work->writer;
    handles vertex = handles_of(work->path, index);
    bool handles_kept = old && is_at(vertex.in, old->in) && is_at(vertex.out, old->out);
    /* A handle may be the mirror image of a control on the other side of 180 degrees. */
    if ((!old && !is_within(vertex.at, 180, 90)) ||
        (!handles_kept &&
         (fabs(vertex.in->x - vertex.at->x) > 540 || fabs(vertex.in->y - vertex.at->y) > 180 ||
          fabs(vertex.out->x - vertex.at->x) > 540 || fabs(vertex.out->y - vertex.at->y) > 180)))
        return xpi_fail(&writer->failure, XPSC_E_ARGUMENT, xpi_in_file(xpi_sink_name(writer->sink)),
                        "off-the-map", "give longitude as x and latitude as y, in degrees",
                        "point %zu of a path, or a control beside it, is off the map", index);

    knot->at = exact(work, vertex.at, old ? &old->at : NULL);
    knot->in = vertex.in == vertex.at || (old && is_at(vertex.in, old->at))
                   ? knot->at
                   : exact(work, vertex.in, old ? &old->in : NULL);
    knot->out = vertex.out == vertex.at || (old && is_at(vertex.out, old->at))
                    ? knot->at
                    : exact(work, vertex.out, old ? &old->out : NULL);
    if (!handles_kept && vertex.in != vertex.at && vertex.out != vertex.at &&
        is_smooth(vertex, writer->options.decimals))
        knot->in = xpi_xy_mirror(knot->out, knot->at);
    return XPSC_OK;
}

static xpsc_status make_knots(const job *work)
{
    xpsc_apt_writer *writer = work->writer;
    size_t next_old = 0;
    writer->knots.count = 0;
    XPI_TRY(XPI_RESERVE(writer->context, writer->knots, work->path.count, &writer->failure));
    for (size_t i = 0; i < work->path.count; i++) {
        if (work->path.points[i].role == XPSC_CONTROL)
            continue;
        xpi_knot *knot = &writer->knots.items[writer->knots.count++];
        *knot = (xpi_knot){.first = (uint32_t)i, .last = NO_KNOT};
        for (size_t j = next_old;
             j < work->old_count && j < next_old + SEARCHED && knot->last == NO_KNOT; j++)
            if (is_at(&work->path.points[i], work->old_knots[j].at))
                knot->last = (uint32_t)j;
        next_old = knot->last == NO_KNOT ? next_old : knot->last + 1;
        XPI_TRY(
            make_knot(work, i, knot->last == NO_KNOT ? NULL : &work->old_knots[knot->last], knot));
    }
    return XPSC_OK;
}

/* Put a pair like that of the old row `model`, or with no old chain like WorldEditor. */
static void put_pair(const job *work, xpi_xy at, size_t model)
{
    xpsc_sink *sink = work->writer->sink;
    if (!work->old) {
        xpi_apt_put_standard(sink, at.y, XPI_APT_LAT, work->writer->options.decimals);
        xpi_apt_put_standard(sink, at.x, XPI_APT_LON, work->writer->options.decimals);
        return;
    }
    const xpi_apt_node_row *row = &work->old->rows.items[model];
    const xpi_node *node = &work->old->nodes.items[model];
    if (xpi_xy_equal(at, node->at))
        xpi_put_text(sink, xpi_apt_span(work->old, row, row->pair, row->second));
    else if (xpi_xy_equal(at, node->control))
        xpi_put_text(sink, xpi_apt_span(work->old, row, row->second, row->tail));
    else
        xpi_apt_put_pair(sink, at, xpi_apt_span(work->old, row, row->pair, row->second),
                         &work->habits);
}

static void put_row(const job *work, const xpi_knot *knot, const xpi_apt_planned_row *planned,
                    size_t model)
{
    xpsc_sink *sink = work->writer->sink;
    const xpi_apt_node_row *row = work->old ? &work->old->rows.items[model] : NULL;
    bool ends_string =
        planned->code == XPSC_APT_STRING_END || planned->code == XPSC_APT_BEZIER_STRING_END;
    xpi_put_uint(sink, (uint64_t)planned->code);
    if (planned->code != XPSC_APT_CONTROL)
        put_pair(work, knot->at, model);
    if (planned->handle != XPI_APT_NO_HANDLE)
        put_pair(work, planned->control, model);

    xpsc_apt_styles styles =
        planned->styled && !ends_string ? styles_at(work, knot->first) : (xpsc_apt_styles){0};
    xpsc_text tail = row ? xpi_apt_span(work->old, row, row->tail, row->size) : xpsc_text_of("");
    if (row && styles.count && xpi_apt_styles_equal(styles, xpi_apt_styles_of(work->old, model))) {
        xpi_put_text(sink, tail);
    } else {
        xpi_apt_put_styles(sink, styles);
        xpi_put_text(sink, xpi_apt_trailing_blanks(tail));
    }
    xpi_put_text(sink, row ? xpi_apt_ending_of(work->old, row) : work->writer->newline);
}

/* Whether the old rows of a knot say exactly what the new one needs. */
static bool can_keep_rows(const job *work, size_t index, xpsc_encoding encoding)
{
    const xpi_knot *knot = &work->writer->knots.items[index];
    if (knot->last == NO_KNOT || encoding != xpi_apt_encoding_of(work->old) ||
        !work->old->terminated || work->path.closed != work->old->closed ||
        (index == 0) != (knot->last == 0) ||
        (index + 1 == work->writer->knots.count) != (knot->last + 1 == work->old_count))
        return false;

    const xpi_knot *old = &work->old_knots[knot->last];
    const xpi_node *nodes = work->old->nodes.items;
    xpi_knot_place place = xpi_knot_place_of(knot->last, work->old_count, work->old->closed);
    /* In legacy rows a handle may be stored that was not drawn before, and would be now. */
    bool stored_as_drawn =
        encoding == XPSC_ENCODING_VC ||
        ((place == XPI_KNOT_FIRST ||
          xpi_xy_equal(xpi_xy_mirror(nodes[old->first].control, old->at), old->in)) &&
         (place == XPI_KNOT_LAST || xpi_xy_equal(nodes[old->last].control, old->out)));
    return stored_as_drawn && xpi_xy_equal(knot->in, old->in) &&
           xpi_xy_equal(knot->out, old->out) && has_styles_of(work, knot->first, old);
}

static void keep_rows(job *work, const xpi_knot *old)
{
    for (size_t i = old->first; i <= old->last; i++) {
        const xpi_apt_node_row *row = &work->old->rows.items[i];
        xpi_apt_put_gaps(work->writer->sink, work->old, &work->next_gap, i);
        xpi_put_text(work->writer->sink, xpi_apt_span(work->old, row, 0, row->size));
        xpi_put_text(work->writer->sink, xpi_apt_ending_of(work->old, row));
    }
}

static void put_knots(job *work, xpsc_encoding encoding)
{
    const xpi_knot *knots = work->writer->knots.items;
    size_t count = work->writer->knots.count, nearest = 0;
    for (size_t i = 0; i < count; i++) {
        xpi_apt_planned_row planned[3];
        size_t rows = xpi_apt_plan_rows(knots, count, work->path.closed, i, encoding, planned),
               done = 0;
        if (!work->old) {
            for (; done < rows; done++)
                put_row(work, &knots[i], &planned[done], 0);
            continue;
        }

        /* A vertex that has moved is spelled like the one that probably was there. */
        nearest = knots[i].last != NO_KNOT ? knots[i].last
                                           : nearest + (i > 0 && nearest + 1 < work->old_count);
        const xpi_knot *old = &work->old_knots[nearest];
        if (can_keep_rows(work, i, encoding)) {
            keep_rows(work, old);
            done = encoding == XPSC_ENCODING_VC ? 1 : rows;
        }
        xpi_apt_put_gaps(work->writer->sink, work->old, &work->next_gap, old->last);
        for (; done < rows; done++) {
            size_t model = planned[done].styled ? old->last : old->first,
                   control = old->last + done;
            if (encoding == XPSC_ENCODING_VC && control < work->old->count &&
                work->old->rows.items[control].code == XPSC_APT_CONTROL)
                model = control;
            put_row(work, &knots[i], &planned[done], model);
        }
    }
}

xpsc_status xpi_apt_put_path(xpsc_apt_writer *writer, const xpsc_apt_feature *feature,
                             xpsc_path path, const xpi_apt_chain *old, xpsc_encoding encoding)
{
    job work = {.writer = writer, .feature = feature, .path = path, .old = old};
    XPI_TRY(start(&work));
    XPI_TRY(make_knots(&work));
    if (old)
        xpi_apt_survey_chain(&work.habits, old);
    put_knots(&work, encoding);
    if (old)
        xpi_apt_put_gaps(writer->sink, old, &work.next_gap, old->count - 1);
    return XPSC_OK;
}
