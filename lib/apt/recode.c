/*
 * Writing a chain that was read, in either encoding and in its own spelling.
 *
 * Every new row is put together from pieces of the old ones, so that the way back finds the same
 * pieces again. Only a mirrored control is a new number. A vertex's controls take the trailing
 * blanks and line end of its first legacy row, and give them back to its extra rows.
 */
#include "apt/recode.h"

#include "base/text.h"

#define BLOCK 32

typedef struct job {
    xpi_apt_recoder *recoder;
    const xpi_apt_chain *chain;
    xpsc_sink *sink;
    const xpi_apt_node_row *rows;
    bool from_vc;
} job;

/* The window is padded, so a short piece can be moved as one fixed block, without a call. */
XPI_INLINE void put_piece(xpsc_sink *sink, xpsc_text piece)
{
    if (XPI_UNLIKELY(piece.size > BLOCK)) {
        xpi_put_text(sink, piece);
        return;
    }
    char *out = xpi_sink_reserve(sink, BLOCK);
    memcpy(out, piece.data, BLOCK);
    xpi_sink_advance(sink, out + piece.size);
}

XPI_INLINE xpsc_text first_pair(const job *work, size_t index)
{
    const xpi_apt_node_row *row = &work->rows[index];
    return xpi_apt_span(work->chain, row, row->pair, row->second);
}

/* Overwrite the decimals of one number in a copy of the model, if all before its dot stays. */
XPI_INLINE bool patch_decimals(char *pair, const xpi_apt_pattern *pattern, xpi_apt_axis axis,
                               int64_t value, int64_t model)
{
    uint64_t magnitude = xpi_magnitude(value);
    if (magnitude / XPI_DECIMAL_ONE != xpi_magnitude(model) / XPI_DECIMAL_ONE ||
        (value < 0) != (pattern->signs[axis][0] < 0))
        return false;
    char *decimals = pair + pattern->dot[axis] + 1;
    uint64_t digits = xpi_digits_of((uint32_t)(magnitude % XPI_DECIMAL_ONE / 100000000));
    uint64_t mask = UINT64_MAX >> (64 - 8 * pattern->decimals[axis]);
    xpi_store64(decimals, (digits & mask) | (xpi_load64(decimals) & ~mask));
    return true;
}

/* Put `at`, spelled like the pair `model`, whose value is `stored`. */
static void put_mirrored(const job *work, xpi_xy at, xpsc_text model, xpi_xy stored)
{
    xpi_apt_recoder *recoder = work->recoder;
    const xpi_apt_pattern *pattern = &work->chain->pattern;
    if (XPI_LIKELY(work->chain->uniform)) {
        char *out = xpi_sink_reserve(work->sink, XPI_APT_PATTERN_SIZE + 8);
        memcpy(out, model.data, XPI_APT_PATTERN_SIZE + 8);
        if (patch_decimals(out, pattern, XPI_APT_LAT, at.y, stored.y) &&
            patch_decimals(out, pattern, XPI_APT_LON, at.x, stored.x)) {
            xpi_sink_advance(work->sink, out + model.size);
            return;
        }
    }
    if (!recoder->surveyed)
        xpi_apt_survey_chain(&recoder->habits, work->chain);
    recoder->surveyed = true;
    xpi_apt_put_pair(work->sink, at, model, &recoder->habits);
}

/* The row that stores a knot's incoming or outgoing handle. */
XPI_INLINE size_t handle_row(const job *work, const xpi_knot *knot, bool incoming)
{
    if (!work->from_vc)
        return incoming ? knot->first : knot->last;
    if (!incoming)
        return knot->last + 1;
    return knot->first ? knot->first - 1 : work->chain->count - 1;
}

/* Put a handle of `knot`, or its mirror image, at `at`. */
XPI_INLINE void put_handle(const job *work, const xpi_knot *knot, bool incoming, xpi_xy at)
{
    if (xpi_xy_equal(at, knot->at)) {
        put_piece(work->sink, first_pair(work, knot->last));
        return;
    }
    size_t index = handle_row(work, knot, incoming);
    const xpi_apt_node_row *row = &work->rows[index];
    xpi_xy stored = work->chain->nodes.items[index].control;
    xpsc_text pair = work->from_vc ? first_pair(work, index)
                                   : xpi_apt_span(work->chain, row, row->second, row->tail);
    if (xpi_xy_equal(at, stored))
        put_piece(work->sink, pair);
    else
        put_mirrored(work, at, pair, stored);
}

