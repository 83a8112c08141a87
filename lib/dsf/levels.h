/*
 * Density levels. An object requirement of 3/40 makes the objects whose definition is number 40 or
 * higher load at every density setting from 3 up; at lower settings X-Plane may leave them out.
 * A definition's level is the lowest setting at which it always loads.
 */
#ifndef XPI_DSF_LEVELS_H
#define XPI_DSF_LEVELS_H

#include "dsf/properties.h"
#include <xpsc/dsf.h>

enum {
    XPI_DSF_NO_LEVEL = -1, /* No setting requires it. */
    XPI_DSF_ALWAYS = 1     /* The lowest setting. */
};

/* The requirement that governs a definition, or XPI_DSF_OTHER_KEY. */
xpi_dsf_key xpi_dsf_requirement_for(xpsc_dsf_table table, xpsc_text definition);

static inline bool xpi_dsf_takes_level(xpsc_dsf_table table, xpsc_text definition)
{
    return xpi_dsf_requirement_for(table, definition) != XPI_DSF_OTHER_KEY;
}

/* Whether level `a` asks for a higher setting than `b`. */
static inline bool xpi_dsf_is_sparser(int a, int b)
{
    return (unsigned)a > (unsigned)b;
}

/*
 * Give the level of each of a table's `count` definitions. `properties` are names and values in
 * turn, `strings` in all. The caller frees `*levels`.
 */
xpsc_status xpi_dsf_find_levels(const xpsc_context *context, const xpsc_text *properties,
                                size_t strings, xpsc_dsf_table table, const xpsc_text *definitions,
                                size_t count, int **levels, xpsc_error *err);

#endif
