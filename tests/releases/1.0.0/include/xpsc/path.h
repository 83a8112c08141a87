/*
 * The vertex/control (V/C) path: the one model of a curve that every format is read into.
 *
 *     V C C V V C C V
 *
 * Between two vertices stand no controls (a line) or exactly two (a cubic). Controls are absolute
 * positions and are never mirrored. A ring does not repeat its first vertex, and ends with two
 * controls if its closing segment is curved.
 */
#ifndef XPSC_PATH_H
#define XPSC_PATH_H

#include <xpsc/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How a file stores its curves. */
typedef enum xpsc_encoding {
    XPSC_ENCODING_LEGACY = 0, /**< What X-Plane loads. */
    XPSC_ENCODING_VC = 1      /**< The flagged stream. X-Plane does not load it. */
} xpsc_encoding;

/** A position in a plane. In scenery, x is longitude and y is latitude, in degrees. */
typedef struct xpsc_point {
    double x, y;
} xpsc_point;

typedef enum xpsc_role {
    XPSC_VERTEX = 0,
    XPSC_CONTROL = 1
} xpsc_role;

typedef struct xpsc_path_point {
    double x, y;
    double z; /**< Height or level, where the format has one; otherwise 0. */
    xpsc_role role;
    /**
     * On a vertex, an attribute of the segment that leaves it, such as a line style or a facade
     * wall. Its meaning is up to whoever made the path; geometry keeps it.
     */
    uint32_t tag;
} xpsc_path_point;

/** A view of points that someone else owns. */
typedef struct xpsc_path {
    const xpsc_path_point *points;
    size_t count;
    bool closed;
} xpsc_path;

/**
 * Check that a path starts with a vertex, keeps the rule of 0 or 2 controls and has only finite
 * coordinates. An empty path passes.
 *
 * @return XPSC_OK, or XPSC_E_ARGUMENT with the index of the point in the message.
 */
XPSC_API xpsc_status xpsc_path_validate(xpsc_path path, xpsc_error *err);

/**
 * Collects paths drawn with move, line, curve and close. The drawing calls return nothing: their
 * first failure is kept, and returned by xpsc_path_builder_paths().
 */
typedef struct xpsc_path_builder xpsc_path_builder;

XPSC_API xpsc_status xpsc_path_builder_new(const xpsc_context *context, xpsc_path_builder **builder,
                                           xpsc_error *err);
XPSC_API void xpsc_path_builder_free(xpsc_path_builder *builder);

/** Forget all paths, the tag and any failure. The memory is kept for reuse. */
XPSC_API void xpsc_path_builder_clear(xpsc_path_builder *builder);

/** Set the tag of the segments drawn from now on. It starts as 0. */
XPSC_API void xpsc_path_set_tag(xpsc_path_builder *builder, uint32_t tag);

/** Start a new path. */
XPSC_API void xpsc_path_move_to(xpsc_path_builder *builder, xpsc_point to);
XPSC_API void xpsc_path_line_to(xpsc_path_builder *builder, xpsc_point to);
XPSC_API void xpsc_path_curve_to(xpsc_path_builder *builder, xpsc_point control1,
                                 xpsc_point control2, xpsc_point to);

/**
 * Make the current path a ring. If its last segment ended on its first vertex, that becomes the
 * closing segment; otherwise a line closes it.
 */
XPSC_API void xpsc_path_close(xpsc_path_builder *builder);

/** Add a copy of a whole path, with its heights and tags. It must not be one of the builder's. */
XPSC_API void xpsc_path_add(xpsc_path_builder *builder, xpsc_path path);

/**
 * The paths so far, valid until the builder is next changed.
 *
 * @return XPSC_OK; XPSC_E_MEMORY; XPSC_E_ARGUMENT if a segment was drawn before a move, or a
 *         coordinate is not finite.
 */
XPSC_API xpsc_status xpsc_path_builder_paths(xpsc_path_builder *builder, const xpsc_path **paths,
                                             size_t *count, xpsc_error *err);

/** What a vertex costs depends on its handles and on whether its two sides are curved. */
typedef enum xpsc_vertex_class {
    XPSC_CLASS_LINE = 0,               /**< No curved side. */
    XPSC_CLASS_NON_SPLIT = 1,          /**< Two mirrored handles. */
    XPSC_CLASS_SPLIT = 2,              /**< Two handles that are not mirrored. */
    XPSC_CLASS_TRANSITION = 3,         /**< One handle; the other side is straight. */
    XPSC_CLASS_PLAIN_BESIDE_CURVE = 4, /**< No handle, but a curved side. */
    XPSC_CLASS_ONE_HANDLE = 5,         /**< One handle; both sides are curved. */
    XPSC_CLASS_STRING_END = 6          /**< The end of an open path, with a handle. */
} xpsc_vertex_class;
#define XPSC_VERTEX_CLASSES 7

typedef enum xpsc_segment_kind {
    XPSC_SEGMENT_LINE = 0,      /**< Not curved. */
    XPSC_SEGMENT_NON_SPLIT = 1, /**< Curved, and neither end needs duplicate records. */
    XPSC_SEGMENT_SPLIT = 2      /**< Curved, with a split, transition or one-handle end. */
} xpsc_segment_kind;
#define XPSC_SEGMENT_KINDS 3

/** The name used in JSON, such as "non_split", or NULL if the value is unknown. */
XPSC_API const char *xpsc_vertex_class_name(xpsc_vertex_class value);
XPSC_API const char *xpsc_segment_kind_name(xpsc_segment_kind value);

/** How many vertices or segments there are, and the coordinate pairs they take in each encoding. */
typedef struct xpsc_cost {
    uint64_t count;
    uint64_t legacy_points;
    uint64_t vc_points;
} xpsc_cost;

/** The cost of some paths, once by vertex class and once by segment kind. */
typedef struct xpsc_path_costs {
    uint64_t chains;
    xpsc_cost classes[XPSC_VERTEX_CLASSES];
    xpsc_cost segments[XPSC_SEGMENT_KINDS];
} xpsc_path_costs;

#ifdef __cplusplus
}
#endif
#endif
