#include "curves.h"

const xpsc_cubic arch = {{0, 0}, {0, 100}, {100, 100}, {100, 0}};
const xpsc_cubic ess = {{0, 0}, {30, 90}, {140, -40}, {100, 60}};
const xpsc_cubic cusp = {{0, 0}, {100, 100}, {0, 100}, {100, 0}};
const xpsc_cubic backtrack = {{0, 0}, {200, 0}, {-100, 0}, {100, 0}};
const xpsc_cubic quarter = {{1, 0}, {1, QUARTER_HANDLE}, {QUARTER_HANDLE, 1}, {0, 1}};
const xpsc_cubic loop = {{0, 0}, {200, 100}, {-100, 100}, {100, 0}};

void expect_near(double actual, double expected, double tolerance, const char *what,
                 const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        ck_abort_msg("%s:%d: %s is %.15g, not within %g of %.15g", file, line, what, actual,
                     tolerance, expected);
}

xpsc_path draw(drawing *storage, const char *text)
{
    *storage = (drawing){.closed = strchr(text, 'Z') != NULL};
    uint32_t vertices = 0;
    while ((text = strpbrk(text, "VC")) != NULL) {
        REQUIRE(storage->count < COUNT_OF(storage->points));
        xpsc_path_point *point = &storage->points[storage->count++];
        char *end;
        point->role = *text == 'V' ? XPSC_VERTEX : XPSC_CONTROL;
        point->tag = *text == 'V' ? ++vertices : 0;
        point->x = strtod(text + 1, &end);
        point->y = strtod(end + 1, &end);
        point->z = *end == ',' ? strtod(end + 1, &end) : 0;
        text = end;
    }
    return (xpsc_path){storage->points, storage->count, storage->closed};
}

xpsc_point random_point(test_random *random)
{
    double x = random_between(random, 0, 100);
    return (xpsc_point){x, random_between(random, 0, 100)};
}

double random_tolerance(test_random *random, double low, double high)
{
    return exp(random_between(random, log(low), log(high)));
}

/* Move p2 so that the speed at `t` is about `speed`. */
static void slow_down(xpsc_cubic *c, double t, double speed)
{
    double u = 1 - t, weight = 2 * u * t - t * t;
    c->p2.x = (u * u * (c->p0.x - c->p1.x) + 2 * u * t * c->p1.x - t * t * c->p3.x) / weight;
    c->p2.y =
        (u * u * (c->p0.y - c->p1.y) + 2 * u * t * c->p1.y - t * t * c->p3.y) / weight + speed;
}

static void make_awkward(test_random *random, xpsc_cubic *c)
{
    switch (random_below(random, 14)) {
    case 0:
        c->p1 = c->p0;
        break;
    case 1:
        c->p2 = c->p3;
        break;
    case 2:
        c->p1 = c->p2 = c->p3;
        break;
    case 3:
        slow_down(c, random_between(random, 0.3, 0.5), 0);
        break;
    case 4: {
        double t = random_between(random, 0.3, 0.5);
        slow_down(c, t, random_tolerance(random, 1e-5, 3));
        break;
    }
    case 5:
        c->p1 = (xpsc_point){c->p0.x + random_tolerance(random, 1e-6, 1), c->p0.y};
        break;
    case 6:
        c->p1 = (xpsc_point){2 * c->p3.x - c->p0.x, 2 * c->p3.y - c->p0.y};
        c->p2 = (xpsc_point){2 * c->p0.x - c->p3.x, 2 * c->p0.y - c->p3.y};
        break;
    default:
        break;
    }
}

static xpsc_cubic cubic_between(test_random *random, xpsc_point from, xpsc_point to)
{
    xpsc_cubic curve = {from, random_point(random), .p3 = to};
    curve.p2 = random_point(random);
    make_awkward(random, &curve);
    return curve;
}

xpsc_cubic random_cubic(test_random *random)
{
    xpsc_point from = random_point(random);
    return cubic_between(random, from, random_below(random, 20) ? random_point(random) : from);
}

