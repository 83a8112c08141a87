/*
 * The cheapest way along a trace: a shortest path over its nodes, taken in order.
 *
 * What a vertex costs can depend on both its handles, so each node keeps the best way for each kind
 * of arrival. The input's own segments are always on offer, so the result is never larger than it.
 * New pieces start only from ways that no cheaper way has overtaken, and their ends are found by
 * doubling and halving. That leaves a few searches for each piece of the result.
 */
#include "geom/fit_parts.h"

/* Every end is tried for a piece of up to this many segments. */
#define NEARBY 5

/* The end of a long piece is found to one part in this. */
#define RESOLUTION 128

/* Points compared for each node, many times what is usual, after which the rest is copied. */
#define WORK_PER_NODE 20000
#define WORK_TO_START 2000000

typedef struct prices {
    uint8_t plain, mirrored, one_handle, split; /* An inner vertex. */
    uint8_t end_with_handle;
    uint8_t controls; /* Of a cubic. */
} prices;

static const prices price_lists[] = {
    [XPSC_FIT_VC] = {1, 1, 1, 1, 1, 2},
    [XPSC_FIT_APT] = {1, 2, 3, 5, 2, 0},
    [XPSC_FIT_DSF_POLYGON] = {2, 2, 4, 6, 2, 0},
    [XPSC_FIT_LINES] = {1, 1, 1, 1, 1, 2},
};

typedef struct route {
    xpi_search *search;
    xpi_trace *trace;
    const xpi_trace_node *nodes;
    const prices *prices;
    uint32_t end; /* The last node. */
    bool mirrors; /* Handles have a price, and controls have none. */
} route;

/* A kind of piece to try, after a step. */
typedef struct move {
    xpi_freedom start, end;
    uint32_t after;
} move;

/* Step 0 stands for none, and step 1 for the start. */
#define START 1

static bool are_mirrored(const route *r, xpsc_vector in, xpsc_vector out)
{
    xpsc_vector sum = xpi_add3(in, out);
    return xpi_dot3(sum, sum) <= r->trace->noise * r->trace->noise;
}

static uint32_t vertex_price(const route *r, uint32_t node, xpsc_vector in, xpsc_vector out)
{
    int handles = !xpi_is_zero3(in) + !xpi_is_zero3(out);
    if (handles == 0)
        return r->prices->plain;
    if (!r->trace->closed && (node == 0 || node == r->end))
        return r->prices->end_with_handle;
    if (handles == 1)
        return r->prices->one_handle;
    return are_mirrored(r, in, out) ? r->prices->mirrored : r->prices->split;
}

static uint32_t controls_price(const route *r, xpi_piece_kind kind, const xpi_fit_span *span)
{
    const xpi_trace_node *node = &r->nodes[span->first];
    if (kind == XPI_PIECE_COPY && node->curved && r->trace->settings.quadratics) {
        /* Rewriting a quadratic as a cubic moves each of its controls by less than a step of the
         * grid. */
        double rounding = 6 * xpi_norm3(r->trace->grid) + r->trace->noise;
        return xpi_norm3(xpi_arc_after(node).c) <= rounding ? 1 : 2;
    }
    if (kind == XPI_PIECE_LINE || (kind == XPI_PIECE_COPY && !node->curved))
        return 0;
    return kind == XPI_PIECE_QUADRATIC ? 1 : r->prices->controls;
}

/* The handle that will leave `node` if the input is followed, on the way that ends with `after`. */
static xpsc_vector handle_after(const route *r, uint32_t node, uint32_t after)
{
    const xpi_step *steps = r->search->steps.items;
    return node == r->end && r->trace->closed && after != START
               ? steps[steps[after].opening].span.out
               : r->nodes[node].out;
}

/*
 * An estimate of the first vertex's price, which a ring's last piece replaces. It assumes that the
 * last piece will mirror a new handle.
 */
static uint32_t opening_price(const route *r, xpsc_vector out)
{
    const xpi_trace_node *first = r->nodes;
    bool hopeful = xpi_is_zero3(first->in) && !xpi_is_zero3(first->heading) && !xpi_is_zero3(out);
    return hopeful ? r->prices->mirrored : vertex_price(r, 0, first->in, out);
}

