/* What an apt.dat costs in each encoding, and where its bytes go. */
#ifndef XPI_APT_COSTS_H
#define XPI_APT_COSTS_H

#include "apt/schema.h"
#include <xpsc/io.h>
#include <xpsc/path.h>

/* What migrating to one encoding writes. */
typedef struct xpi_apt_form {
    uint64_t node_rows, points, bytes;
    uint64_t control_rows;
    uint64_t flag_bytes; /* What control rows take beyond their coordinates: code and line end. */
} xpi_apt_form;

typedef struct xpi_apt_cost {
    xpsc_path_costs paths;
    xpi_apt_form forms[2]; /* By xpsc_encoding. */
} xpi_apt_cost;

typedef enum xpi_apt_part {
    XPI_APT_PAVEMENTS,
    XPI_APT_LINES, /* With nodes that have no header. */
    XPI_APT_BOUNDARIES,
    XPI_APT_OTHER_ROWS,
    XPI_APT_PARTS
} xpi_apt_part;

typedef struct xpi_apt_cost_options {
    bool packed; /* Also measure both encodings in gzip. */
    /*
     * If not NULL, told of each airport as it ends. The lines before the first airport and from the
     * 99 on belong to none.
     */
    xpsc_status (*on_airport)(void *user, xpsc_text id, xpsc_text name, const xpi_apt_cost *cost,
                              xpsc_error *err);
    void *user;
} xpi_apt_cost_options;

/* It and its parts hold nothing but uint64_t, so that they can be added up. */
typedef struct xpi_apt_cost_report {
    xpi_apt_cost total, parts[XPI_APT_PARTS];
    uint64_t airports;
    uint64_t packed_bytes[2]; /* By xpsc_encoding, if asked for. */
    /* The file as it is stored, by row code. Entry 0 has all the lines that are not known rows. */
    struct {
        uint64_t rows, bytes;
    } codes[XPI_APT_LAST_CODE + 1];
} xpi_apt_cost_report;

xpsc_status xpi_apt_costs(xpsc_source *source, const xpi_apt_cost_options *options,
                          xpi_apt_cost_report *report, xpsc_error *err);

#endif
