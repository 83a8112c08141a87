/*
 * Reading JSON a piece at a time. jansson parses only whole values, so the caller steps through the
 * outer brackets and takes the values inside them one by one. Each is measured against the limits
 * first, because jansson's memory cannot go through the context.
 */
#ifndef XPI_JSON_READ_H
#define XPI_JSON_READ_H

#include "json/write.h"

#ifdef HAVE_JANSSON
#include <jansson.h>

#define XPI_JSON_END (-1)

/* Set `source`, and zero the rest. */
typedef struct xpi_json_stream {
    xpsc_source *source;
    xpi_bytes block, value;
    size_t next; /* In the block. */
    uint64_t lines, column;
} xpi_json_stream;

void xpi_json_close(xpi_json_stream *stream);

/* Pass over white space, and give the next character, or XPI_JSON_END, without taking it. */
xpsc_status xpi_json_peek(xpi_json_stream *stream, int *next, xpsc_error *err);
xpi_place xpi_json_place(const xpi_json_stream *stream);

/* Told to take the value that the stream is at. A member's `key` ends with a NUL. */
typedef xpsc_status xpi_json_item_fn(void *user, xpsc_error *err);
typedef xpsc_status xpi_json_member_fn(void *user, xpsc_text key, xpsc_error *err);

/* Step through an array, or an object, from its opening bracket to beyond its closing one. */
xpsc_status xpi_json_each_item(xpi_json_stream *stream, xpi_json_item_fn *take, void *user,
                               xpsc_error *err);
xpsc_status xpi_json_each_member(xpi_json_stream *stream, xpi_json_member_fn *take, void *user,
                                 xpsc_error *err);

/* Take a value, for the caller to release. All its numbers are reals. */
xpsc_status xpi_json_value(xpi_json_stream *stream, json_t **value, xpsc_error *err);

/* Empty unless it is a string. */
static inline xpsc_text xpi_json_text(const json_t *value)
{
    return json_is_string(value) ? (xpsc_text){json_string_value(value), json_string_length(value)}
                                 : xpsc_text_of("");
}

#endif
#endif
