/* Points with the same width and scales form a family, which fills one pool after another. */
#ifndef XPI_DSF_FAMILIES_H
#define XPI_DSF_FAMILIES_H

#include "base/hash.h"
#include "dsf/format.h"

#define XPI_DSF_NONE UINT32_MAX

typedef struct xpi_dsf_family {
    xpsc_dsf_pool format; /* One with no scales is never found. */
    uint32_t open;        /* The pool being filled, or XPI_DSF_NONE. */
} xpi_dsf_family;

/* It starts zeroed. End it by freeing `all.items` and `index.slots`. */
typedef struct xpi_dsf_families {
    XPI_ARRAY(xpi_dsf_family) all;
    xpi_hash_index index;
    uint32_t last; /* Found last, and so tried first. */
} xpi_dsf_families;

/* Give the number of a pool's family. A new one keeps a copy of the scales in `arena`. */
xpsc_status xpi_dsf_find_family(const xpsc_context *context, xpi_dsf_families *families,
                                xpi_arena *arena, const xpsc_dsf_pool *format, uint32_t *family,
                                xpsc_error *err);

#endif
