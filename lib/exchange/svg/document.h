/*
 * An SVG file held as a tree. It is held whole because a clone may come before its original, and
 * the frame after the shapes that it places.
 */
#ifndef XPI_EXCHANGE_SVG_DOCUMENT_H
#define XPI_EXCHANGE_SVG_DOCUMENT_H

#include "base/hash.h"
#include "exchange/svg/syntax.h"
#include <xpsc/io.h>

/* Elements within elements, clones included. */
#define XPI_SVG_MOST_DEPTH 256

typedef struct xpi_svg_attribute {
    const char *name;
    xpsc_text value;
} xpi_svg_attribute;

/* The style properties that decide what a shape is. */
typedef enum xpi_svg_property {
    XPI_SVG_FILL,
    XPI_SVG_FILL_RULE,
    XPI_SVG_DISPLAY,
    XPI_SVG_VISIBILITY,
    XPI_SVG_FILL_OPACITY,
    XPI_SVG_OPACITY,
    XPI_SVG_TRANSFORM_ORIGIN,
    XPI_SVG_TRANSFORM_BOX,
    XPI_SVG_CLIP_PATH,
    XPI_SVG_MASK,
    XPI_SVG_CSS_TRANSFORM,
    XPI_SVG_PROPERTIES
} xpi_svg_property;

typedef struct xpi_svg_element xpi_svg_element;
struct xpi_svg_element {
    const char *name; /* Empty for an element of another namespace. */
    xpi_svg_element *parent, *first, *last, *next, *previous;
    const xpi_svg_attribute *attributes;
    size_t attribute_count;
    size_t size; /* Bytes of attributes: the work of reading it once. */
    uint64_t line, column;

    /* The rest is set by the importer. */
    size_t frame_count, frame; /* The frames in it or below it, and the number of the last. */
    uint64_t draw_order;       /* 0 outside the layers of a tile. */
};

typedef struct xpi_svg_style {
    xpsc_text values[XPI_SVG_PROPERTIES]; /* Empty where nothing is said. */
    uint64_t ranks[XPI_SVG_PROPERTIES];   /* A value gives way to one of its rank or higher. */
    xpsc_text unread;                     /* A declaration that is not understood. */
} xpi_svg_style;

typedef struct xpi_svg_document {
    const xpsc_context *context;
    const char *file;
    xpi_arena arena;
    xpi_svg_element *root;
    uint64_t size;    /* Of all its elements. */
    xpi_bytes sheets; /* The text of the style elements. */
    xpi_text_set ids, selectors;
    XPI_ARRAY(const xpi_svg_element *) named; /* The element with each ID. */
    XPI_ARRAY(xpi_svg_style) rules;           /* All that the sheets say for each selector. */
    size_t other_rules;                       /* Those that may matter, but are not followed. */
} xpi_svg_document;

/* xml.c. Free the document whatever the outcome. */
xpsc_status xpi_svg_document_read(xpsc_source *source, xpi_svg_document *document, xpsc_error *err);
void xpi_svg_document_free(xpi_svg_document *document);

/* The value's `data` is NULL if there is no such attribute. */
xpsc_text xpi_svg_get(const xpi_svg_element *element, const char *name);
/* NULL if no element has this ID. */
const xpi_svg_element *xpi_svg_find(const xpi_svg_document *document, xpsc_text id);
xpi_svg_site xpi_svg_site_of(const xpi_svg_document *document, const xpi_svg_element *element);

/* The element that follows in the file, or NULL if that is not within `top`. */
xpi_svg_element *xpi_svg_next_within(const xpi_svg_element *element, const xpi_svg_element *top);

static inline bool xpi_svg_is(const xpi_svg_element *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}

/* style.c */
xpsc_status xpi_svg_read_sheets(xpi_svg_document *document, xpsc_error *err);
/* What an element's attributes, the sheets and its own style say; nothing is inherited. */
xpi_svg_style xpi_svg_style_of(const xpi_svg_document *document, const xpi_svg_element *element);

/* order.c: give the elements in the layers of a tile their draw order. */
xpsc_status xpi_svg_number_layers(xpi_svg_document *document, xpsc_error *err);

/* shapes.c. `viewport` is what percentages are of; it is NaN if the drawing states no size. */
xpsc_status xpi_svg_draw_shape(const xpi_svg_site *site, const xpi_svg_element *element,
                               xpsc_point viewport, xpi_svg_pen *pen, xpsc_error *err);

/* The size that percentages within the root element are of. */
xpsc_point xpi_svg_root_viewport(const xpi_svg_element *root);

/*
 * Make an element's transform, about its transform-origin, the innermost part of `*matrix`. If that
 * origin cannot be worked out, the style's `unread` says so.
 */
xpsc_status xpi_svg_apply_transform(const xpi_svg_site *site, const xpi_svg_element *element,
                                    xpi_svg_style *style, xpsc_point viewport,
                                    xpi_svg_matrix *matrix, xpsc_error *err);

/* Move `*matrix` by the x and y of a `use` or a nested `svg`. */
xpsc_status xpi_svg_shift(const xpi_svg_site *site, const xpi_svg_element *element,
                          xpsc_point viewport, xpi_svg_matrix *matrix, xpsc_error *err);

/* Enter a nested `svg` or a `symbol`. `user` is the `use` that shows it, or NULL. */
xpsc_status xpi_svg_enter_viewport(const xpi_svg_site *site, const xpi_svg_element *element,
                                   const xpi_svg_element *user, xpsc_point *viewport,
                                   xpi_svg_matrix *matrix, xpsc_error *err);

#endif
