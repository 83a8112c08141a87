/*
 * deviation BEFORE AFTER TOLERANCE
 *
 * How far the chains of two legacy apt.dat files lie from each other, in both directions, by dense
 * sampling. It shares no code with the library. Exits 1 beyond the tolerance, or if the files do
 * not have the same chains.
 */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Metres between a curve and the lines through its samples. Both files have this error. */
#define SAG 0.0001

typedef struct point {
    double x, y;
} point;

typedef struct points {
    point *items;
    size_t count, capacity;
} points;

typedef struct file {
    FILE *stream;
    points nodes; /* Of the current chain: a position, then its control. */
    bool closed;
    points samples;
    unsigned long long stored, bytes, sampled;
    double worst; /* From this file to the other. */
} file;

static void push(points *list, point item)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 1024;
        point *items = realloc(list->items, list->capacity * sizeof item);
        if (!items)
            abort();
        list->items = items;
    }
    list->items[list->count++] = item;
}

static point read_point(char **text)
{
    double lat = strtod(*text, text);
    return (point){strtod(*text, text), lat};
}

static bool read_chain(file *from)
{
    static char line[1 << 16];
    from->nodes.count = 0;
    from->closed = true;
    while (fgets(line, sizeof line, from->stream)) {
        char *text;
        long code = strtol(line, &text, 10);
        from->bytes += strlen(line);
        if (code < 111 || code > 116) {
            if (text > line && from->nodes.count > 0)
                return true;
            continue;
        }
        point at = read_point(&text);
        push(&from->nodes, at);
        push(&from->nodes, code % 2 ? at : read_point(&text));
        from->stored += code % 2 ? 1 : 2;
        if (code > 112) {
            from->closed = code < 115;
            return true;
        }
    }
    return from->nodes.count > 0;
}

static bool same(point a, point b)
{
    return a.x == b.x && a.y == b.y;
}

/* Degrees to metres from `origin`, on WGS84. */
static void project(points *nodes, point origin)
{
    const double radians = 3.14159265358979323846 / 180, e2 = 6.69437999014e-3;
    double w2 = 1 - e2 * pow(sin(origin.y * radians), 2), radius = 6378137 / sqrt(w2);
    point scale = {radius * cos(origin.y * radians) * radians, radius * (1 - e2) / w2 * radians};
    for (point *at = nodes->items; at < nodes->items + nodes->count; at++)
        *at = (point){remainder(at->x - origin.x, 360) * scale.x, (at->y - origin.y) * scale.y};
}

/* At least 16 samples a segment, and one a metre up to 256. */
static void sample_cubic(points *samples, point a, point b, point c, point d)
{
    double bend = fmax(hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y),
                       hypot(b.x - 2 * c.x + d.x, b.y - 2 * c.y + d.y));
    double for_sag = same(a, b) && same(c, d) ? 0 : ceil(sqrt(0.75 * bend / SAG));
    int steps = (int)fmax(fmax(16, for_sag), fmin(hypot(d.x - a.x, d.y - a.y), 256));
    for (int i = 1; i <= steps; i++) {
        double t = (double)i / steps, u = 1 - t;
        double wa = u * u * u, wb = 3 * u * u * t, wc = 3 * u * t * t, wd = t * t * t;
        push(samples, (point){wa * a.x + wb * b.x + wc * c.x + wd * d.x,
                              wa * a.y + wb * b.y + wc * c.y + wd * d.y});
    }
}

static void sample_chain(file *of)
{
    const point *nodes = of->nodes.items;
    size_t count = of->nodes.count;
    of->samples.count = 0;
    push(&of->samples, nodes[0]);
    push(&of->samples, nodes[0]);
    for (size_t i = 0; i + (of->closed ? 0 : 2) < count; i += 2) {
        const point *from = &nodes[i], *to = &nodes[(i + 2) % count];
        point in = {to[0].x + (to[0].x - to[1].x), to[0].y + (to[0].y - to[1].y)};
        /* Between two rows in one place, only a loop is drawn. */
        if (!same(from[0], to[0]) || (!same(from[0], from[1]) && !same(to[0], to[1])))
            sample_cubic(&of->samples, from[0], from[1], in, to[0]);
    }
    of->sampled += of->samples.count;
}

/* The square of the distance to the line between two neighbouring samples. */
static double gap_to(const point *line, point at)
{
    point along = {line[1].x - line[0].x, line[1].y - line[0].y};
    point away = {at.x - line[0].x, at.y - line[0].y};
    double length = along.x * along.x + along.y * along.y, t = away.x * along.x + away.y * along.y;
    t = t <= 0 ? 0 : t >= length ? 1 : t / length;
    away = (point){away.x - t * along.x, away.y - t * along.y};
    return away.x * away.x + away.y * away.y;
}

/*
 * Any line that is nearer than the worst so far settles a sample, so look outwards from the last.
 */
static void compare(file *from, const points *to)
{
    size_t lines = to->count - 1, last = 0;
    for (size_t i = 0; i < from->samples.count; i++) {
        double least = INFINITY, enough = from->worst * from->worst;
        size_t centre = last;
        for (size_t step = 0; least > enough && step <= 2 * lines; step++) {
            size_t line = step % 2 ? centre + (step + 1) / 2 : centre - step / 2;
            double gap = line < lines ? gap_to(&to->items[line], from->samples.items[i]) : INFINITY;
            if (gap < least) {
                least = gap;
                last = line;
            }
        }
        if (least > enough)
            from->worst = sqrt(least);
    }
}

static bool compare_files(file *before, file *after, unsigned long long *changed)
{
    while (read_chain(before)) {
        if (!read_chain(after) || before->closed != after->closed)
            return false;
        if (before->nodes.count == after->nodes.count &&
            memcmp(before->nodes.items, after->nodes.items, after->nodes.count * sizeof(point)) ==
                0)
            continue;
        point origin = before->nodes.items[0];
        project(&before->nodes, origin);
        project(&after->nodes, origin);
        sample_chain(before);
        sample_chain(after);
        compare(before, &after->samples);
        compare(after, &before->samples);
        ++*changed;
    }
    return !read_chain(after);
}

int main(int argc, char **argv)
{
    static file before, after;
    unsigned long long changed = 0;
    if (argc != 4) {
        fputs("usage: deviation BEFORE AFTER TOLERANCE\n", stderr);
        return 2;
    }
    before.stream = fopen(argv[1], "rb");
    after.stream = fopen(argv[2], "rb");
    if (!before.stream || !after.stream) {
        perror("deviation");
        return 2;
    }
    if (!compare_files(&before, &after, &changed)) {
        puts("the files do not have the same chains");
        return 1;
    }
    bool within = fmax(before.worst, after.worst) <= strtod(argv[3], NULL) + 2 * SAG;
    printf("points: %llu -> %llu\nbytes: %llu -> %llu\n", before.stored, after.stored, before.bytes,
           after.bytes);
    printf("sampled: %llu points on %llu changed chains\n", before.sampled + after.sampled,
           changed);
    printf("deviation: %.4f m from the original, %.4f m from the result, each to %.4f m: %s\n",
           before.worst, after.worst, 2 * SAG, within ? "within the tolerance" : "MISSED");
    return !within;
}
