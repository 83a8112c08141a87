/* What the schema tells of lines that have not been parsed. They need no padding, and no end. */
#ifndef XPI_APT_RAW_H
#define XPI_APT_RAW_H

#include "apt/schema.h"

typedef struct xpi_apt_raw_line {
    int64_t code; /* XPSC_APT_BLANK also for a comment; XPSC_APT_OPAQUE if there is no number. */
    xpsc_text fields; /* What follows the code. */
    xpsc_text text;   /* The line without its end. */
    xpsc_text whole;  /* The line with its end. */
} xpi_apt_raw_line;

/* Take one line off the front. */
xpi_apt_raw_line xpi_apt_take_line(xpsc_text *lines);

/* The topic of its code, or for a row 10 that of the row that replaced it. */
xpi_apt_topic xpi_apt_line_topic(xpi_apt_raw_line line);

/* Take a word off the front. Fails unless it is a number from `-most` to `most`. */
bool xpi_apt_take_degrees(xpsc_text *fields, double most, double *value);

/* Find the first position on the map that any of the lines has. */
bool xpi_apt_find_position(xpsc_text lines, double *lon, double *lat);

/* How much one line says for a text being an apt.dat. */
typedef enum xpi_apt_evidence {
    XPI_APT_NOT_A_ROW,
    XPI_APT_PERHAPS_A_ROW, /* It is malformed, or says too little to tell it from other files. */
    XPI_APT_SURELY_A_ROW,
    XPI_APT_SURELY_AN_AIRPORT
} xpi_apt_evidence;

xpi_apt_evidence xpi_apt_weigh_row(int64_t code, xpsc_text fields);

#endif