/* Put the start of a row, any indent included, with the last digit of `code`. */
XPI_INLINE void put_code(const job *work, const xpi_apt_node_row *row, int32_t code)
{
    xpsc_text start = xpi_apt_span(work->chain, row, 0, row->pair - 1);
    /* A byte-order mark goes before the first row alone. */
    if (XPI_UNLIKELY(row->pair > 3) && xpi_sink_position(work->sink) > 0)
        start = xpi_text_skip_bom(start);
    put_piece(work->sink, start);
    char *out = xpi_sink_reserve(work->sink, 1);
    *out = (char)('0' + code - XPSC_APT_PAVEMENT);
    xpi_sink_advance(work->sink, out + 1);
}

/* Put what follows a row's coordinates, or only its trailing blanks. Gives the line end's size. */
XPI_INLINE size_t put_end(const job *work, const xpi_apt_node_row *row, bool with_styles)
{
    xpsc_text tail = xpi_apt_span(work->chain, row, row->tail, row->size);
    if (!with_styles)
        tail = xpi_apt_trailing_blanks(tail);
    tail.size += row->ending;
    if (XPI_LIKELY(row->ending && tail.size <= BLOCK)) {
        put_piece(work->sink, tail);
        return row->ending;
    }
    xpsc_text ending = xpi_apt_ending_of(work->chain, row);
    xpi_put(work->sink, tail.data, tail.size - row->ending);
    xpi_put_text(work->sink, ending);
    return ending.size;
}

/* The row whose ending a planned row takes, if it is not the one with the styles. */
XPI_INLINE size_t plain_model(const job *work, const xpi_knot *knot)
{
    bool has_in = !xpi_xy_equal(knot->in, knot->at), has_out = !xpi_xy_equal(knot->out, knot->at);
    return work->from_vc && (has_in || has_out) ? handle_row(work, knot, has_in) : knot->first;
}

XPI_INLINE size_t put_row(const job *work, const xpi_knot *knot, const xpi_apt_planned_row *planned)
{
    xpi_apt_form *written = &work->recoder->written;
    const xpi_apt_node_row *model =
        &work->rows[planned->styled ? knot->last : plain_model(work, knot)];
    bool control = planned->code == XPSC_APT_CONTROL;

    put_code(work, model, planned->code);
    if (!control)
        put_piece(work->sink, first_pair(work, knot->last));
    if (planned->handle != XPI_APT_NO_HANDLE)
        put_handle(work, knot, planned->handle != XPI_APT_OUT, planned->control);
    size_t ending = put_end(work, model, planned->styled);

    written->node_rows++;
    written->points += !control + (planned->handle != XPI_APT_NO_HANDLE);
    written->control_rows += control;
    written->flag_bytes += control ? model->pair + ending : 0;
    return ending;
}

void xpi_apt_put_gaps(xpsc_sink *sink, const xpi_apt_chain *chain, size_t *next, size_t last)
{
    for (; chain->others.count && *next <= last; ++*next)
        xpi_put_text(sink, xpi_apt_gap_before(chain, *next));
}

XPI_INLINE void put_knots(const job *work, xpsc_encoding encoding)
{
    const xpi_apt_chain *chain = work->chain;
    const xpi_knot *knots = work->recoder->curves.knots.items;
    size_t count = work->recoder->curves.knots.count, next_gap = 0, ending = 0;
    for (size_t i = 0; i < count; i++) {
        xpi_apt_planned_row planned[3];
        size_t rows = xpi_apt_plan_rows(knots, count, chain->closed, i, encoding, planned);
        if (XPI_UNLIKELY(chain->others.count))
            xpi_apt_put_gaps(work->sink, chain, &next_gap, knots[i].first);
        for (size_t j = 0; j < rows; j++) {
            size_t owner = planned[j].handle != XPI_APT_NEXT_IN ? i : i + 1 < count ? i + 1 : 0;
            if (XPI_UNLIKELY(!chain->terminated) && xpi_apt_terminates(planned[j].code))
                planned[j].code -= XPSC_APT_RING_END - XPSC_APT_NODE;
            ending = put_row(work, &knots[owner], &planned[j]);
        }
    }

    uint64_t position = xpi_sink_position(work->sink);
    xpi_apt_put_gaps(work->sink, chain, &next_gap, chain->count - 1);
    /* If the file had no last line end, take back the one that was just put. */
    if (XPI_UNLIKELY(work->rows[chain->count - 1].ending == 0) &&
        position == xpi_sink_position(work->sink))
        xpi_sink_unput(work->sink, ending);
}

