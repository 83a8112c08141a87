/* What a road's points are in either encoding, and the exact step between the two. */
#ifndef XPI_DSF_ROADS_H
#define XPI_DSF_ROADS_H

#include "dsf/format.h"

typedef enum xpi_road_role {
    XPI_ROAD_JUNCTION,
    XPI_ROAD_VERTEX,
    XPI_ROAD_LEGACY_CONTROL, /* No junction ID, at level 1 of a draped network. */
    XPI_ROAD_VC_CONTROL
} xpi_road_role;

static inline bool xpi_road_is_control(xpi_road_role role)
{
    return role >= XPI_ROAD_LEGACY_CONTROL;
}

static inline bool xpi_road_is_junction(double id)
{
    return id != 0 && id != XPSC_DSF_CONTROL_ID;
}

/*
 * The junction ID of a road's point: 0 for none, or XPSC_DSF_CONTROL_ID. The plane may be scaled,
 * and then holds whole numbers only nearly. Any value but 0 makes a junction, so one that is no
 * usable ID becomes the highest.
 */
static inline uint32_t xpi_road_id(const xpsc_dsf_item *road, size_t index)
{
    double id = xpi_dsf_point_value(&road->points, index, XPI_ROAD_ID);
    if (!xpi_road_is_junction(id))
        return (uint32_t)id;
    return id >= 0.5 && id < XPSC_DSF_CONTROL_ID - 1 ? (uint32_t)(id + 0.5)
                                                     : XPSC_DSF_CONTROL_ID - 1;
}

/* Levels are whole numbers, but not every scale holds them exactly. They may be this far off. */
#define XPI_ROAD_LEVEL_SLACK 0.01

#define XPI_ROAD_HIGHEST_LEVEL 16

/* What X-Plane's own networks are. Any other name gives XPSC_DSF_DRAPING_GUESS. */
xpsc_dsf_draping xpi_road_draping(xpsc_text name);

/* Whether a draped road has a level between its ends, which no road written from a path keeps. */
bool xpi_road_has_inner_levels(xpsc_path path);
#define XPI_ROAD_INNER_LEVELS "levels between the ends of draped roads"

/* Whether an elevation rounds to a level. */
static inline bool xpi_road_is_level(double elevation, double level)
{
    return elevation >= level - 0.5 && elevation < level + 0.5;
}

static inline xpi_road_role xpi_road_role_from(double id, double elevation, bool draped)
{
    if (id == XPSC_DSF_CONTROL_ID)
        return XPI_ROAD_VC_CONTROL;
    if (id != 0)
        return XPI_ROAD_JUNCTION;
    return draped && xpi_road_is_level(elevation, 1) ? XPI_ROAD_LEGACY_CONTROL : XPI_ROAD_VERTEX;
}

static inline xpi_road_role xpi_road_role_of(const xpsc_dsf_item *road, size_t index)
{
    return xpi_road_role_from(xpi_dsf_point_value(&road->points, index, XPI_ROAD_ID),
                              xpi_dsf_point_value(&road->points, index, XPI_ROAD_ELEVATION),
                              road->draped);
}

/* The stretch of a road from one vertex or junction to the next. */
typedef struct xpi_road_piece {
    size_t from, to; /* The stored controls lie between these two points. */
    bool vc;         /* They are in the V/C form. */
    bool quadratic;  /* It is one, or was raised from one. */
    /* Longitude and latitude of the cubic's two controls, and of a quadratic's one. */
    uint32_t controls[2][2], lowered[2];
} xpi_road_piece;

static inline bool xpi_road_piece_is_curved(const xpi_road_piece *piece)
{
    return piece->to > piece->from + 1;
}

/*
 * The piece that leaves point `from` of a road with pool integers. That is 0, or the end of the
 * piece before, and not the last point. Fails if the controls break their encoding's rules.
 */
xpsc_status xpi_road_piece_at(const xpsc_dsf_item *road, size_t from, const char *file,
                              xpi_road_piece *piece, xpsc_error *err);

/* One coordinate of the two controls that stand for the quadratic (from, control, to). */
static inline void xpi_road_raise(uint32_t from, uint32_t control, uint32_t to, uint32_t pair[2])
{
    uint64_t first = (from + 2 * (uint64_t)control + 1) / 3;
    uint64_t both = ((uint64_t)from + to + 4 * (uint64_t)control + 1) / 3;
    pair[0] = (uint32_t)first;
    pair[1] = (uint32_t)(both - first);
}

/* The inverse. Gives false if no quadratic is raised to this pair. */
static inline bool xpi_road_lower(uint32_t from, const uint32_t pair[2], uint32_t to,
                                  uint32_t *control)
{
    int64_t quarters = 3 * ((int64_t)pair[0] + pair[1]) - from - to + 2;
    uint32_t again[2];
    if (quarters < 0 || quarters / 4 > UINT32_MAX)
        return false;
    *control = (uint32_t)(quarters / 4);
    xpi_road_raise(from, *control, to, again);
    return again[0] == pair[0] && again[1] == pair[1];
}

#endif
