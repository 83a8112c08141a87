/* The inside of <xpsc/json.h>, so that the library's own writers can keep one on the stack. */
#ifndef XPI_JSON_WRITE_H
#define XPI_JSON_WRITE_H

#include "io/sink.h"
#include <xpsc/json.h>

#define XPI_JSON_DEPTH 32 /* Of what is written, and within one value that is read. */

/* Set `sink`, and zero the rest. */
struct xpsc_json {
    xpsc_sink *sink;
    unsigned depth, indent;
    bool has_items; /* The innermost object or array has. */
    bool new_line;  /* Set it to start the next item or closing bracket on a new line. */
    struct {
        char closing;
        xpsc_json_layout layout;
    } open[XPI_JSON_DEPTH + 1]; /* By depth. */
};

/* Start an item, whose value the caller then puts into the sink. */
void xpi_json_key(xpsc_json *json, const char *key);

/* Part of a string, between quotes that the caller puts. */
void xpi_json_put_inside(xpsc_sink *sink, xpsc_text text);

/* As xpsc_json_number(), but with no trailing zeros. */
void xpi_json_trimmed(xpsc_json *json, const char *key, double value, unsigned decimals);

#endif