xpsc_path random_path(test_random *random, drawing *storage, size_t most, bool closed)
{
    size_t segments = 2 + random_below(random, most - 1), count = 0;
    xpsc_point start = random_point(random), at = start;
    for (size_t i = 0; i < segments; i++) {
        xpsc_point to = i == 0 || random_below(random, 10) ? random_point(random) : at;
        if (closed && i + 1 == segments)
            to = start;
        storage->points[count++] = (xpsc_path_point){at.x, at.y, 0, XPSC_VERTEX, (uint32_t)i + 1};
        if (random_below(random, 3)) {
            xpsc_cubic c = cubic_between(random, at, to);
            storage->points[count++] = (xpsc_path_point){c.p1.x, c.p1.y, 0, XPSC_CONTROL, 0};
            storage->points[count++] = (xpsc_path_point){c.p2.x, c.p2.y, 0, XPSC_CONTROL, 0};
        }
        at = to;
    }
    if (!closed)
        storage->points[count++] = (xpsc_path_point){at.x, at.y, 0, XPSC_VERTEX, 0};
    storage->count = count;
    return (xpsc_path){storage->points, count, closed};
}

static xpsc_path_builder *builder;

xpsc_path_builder *fresh_builder(void)
{
    if (!builder)
        ASSERT_OK(xpsc_path_builder_new(NULL, &builder, &test_error));
    xpsc_path_builder_clear(builder);
    return builder;
}

xpsc_path built_path(void)
{
    const xpsc_path *paths;
    size_t count;
    ASSERT_OK(xpsc_path_builder_paths(builder, &paths, &count, &test_error));
    REQUIRE(count == 1);
    return paths[0];
}

double distance_between(xpsc_point a, xpsc_point b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

xpsc_point place_of(const xpsc_path_point *point)
{
    return (xpsc_point){point->x, point->y};
}

xpsc_point brute_point(const xpsc_cubic *c, double t)
{
    double u = 1 - t, w[4] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
    return (xpsc_point){w[0] * c->p0.x + w[1] * c->p1.x + w[2] * c->p2.x + w[3] * c->p3.x,
                        w[0] * c->p0.y + w[1] * c->p1.y + w[2] * c->p2.y + w[3] * c->p3.y};
}

/* Good to about 1e-6 on a random cubic. */
double brute_length(const xpsc_cubic *curve, double to)
{
    enum {
        STEPS = 30000
    };
    double length = 0;
    xpsc_point last = curve->p0;
    for (int i = 1; i <= STEPS; i++) {
        xpsc_point next = brute_point(curve, to * i / STEPS);
        length += distance_between(last, next);
        last = next;
    }
    return length;
}

double distance_to_line(xpsc_point from, xpsc_point to, xpsc_point point)
{
    double dx = to.x - from.x, dy = to.y - from.y, squared = dx * dx + dy * dy;
    double t = squared > 0 ? ((point.x - from.x) * dx + (point.y - from.y) * dy) / squared : 0;
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    return distance_between((xpsc_point){from.x + t * dx, from.y + t * dy}, point);
}

double distance_to_polyline(xpsc_path path, xpsc_point point)
{
    double least = INFINITY;
    for (size_t i = 0; i < path.count; i++) {
        size_t next = i + 1 < path.count ? i + 1 : path.closed ? 0 : i;
        double distance =
            distance_to_line(place_of(&path.points[i]), place_of(&path.points[next]), point);
        least = distance < least ? distance : least;
    }
    return least;
}

xpsc_path brute_polyline(xpsc_path path, size_t steps)
{
    static xpsc_path_point points[50000];
    size_t count = 0;
    xpsc_segment segment;
    for (size_t cursor = 0; xpsc_path_next_segment(path, &cursor, &segment);) {
        size_t parts = segment.curved ? steps : 1;
        REQUIRE(count + parts < COUNT_OF(points));
        for (size_t i = 0; i < parts; i++) {
            xpsc_point at = brute_point(&segment.curve, (double)i / (double)parts);
            points[count++] = (xpsc_path_point){.x = at.x, .y = at.y};
        }
    }
    if (!path.closed)
        points[count++] = path.points[path.count - 1];
    return (xpsc_path){points, count, path.closed};
}
