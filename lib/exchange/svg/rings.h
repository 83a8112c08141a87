/* Sorting the rings of a filled path into outlines and their holes, as its fill rule shows them. */
#ifndef XPI_EXCHANGE_SVG_RINGS_H
#define XPI_EXCHANGE_SVG_RINGS_H

#include "geom/index.h"

#define XPI_NO_RING SIZE_MAX

typedef struct xpi_svg_ring {
    size_t path;
    double area;
    xpsc_box bounds;
    int winding;  /* Just inside it. */
    size_t owner; /* The outline of the filled area inside it or, for a hole, around it. */
    bool outline; /* A ring with the same fill on both sides is neither outline nor hole. */
    size_t next;  /* An outline's first hole, or a hole's next. */
    size_t last;  /* An outline's last hole, or itself. */
} xpi_svg_ring;

/* It starts zeroed, and may be used again. */
typedef struct xpi_svg_rings {
    XPI_ARRAY(xpi_svg_ring) list; /* Largest first. */
    xpi_box_index index;
    uint64_t work; /* In all uses. */
} xpi_svg_rings;

/* Takes the closed paths. Gives XPSC_E_LIMIT if they lie over each other too much to be sorted. */
xpsc_status xpi_svg_sort_rings(const xpsc_context *context, xpi_svg_rings *rings,
                               const xpsc_path *paths, size_t count, bool even_odd,
                               xpsc_error *err);
void xpi_svg_rings_free(const xpsc_context *context, xpi_svg_rings *rings);

#endif
