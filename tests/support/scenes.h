/* Small files for the tests, written on one line with " / " between their own. */
#ifndef XPSC_TESTS_SUPPORT_SCENES_H
#define XPSC_TESTS_SUPPORT_SCENES_H

#include "support/support.h"

#define RUNWAY_ROW(width, surface, low, high, east)                                                \
    "100 " width " " surface " 0 0.25 0 0 0 " low " 10 20 0 0 0 0 0 0 " high " 10 " east           \
    " 0 0 0 0 0 0"
#define RUNWAY RUNWAY_ROW("30", "1", "09", "27", "20.01")
#define AIRPORT "1 0 0 0 TEST Test / " RUNWAY " / "
#define PAVEMENT "110 1 0.25 0 Apron / "
#define SQUARE "111 10 20 / 111 10 20.001 / 111 10.001 20.001 / 113 10.001 20"

#define BOUNDS                                                                                     \
    "PROPERTY sim/west 20 / PROPERTY sim/south 10 / PROPERTY sim/east 21 / PROPERTY sim/north 11 " \
    "/ "
#define NETWORK "NETWORK_DEF lib/g10/roads.net / "
#define POINT(text) "POLYGON_POINT " text " / "
#define WINDING(points) "BEGIN_WINDING / " points "END_WINDING / "
#define POLYGON(header, windings) "BEGIN_POLYGON " header " / " windings "END_POLYGON / "
#define TRIANGLE WINDING(POINT("20.1 10.1") POINT("20.2 10.1") POINT("20.2 10.2"))
#define ROAD(from, between, to) "BEGIN_SEGMENT 0 1 " from " 0 / " between "END_SEGMENT " to " 0 / "

typedef struct scene {
    char *bytes; /* To free(). */
    size_t size;
} scene;

/* Rows between a header and a 99. */
scene apt_scene(const char *rows);
/* The tile that DSFTool's text describes. */
scene tile_scene(const char *lines);
/* Rows, and nothing else. */
scene bare_scene(const char *rows);

xpsc_source *scene_source(const xpsc_context *context, const char *name, scene made);

#endif
