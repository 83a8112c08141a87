/* The vocabulary of a tile: its name, and every property under sim/. */
#ifndef XPI_DSF_PROPERTIES_H
#define XPI_DSF_PROPERTIES_H

#include <xpsc/base.h>

typedef enum xpi_dsf_key {
    XPI_DSF_WEST,
    XPI_DSF_SOUTH,
    XPI_DSF_EAST,
    XPI_DSF_NORTH,
    XPI_DSF_PLANET,
    XPI_DSF_OVERLAY,
    XPI_DSF_AIRPORT_FILTER, /* The nth of these is filter n, and owns the exclusions after it. */
    XPI_DSF_REQUIRE_OBJECT,
    XPI_DSF_REQUIRE_AGPOINT,
    XPI_DSF_REQUIRE_FACADE,
    XPI_DSF_EXCLUSION,  /* Its name is only the start: one of the kinds follows. */
    XPI_DSF_AUTHORSHIP, /* Says which program wrote the tile, and means nothing to X-Plane. */
    XPI_DSF_OTHER_KEY
} xpi_dsf_key;

xpi_dsf_key xpi_dsf_key_of(xpsc_text name);
/* Of any key but XPI_DSF_OTHER_KEY. */
const char *xpi_dsf_key_name(xpi_dsf_key key);

static inline bool xpi_dsf_is_bound(xpi_dsf_key key)
{
    return key <= XPI_DSF_NORTH;
}

static inline bool xpi_dsf_is_requirement(xpi_dsf_key key)
{
    return key >= XPI_DSF_REQUIRE_OBJECT && key <= XPI_DSF_REQUIRE_FACADE;
}

/* For messages. */
#define XPI_DSF_BOUND_NAMES "sim/west, sim/south, sim/east and sim/north"
#define XPI_DSF_FILTER_NAME "sim/filter/aptid"
#define XPI_DSF_EXCLUSION_KINDS "obj, fac, for, bch, net, lin, pol or str"

/* The property that excludes a kind such as "obj", or NULL if X-Plane has none. */
const char *xpi_dsf_exclusion_name(xpsc_text kind);

/* Whether a terrain definition is water, which has no file. */
static inline bool xpi_dsf_is_water(xpsc_text name)
{
    return xpsc_text_is(name, "terrain_Water") || xpsc_text_is(name, "water");
}

typedef struct xpi_dsf_name {
    char text[24];
} xpi_dsf_name;

/* The square of 1 or 10 `degrees` that holds a tile's south-west corner, such as "+47-123". */
xpi_dsf_name xpi_dsf_tile_name(int west, int south, int degrees);

/* Read the seven characters of such a name from the start of `name`. */
#define XPI_DSF_NAME_SIZE 7
bool xpi_dsf_parse_tile_name(xpsc_text name, int *west, int *south);

#endif