static xpi_step step_of(const route *r, uint32_t after, xpi_piece_kind kind,
                        const xpi_fit_span *span)
{
    const xpi_step *before = &r->search->steps.items[after];
    xpi_step step = {*span, kind, after, before->opening, before->points, before->changes};
    step.points += controls_price(r, kind, span);
    step.points += after == START ? opening_price(r, span->out)
                                  : vertex_price(r, span->first, before->span.in, span->out);
    if (span->last == r->end) {
        xpsc_vector out = handle_after(r, r->end, after);
        step.points += vertex_price(r, r->end, span->in, out);
        if (r->trace->closed)
            step.points -= opening_price(r, out);
    }
    return step;
}

static xpi_arrival arrival_of(const route *r, const xpi_fit_span *span, xpi_freedom end)
{
    if (span->last == r->end)
        return XPI_ARRIVE_PLAIN;
    if (end == XPI_HANDLE_TANGENT)
        return XPI_ARRIVE_TANGENT;
    if (!r->mirrors || xpi_is_zero3(span->in))
        return XPI_ARRIVE_PLAIN;
    return are_mirrored(r, span->in, r->nodes[span->last].out) ? XPI_ARRIVE_MATCHED
                                                               : XPI_ARRIVE_FREE;
}

static bool is_better(const xpi_step *a, const xpi_step *b)
{
    return a->points != b->points ? a->points < b->points : a->changes < b->changes;
}

/* Keep a step if it is the best of its kind. There is room for it. */
static void offer(route *r, const xpi_step *step, xpi_arrival arrival)
{
    xpi_search *search = r->search;
    xpi_arrivals *arrivals = search->arrivals.items;
    uint32_t *best = &arrivals[step->span.last].best[arrival];
    if (*best && !is_better(step, &search->steps.items[*best]))
        return;
    if (!*best)
        *best = (uint32_t)search->steps.count++;
    search->steps.items[*best] = *step;
    if (step->previous == START)
        search->steps.items[*best].opening = *best;
    for (uint32_t node = step->span.last; node > step->span.first + 2; node--)
        if (arrivals[node - 3].ahead[arrival] > step->points)
            arrivals[node - 3].ahead[arrival] = step->points;
}

static xpi_step step_of_move(const route *r, move m, const xpi_fit_span *span)
{
    bool straight = xpi_is_zero3(span->out) && xpi_is_zero3(span->in);
    xpi_piece_kind kind = m.start == XPI_HANDLE_QUADRATIC ? XPI_PIECE_QUADRATIC : XPI_PIECE_CUBIC;
    xpi_step step = step_of(r, m.after, straight ? XPI_PIECE_LINE : kind, span);
    step.changes += 2U + (m.start >= XPI_HANDLE_FREE) + (m.end >= XPI_HANDLE_FREE);
    return step;
}

static void offer_move(route *r, move m, const xpi_fit_span *span)
{
    xpi_step step = step_of_move(r, m, span);
    offer(r, &step, arrival_of(r, span, m.end));
}

/* The span of a move. A handle that is still to be chosen gets a value that mirrors no other. */
static xpi_fit_span span_of(const route *r, move m, uint32_t last)
{
    const xpi_fit_span *before = &r->search->steps.items[m.after].span;
    xpi_fit_span span = {.first = before->last, .last = last};
    if (m.start != XPI_HANDLE_NONE)
        span.out = m.start == XPI_HANDLE_MIRRORED ? xpi_times3(before->in, -1)
                                                  : (xpsc_vector){INFINITY, 0, 0};
    if (m.end != XPI_HANDLE_NONE)
        span.in = m.end == XPI_HANDLE_MIRRORED ? xpi_times3(handle_after(r, last, m.after), -1)
                                               : (xpsc_vector){INFINITY, 0, 0};
    return span;
}

/* Fit a move up to `last`. `*found` changes only if that succeeds. */
static bool reaches(const route *r, move m, uint32_t last, xpi_fit_span *found)
{
    xpi_fit_span span = span_of(r, m, last);
    if (!xpi_span_fit(r->trace, &span, m.start, m.end))
        return false;
    *found = span;
    return true;
}

