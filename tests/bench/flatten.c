/*
 * flatten FILE METRES [verify]: flatten every curve of a scenery file. With "verify", compare the
 * count with the ideal, sample each curve densely, and fail if a sample is beyond the tolerance.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <xpsc/xpsc.h>

enum {
    IDEAL_STEPS = 64,
    SAMPLES_PER_PIECE = 7
};

typedef struct findings {
    double tolerance;
    bool verify;
    xpsc_path_builder *builder;
    double curves, pieces, ideal, worst, beyond;
} findings;

static void check(xpsc_status status, const xpsc_error *err)
{
    if (status != XPSC_OK) {
        fprintf(stderr, "flatten: %s\n", err->message);
        exit(1);
    }
}

/* Good for the small distances and directions that are measured here. */
static xpsc_point in_metres(double x, double y, xpsc_point origin, xpsc_point scale)
{
    return (xpsc_point){xpsc_longitude_near(x - origin.x, 0) * scale.x, (y - origin.y) * scale.y};
}

static double ideal_count(const xpsc_cubic *curve, double tolerance)
{
    double sum = 0;
    for (int i = 0; i < IDEAL_STEPS; i++) {
        double t = (i + 0.5) / IDEAL_STEPS;
        xpsc_point velocity = xpsc_cubic_derivative(curve, t);
        sum += sqrt(fabs(xpsc_cubic_curvature(curve, t)) *
                    (velocity.x * velocity.x + velocity.y * velocity.y));
    }
    return sum / IDEAL_STEPS / sqrt(8 * tolerance);
}

static double distance_to_piece(const xpsc_path_point *piece, xpsc_point origin, xpsc_point scale,
                                xpsc_point point)
{
    xpsc_point a = in_metres(piece[0].x, piece[0].y, origin, scale),
               b = in_metres(piece[1].x, piece[1].y, origin, scale);
    double dx = b.x - a.x, dy = b.y - a.y, x = point.x - a.x, y = point.y - a.y;
    double t = (x * dx + y * dy) / (dx * dx + dy * dy);
    t = t > 0 ? (t < 1 ? t : 1) : 0;
    return sqrt((x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy));
}

static void verify(findings *found, const xpsc_cubic *degrees, xpsc_path lines)
{
    xpsc_point origin = degrees->p0, scale = xpsc_earth_scale(origin.y);
    xpsc_cubic curve = {{0, 0},
                        in_metres(degrees->p1.x, degrees->p1.y, origin, scale),
                        in_metres(degrees->p2.x, degrees->p2.y, origin, scale),
                        in_metres(degrees->p3.x, degrees->p3.y, origin, scale)};
    found->ideal += ideal_count(&curve, found->tolerance);

    size_t pieces = lines.count - 1, samples = SAMPLES_PER_PIECE * pieces + 1, piece = 0;
    for (size_t i = 1; i < samples; i++) {
        xpsc_point point = xpsc_cubic_point(&curve, (double)i / (double)samples);
        /* Any piece that is near enough will do, and that is usually the last one or the next. */
        double gap = distance_to_piece(&lines.points[piece], origin, scale, point);
        for (size_t tried = 1; gap > found->tolerance && tried < pieces; tried++) {
            piece = (piece + 1) % pieces;
            gap = fmin(gap, distance_to_piece(&lines.points[piece], origin, scale, point));
        }
        found->worst = fmax(found->worst, gap);
        found->beyond += gap > found->tolerance + 1e-8; /* The rounding of a longitude. */
    }
}

static void flatten_curves(findings *found, xpsc_path path)
{
    xpsc_segment segment;
    for (size_t cursor = 0; xpsc_path_next_segment(path, &cursor, &segment);) {
        if (!segment.curved || fabs(segment.curve.p0.y) > XPSC_POLAR_LATITUDE)
            continue;
        xpsc_error err;
        xpsc_path_point points[4];
        const xpsc_path *lines;
        size_t count;
        xpsc_path_builder_clear(found->builder);
        check(xpsc_earth_flatten(NULL, xpsc_cubic_as_path(&segment.curve, points), found->tolerance,
                                 found->builder, &err),
              &err);
        check(xpsc_path_builder_paths(found->builder, &lines, &count, &err), &err);
        found->curves++;
        found->pieces += (double)lines->count - 1;
        if (found->verify)
            verify(found, &segment.curve, *lines);
    }
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: flatten FILE METRES [verify]\n", stderr);
        return 2;
    }
    findings found = {.tolerance = strtod(argv[2], NULL), .verify = argc > 3};
    xpsc_error err;
    xpsc_source *source;
    xpsc_feature_reader *reader;
    check(xpsc_path_builder_new(NULL, &found.builder, &err), &err);
    check(xpsc_source_open(NULL, argv[1], &source, &err), &err);
    check(xpsc_feature_reader_new(source, NULL, &reader, &err), &err);
    const xpsc_feature *feature;
    xpsc_status status;
    while ((status = xpsc_feature_next(reader, &feature, &err)) == XPSC_OK)
        for (size_t i = 0; i < feature->path_count; i++)
            flatten_curves(&found, feature->paths[i]);
    check(status == XPSC_END ? XPSC_OK : status, &err);

    if (found.verify)
        printf("  %.0f curves in %.0f pieces, %.1f%% over the ideal (at most 15%%)%s\n"
               "  worst gap %.5f m; %.0f samples beyond the tolerance\n",
               found.curves, found.pieces, 100 * (found.pieces / found.ideal - 1),
               found.pieces > 1.15 * found.ideal ? "  MISSED" : "", found.worst, found.beyond);
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
    xpsc_path_builder_free(found.builder);
    return found.beyond > 0;
}
