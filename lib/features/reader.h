/* The inside of a feature reader, shared by its two formats. */
#ifndef XPI_FEATURES_READER_H
#define XPI_FEATURES_READER_H

#include "base/hash.h"
#include "geom/segments.h"
#include <xpsc/convert.h>

typedef struct xpi_route_node {
    int32_t id;
    xpsc_point at;
} xpi_route_node;

struct xpsc_feature_reader {
    const xpsc_context *context;
    xpsc_error failure;
    xpsc_feature feature;
    uint64_t given;
    /* The shape of a feature that its file does not store as a path. */
    xpsc_path path;
    xpsc_path_point points[4];

    xpsc_apt_reader *apt;
    bool one_airport, in_airport, ended;
    bool past_end; /* The 99 has been read. */
    uint64_t comments;
    xpi_bytes airport, name;
    const xpsc_apt_row *others; /* Rows from inside the last chain feature, still to be given. */
    size_t other_count;
    XPI_ARRAY(xpi_route_node) nodes; /* Of this airport. */
    xpi_hash_index node_index;

    xpsc_dsf_reader *dsf;
    bool interpret;
    int32_t density_level;
    xpi_path_points ring; /* Of an exclusion. */
};

xpsc_status xpi_open_dsf_features(xpsc_feature_reader *reader, xpsc_source *source,
                                  const xpsc_feature_options *options, xpsc_error *err);

/* Whether an apt.dat's final 99 lies behind the last feature, and the comments that do. */
bool xpi_feature_is_past_end(const xpsc_feature_reader *reader);
uint64_t xpi_feature_comments_passed(const xpsc_feature_reader *reader);

/* xpsc_feature_get_traits(), for the library itself. */
xpsc_feature_traits xpi_feature_traits(const xpsc_feature_reader *reader);

/* Each fills in the reader's `feature`, which starts empty. */
xpsc_status xpi_next_apt_feature(xpsc_feature_reader *reader, xpsc_error *err);
xpsc_status xpi_next_dsf_feature(xpsc_feature_reader *reader, xpsc_error *err);

/* Give the feature one path, through the first `count` of the reader's points. */
static inline void xpi_feature_shape(xpsc_feature_reader *reader, xpsc_geometry geometry,
                                     size_t count)
{
    reader->path = (xpsc_path){reader->points, count, geometry == XPSC_GEOMETRY_AREA};
    reader->feature.geometry = geometry;
    reader->feature.paths = &reader->path;
    reader->feature.path_count = 1;
}

/*
 * Fill in what a row says by itself: kind, surface, `ends` and `width`, and a shape in `points`.
 * Gives their number: 4 for a rectangle, 1 for a point, or 0.
 */
size_t xpi_row_shape(const xpsc_apt_row *row, xpsc_feature *feature, xpsc_path_point points[4]);

/* PAVEMENT, BOUNDARY or LINE. */
xpsc_feature_kind xpi_chains_kind(const xpsc_apt_feature *chains);

#define XPI_METRES_PER_FOOT 0.3048

/* The features of the source that the options ask for. */
static inline xpsc_status xpi_export_reader_new(xpsc_source *source,
                                                const xpsc_convert_options *options,
                                                xpsc_feature_reader **reader, xpsc_error *err)
{
    xpsc_feature_options wanted = {
        .size = sizeof wanted, .airport = options->airport, .dsf = options->dsf};
    return xpsc_feature_reader_new(source, &wanted, reader, err);
}

/* The same, with XPSC_FEATURES_INTERPRET. */
static inline xpsc_status xpi_interpreting_reader_new(xpsc_source *source,
                                                      const xpsc_convert_options *options,
                                                      xpsc_feature_reader **reader, xpsc_error *err)
{
    xpsc_feature_options wanted = {sizeof wanted, options->airport, options->dsf,
                                   XPSC_FEATURES_INTERPRET};
    return xpsc_feature_reader_new(source, &wanted, reader, err);
}

#endif
