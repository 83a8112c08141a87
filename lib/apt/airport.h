/* The inside of an assembled airport. */
#ifndef XPI_APT_AIRPORT_H
#define XPI_APT_AIRPORT_H

#include "apt/schema.h"
#include <xpsc/apt_airport.h>

/* The block that the caller's xpsc_airport starts. */
typedef struct xpi_airport {
    xpsc_airport view;
    const xpsc_context *context;
    xpi_arena arena;
    XPI_ARRAY(xpsc_apt_feature) features;
    XPI_ARRAY(xpsc_airport_row) rows;
} xpi_airport;

/* Make the lists from the rows. `file` is for warnings. */
xpsc_status xpi_airport_list(xpi_airport *airport, const char *file, xpsc_error *err);

#endif