/* Whether a move up to `last` could lead to anything cheaper than the ways there already. */
static bool is_promising(const route *r, move m, uint32_t last)
{
    xpi_fit_span span = span_of(r, m, last);
    if (m.end == XPI_HANDLE_MIRRORED && xpi_is_zero3(span.in))
        return false;
    bool solves = m.start >= XPI_HANDLE_TANGENT || m.end >= XPI_HANDLE_TANGENT;
    if (solves && last == span.first + 1 && !r->nodes[span.first].curved)
        return false;
    xpi_step step = step_of_move(r, m, &span);
    xpi_arrival arrival = arrival_of(r, &span, m.end);
    for (xpi_arrival other = 0; other < XPI_ARRIVALS; other++) {
        uint32_t best = r->search->arrivals.items[last].best[other];
        const xpi_step *rival = &r->search->steps.items[best];
        /* Another kind of arrival may pay up to three points more for the vertex. */
        bool alike = other == arrival || !r->mirrors ||
                     (other == XPI_ARRIVE_MATCHED && arrival != XPI_ARRIVE_PLAIN);
        if (best && (alike ? !is_better(&step, rival) : rival->points + 3 <= step.points))
            return false;
    }
    return true;
}

/* Try each of the last few ends up to `limit`. */
static void try_nearby(route *r, move m, uint32_t first, uint32_t limit)
{
    xpi_fit_span span;
    for (uint32_t last = limit; last > first && limit - last < NEARBY; last--)
        if (is_promising(r, m, last) && reaches(r, m, last, &span))
            offer_move(r, m, &span);
}

