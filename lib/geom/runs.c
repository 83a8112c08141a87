/* A path as runs whose direction never jumps, and the corners between them. */
#include "geom/runs.h"
#include "geom/roots.h"

/* The square of anything much shorter underflows, so it has no direction. */
#define LEAST_SPECK 1e-100

/* At a cusp, rounding leaves a tiny handle whose direction means nothing. */
static xpsc_point tidy_handle(xpsc_point handle, xpsc_point vertex, double speck)
{
    return xpi_distance(handle, vertex) <= speck ? vertex : handle;
}

static xpsc_segment run_of(const xpsc_segment *segment, double from, double to, double speck)
{
    xpsc_segment run = *segment;
    run.curve = xpsc_cubic_part(&segment->curve, from, to);
    run.curve.p1 = tidy_handle(run.curve.p1, run.curve.p0, speck);
    run.curve.p2 = tidy_handle(run.curve.p2, run.curve.p3, speck);
    run.curve.p2 = tidy_handle(run.curve.p2, run.curve.p0, speck);
    run.curve.p1 = tidy_handle(run.curve.p1, run.curve.p3, speck);
    run.z[0] = xpi_segment_height(segment, from);
    run.z[1] = xpi_handle_height(segment, from, to);
    run.z[2] = xpi_handle_height(segment, to, from);
    run.z[3] = xpi_segment_height(segment, to);
    return run;
}

xpsc_status xpi_runs_of(const xpsc_context *context, xpsc_path path, xpi_runs *runs,
                        xpsc_error *err)
{
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        xpi_powers powers = xpi_powers_of(&segment.curve);
        double cuts[3];
        size_t count = segment.curved ? xpi_slow_points(&powers, cuts) : 0;
        cuts[count++] = 1;
        double speck = 1e-9 * xpi_cubic_size(&segment.curve) +
                       8 * xpi_cubic_rounding(&segment.curve) + LEAST_SPECK;
        double from = 0;
        for (size_t i = 0; i < count; i++) {
            /* A cut is passed over if it would leave too little on one side to have a direction. */
            xpsc_segment run = run_of(&segment, from, cuts[i], speck);
            xpsc_cubic rest = xpsc_cubic_part(&segment.curve, cuts[i], 1);
            if (xpi_cubic_size(&run.curve) > 8 * speck &&
                (cuts[i] == 1 || xpi_cubic_size(&rest) > 16 * speck)) {
                XPI_TRY(XPI_PUSH(context, *runs, run, err));
                from = cuts[i];
            }
        }
    }
    return XPSC_OK;
}

bool xpi_mitre(xpsc_point before, xpsc_point after, double limit, xpsc_point *mitre)
{
    /* For a turn q, the sum is 2 cos(q/2) long and the mitre 1 / cos(q/2). */
    xpsc_point sum = xpi_add(before, after);
    double squared = xpi_dot(sum, sum);
    if (!(squared * limit * limit >= 4) || squared < 1e-16)
        return false;
    *mitre = xpi_times(xpi_left(sum), 2 / squared);
    return true;
}
