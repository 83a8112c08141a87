/* Comparing two groups. In each array of two, 0 is before and 1 is after. */
#ifndef XPI_DIFF_COMPARISON_H
#define XPI_DIFF_COMPARISON_H

#include "diff/group.h"
#include "geom/shape.h"

#define XPI_UNPAIRED UINT32_MAX

/* What became of an entry. */
typedef struct xpi_fate {
    uint32_t partner; /* In the other group, or XPI_UNPAIRED. */
    uint32_t passed;  /* If its new place in the sequence shows: one that it changed places with. */
    uint32_t rank : 30; /* In its sequence, from 1. */
    bool reordered : 1;
    bool equal : 1; /* It is known not to differ from its partner. */
} xpi_fate;

typedef struct xpi_comparison {
    const xpsc_context *context;
    const char *file; /* For progress. */
    double tolerance;
    bool tiles;
    xpsc_change_fn *changed;
    void *user;
    xpsc_diff_summary summary;
    xpi_text_set styles;
    uint64_t steps;

    const xpi_group *groups[2];
    XPI_ARRAY(xpi_fate) fates[2];

    /* Scratch, kept for its memory. */
    XPI_ARRAY(struct xpi_candidate) candidates[2];
    XPI_ARRAY(struct xpi_whereabouts) places; /* Of the boxes in the index. */
    xpi_box_index index;
    XPI_ARRAY(size_t) indices[2];
    XPI_ARRAY(xpsc_path) paths[2];
    xpi_path_points viewed[2], projected[2];
    xpi_shape shape;
    XPI_ARRAY(xpsc_field_change) fields;
    xpi_arena texts;
    xpi_text_set node_moves;     /* Of route nodes, or of the ends of roads. */
    xpi_text_set junction_moves; /* Those that several roads' ends made. */
} xpi_comparison;

static inline const xpi_entry *xpi_entry_of(const xpi_comparison *c, int side, size_t index)
{
    return &c->groups[side]->entries.items[index];
}

/* shapes.c */

typedef struct xpi_shape_change {
    bool moved; /* By more than the tolerance. */
    double metres;
    bool reversed, retagged;
} xpi_shape_change;

xpsc_status xpi_compare_shapes(xpi_comparison *c, const xpi_entry *const pair[2],
                               xpi_shape_change *change, xpsc_error *err);

/* Set `c->paths[side]` to views of some of a group's paths. */
xpsc_status xpi_view_paths(xpi_comparison *c, int side, xpi_span paths, xpsc_error *err);

/* The box around an entry's first path, in degrees. Its east edge may lie beyond 180. */
xpsc_box xpi_entry_box(const xpi_group *group, const xpi_entry *entry);

/* Append the index of each vertex at which the tag changes. An open path's first is one. */
xpsc_status xpi_find_tag_changes(xpi_comparison *c, int side, xpsc_path path, xpsc_error *err);

/* fields.c: set `c->fields` and the change's members that say how two entries differ. */
xpsc_status xpi_describe_change(xpi_comparison *c, const size_t pair[2], xpsc_change *change,
                                xpsc_error *err);

/* pairing.c: set the fates of both groups' entries. */
xpsc_status xpi_pair_entries(xpi_comparison *c, xpsc_error *err);

/* order.c: mark the fewest paired entries whose moving explains the new order of each sequence. */
xpsc_status xpi_mark_reordered(xpi_comparison *c, xpsc_error *err);

/* junctions.c */

/*
 * Take note of a road that moved at one end only. If it is the second whose end made that move,
 * give the junction before and after, and how far it went. Otherwise `*metres` is 0.
 */
xpsc_status xpi_note_road_end(xpi_comparison *c, const size_t pair[2], xpsc_path_point junction[2],
                              double *metres, xpsc_error *err);
/* Whether a pair is a road that moved only with such junctions. */
bool xpi_follows_junctions(const xpi_comparison *c, const size_t pair[2]);

/* report.c. These give XPSC_END once the caller has heard enough. */
xpsc_status xpi_report_changes(xpi_comparison *c, const xpi_group *before, const xpi_group *after,
                               xpsc_error *err);
/* A group that the other side lacks. */
xpsc_status xpi_report_alone(xpi_comparison *c, int side, const xpi_group *group, xpsc_error *err);

#endif
