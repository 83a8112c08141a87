/* Just enough SVG for the geometry examples to draw their results, with y pointing up. */
#ifndef PICTURE_H
#define PICTURE_H

#include <stdio.h>
#include <stdlib.h>
#include <xpsc/xpsc.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define CURVE "fill='none' stroke='#1d3557' stroke-width='0.9'"
#define FAINT "fill='none' stroke='#999' stroke-width='0.5' stroke-dasharray='2 1.5'"
#define HANDLE "fill='none' stroke='#d1495b' stroke-width='0.5'"
#define AREA "fill='#2a9d8f' fill-opacity='0.2' stroke='#2a9d8f' stroke-width='0.3'"

/* An example has nothing to tidy up, so it can stop at the first failure. */
static inline void check(xpsc_status status, const xpsc_error *err)
{
    if (status != XPSC_OK) {
        fprintf(stderr, "%s; %s\n", err->message, err->remedy);
        exit(1);
    }
}

static inline void begin_picture(int left, int bottom, int width, int height)
{
    printf("<svg xmlns='http://www.w3.org/2000/svg' width='720' viewBox='%d %d %d %d' "
           "font-family='sans-serif' font-size='5' text-anchor='middle' stroke-linejoin='round'>\n"
           "<rect x='%d' y='%d' width='%d' height='%d' fill='white'/>\n",
           left, -bottom - height, width, height, left, -bottom - height, width, height);
}

static inline int end_picture(void)
{
    puts("</svg>");
    return fflush(stdout) != 0;
}

static inline void put_point(const char *command, xpsc_point point)
{
    printf("%s%.2f %.2f", command, point.x, 0 - point.y);
}

static inline void draw_path(xpsc_path path, const char *style)
{
    put_point("<path d='M", (xpsc_point){path.points[0].x, path.points[0].y});
    xpsc_segment segment;
    for (size_t cursor = 0; xpsc_path_next_segment(path, &cursor, &segment);) {
        if (segment.curved) {
            put_point("C", segment.curve.p1);
            put_point(" ", segment.curve.p2);
        }
        put_point(segment.curved ? " " : "L", segment.curve.p3);
    }
    printf("%s' %s/>\n", path.closed ? "Z" : "", style);
}

/* Closed if there are more than two points. */
static inline void draw_lines(const xpsc_point *points, size_t count, const char *style)
{
    for (size_t i = 0; i < count; i++)
        put_point(i ? "L" : "<path d='M", points[i]);
    printf("%s' %s/>\n", count > 2 ? "Z" : "", style);
}

static inline void draw_dot(xpsc_point at, const char *colour)
{
    printf("<circle cx='%.2f' cy='%.2f' r='1.2' fill='%s'/>\n", at.x, 0 - at.y, colour);
}

static inline void draw_label(double x, double y, const char *text)
{
    printf("<text x='%.2f' y='%.2f'>%s</text>\n", x, 0 - y, text);
}

static inline void draw_handle(xpsc_point vertex, xpsc_point control)
{
    draw_lines((xpsc_point[]){vertex, control}, 2, HANDLE);
    draw_dot(control, "#d1495b");
    draw_dot(vertex, "#1d3557");
}

#endif
