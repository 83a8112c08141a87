/*
 * Correct overlong animation handles by each rule, and draw the curves as SVG on standard output.
 */
#include "picture.h"

/* Time runs backwards in the middle of this curve. */
static const xpsc_cubic keys = {{0, 0}, {90, 25}, {-10, 45}, {60, 60}};

static void show(const xpsc_cubic *curve, const char *title)
{
    xpsc_path_point points[4];
    draw_lines((xpsc_point[]){{0, 0}, {60, 0}, {60, 60}, {0, 60}}, 4, FAINT);
    draw_path(xpsc_cubic_as_path(curve, points), CURVE);
    draw_handle(curve->p0, curve->p1);
    draw_handle(curve->p3, curve->p2);
    draw_label(30, -9, title);
}

int main(void)
{
    static const char *const titles[] = {
        [XPSC_HANDLES_SUM] = "sum", [XPSC_HANDLES_EACH] = "each", [XPSC_HANDLES_CLAMP] = "clamp"};
    xpsc_error err;
    begin_picture(-16, -15, 334, 82);
    show(&keys, "as drawn");
    for (xpsc_handle_rule rule = XPSC_HANDLES_SUM; rule <= XPSC_HANDLES_CLAMP; rule++) {
        xpsc_cubic curve = keys;
        check(xpsc_handles_correct(&curve, rule, &err), &err);
        printf("<g transform='translate(%d)'>\n", 100 + 75 * (int)rule);
        show(&curve, titles[rule]);
        for (int frame = 5; frame < 60; frame += 5) {
            double value;
            check(xpsc_cubic_y_at_x(&curve, frame, &value, &err), &err);
            draw_dot((xpsc_point){frame, value}, "#2a9d8f");
        }
        puts("</g>");
    }
    return end_picture();
}
