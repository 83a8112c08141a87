/* The state of an SVG import. */
#ifndef XPI_EXCHANGE_SVG_READER_H
#define XPI_EXCHANGE_SVG_READER_H

#include "build/style_table.h"
#include "exchange/metres.h"
#include "exchange/svg/document.h"
#include "geom/index.h"

/* Where a part of the drawing lies on the Earth. */
typedef struct xpi_svg_frame {
    xpi_svg_matrix to_metres; /* From the root's user units. */
    xpsc_frame earth;
    xpsc_box map; /* In the root's user units. */
    xpsc_text airport;
    const xpi_svg_element *element; /* NULL if it comes from the options. */
    xpsc_text rows;                 /* Empty unless they are to be imported. */
    xpsc_text properties;
    bool has_overlay; /* It shows an airport together with items of tiles. */
} xpi_svg_frame;

/* The data-xpsc attributes that a group hands down, without that prefix. */
#define XPI_SVG_INHERITED                                                                          \
    "kind", "default", "style", "wall", "name", "airport", "surface", "roughness", "heading",      \
        "definition", "parameter", "subtype", "level", "height_mode", "density_level", "excludes"

/* Those from XPI_SVG_NAME on mean what they do in any import. */
enum {
    XPI_SVG_KIND,
    XPI_SVG_DEFAULT,
    XPI_SVG_STYLE,
    XPI_SVG_WALL,
    XPI_SVG_NAME,
    XPI_SVG_AIRPORT,
    XPI_SVG_INHERITED_COUNT = 16
};

/* An element, with all that it has inherited. */
typedef struct xpi_svg_level {
    const xpi_svg_element *element;
    const xpi_svg_element *child; /* The next to visit. */
    bool only_child, reversed;
    bool cloned;
    uint64_t draw_order; /* That of its clone, if it is shown by one. */

    xpi_svg_matrix matrix; /* To the root's user units. */
    xpsc_point viewport;
    bool filled, clear_fill, even_odd, displayed, visible;
    const xpi_svg_frame *frame; /* NULL if there are several to choose from. */
    xpsc_text data[XPI_SVG_INHERITED_COUNT];
} xpi_svg_level;

#define XPI_NO_RING SIZE_MAX

typedef struct xpi_svg_ring {
    size_t path;
    double area;
    xpsc_box bounds;
    int winding;  /* Just inside it. */
    size_t owner; /* The outline of the filled area inside it or, for a hole, around it. */
    bool outline; /* A ring with the same fill on both sides is neither outline nor hole. */
    size_t next;  /* An outline's first hole, or a hole's next. */
    size_t last;  /* An outline's last hole, or itself. */
} xpi_svg_ring;

/* It starts zeroed, and may be used again. */
typedef struct xpi_svg_rings {
    XPI_ARRAY(xpi_svg_ring) list; /* Largest first. */
    xpi_box_index index;
    uint64_t work; /* In all uses. */
} xpi_svg_rings;

typedef struct xpi_svg_reader {
    const xpsc_context *context;
    const xpsc_convert_options *options;
    xpi_importer *importer;
    xpi_svg_document document;
    XPI_ARRAY(xpi_svg_frame) frames;
    XPI_ARRAY(xpi_svg_level) levels;
    size_t begun;                   /* Frames whose rows have been imported. */
    uint64_t shown, unmoved, moved; /* Elements that show those rows: written, and found. */
    uint64_t work;

    /* The shape in hand. All paths share `points`. */
    xpsc_path_builder *drawn;
    xpi_path_points points, texture_points;
    XPI_ARRAY(xpsc_path) paths, textures, chosen;
    xpi_style_table styles;
    XPI_ARRAY(xpsc_dsf_scale) scales;
    xpsc_dsf_pool pool;
    xpi_svg_rings rings;
} xpi_svg_reader;

/* frames.c: find the drawing's own frames, or make one from the options. Gives at least one. */
xpsc_status xpi_svg_find_frames(xpi_svg_reader *reader, xpsc_error *err);
/* The frame whose map is nearest to a point in the root's user units. */
const xpi_svg_frame *xpi_svg_nearest_frame(const xpi_svg_reader *reader, xpsc_point point);

/* rows.c: import the rows and properties of the first `count` frames, unless that has been done. */
xpsc_status xpi_svg_begin_frames(xpi_svg_reader *reader, size_t count, xpsc_error *err);
/* Import the rest, and warn if the elements that show them were edited. */
xpsc_status xpi_svg_end_frames(xpi_svg_reader *reader, xpsc_error *err);

/*
 * rings.c: sort the closed paths into outlines and their holes, as the fill rule shows them. Gives
 * XPSC_E_LIMIT if they lie over each other too much.
 */
xpsc_status xpi_svg_sort_rings(const xpsc_context *context, xpi_svg_rings *rings,
                               const xpsc_path *paths, size_t count, bool even_odd,
                               xpsc_error *err);
void xpi_svg_rings_free(const xpsc_context *context, xpi_svg_rings *rings);

/* features.c */
xpsc_status xpi_svg_import_shape(xpi_svg_reader *reader, const xpi_svg_level *level,
                                 const xpi_svg_site *site, xpsc_error *err);

/* values.c: give the shape in hand the tags, heights, textures and pool of its attributes. */
xpsc_status xpi_svg_read_values(xpi_svg_reader *reader, const xpi_svg_level *level,
                                xpi_import_feature *feature, xpsc_error *err);

/* Whether a feature's vertices, in degrees, are still points of its pool. */
bool xpi_svg_is_on_pool(const xpi_import_feature *feature);

/* Draw an element into the reader's builder, through `matrix`. */
xpsc_status xpi_svg_draw(xpi_svg_reader *reader, const xpi_svg_level *level,
                         const xpi_svg_site *site, xpi_svg_matrix matrix, const xpsc_path **paths,
                         size_t *count, xpsc_error *err);

#endif
