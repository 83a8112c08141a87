/* Cutting a road into its lines, quadratics and cubics. */
#include "dsf/roads.h"
#include "base/error.h"

/* FAIL(road, file, err, format, ...) */
#define FAIL(road, file, err, ...)                                                                 \
    xpi_fail(err, XPSC_E_DATA, xpi_at_offset(file, (road)->offset, "CMDS"), "bad-road-controls",   \
             "repair the road; if its elevations are heights, say that it is not draped",          \
             __VA_ARGS__)

static const uint32_t *point_at(const xpsc_dsf_item *road, size_t index)
{
    return road->points.raw + index * road->points.planes;
}

/* Whether both V/C controls kept the level 1 of a quadratic's, and differ only in position. */
static bool is_marked(const xpsc_dsf_item *road, size_t first)
{
    const uint32_t *one = point_at(road, first), *other = point_at(road, first + 1);
    size_t rest = road->points.planes - XPI_ROAD_ELEVATION;
    return road->draped &&
           xpi_road_is_level(xpi_dsf_point_value(&road->points, first, XPI_ROAD_ELEVATION), 1) &&
           memcmp(one + XPI_ROAD_ELEVATION, other + XPI_ROAD_ELEVATION, rest * sizeof *one) == 0;
}

static void find_controls(const xpsc_dsf_item *road, xpi_road_piece *piece)
{
    const uint32_t *from = point_at(road, piece->from), *to = point_at(road, piece->to);
    const uint32_t *first = point_at(road, piece->from + 1), *last = point_at(road, piece->to - 1);
    piece->quadratic = first == last || (piece->vc && is_marked(road, piece->from + 1));
    for (int axis = 0; axis < 2; axis++) {
        uint32_t pair[2] = {first[axis], last[axis]};
        piece->lowered[axis] = first[axis];
        if (first == last)
            xpi_road_raise(from[axis], first[axis], to[axis], pair);
        else if (piece->quadratic)
            piece->quadratic = xpi_road_lower(from[axis], pair, to[axis], &piece->lowered[axis]);
        piece->controls[0][axis] = pair[0];
        piece->controls[1][axis] = pair[1];
    }
}

bool xpi_road_has_inner_levels(xpsc_path path)
{
    for (size_t i = 1; i + 1 < path.count; i++)
        if (path.points[i].role == XPSC_VERTEX && !xpi_road_is_level(path.points[i].z, 0))
            return true;
    return false;
}

xpsc_status xpi_road_piece_at(const xpsc_dsf_item *road, size_t from, const char *file,
                              xpi_road_piece *piece, xpsc_error *err)
{
    if (from == 0 && xpi_road_is_control(xpi_road_role_of(road, 0)))
        return FAIL(road, file, err, "a road begins with a control point");
    size_t to = from + 1, flagged = 0;
    for (; to < road->points.count; to++) {
        xpi_road_role role = xpi_road_role_of(road, to);
        if (!xpi_road_is_control(role))
            break;
        flagged += role == XPI_ROAD_VC_CONTROL;
    }
    size_t controls = to - from - 1;
    if (to >= road->points.count)
        return FAIL(road, file, err, "a road ends with a control point");
    if (flagged > 0 && flagged < controls)
        return FAIL(road, file, err, "a road has both V/C and legacy controls after its point %zu",
                    from);
    if (controls > 2 || flagged == 1)
        return FAIL(road, file, err, "a road has %zu %s after its point %zu, where %s may stand",
                    controls, controls == 1 ? "control" : "controls", from,
                    flagged ? "none or two" : "at most two");

    *piece = (xpi_road_piece){.from = from, .to = to, .vc = flagged > 0};
    if (controls > 0)
        find_controls(road, piece);
    return XPSC_OK;
}