/* The furthest end for a move that is assumed to reach `low`, and does not reach `high`. */
static uint32_t narrow(const route *r, move m, uint32_t low, uint32_t high, xpi_fit_span *found)
{
    uint32_t first = r->search->steps.items[m.after].span.last;
    while (high - low > 1 + (low - first) / RESOLUTION) {
        uint32_t middle = low + (high - low) / 2;
        if (reaches(r, m, middle, found))
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Offer the longest piece that goes beyond `low`, if there is one. Gives its end, or `low`. */
static uint32_t gallop(route *r, move m, uint32_t first, uint32_t low)
{
    uint32_t stop = r->nodes[first].stop;
    xpi_fit_span found = {0};
    while (low < stop) {
        uint32_t next = stop - low > low - first ? low + (low - first) : stop;
        if (!reaches(r, m, next, &found)) {
            low = narrow(r, m, low, next, &found);
            break;
        }
        low = next;
    }
    if (found.last)
        offer_move(r, m, &found);
    return low;
}

/* A given handle suits only pieces of about three times its length. Gives the end of one, or 0. */
static uint32_t first_foothold(const route *r, move m, uint32_t first, uint32_t limit,
                               xpi_fit_span *found)
{
    static const double lengths[] = {2.85, 2.2, 3.6};
    double handle = xpi_norm3(r->search->steps.items[m.after].span.in);
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        uint32_t last = xpi_trace_find(r->trace, first + 1, limit,
                                       r->nodes[first].distance + lengths[i] * handle);
        if (reaches(r, m, last, found))
            return last;
    }
    return 0;
}

/*
 * Shorten a piece to an even share of the way to the next stop, which its mirror image can match.
 */
static void even_out(const route *r, move m, xpi_fit_span *span)
{
    const xpi_trace_node *from = &r->nodes[span->first];
    double whole = r->nodes[from->stop].distance - from->distance;
    double share = whole / ceil(whole / (r->nodes[span->last].distance - from->distance));
    double half_segment =
        (r->nodes[span->last].distance - from->distance) / (2.0 * (span->last - span->first));
    uint32_t last = xpi_trace_find(r->trace, span->first + 1, span->last,
                                   from->distance + share + half_segment);
    if (last < span->last)
        (void)reaches(r, m, last, span);
}

/* Offer what a move can do, given that no curve at all gets beyond `limit`. */
static void try_move(route *r, move m, uint32_t first, uint32_t limit)
{
    if (limit - first <= NEARBY || m.end == XPI_HANDLE_MIRRORED) {
        try_nearby(r, m, first, limit);
        return;
    }
    xpi_fit_span found = {0};
    if (!reaches(r, m, limit, &found)) {
        uint32_t low =
            m.start == XPI_HANDLE_MIRRORED ? first_foothold(r, m, first, limit, &found) : first + 1;
        if (low)
            narrow(r, m, low, limit, &found);
    }
    if (found.last && m.end == XPI_HANDLE_TANGENT && r->mirrors)
        even_out(r, m, &found);
    if (found.last)
        offer_move(r, m, &found);
}

/* The steps to a node that no cheaper way has overtaken. Gives their number. */
static size_t live_steps(const route *r, uint32_t node, uint32_t live[XPI_ARRIVALS])
{
    const xpi_arrivals *here = &r->search->arrivals.items[node];
    size_t count = 0;
    for (xpi_arrival arrival = 0; arrival < XPI_ARRIVALS; arrival++) {
        uint64_t points = r->search->steps.items[here->best[arrival]].points;
        bool overtaken = !here->best[arrival];
        for (xpi_arrival other = 0; other < XPI_ARRIVALS; other++) {
            uint64_t lead = other == arrival ? 0 : r->mirrors ? 4 : 1;
            overtaken |= here->ahead[other] + lead <= points;
        }
        if (!overtaken)
            live[count++] = here->best[arrival];
    }
    return count;
}

/* The step after which it is cheapest to leave with no handle, or with a new one. */
static uint32_t cheapest(const route *r, const uint32_t *steps, size_t count, xpi_freedom start)
{
    uint32_t chosen = 0;
    xpi_step best = {0};
    for (size_t i = 0; i < count; i++) {
        xpi_step step = r->search->steps.items[steps[i]];
        xpi_fit_span span = span_of(r, (move){start, XPI_HANDLE_NONE, steps[i]}, r->end);
        step.points += vertex_price(r, span.first, step.span.in, span.out);
        if (!chosen || is_better(&step, &best)) {
            chosen = steps[i];
            best = step;
        }
    }
    return chosen;
}

static void try_every_end(route *r, xpi_freedom start, uint32_t after, uint32_t first,
                          uint32_t limit)
{
    for (xpi_freedom end = XPI_HANDLE_NONE; end <= XPI_HANDLE_FREE; end++) {
        bool is_line = start == XPI_HANDLE_NONE && end == XPI_HANDLE_NONE;
        bool is_smooth = start == XPI_HANDLE_FREE && end == XPI_HANDLE_TANGENT;
        if (!is_line)
            try_move(r, (move){is_smooth ? XPI_HANDLE_TANGENT : start, end, after}, first, limit);
    }
}

static void try_new_pieces(route *r, uint32_t first, const uint32_t *live, size_t count)
{
    const xpi_trace_node *node = &r->nodes[first];
    uint32_t plain = cheapest(r, live, count, XPI_HANDLE_NONE);
    uint32_t handled = cheapest(r, live, count, XPI_HANDLE_FREE);

    /* Repeated vertices are no obstacle, though no piece can end on one. */
    uint32_t limit = xpi_trace_find(r->trace, first, node->stop - 1, node->distance) + 1;
    move line = {XPI_HANDLE_NONE, XPI_HANDLE_NONE, plain};
    limit = gallop(r, line, first, limit);
    try_nearby(r, line, first, limit);
    if (r->trace->settings.target == XPSC_FIT_LINES)
        return;

    limit = gallop(r, (move){XPI_HANDLE_FREE, XPI_HANDLE_FREE, handled}, first, limit);
    if (r->mirrors) {
        for (size_t i = 0; i < count; i++)
            if (!xpi_is_zero3(r->search->steps.items[live[i]].span.in))
                try_every_end(r, XPI_HANDLE_MIRRORED, live[i], first, limit);
        try_every_end(r, XPI_HANDLE_NONE, plain, first, limit);
        try_every_end(r, XPI_HANDLE_FREE, handled, first, limit);
        return;
    }
    if (r->trace->settings.quadratics)
        try_move(r, (move){XPI_HANDLE_QUADRATIC, XPI_HANDLE_QUADRATIC, handled}, first, limit);
    try_move(r, (move){XPI_HANDLE_TANGENT, XPI_HANDLE_TANGENT, handled}, first, limit);
    if (limit - first <= NEARBY)
        try_nearby(r, (move){XPI_HANDLE_FREE, XPI_HANDLE_FREE, handled}, first, limit);
}

static xpi_fit_span own_span(const route *r, uint32_t node)
{
    return (xpi_fit_span){node, node + 1, r->nodes[node].out, r->nodes[node + 1].in};
}

static void try_copy(route *r, uint32_t node)
{
    xpi_fit_span span = own_span(r, node);
    for (xpi_arrival arrival = 0; arrival < XPI_ARRIVALS; arrival++) {
        uint32_t after = r->search->arrivals.items[node].best[arrival];
        if (after) {
            xpi_step step = step_of(r, after, XPI_PIECE_COPY, &span);
            offer(r, &step, arrival_of(r, &span, XPI_HANDLE_FREE));
        }
    }
}

static uint32_t input_price(const route *r)
{
    uint32_t points = 0;
    for (uint32_t node = 0; node < r->end + !r->trace->closed; node++)
        points += vertex_price(r, node, r->nodes[node].in, r->nodes[node].out);
    for (uint32_t node = 0; node < r->end; node++) {
        xpi_fit_span span = own_span(r, node);
        points += controls_price(r, XPI_PIECE_COPY, &span);
    }
    return points;
}

static xpsc_status collect(const xpsc_context *context, const route *r, xpsc_error *err)
{
    xpi_search *search = r->search;
    const xpi_step *steps = search->steps.items;
    uint32_t last = search->arrivals.items[r->end].best[XPI_ARRIVE_PLAIN];
    size_t count = 0;
    search->result.count = 0;
    uint32_t before = input_price(r);
    if (steps[last].points >= before)
        return XPSC_OK;
    for (uint32_t step = last; step != START; step = steps[step].previous)
        count++;
    XPI_TRY(XPI_RESERVE(context, search->result, count, err));
    search->result.count = count;
    search->saved = before - steps[last].points;
    for (uint32_t step = last; step != START; step = steps[step].previous)
        search->result.items[--count] = steps[step];
    return XPSC_OK;
}

xpsc_status xpi_search_run(const xpsc_context *context, xpi_search *search, xpi_trace *trace,
                           xpsc_error *err)
{
    /* A bound on the steps that one node adds: every move, to every nearby end. */
    const size_t most_offers = (size_t)(XPI_ARRIVALS + 3) * 4 * (NEARBY + 1);
    const prices *list = &price_lists[trace->settings.target];
    route r = {search,
               trace,
               trace->nodes.items,
               list,
               (uint32_t)trace->nodes.count - 1,
               list->controls == 0};
    XPI_TRY(XPI_RESERVE(context, search->arrivals, trace->nodes.count, err));
    XPI_TRY(XPI_RESERVE(context, search->steps, START + 1, err));
    for (uint32_t node = 0; node <= r.end; node++)
        search->arrivals.items[node] =
            (xpi_arrivals){.ahead = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    search->steps.items[0] = (xpi_step){0};
    search->steps.items[START] = (xpi_step){.span.in = r.nodes[0].in};
    search->steps.count = START + 1;
    search->arrivals.items[0].best[XPI_ARRIVE_PLAIN] = START;

    trace->work = 0;
    for (uint32_t node = 0; node < r.end; node++) {
        XPI_TRY(XPI_RESERVE(context, search->steps, search->steps.count + most_offers, err));
        try_copy(&r, node);
        uint32_t live[XPI_ARRIVALS];
        size_t count = live_steps(&r, node, live);
        if (count > 0 && trace->work < WORK_TO_START + (uint64_t)WORK_PER_NODE * r.end)
            try_new_pieces(&r, node, live, count);
    }
    return collect(context, &r, err);
}