static void copy_whole(xpi_apt_recoder *recoder, const xpi_apt_chain *chain)
{
    xpi_apt_form *written = &recoder->written;
    bool curved = xpi_apt_has_beziers(chain) || xpi_apt_has_controls(chain);
    xpi_put_text(recoder->sink, chain->text);
    written->node_rows += chain->count;
    written->points += chain->count;
    for (size_t i = 0; curved && i < chain->count; i++) {
        const xpi_apt_node_row *row = &chain->rows.items[i];
        bool control = row->code == XPSC_APT_CONTROL;
        written->points += xpi_apt_is_bezier(row->code);
        written->control_rows += control;
        written->flag_bytes += control ? row->pair + row->ending : 0;
    }
}

/* Controls that carry no shape: on their own vertex, or on a string of one row. */
static uint64_t count_idle(xpi_apt_recoder *recoder, const xpi_apt_chain *chain)
{
    const xpi_node *nodes = chain->nodes.items;
    uint64_t idle = 0;
    if (xpi_apt_has_controls(chain)) {
        for (size_t i = 1; i + 1 < chain->count; i++)
            idle += chain->rows.items[i].code == XPSC_APT_CONTROL &&
                    chain->rows.items[i + 1].code == XPSC_APT_CONTROL &&
                    xpi_xy_equal(nodes[i].at, nodes[i - 1].at) &&
                    xpi_xy_equal(nodes[i + 1].at, nodes[i + 2 < chain->count ? i + 2 : 0].at);
    } else {
        for (size_t i = 0; i < chain->count; i++)
            idle += (nodes[i].points == 2) & xpi_xy_equal(nodes[i].at, nodes[i].control);
    }
    bool lone = chain->count == 1 && !chain->closed && idle == 0;
    recoder->done.idle_controls += idle;
    recoder->done.lone_controls += lone;
    return idle + lone;
}

xpsc_status xpi_apt_recode(xpi_apt_recoder *recoder, const xpi_apt_chain *chain, xpsc_error *err)
{
    job work = {recoder, chain, recoder->sink, chain->rows.items, xpi_apt_has_controls(chain)};
    bool migrating = xpi_apt_encoding_of(chain) != recoder->encoding;
    xpi_apt_curves *curves = &recoder->curves;
    recoder->done.chains++;
    recoder->done.records_before += chain->count;
    if (chain->broken || !(work.from_vc || xpi_apt_has_beziers(chain)) ||
        !(migrating || recoder->tidy)) {
        copy_whole(recoder, chain);
        return XPSC_OK;
    }

    XPI_TRY(xpi_apt_knots_of(recoder->context, curves, chain, XPI_MERGE_REVERSIBLE, err));
    size_t vertices = curves->knots.count;
    if (recoder->tidy)
        XPI_TRY(xpi_apt_knots_of(recoder->context, curves, chain, XPI_MERGE_ALTERNATING, err));
    recoder->done.vertices_merged += vertices - curves->knots.count;
    if (count_idle(recoder, chain) == 0 && vertices == curves->knots.count && !migrating) {
        copy_whole(recoder, chain);
        return XPSC_OK;
    }
    if (XPI_UNLIKELY(chain->rounded))
        XPI_TRY(
            xpi_warn(recoder->context, err, xpi_at_line(recoder->name, chain->line, 1), "rounded",
                     "use at most 16 decimals; 8 are about a millimetre",
                     "this chain has more than 16 decimals, so its mirrored controls are rounded"));

    recoder->done.chains_changed++;
    recoder->surveyed = false;
    if (recoder->encoding == XPSC_ENCODING_VC)
        put_knots(&work, XPSC_ENCODING_VC);
    else
        put_knots(&work, XPSC_ENCODING_LEGACY);
    return XPSC_OK;
}
