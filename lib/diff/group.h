/*
 * What one airport or one tile means, in a form that knows no format: entries with fields and
 * paths. Everything refers to the group's four arrays by index, so a group can be copied as bytes.
 */
#ifndef XPI_DIFF_GROUP_H
#define XPI_DIFF_GROUP_H

#include "base/hash.h"
#include "geom/segments.h"
#include <xpsc/diff.h>

typedef struct xpi_span {
    uint32_t first, count;
} xpi_span;

/* No array of a group has more items than this, or xpi_group_status() fails. */
#define XPI_MOST_IN_GROUP 0x3FFFFFFFU

static inline xpi_span xpi_span_between(size_t first, size_t end)
{
    return (xpi_span){(uint32_t)first, (uint32_t)(end - first)};
}

typedef enum xpi_value_type {
    XPI_VALUE_TEXT,
    XPI_VALUE_NUMBER,
    XPI_VALUE_HEADING, /* A number that the tolerance applies to. */
    /* Doubles in the text: the metres in a unit of texture, then coordinates. As a heading. */
    XPI_VALUE_TEXTURE,
    XPI_VALUE_DIGEST /* Stands for data that is too long to show. */
} xpi_value_type;

typedef struct xpi_field {
    const char *name; /* Static. */
    xpi_value_type type;
    union {
        xpi_span text;
        double number;
        uint64_t digest;
    } as;
} xpi_field;

/* Entries of one sequence mean something by their order. */
typedef enum xpi_sequence {
    XPI_UNORDERED,
    XPI_SEQUENCE_LAYERS, /* Pavements, or draped polygons. */
    XPI_SEQUENCE_FLOWS,
    XPI_SEQUENCE_PATCHES,
    XPI_SEQUENCES
} xpi_sequence;

/* What the tags of an entry's paths are. */
typedef enum xpi_tags {
    XPI_TAGS_NONE,
    XPI_TAGS_STYLES, /* Numbers in the comparison's set of styles, where 0 is none. */
    XPI_TAGS_WALLS
} xpi_tags;

typedef struct xpi_entry {
    const char *item; /* Static. */
    xpi_span name, airport, fields, paths;
    uint64_t place; /* A line, or an offset. */
    /*
     * Hashes: of the item and its exact fields, of those that the tolerance applies to, of paths.
     */
    uint64_t attributes, inexact, shape;
    uint16_t family; /* Items of different names may be paired if they share one. 0 is none. */
    uint8_t kind, geometry, sequence, tags; /* Small, as a tile may have a million entries. */
    bool keyed : 1;                         /* Its name is what it is: it cannot be renamed. */
    bool fixed_start : 1;                   /* It matters where its rings start. */
    bool flat : 1; /* Its paths' heights are not metres, and are left out. */
} xpi_entry;

typedef struct xpi_stored_path {
    uint32_t first;      /* In the group's points. */
    uint32_t count : 30; /* Each point takes two places there, or one if the path is plain. */
    bool closed : 1;
    bool plain : 1; /* It has no controls, heights or tags. */
} xpi_stored_path;

/* It starts zeroed but for its context. The calls that add keep their first failure. */
typedef struct xpi_group {
    const xpsc_context *context;
    bool out_of_memory;
    XPI_ARRAY(xpi_entry) entries;
    XPI_ARRAY(xpi_field) fields;
    XPI_ARRAY(xpi_stored_path) paths;
    XPI_ARRAY(xpsc_point) points;
    xpi_bytes text;
    xpi_path_points scratch; /* Its count is that of the longest path. */
} xpi_group;

XPI_INLINE uint64_t xpi_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    hash = (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 32;
}

XPI_INLINE uint64_t xpi_mix_number(uint64_t hash, double number)
{
    uint64_t word;
    number += 0.0; /* Makes -0 into 0. */
    memcpy(&word, &number, sizeof word);
    return xpi_mix(hash, word);
}

uint64_t xpi_mix_text(uint64_t hash, xpsc_text text);

static inline xpsc_text xpi_group_text(const xpi_group *group, xpi_span span)
{
    return (xpsc_text){span.count ? group->text.items + span.first : "", span.count};
}

/* Valid until the next call for this group. */
xpsc_path xpi_group_path(const xpi_group *group, size_t index);

/* Add to the group's text, as UTF-8 and without blanks at the ends. */
xpi_span xpi_group_put(xpi_group *group, xpsc_text text);
/* The same for the path of an art file, in which either slash parts the folders. */
xpi_span xpi_group_put_path(xpi_group *group, xpsc_text path);
void xpi_group_append(xpi_group *group, const void *data, size_t size);

/* An entry is begun, given fields and paths, and then added. */
xpi_entry xpi_group_begin(xpi_group *group, const char *item, xpsc_feature_kind kind,
                          uint64_t place);
void xpi_group_field(xpi_group *group, xpi_field field);
void xpi_group_span(xpi_group *group, const char *name, xpi_span text);
void xpi_group_number(xpi_group *group, const char *name, double number);
void xpi_group_digest(xpi_group *group, const char *name, uint64_t digest);

/*
 * Add a valid path, less what draws nothing. A tag t becomes `tags[t]`, or stays if that is NULL.
 */
void xpi_group_add_path(xpi_group *group, xpi_entry *entry, xpsc_path path, const uint32_t *tags);
void xpi_group_add(xpi_group *group, xpi_entry entry);

/* Add an entry for a feature, with all its paths. */
void xpi_group_add_shaped(xpi_group *group, xpi_entry entry, const xpsc_feature *feature,
                          const uint32_t *tags);

/* Work out an entry's hashes again, after its fields have changed. */
void xpi_group_rehash(const xpi_group *group, xpi_entry *entry);

/* Whether all was added, and the group is within the limit on what is held whole. */
xpsc_status xpi_group_status(const xpi_group *group, const char *file, xpsc_error *err);
size_t xpi_group_bytes(const xpi_group *group);
void xpi_group_clear(xpi_group *group);
void xpi_group_free(xpi_group *group);

#endif
