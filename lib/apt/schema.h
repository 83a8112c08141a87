/* Each row described once, for reading, writing, checking, comparing and exporting it. */
#ifndef XPI_APT_SCHEMA_H
#define XPI_APT_SCHEMA_H

#include "base/memory.h"
#include <xpsc/apt_rows.h>

#define XPI_APT_NEWEST_VERSION 1200
#define XPI_APT_LAST_CODE 1501
#define XPI_APT_MOST_FIELDS 25

typedef enum xpi_apt_type {
    XPI_APT_INTEGER,   /* int32_t */
    XPI_APT_REAL,      /* double */
    XPI_APT_LATITUDE,  /* xpsc_degrees; a longitude follows it */
    XPI_APT_LONGITUDE, /* xpsc_degrees */
    XPI_APT_PAIR,      /* xpsc_apt_pair */
    XPI_APT_WORD,      /* xpsc_text */
    XPI_APT_TEXT,      /* xpsc_text: the rest of the line, which may be empty */
    XPI_APT_STYLES     /* xpsc_apt_styles: the rest of the line */
} xpi_apt_type;

typedef struct xpi_apt_field {
    const char *name;
    uint16_t offset; /* In an xpsc_apt_row. */
    uint8_t type;
    uint8_t digits; /* To write: an integer's width with leading zeros, a real's least decimals. */
    /* The version that brought a field which older files lack. It may be absent from any file. */
    uint16_t since;
} xpi_apt_field;

/* What a row does in the structure of a file. */
typedef enum xpi_apt_role {
    XPI_APT_ROLE_PLAIN,
    XPI_APT_ROLE_AIRPORT,
    XPI_APT_ROLE_FEATURE,
    XPI_APT_ROLE_NODE,
    XPI_APT_ROLE_END
} xpi_apt_role;

typedef struct xpi_apt_schema {
    const char *name;
    const xpi_apt_field *fields;
    uint8_t field_count;
    uint8_t role;
    uint16_t since;      /* The version that brought it. */
    uint16_t parents[2]; /* It belongs to the airport's latest row of either code; 0 for none. */
} xpi_apt_schema;

extern const xpi_apt_schema *const xpi_apt_schemas[XPI_APT_LAST_CODE + 1];

/* The text that follows a version number, and a comment's `#`. */
extern const xpi_apt_schema *const xpi_apt_version_schema, *const xpi_apt_comment_schema;

/* NULL unless `code` is a row code of the format. */
static inline const xpi_apt_schema *xpi_apt_schema_of(int64_t code)
{
    return code > 0 && code <= XPI_APT_LAST_CODE ? xpi_apt_schemas[code] : NULL;
}

static inline xpi_apt_role xpi_apt_role_of(int64_t code)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    return schema ? (xpi_apt_role)schema->role : XPI_APT_ROLE_PLAIN;
}

/* The code that a line starts with, even if the row is malformed. */
static inline int32_t xpi_apt_written_code(const xpsc_apt_row *row)
{
    return row->code == XPSC_APT_OPAQUE ? row->as.opaque.code : row->code;
}

static inline const void *xpi_apt_value(const xpsc_apt_row *row, const xpi_apt_field *field)
{
    return (const char *)row + field->offset;
}

static inline void *xpi_apt_slot(xpsc_apt_row *row, const xpi_apt_field *field)
{
    return (char *)row + field->offset;
}

/* Whether a node row's code is 112, 114 or 116. */
static inline bool xpi_apt_is_bezier(int32_t code)
{
    return code % 2 == 0;
}

/* Whether a coordinate belongs to a node's control, which may lie off the map. */
static inline bool xpi_apt_is_control_field(int32_t code, const xpi_apt_field *field)
{
    return code == XPSC_APT_CONTROL || (xpi_apt_role_of(code) == XPI_APT_ROLE_NODE &&
                                        field->offset >= offsetof(xpsc_apt_row, as.node.control));
}

/* The greatest magnitude of a latitude or longitude on the map. */
static inline uint64_t xpi_apt_map_edge(const xpi_apt_field *field)
{
    return (uint64_t)(field->type == XPI_APT_LATITUDE ? 90 : 180) * XPSC_DEGREE;
}

/* The fields of any row, a version line and a comment included; NULL if it has none. */
const xpi_apt_schema *xpi_apt_fields_of(const xpsc_apt_row *row);

bool xpi_apt_is_version(int64_t number);

/* The oldest version in which WorldEditor accepts a row code, which for a few precedes `since`. */
int32_t xpi_apt_accepted_since(int32_t code);

bool xpi_apt_styles_equal(xpsc_apt_styles a, xpsc_apt_styles b);
bool xpi_apt_field_equal(const xpsc_apt_row *a, const xpsc_apt_row *b, const xpi_apt_field *field);

/* The same code and values, however they are spelled. Opaque rows must have the same text. */
bool xpi_apt_rows_equal(const xpsc_apt_row *a, const xpsc_apt_row *b);

/* Point everything in a row at copies in the arena. */
xpsc_status xpi_apt_row_keep(const xpsc_context *context, xpi_arena *arena, xpsc_apt_row *row,
                             xpsc_error *err);

xpsc_status xpi_apt_styles_keep(const xpsc_context *context, xpi_arena *arena,
                                xpsc_apt_styles *styles, xpsc_error *err);

/* An airport row's ID, found even if the row is malformed. */
xpsc_text xpi_apt_airport_id(const xpsc_apt_row *row);

#endif
