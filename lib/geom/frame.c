/* The local east-north plane on WGS84, longitudes, and the geodesic. */
#include "geom/arguments.h"
#include "geom/earth.h"

/* What a frame keeps of its origin: the sine and cosine of the latitude, and where it lies. */
enum {
    SINE,
    COSINE,
    FROM_AXIS,
    FROM_EQUATOR
};

xpsc_status xpi_require_position(xpsc_point position, xpsc_error *err)
{
    XPI_TRY(xpi_require_point(position, err));
    return fabs(position.y) <= 90 ? XPSC_OK
                                  : xpi_fail_argument(err, "a latitude is beyond 90 degrees");
}

xpsc_status xpi_require_earth_path(xpsc_path path, xpsc_error *err)
{
    XPI_TRY(xpi_require_path(path, err));
    for (size_t i = 0; i < path.count; i++)
        if (fabs(path.points[i].y) > (path.points[i].role == XPSC_VERTEX ? 90 : 270))
            return xpi_fail_argument(err, "the latitude of point %zu is beyond 90 degrees", i);
    return XPSC_OK;
}

/* As (cosine, sine). Within a frame the angles are small, and four terms are exact. */
XPI_INLINE xpsc_point direction_of(double degrees)
{
    double a = degrees * XPI_RADIANS, a2 = a * a;
    if (XPI_UNLIKELY(!(fabs(a) < 0.025)))
        return (xpsc_point){cos(a), sin(a)};
    return (xpsc_point){1 - a2 * (1.0 / 2 - a2 * (1.0 / 24 - a2 * (1.0 / 720))),
                        a - a * a2 * (1.0 / 6 - a2 * (1.0 / 120 - a2 * (1.0 / 5040)))};
}

/* The distances from the axis and from the plane of the equator, at a latitude. */
XPI_INLINE xpsc_point on_meridian(double cosine, double sine)
{
    double normal = XPI_EQUATOR_RADIUS / sqrt(1 - XPI_E2 * sine * sine);
    return (xpsc_point){normal * cosine, normal * (1 - XPI_E2) * sine};
}

xpsc_frame xpi_frame_at(xpsc_point origin)
{
    origin.y = xpi_clamp(origin.y, -90, 90);
    xpsc_point up = direction_of(origin.y), place = on_meridian(up.x, up.y);
    return (xpsc_frame){
        origin, {[SINE] = up.y, [COSINE] = up.x, [FROM_AXIS] = place.x, [FROM_EQUATOR] = place.y}};
}

xpsc_status xpsc_frame_at(xpsc_point origin, xpsc_frame *frame, xpsc_error *err)
{
    XPI_NEED(frame, err);
    XPI_TRY(xpi_require_position(origin, err));
    *frame = xpi_frame_at(origin);
    return XPSC_OK;
}

xpsc_point xpsc_frame_project(const xpsc_frame *frame, xpsc_point position)
{
    if (!frame)
        return (xpsc_point){0, 0};
    const double *at = frame->derived;
    xpsc_point east = direction_of(xpi_longitude_near(position.x - frame->origin.x, 0));
    xpsc_point north = direction_of(position.y - frame->origin.y);
    xpsc_point place = on_meridian(at[COSINE] * north.x - at[SINE] * north.y,
                                   at[SINE] * north.x + at[COSINE] * north.y);
    return (xpsc_point){place.x * east.y, at[COSINE] * (place.y - at[FROM_EQUATOR]) -
                                              at[SINE] * (place.x * east.x - at[FROM_AXIS])};
}

xpsc_point xpsc_frame_unproject(const xpsc_frame *frame, xpsc_point point)
{
    if (!frame)
        return (xpsc_point){0, 0};
    /* Go along the origin's up axis to the ellipsoid: a u^2 + 2 b u + c = 0. */
    const double *at = frame->derived;
    double sine = at[SINE], cosine = at[COSINE], squash = 1 - XPI_E2;
    double x = at[FROM_AXIS] - sine * point.y, z = at[FROM_EQUATOR] + cosine * point.y;
    double a = cosine * cosine + sine * sine / squash, b = x * cosine + z * sine / squash;
    double c = point.x * point.x + point.y * point.y * (sine * sine + cosine * cosine / squash);
    if (!(b * b >= a * c))
        return (xpsc_point){NAN, NAN};
    double up = -c / (b + sqrt(b * b - a * c));
    xpsc_point around = {x + up * cosine, point.x};
    return (xpsc_point){
        xpi_longitude_near(frame->origin.x + atan2(around.y, around.x) / XPI_RADIANS, 0),
        atan2(z + up * sine, squash * xpi_norm(around)) / XPI_RADIANS};
}

xpsc_point xpi_unproject_after(const xpsc_frame *frame, xpsc_point point, xpsc_point last)
{
    xpsc_point position = xpsc_frame_unproject(frame, point);
    return isnan(position.x) ? last
                             : (xpsc_point){xpi_longitude_near(position.x, last.x), position.y};
}

xpsc_path xpsc_frame_project_path(const xpsc_frame *frame, xpsc_path path, xpsc_path_point *points)
{
    if (!frame || !points || !path.points)
        return (xpsc_path){points, 0, path.closed};
    for (size_t i = 0; i < path.count; i++) {
        xpsc_path_point point = path.points[i];
        xpsc_point place = xpsc_frame_project(frame, xpi_place_of(&point));
        points[i] = (xpsc_path_point){place.x, place.y, point.z, point.role, point.tag};
    }
    return (xpsc_path){points, path.count, path.closed};
}

