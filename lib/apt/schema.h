/* Each row described once, for reading, writing, checking, comparing and exporting it. */
#ifndef XPI_APT_SCHEMA_H
#define XPI_APT_SCHEMA_H

#include "base/memory.h"
#include <xpsc/apt.h>
#include <xpsc/apt_schema.h>

#define XPI_APT_NEWEST_VERSION 1200
#define XPI_APT_LAST_CODE 1501
#define XPI_APT_MOST_FIELDS 25
#define XPI_APT_WATER 13 /* The surface code. */
#define XPI_METRES_PER_FOOT 0.3048

/* Short names for the types of fields. */
typedef enum xpi_apt_type {
    XPI_APT_INTEGER = XPSC_APT_FIELD_INTEGER,
    XPI_APT_REAL = XPSC_APT_FIELD_REAL,
    XPI_APT_LATITUDE = XPSC_APT_FIELD_LATITUDE,
    XPI_APT_LONGITUDE = XPSC_APT_FIELD_LONGITUDE,
    XPI_APT_PAIR = XPSC_APT_FIELD_PAIR,
    XPI_APT_WORD = XPSC_APT_FIELD_WORD,
    XPI_APT_TEXT = XPSC_APT_FIELD_TEXT,
    XPI_APT_STYLES = XPSC_APT_FIELD_STYLES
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

/* What a row is about. A node has no topic of its own: it shares that of its feature. */
typedef enum xpi_apt_topic {
    XPI_APT_TOPIC_NONE,
    XPI_APT_TOPIC_LAND_AIRPORTS,
    XPI_APT_TOPIC_SEAPLANE_BASES,
    XPI_APT_TOPIC_HELIPORTS,
    XPI_APT_TOPIC_RUNWAYS,
    XPI_APT_TOPIC_HELIPADS,
    XPI_APT_TOPIC_PAVEMENTS,
    XPI_APT_TOPIC_LINES,
    XPI_APT_TOPIC_BOUNDARIES,
    XPI_APT_TOPIC_SIGNS,
    XPI_APT_TOPIC_LIGHTS,
    XPI_APT_TOPIC_WINDSOCKS,
    XPI_APT_TOPIC_VIEWPOINTS,
    XPI_APT_TOPIC_STARTS,
    XPI_APT_TOPIC_FREQUENCIES,
    XPI_APT_TOPIC_FLOWS,
    XPI_APT_TOPIC_ROUTES,
    XPI_APT_TOPIC_TRUCKS,
    XPI_APT_TOPIC_JETWAYS,
    XPI_APT_TOPIC_METADATA,
    XPI_APT_TOPIC_COUNT
} xpi_apt_topic;

typedef struct xpi_apt_schema {
    const char *name;
    const xpi_apt_field *fields;
    uint8_t field_count;
    uint8_t role;
    uint8_t topic;
    /*
     * Its place in the order in which WorldEditor writes an airport. A stable sort by rank, in
     * which children stay with their parent and are sorted among themselves, gives an order that
     * loads.
     */
    uint8_t rank;
    uint16_t since;      /* The version that brought it. */
    uint16_t parents[2]; /* It belongs to the airport's latest row of either code; 0 for none. */
    uint16_t successor;  /* The row that replaced it, or 0. For row 10, that depends on its ID. */
    bool single;         /* Its parent, or else its airport, has at most one. */
    bool ordered;        /* Its place among the rows of its rank has a meaning. */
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

static inline xpi_apt_topic xpi_apt_topic_of(int64_t code)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    return schema ? (xpi_apt_topic)schema->topic : XPI_APT_TOPIC_NONE;
}

/* Whether rows of the code `child` belong to rows of the code `parent`. */
static inline bool xpi_apt_is_child_of(int64_t child, int64_t parent)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(child);
    return schema && parent > 0 && (schema->parents[0] == parent || schema->parents[1] == parent);
}

/*
 * Find a row's parent. `latest` has a number for each code, which grows along the file, such as the
 * line of its latest row. Gives the greatest among the codes of the row's parents, or 0.
 */
static inline uint64_t xpi_apt_latest_parent(int64_t code, const uint64_t *latest)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    uint64_t found = 0;
    for (size_t i = 0; schema && i < XPI_COUNT_OF(schema->parents); i++)
        if (schema->parents[i] && latest[schema->parents[i]] > found)
            found = latest[schema->parents[i]];
    return found;
}

/* What a row 10 is, as the code of the row that replaced it: 100, 101, 102 or 110. */
int32_t xpi_apt_old_runway_code(xpsc_text id, int64_t surface);

/* The code that the newest version has for this row. Most rows keep their own. */
int32_t xpi_apt_modern_code(const xpsc_apt_row *row);

/* The code that a line starts with, even if the row is malformed. */
static inline int32_t xpi_apt_written_code(const xpsc_apt_row *row)
{
    return row->code == XPSC_APT_OPAQUE ? row->as.opaque.code : row->code;
}

static inline void xpi_apt_make_opaque(xpsc_apt_row *row, int32_t code)
{
    row->code = XPSC_APT_OPAQUE;
    row->as.opaque.code = code;
}

static inline xpi_apt_role xpi_apt_row_role(const xpsc_apt_row *row)
{
    return xpi_apt_role_of(xpi_apt_written_code(row));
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

/*
 * The same for a feature. `model` is NULL for one that was just read. Otherwise it is a feature in
 * the arena, or an empty one. What the two have in common is shared, and `exact` and `lines` are
 * dropped unless the paths are among that.
 */
xpsc_status xpi_apt_feature_keep(const xpsc_context *context, xpi_arena *arena,
                                 xpsc_apt_feature *feature, const xpsc_apt_feature *model,
                                 xpsc_error *err);

static inline xpsc_point xpi_apt_point_of(xpsc_apt_position at)
{
    return (xpsc_point){xpsc_degrees_to_double(at.lon), xpsc_degrees_to_double(at.lat)};
}

/* An airport row's ID, found even if the row is malformed. */
xpsc_text xpi_apt_airport_id(const xpsc_apt_row *row);

#endif
