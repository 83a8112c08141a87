/* What the rules for apt.dat remember of the airport that is being read. */
#ifndef XPI_CHECK_AIRPORT_H
#define XPI_CHECK_AIRPORT_H

#include "apt/schema.h"

#include "base/names.h"
#include "check/checker.h"
#include <xpsc/features.h>

static inline xpi_place xpi_on_line(const xpi_checker *checker, uint64_t line)
{
    return xpi_at_line(checker->file, line, 0);
}

static inline xpsc_point xpi_point_at(xpsc_apt_position at)
{
    return (xpsc_point){xpsc_degrees_to_double(at.lon), xpsc_degrees_to_double(at.lat)};
}

/* values.c: the fields of one row. */
void xpi_check_values(xpi_checker *checker, const xpsc_apt_row *row);

/* runways.c */

/* Row 100, 101 or 102. */
xpsc_status xpi_check_runway(xpi_checker *checker, xpi_names *names, const xpsc_apt_row *row,
                             xpsc_error *err);

/* routes.c: an airport's taxi routes, judged at its end. They start zeroed. */

typedef struct xpi_routes {
    XPI_ARRAY(struct xpi_declared_node) nodes;
    XPI_ARRAY(struct xpi_route_edge) edges;
    xpi_box_index index;
} xpi_routes;

/* Row 1201, 1202, 1203 or 1206. */
xpsc_status xpi_routes_add(xpi_checker *checker, xpi_routes *routes, const xpsc_apt_row *row,
                           xpsc_error *err);
/* Judge them, and forget them. */
xpsc_status xpi_routes_finish(xpi_checker *checker, xpi_routes *routes, xpsc_error *err);
void xpi_routes_free(const xpsc_context *context, xpi_routes *routes);

/* site.c: where an airport's parts lie. It starts zeroed. */

typedef enum xpi_part_role {
    XPI_PART_NEAR,   /* May lie a little outside the boundaries. */
    XPI_PART_INSIDE, /* Must lie inside one. */
    XPI_PART_BOUNDARY
} xpi_part_role;

typedef struct xpi_site {
    bool begun;
    xpi_scaled_frame frame; /* At the first position. The box and the points lie in it. */
    xpsc_box box;
    /* Kept for the Gateway's rules alone. */
    XPI_ARRAY(struct xpi_part) parts;
    xpi_path_points points;
    xpi_box_index index;
} xpi_site;

xpsc_status xpi_site_add(xpi_checker *checker, xpi_site *site, xpi_part_role role,
                         const xpsc_apt_row *row, xpsc_path path, xpsc_error *err);
/* Add a row's point or rectangle, if it has one. */
xpsc_status xpi_site_add_row(xpi_checker *checker, xpi_site *site, const xpsc_apt_row *row,
                             xpsc_error *err);
/* Judge the airport `id` that began on `line`, and forget it. */
xpsc_status xpi_site_finish(xpi_checker *checker, xpi_site *site, xpsc_text id, uint64_t line,
                            xpsc_error *err);
void xpi_site_free(const xpsc_context *context, xpi_site *site);

#endif
