/* Turning a path into a road's points, in either encoding. */
#include "dsf/roads.h"
#include "dsf/write/writer.h"
#include <math.h>

/* Degrees. Raising a quadratic on a road pool's integers leaves it closer than this to exact. */
#define QUADRATIC_TOLERANCE 1e-9

static double *put_point(double *out, double x, double y, double elevation, double id)
{
    out[XPI_ROAD_LON] = x;
    out[XPI_ROAD_LAT] = y;
    out[XPI_ROAD_ELEVATION] = elevation;
    out[XPI_ROAD_ID] = id;
    return out + XPI_ROAD_PLANES;
}

/* A cubic that is a raised quadratic needs only the quadratic's control. */
static double *put_legacy_controls(double *out, const xpsc_path_point *from,
                                   const xpsc_path_point *to)
{
    const xpsc_path_point *controls = from + 1;
    xpsc_point first = {(3 * controls[0].x - from->x) / 2, (3 * controls[0].y - from->y) / 2};
    xpsc_point second = {(3 * controls[1].x - to->x) / 2, (3 * controls[1].y - to->y) / 2};

    if (fabs(first.x - second.x) < QUADRATIC_TOLERANCE &&
        fabs(first.y - second.y) < QUADRATIC_TOLERANCE)
        return put_point(out, (first.x + second.x) / 2, (first.y + second.y) / 2, 1, 0);
    out = put_point(out, controls[0].x, controls[0].y, 1, 0);
    return put_point(out, controls[1].x, controls[1].y, 1, 0);
}

static bool has_only_levels(xpsc_path path)
{
    for (size_t i = 0; i < path.count; i++) {
        double z = path.points[i].z;
        if (path.points[i].role == XPSC_VERTEX && !(fabs(z - round(z)) <= XPI_ROAD_LEVEL_SLACK &&
                                                    z > -0.5 && z <= XPI_ROAD_HIGHEST_LEVEL))
            return false;
    }
    return true;
}

/*
 * Readers go by the network's name, so a road with levels on a draped network is draped. Any other
 * disagreement is written as it was given, since a pack may replace the network with its own.
 */
static xpsc_status find_draping(xpsc_dsf_writer *writer, const xpsc_dsf_item *item, xpsc_path path,
                                bool *draped)
{
    xpsc_dsf_draping known = xpi_road_draping(item->name);

    *draped = item->draped || (known == XPSC_DSF_DRAPING_DRAPED && has_only_levels(path));
    if (known != (*draped ? XPSC_DSF_DRAPING_ABSOLUTE : XPSC_DSF_DRAPING_DRAPED) ||
        writer->warned_of_draping)
        return XPSC_OK;
    writer->warned_of_draping = true;
    return xpi_warn(writer->context, &writer->error, writer->place, "wrong-draping",
                    "correct the elevations, or choose another network",
                    "a road has %s, but X-Plane takes the elevations of \"%.*s\" as %s",
                    *draped ? "levels" : "heights", XPI_QUOTE(item->name),
                    *draped ? "heights above sea level" : "levels from 0 to 16");
}

xpsc_status xpi_dsf_add_road_path(xpsc_dsf_writer *writer, const xpsc_dsf_item *item,
                                  xpsc_path path, xpsc_encoding encoding)
{
    size_t last = path.closed ? path.count : path.count - 1;
    const xpsc_dsf_pool *pool = item->points.pool;
    xpsc_dsf_item road = *item;

    if (path.count < 2)
        return xpi_dsf_refuse(writer, "add points, or leave it out", "a road needs two ends");
    XPI_TRY(find_draping(writer, item, path, &road.draped));
    XPI_TRY(
        XPI_RESERVE(writer->context, writer->values, (last + 1) * XPI_ROAD_PLANES, &writer->error));
    double *out = writer->values.items;
    for (size_t i = 0; i <= last; i++) {
        const xpsc_path_point *point = &path.points[i % path.count];
        double height = road.draped ? 0 : point->z;

        if (i == 0 || i == last) {
            if (point->tag == XPSC_DSF_CONTROL_ID)
                return xpi_dsf_refuse(writer, "number junctions from 1",
                                      "a road cannot end on the ID that marks a control");
            out = put_point(out, point->x, point->y, point->z, point->tag);
        } else if (point->role == XPSC_VERTEX) {
            out = put_point(out, point->x, point->y, height, 0);
        } else if (encoding == XPSC_ENCODING_VC) {
            out = put_point(out, point->x, point->y, height, XPSC_DSF_CONTROL_ID);
        } else if (road.draped) {
            out = put_legacy_controls(out, point - 1, &path.points[(i + 2) % path.count]);
            i++;
        } else {
            return xpi_fail(&writer->error, XPSC_E_UNSUPPORTED, writer->place, "absolute-curve",
                            "set `draped`, flatten the path, or write it in V/C",
                            "a road with absolute heights cannot curve in the legacy encoding");
        }
    }

    bool usable = pool && pool->bits == 32 && pool->planes == XPI_ROAD_PLANES && pool->scales;
    road.points = (xpsc_dsf_points){
        .count = (size_t)(out - writer->values.items) / XPI_ROAD_PLANES,
        .planes = XPI_ROAD_PLANES,
        .values = writer->values.items,
        .pool = usable ? pool : NULL,
    };
    return xpi_dsf_add_road(writer, &road, true);
}
