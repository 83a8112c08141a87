/* What each row of apt.dat holds, for a binding or any program that treats all rows alike. */
#ifndef XPSC_APT_SCHEMA_H
#define XPSC_APT_SCHEMA_H

#include <xpsc/apt_rows.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The least row code above `code`, or 0 after the last. Start from 0 to list them all. */
XPSC_API int32_t xpsc_apt_code_after(int32_t code);

/** The version of the format that brought a row code, or 0 if the code is unknown. */
XPSC_API int32_t xpsc_apt_code_since(int32_t code);

/** Whether a row of the code `child` belongs to the latest row of the code `parent` before it. */
XPSC_API bool xpsc_apt_code_is_child(int32_t child, int32_t parent);

/** The C type of a field. */
typedef enum xpsc_apt_field_type {
    XPSC_APT_FIELD_INTEGER = 0,   /**< int32_t */
    XPSC_APT_FIELD_REAL = 1,      /**< double */
    XPSC_APT_FIELD_LATITUDE = 2,  /**< xpsc_degrees. The next field is its longitude. */
    XPSC_APT_FIELD_LONGITUDE = 3, /**< xpsc_degrees */
    XPSC_APT_FIELD_PAIR = 4,      /**< xpsc_apt_pair */
    XPSC_APT_FIELD_WORD = 5,      /**< xpsc_text: one word. */
    XPSC_APT_FIELD_TEXT = 6,      /**< xpsc_text: the rest of the line, which may be empty. */
    XPSC_APT_FIELD_STYLES = 7     /**< xpsc_apt_styles */
} xpsc_apt_field_type;

/**
 * Describe field `index` of the rows of a code, counting in the order of the line. XPSC_APT_VERSION
 * and XPSC_APT_COMMENT each have their text as a field.
 *
 * @param type    Receives the field's type. May be NULL.
 * @param offset  Receives the place of its value, in bytes from the start of an xpsc_apt_row. May
 *                be NULL.
 * @return Its name, such as "end1_lat", in static storage; NULL if there is no such field.
 */
XPSC_API const char *xpsc_apt_code_field(int32_t code, size_t index, xpsc_apt_field_type *type,
                                         size_t *offset);

/** Such as "asphalt" or "concrete_52", in static storage. NULL if the code has no name. */
XPSC_API const char *xpsc_apt_surface_name(int32_t surface);

/** Such as "solid_yellow" or "blue_lights", in static storage. NULL if the code has no name. */
XPSC_API const char *xpsc_apt_style_name(int32_t style);

/**
 * The code for a name, or for a code written as a number; -1 if there is none. Letter case does not
 * matter, and a blank or a dash stands for an underscore. Any number up to 9999 is a style.
 */
XPSC_API int32_t xpsc_apt_surface_code(const char *name);
XPSC_API int32_t xpsc_apt_style_code(const char *name);

#ifdef __cplusplus
}
#endif
#endif
