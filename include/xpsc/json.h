/* Writing JSON as a stream, in the way that all of xpsc's own reports do. */
#ifndef XPSC_JSON_H
#define XPSC_JSON_H

#include <xpsc/io.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Writes values to a sink, with the commas, blanks and escapes between them. `key` is NULL in an
 * array and at the top. No call reports a failure: the sink keeps it, and its commit then fails.
 */
typedef struct xpsc_json xpsc_json;

XPSC_CHECKED xpsc_status xpsc_json_new(xpsc_sink *sink, xpsc_json **json, xpsc_error *err);
XPSC_API void xpsc_json_free(xpsc_json *json);

/** How the items of an object or an array are set out. */
typedef enum xpsc_json_layout {
    XPSC_JSON_LINES = 0,  /**< Each on a line of its own, indented. */
    XPSC_JSON_INLINE = 1, /**< On one line, with a blank after each comma and colon. */
    XPSC_JSON_COMPACT = 2 /**< On one line, with no blanks. */
} xpsc_json_layout;

/** Begin an object or an array, at most 32 deep. */
XPSC_API void xpsc_json_object(xpsc_json *json, const char *key, xpsc_json_layout layout);
XPSC_API void xpsc_json_array(xpsc_json *json, const char *key, xpsc_json_layout layout);

/** End the innermost object or array. A line end follows the outermost. */
XPSC_API void xpsc_json_end(xpsc_json *json);

/** A string, escaped as by xpsc_text_escape(). A NULL `value` is the empty string. */
XPSC_API void xpsc_json_text(xpsc_json *json, const char *key, xpsc_text value);
XPSC_API void xpsc_json_string(xpsc_json *json, const char *key, const char *value);

XPSC_API void xpsc_json_count(xpsc_json *json, const char *key, uint64_t value);
XPSC_API void xpsc_json_bool(xpsc_json *json, const char *key, bool value);

/** With exactly `decimals` decimals, which are at most 17. null if `value` is not finite. */
XPSC_API void xpsc_json_number(xpsc_json *json, const char *key, double value, unsigned decimals);

#ifdef __cplusplus
}
#endif
#endif
