/* One check of one file: its findings, and the rules for shapes that both formats share. */
#ifndef XPI_CHECK_CHECKER_H
#define XPI_CHECK_CHECKER_H

#include "base/context.h"
#include "base/number.h"
#include "geom/scaled_frame.h"
#include "geom/shape.h"
#include <xpsc/check.h>

typedef enum xpi_rule {
#define RULE(name, code, severity, remedy) XPI_RULE_##name,
#include "check/rules.def"
#undef RULE
    XPI_RULES
} xpi_rule;

#define XPI_NAUTICAL_MILE 1852.0

/* In a pile of things any neighbour will do, so a search is short however deep the pile is. */
#define XPI_MOST_NEIGHBOURS 256

typedef struct xpi_checker {
    const xpsc_context *context; /* The caller's. */
    const char *file;
    xpsc_check_options options;
    xpsc_check_summary summary;
    xpsc_compression compression;
    bool opened; /* It has a name and a place in a pack at which X-Plane opens it. */
    bool vc_found;
    xpi_path_points projected; /* Scratch, as is the shape. */
    xpi_shape shape;
} xpi_checker;

/* findings.c */

XPI_COLD void xpi_find(xpi_checker *checker, xpi_rule rule, xpi_place place, const char *format,
                       ...) XPI_PRINTF(4, 5);

/* An xpsc_diagnostic_fn that grades what a reader says, and passes it to the checker `user`. */
void xpi_find_read(void *user, const xpsc_diagnostic *diagnostic);

typedef struct xpi_position_text {
    char text[2 * XPI_NUMBER_MAX + 2];
} xpi_position_text;

/* For messages: latitude, then longitude. */
xpi_position_text xpi_position(xpsc_point position);

typedef struct xpi_label {
    char text[256];
} xpi_label;

/* For messages: a definition's path, whole unless it is absurd; then an item's position and
 * airport. */
xpi_label xpi_label_of(const xpsc_dsf_reader *reader, const xpsc_dsf_item *item);

/* shapes.c */

/* A path to be checked, and how to speak of it. */
typedef struct xpi_subject {
    xpsc_path path;
    const char *noun;  /* "outline", "hole", "line" */
    const char *owner; /* "the pavement"; or in a tile, these two: */
    const xpsc_dsf_reader *reader;
    const xpsc_dsf_item *item;
    xpi_place place;
    const uint64_t *lines; /* Of each point; NULL in a tile. */
} xpi_subject;

/* Report too few vertices and repeated ones. Gives whether there are enough. */
bool xpi_check_vertices(xpi_checker *checker, const xpi_subject *subject, size_t least);

/* A ring must not cross itself, must run the right way round, and may have a shortest side. */
xpsc_status xpi_check_ring(xpi_checker *checker, const xpi_subject *subject, bool hole,
                           double shortest_side, xpsc_error *err);

/* pack.c. `corner` is a tile's south-west one, or NULL for an apt.dat. */
void xpi_check_path(xpi_checker *checker, const int corner[2]);
/* The file has V/C curves, here and perhaps before. `what` is "the file has V/C curves" or the
 * like. */
void xpi_check_encoding(xpi_checker *checker, xpi_place place, const char *what);

/* apt.c and tile.c. These give the failure that stopped the reading, if one did. */
xpsc_status xpi_check_apt(xpi_checker *checker, xpsc_source *source, xpsc_error *err);
xpsc_status xpi_check_tile(xpi_checker *checker, xpsc_source *source, xpsc_error *err);

#endif
