/* The walk, for those in the library that need more of it than <xpsc/walk.h> gives. */
#ifndef XPI_WALK_WALK_H
#define XPI_WALK_WALK_H

#include "walk/listing.h"
#include <xpsc/walk.h>

xpsc_status xpi_walk(const xpsc_context *context, const char *const *paths, size_t count,
                     xpi_listing_scope scope, const xpsc_walk_visitor *visitor, uint64_t *failures,
                     xpsc_error *err);

/* False for a file that is visited only because the scope is everything. */
bool xpi_walk_is_scenery(const xpsc_walk_file *file);

#endif
