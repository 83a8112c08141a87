/* Each figure described once, for adding, packing, JSON and CSV. */
#ifndef XPI_STATS_FIGURES_H
#define XPI_STATS_FIGURES_H

#include "base/memory.h"
#include <xpsc/stats.h>

/* What a figure needs in order to mean anything. A scope is a set of these. */
enum {
    XPI_WHOLE_FILES = 1,
    XPI_COMPRESSED = 2,
    XPI_OPTIMIZED = 4,
    XPI_PACKED = 8,
    XPI_ON_REQUEST = XPI_COMPRESSED | XPI_OPTIMIZED | XPI_PACKED
};

#define XPI_FIELD_DEPTH 3

typedef struct xpi_figure_field {
    const char *keys[XPI_FIELD_DEPTH]; /* Its path in JSON; the rest are NULL. */
    uint16_t offset;
    uint8_t needs;
} xpi_figure_field;

/* Fields that share a key are neighbours. The list ends with one that has no keys. */
extern const xpi_figure_field xpi_figure_fields[];

static inline bool xpi_field_in(const xpi_figure_field *field, unsigned scope)
{
    return (field->needs & ~scope) == 0;
}

static inline uint64_t *xpi_figure_slot(xpsc_figures *figures, const xpi_figure_field *field)
{
    return (uint64_t *)((char *)figures + field->offset);
}

static inline uint64_t xpi_figure_value(const xpsc_figures *figures, const xpi_figure_field *field)
{
    return *(const uint64_t *)((const char *)figures + field->offset);
}

/* Sums stop far beyond any real scenery, so that a report's own arithmetic cannot overflow. */
static inline uint64_t xpi_figure_sum(uint64_t a, uint64_t b)
{
    const uint64_t most = UINT64_C(1) << 58;
    return a < most && b < most - a ? a + b : most;
}

void xpi_figures_add(xpsc_figures *total, const xpsc_figures *part);
bool xpi_figures_are_empty(const xpsc_figures *figures);

/* Most figures are small or 0, so they are kept as variable-length numbers. */
xpsc_status xpi_pack_number(const xpsc_context *context, xpi_bytes *bytes, uint64_t value,
                            xpsc_error *err);
xpsc_status xpi_pack_figures(const xpsc_context *context, xpi_bytes *bytes,
                             const xpsc_figures *figures, xpsc_error *err);
/* These advance `*next`, which points at what the functions above wrote. */
uint64_t xpi_unpack_number(const char **next);
xpsc_figures xpi_unpack_figures(const char **next);

#endif
