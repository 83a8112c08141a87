/* Between a chain's rows and the knots of lib/path. */
#include "apt/curves.h"

void xpi_apt_curves_free(const xpsc_context *context, xpi_apt_curves *curves)
{
    xpi_free(context, curves->knots.items);
    xpi_free(context, curves->points.items);
    xpi_free(context, curves->nodes.items);
    xpi_free(context, curves->origins.items);
}

xpsc_status xpi_apt_points_of(const xpsc_context *context, xpi_apt_curves *curves,
                              const xpi_apt_chain *chain, xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, curves->points, chain->count, err));
    for (size_t i = 0; i < chain->count; i++)
        curves->points.items[i] = (xpi_point){
            .at = chain->nodes.items[i].at,
            .role = chain->rows.items[i].code == XPSC_APT_CONTROL ? XPSC_CONTROL : XPSC_VERTEX,
        };
    curves->points.count = chain->count;
    return XPSC_OK;
}

static xpsc_status knots_of_points(const xpsc_context *context, xpi_apt_curves *curves,
                                   const xpi_apt_chain *chain, xpsc_error *err)
{
    XPI_TRY(xpi_apt_points_of(context, curves, chain, err));
    XPI_TRY(XPI_RESERVE(context, curves->knots, chain->count, err));
    curves->knots.count = xpi_knots_from_points(curves->points.items, chain->count, chain->closed,
                                                curves->knots.items);
    return XPSC_OK;
}

xpsc_status xpi_apt_nodes_of(const xpsc_context *context, xpi_apt_curves *curves,
                             const xpi_apt_chain *chain, const xpi_node **nodes, size_t *count,
                             xpsc_error *err)
{
    *nodes = chain->nodes.items;
    *count = chain->count;
    if (!xpi_apt_has_controls(chain))
        return XPSC_OK;

    XPI_TRY(knots_of_points(context, curves, chain, err));
    size_t knots = curves->knots.count, made = 0;
    XPI_TRY(XPI_RESERVE(context, curves->nodes, 3 * knots, err));
    XPI_TRY(XPI_RESERVE(context, curves->origins, 3 * knots, err));
    for (size_t i = 0; i < knots; i++) {
        const xpi_knot *knot = &curves->knots.items[i];
        xpi_xy controls[3];
        size_t split = xpi_knot_split(knot, xpi_knot_place_of(i, knots, chain->closed), controls);
        for (size_t j = 0; j < split; j++, made++) {
            curves->origins.items[made] = knot->last;
            curves->nodes.items[made] = (xpi_node){
                .at = knot->at,
                .control = controls[j],
                .points = xpi_xy_equal(controls[j], knot->at) ? 1 : 2,
                .marked = j + 1 == split && chain->nodes.items[knot->last].marked,
            };
        }
    }
    *nodes = curves->nodes.items;
    *count = curves->nodes.count = made;
    return XPSC_OK;
}

xpsc_status xpi_apt_knots_of(const xpsc_context *context, xpi_apt_curves *curves,
                             const xpi_apt_chain *chain, xpi_merge_rule rule, xpsc_error *err)
{
    const xpi_node *nodes;
    size_t count;
    bool vc = xpi_apt_has_controls(chain);
    if (vc && rule == XPI_MERGE_REVERSIBLE)
        return knots_of_points(context, curves, chain, err);

    XPI_TRY(xpi_apt_nodes_of(context, curves, chain, &nodes, &count, err));
    XPI_TRY(XPI_RESERVE(context, curves->knots, count, err));
    curves->knots.count =
        xpi_knots_from_nodes(nodes, count, chain->closed, rule, curves->knots.items);
    for (size_t i = 0; vc && i < curves->knots.count; i++) {
        xpi_knot *knot = &curves->knots.items[i];
        knot->first = curves->origins.items[knot->first];
        knot->last = curves->origins.items[knot->last];
    }
    return XPSC_OK;
}

void xpi_apt_drop_undrawn(xpi_knot *knots, size_t count, bool closed)
{
    for (size_t i = 0; i + !closed < count; i++) {
        xpi_knot *from = &knots[i], *to = &knots[i + 1 < count ? i + 1 : 0];
        if (xpi_xy_equal(from->at, to->at) &&
            (xpi_xy_equal(from->out, from->at) || xpi_xy_equal(to->in, to->at)))
            from->out = to->in = from->at;
    }
}