xpsc_status xpi_project_path(const xpsc_context *context, const xpsc_frame *frame, xpsc_path path,
                             xpi_path_points *out, xpsc_path *projected, xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, *out, out->count + path.count, err));
    path = xpsc_frame_project_path(frame, path, out->items + out->count);
    out->count += path.count;
    if (projected)
        *projected = path;
    return XPSC_OK;
}

xpsc_cubic xpi_project_segment(const xpsc_frame *frame, const xpsc_segment *segment)
{
    const xpsc_cubic *curve = &segment->curve;
    xpsc_point from = xpsc_frame_project(frame, curve->p0),
               to = xpsc_frame_project(frame, curve->p3);
    if (!segment->curved)
        return xpi_cubic_line(from, to);
    return (xpsc_cubic){from, xpsc_frame_project(frame, curve->p1),
                        xpsc_frame_project(frame, curve->p2), to};
}

double xpsc_longitude_near(double longitude, double reference)
{
    return xpi_longitude_near(longitude, reference);
}

void xpi_unwrap(xpsc_path_point *points, size_t count, double reference)
{
    for (size_t i = 0; i < count; i++)
        reference = points[i].x = xpi_longitude_near(points[i].x, reference);
}

xpsc_point xpsc_earth_scale(double latitude)
{
    xpsc_point up = direction_of(latitude);
    double w2 = 1 - XPI_E2 * up.y * up.y, normal = XPI_RADIANS * XPI_EQUATOR_RADIUS / sqrt(w2);
    return (xpsc_point){normal * up.x, normal * (1 - XPI_E2) / w2};
}

/* A great-circle arc on Vincenty's auxiliary sphere. */
typedef struct great_arc {
    double angle, sine, cosine;
    double sine_azimuth, cosine2_azimuth; /* Where it would cross the equator. */
    double middle; /* The cosine of twice the angle from there to its middle. */
} great_arc;

/* `a` and `b` are the reduced latitudes, as (cosine, sine). */
static great_arc great_arc_of(xpsc_point a, xpsc_point b, double longitude)
{
    great_arc arc;
    arc.sine = xpi_norm((xpsc_point){b.x * sin(longitude), a.x * b.y - a.y * b.x * cos(longitude)});
    arc.cosine = a.y * b.y + a.x * b.x * cos(longitude);
    arc.angle = atan2(arc.sine, arc.cosine);
    arc.sine_azimuth = arc.sine > 0 ? a.x * b.x * sin(longitude) / arc.sine : 0;
    arc.cosine2_azimuth = 1 - arc.sine_azimuth * arc.sine_azimuth;
    arc.middle = arc.cosine2_azimuth > 1e-15 ? arc.cosine - 2 * a.y * b.y / arc.cosine2_azimuth : 0;
    return arc;
}

static double geodesic_length(const great_arc *arc)
{
    double u2 = arc->cosine2_azimuth * XPI_E2 / (1 - XPI_E2), m = arc->middle;
    double a = 1 + u2 / 16384 * (4096 + u2 * (-768 + u2 * (320 - 175 * u2)));
    double b = u2 / 1024 * (256 + u2 * (-128 + u2 * (74 - 47 * u2)));
    double inner = arc->cosine * (2 * m * m - 1) -
                   b / 6 * m * (4 * arc->sine * arc->sine - 3) * (4 * m * m - 3);
    return XPI_EQUATOR_RADIUS * (1 - XPI_FLATTENING) * a *
           (arc->angle - b * arc->sine * (m + b / 4 * inner));
}

static xpsc_point reduced_latitude(double latitude)
{
    return xpi_unit(xpi_scaled(direction_of(latitude), (xpsc_point){1, 1 - XPI_FLATTENING}));
}

xpsc_status xpsc_earth_distance(xpsc_point from, xpsc_point to, double *metres, xpsc_error *err)
{
    XPI_NEED(metres, err);
    XPI_TRY(xpi_require_position(from, err));
    XPI_TRY(xpi_require_position(to, err));
    const double f = XPI_FLATTENING;
    xpsc_point a = reduced_latitude(from.y), b = reduced_latitude(to.y);
    double apart = xpi_longitude_near(to.x - from.x, 0) * XPI_RADIANS, longitude = apart;
    for (int step = 0; step < 200; step++) {
        great_arc arc = great_arc_of(a, b, longitude);
        double c = f / 16 * arc.cosine2_azimuth * (4 + f * (4 - 3 * arc.cosine2_azimuth));
        double series = arc.middle + c * arc.cosine * (2 * arc.middle * arc.middle - 1);
        double next = apart + (1 - c) * f * arc.sine_azimuth * (arc.angle + c * arc.sine * series);
        if (fabs(next - longitude) < 1e-14) {
            *metres = geodesic_length(&arc);
            return XPSC_OK;
        }
        longitude = next;
    }
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_nowhere(), "antipodal",
                    "measure by way of a point between them",
                    "the two points are too nearly opposite each other");
}

bool xpi_is_within(xpsc_point origin, xpsc_point position, double degrees)
{
    double east = xpi_longitude_near(position.x - origin.x, 0);
    if (fabs(east) + fabs(position.y - origin.y) < degrees)
        return true;
    double a = origin.y * XPI_RADIANS, b = position.y * XPI_RADIANS;
    return sin(a) * sin(b) + cos(a) * cos(b) * cos(east * XPI_RADIANS) > cos(degrees * XPI_RADIANS);
}
