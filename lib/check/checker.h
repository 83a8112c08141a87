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

typedef struct xpi_checker {
    const xpsc_context *context; /* The caller's. */
    const char *file;
    xpsc_check_options options;
    xpsc_check_summary summary;
    xpi_path_points projected; /* Scratch, as is the shape. */
    xpi_shape shape;
} xpi_checker;

static inline xpi_place xpi_at_command(const xpi_checker *checker, uint64_t offset)
{
    return xpi_at_offset(checker->file, offset, "CMDS");
}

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

/* shapes.c */

/* A path to be checked, and how to speak of it. */
typedef struct xpi_subject {
    xpsc_path path;
    const char *noun; /* "outline", "hole", "line" */
    xpsc_text owner;  /* "the pavement", or a definition. */
    xpi_place place;
    const uint64_t *lines; /* Of each point; NULL in a tile. */
} xpi_subject;

/* Report too few vertices and repeated ones. Gives whether there are enough. */
bool xpi_check_vertices(xpi_checker *checker, const xpi_subject *subject, size_t least);

/* A ring must not cross itself, must run the right way round, and may have a shortest side. */
xpsc_status xpi_check_ring(xpi_checker *checker, const xpi_subject *subject, bool hole,
                           double shortest_side, xpsc_error *err);

/* network.c: a tile's roads. Their ends are judged together, after the last. */

/* It starts zeroed, and ends with xpi_free(context, ends.items). */
typedef XPI_ARRAY(struct xpi_road_end) xpi_road_ends;

/* `path` is from xpsc_dsf_paths(). A road that has none still counts for its junctions' IDs. */
xpsc_status xpi_check_road(xpi_checker *checker, xpi_road_ends *network, const xpsc_dsf_item *road,
                           const xpsc_path *path, xpsc_error *err);
void xpi_check_junctions(xpi_checker *checker, xpi_road_ends *network);

/* pack.c. `corner` is a tile's south-west one, or NULL for an apt.dat. */
void xpi_check_path(xpi_checker *checker, const int corner[2]);

/* apt.c and tile.c. These give the failure that stopped the reading, if one did. */
xpsc_status xpi_check_apt(xpi_checker *checker, xpsc_source *source, xpsc_error *err);
xpsc_status xpi_check_tile(xpi_checker *checker, xpsc_source *source, xpsc_error *err);

#endif
