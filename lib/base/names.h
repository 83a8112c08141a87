/* Names that are the same in any letter case, such as airport IDs. */
#ifndef XPI_BASE_NAMES_H
#define XPI_BASE_NAMES_H

#include "base/hash.h"

/* Distinct names, each with a number that starts as 0. It starts zeroed. */
typedef struct xpi_names {
    xpi_text_set set;
    XPI_ARRAY(uint64_t) numbers;
    xpi_bytes folded;
} xpi_names;

/* Point at the number of `name`, until the next call. */
xpsc_status xpi_names_slot(const xpsc_context *context, xpi_names *names, xpsc_text name,
                           uint64_t **number, xpsc_error *err);

/* Claim a name for `line`. `*earlier` is the line that has it already, or 0. */
xpsc_status xpi_names_add(const xpsc_context *context, xpi_names *names, xpsc_text name,
                          uint64_t line, uint64_t *earlier, xpsc_error *err);

/* It can then be used again. */
void xpi_names_free(const xpsc_context *context, xpi_names *names);

#endif
