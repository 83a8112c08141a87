/* Between a chain's rows and the knots of lib/path. */
#ifndef XPI_APT_CURVES_H
#define XPI_APT_CURVES_H

#include "apt/chain.h"

/* Working arrays, reused from chain to chain. It starts zeroed. */
typedef struct xpi_apt_curves {
    XPI_ARRAY(xpi_knot) knots;
    XPI_ARRAY(xpi_point) points;
    XPI_ARRAY(xpi_node) nodes;
    XPI_ARRAY(uint32_t) origins; /* The row that each of `nodes` came from. */
} xpi_apt_curves;

void xpi_apt_curves_free(const xpsc_context *context, xpi_apt_curves *curves);

/* Fill `points` with the rows of a V/C chain. */
xpsc_status xpi_apt_points_of(const xpsc_context *context, xpi_apt_curves *curves,
                              const xpi_apt_chain *chain, xpsc_error *err);

/* A chain's legacy form: its own nodes or, for a V/C chain, `nodes` with their `origins`. */
xpsc_status xpi_apt_nodes_of(const xpsc_context *context, xpi_apt_curves *curves,
                             const xpi_apt_chain *chain, const xpi_node **nodes, size_t *count,
                             xpsc_error *err);

/*
 * Fill `knots` with a chain's vertices, whose `first` and `last` are rows. XPI_MERGE_REVERSIBLE
 * leaves a V/C chain's vertices as they are.
 */
xpsc_status xpi_apt_knots_of(const xpsc_context *context, xpi_apt_curves *curves,
                             const xpi_apt_chain *chain, xpi_merge_rule rule, xpsc_error *err);

/* Take the one handle off each segment whose ends coincide, since it is not drawn. */
void xpi_apt_drop_undrawn(xpi_knot *knots, size_t count, bool closed);

/* What a row of a plan has besides, or in place of, the vertex. */
typedef enum xpi_apt_handle {
    XPI_APT_NO_HANDLE,
    XPI_APT_OUT,         /* The knot's outgoing handle. */
    XPI_APT_MIRRORED_IN, /* The mirror image of its incoming one. */
    XPI_APT_NEXT_IN      /* The incoming handle of the next knot. */
} xpi_apt_handle;

typedef struct xpi_apt_planned_row {
    int32_t code;
    xpi_apt_handle handle;
    xpi_xy control;
    bool styled; /* It is the row that carries the knot's styles. */
} xpi_apt_planned_row;

/* The rows that write knot `index` and, in V/C, the controls that follow it. Gives how many. */
XPI_INLINE size_t xpi_apt_plan_rows(const xpi_knot *knots, size_t count, bool closed, size_t index,
                                    xpsc_encoding encoding, xpi_apt_planned_row rows[3])
{
    const xpi_knot *knot = &knots[index];
    bool last = index + 1 == count;
    int32_t code = !last ? XPSC_APT_NODE : closed ? XPSC_APT_RING_END : XPSC_APT_STRING_END;

    if (encoding == XPSC_ENCODING_VC) {
        const xpi_knot *next = last ? knots : knot + 1;
        rows[0] = (xpi_apt_planned_row){code, XPI_APT_NO_HANDLE, knot->at, true};
        if ((last && !closed) || !xpi_is_curved(knot, next))
            return 1;
        rows[1] = (xpi_apt_planned_row){XPSC_APT_CONTROL, XPI_APT_OUT, knot->out, false};
        rows[2] = (xpi_apt_planned_row){XPSC_APT_CONTROL, XPI_APT_NEXT_IN, next->in, false};
        return 3;
    }

    xpi_xy controls[3];
    size_t planned = xpi_knot_split(knot, xpi_knot_place_of(index, count, closed), controls);
    for (size_t i = 0; i < planned; i++) {
        bool final = i + 1 == planned, bezier = !xpi_xy_equal(controls[i], knot->at);
        rows[i] = (xpi_apt_planned_row){
            .code = (final ? code : XPSC_APT_NODE) + bezier,
            .handle = !bezier                      ? XPI_APT_NO_HANDLE
                      : final && (closed || !last) ? XPI_APT_OUT
                                                   : XPI_APT_MIRRORED_IN,
            .control = controls[i],
            .styled = final,
        };
    }
    return planned;
}

#endif
