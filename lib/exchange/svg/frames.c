/* Placing a drawing on the Earth, by its own frames or by an origin and a scale. */
#include "exchange/svg/reader.h"

#include "draw/scene.h"

#define RESTORE "draw the scenery again, and paste your changes in place"

/* Apply the transforms from the root down to an element. */
/* NOLINTNEXTLINE(misc-no-recursion): the tree is at most XPI_SVG_MOST_DEPTH deep */
static xpsc_status descend(const xpi_svg_reader *reader, const xpi_svg_element *element,
                           xpi_svg_level *level, xpsc_error *err)
{
    if (element->parent)
        XPI_TRY(descend(reader, element->parent, level, err));
    xpi_svg_site site = xpi_svg_site_of(&reader->document, element);
    xpi_svg_style style = xpi_svg_style_of(&reader->document, element);
    XPI_TRY(xpi_svg_apply_transform(&site, element, &style, level->viewport, &level->matrix, err));
    if (!element->parent || !xpi_svg_is(element, "svg"))
        return XPSC_OK;
    return xpi_svg_enter_viewport(&site, element, NULL, &level->viewport, &level->matrix, err);
}

/* The path runs through the north-west, south-west and south-east corners of a box in metres. */
static xpsc_status measure(xpi_svg_reader *reader, const xpi_svg_element *element,
                           const xpi_svg_site *site, xpi_svg_frame *frame, xpsc_error *err)
{
    xpsc_text origin_text = xpi_svg_get(element, "data-xpsc-origin");
    xpsc_text box_text = xpi_svg_get(element, "data-xpsc-metres");
    double origin[2], box[4];
    if (!xpi_svg_numbers(&origin_text, origin, 2) || !xpi_svg_numbers(&box_text, box, 4) ||
        fabs(origin[0]) > 180 || fabs(origin[1]) > 90 || box[2] <= box[0] || box[3] <= box[1])
        return xpi_svg_fail(err, site, "svg-frame", RESTORE, "%s",
                            "the frame's origin or size is damaged");
    frame->earth = xpi_frame_at((xpsc_point){origin[0], origin[1]});

    xpi_svg_level level = {.element = element,
                           .matrix = xpi_svg_scaling(1, 1),
                           .viewport = xpi_svg_root_viewport(reader->document.root)};
    const xpsc_path *paths;
    size_t count;
    XPI_TRY(descend(reader, element, &level, err));
    XPI_TRY(xpi_svg_draw(reader, &level, site, level.matrix, &paths, &count, err));
    if (count == 1 && paths->count == 3) {
        xpsc_point corner = xpi_place_of(&paths->points[1]);
        xpi_svg_matrix from_box = {xpi_sub(xpi_place_of(&paths->points[2]), corner),
                                   xpi_sub(xpi_place_of(&paths->points[0]), corner), corner};
        xpi_svg_matrix to_metres = {{box[2] - box[0], 0}, {0, box[3] - box[1]}, {box[0], box[1]}};
        xpi_svg_matrix to_box;
        frame->map = xpsc_path_bounds(*paths);
        if (xpi_svg_invert(from_box, &to_box)) {
            frame->to_metres = xpi_svg_compose(to_metres, to_box);
            return XPSC_OK;
        }
    }
    return xpi_svg_fail(err, site, "svg-frame", RESTORE, "%s",
                        "the frame is no longer a path through three corners");
}

static xpsc_status add_frame(xpi_svg_reader *reader, xpi_svg_element *element, xpsc_error *err)
{
    xpi_svg_site site = xpi_svg_site_of(&reader->document, element);
    xpi_svg_frame frame = {.airport = xpi_svg_get(element, "data-xpsc-airport"),
                           .element = element,
                           .properties = xpi_svg_get(element, "data-xpsc-properties")};
    frame.has_overlay = frame.properties.data && xpi_svg_get(element, "data-xpsc-rows").size;
    if (reader->frames.count == XPI_SVG_MOST_SCENES)
        return xpi_fail(err, XPSC_E_LIMIT, site.place, "svg-frame", "split the drawing",
                        "the drawing passes the limit of %d frames", XPI_SVG_MOST_SCENES);
    XPI_TRY(measure(reader, element, &site, &frame, err));
    if (xpi_import_takes(reader->importer, XPSC_FORMAT_APT))
        frame.rows = xpi_svg_get(element, "data-xpsc-rows");
    for (; element; element = element->parent) {
        element->frame_count++;
        element->frame = reader->frames.count;
    }
    return XPI_PUSH(reader->context, reader->frames, frame, err);
}

xpsc_status xpi_svg_find_frames(xpi_svg_reader *reader, xpsc_error *err)
{
    const xpsc_convert_options *options = reader->options;
    if (options->origin) {
        double scale = options->scale > 0 ? options->scale : 1;
        xpi_svg_frame frame = {.to_metres = xpi_svg_scaling(scale, -scale),
                               .earth = xpi_frame_at(*options->origin)};
        return XPI_PUSH(reader->context, reader->frames, frame, err);
    }
    for (xpi_svg_element *element = reader->document.root; element;
         element = xpi_svg_next_within(element, reader->document.root))
        if (xpsc_text_is(xpi_svg_get(element, "data-xpsc-kind"), "frame"))
            XPI_TRY(add_frame(reader, element, err));
    if (!reader->frames.count)
        return xpi_fail(err, XPSC_E_DATA, xpi_at_line(reader->document.file, 1, 1), "no-origin",
                        "give an origin, and a scale unless its unit is a metre",
                        "the drawing does not say where on the Earth it is");
    if (options->scale > 0)
        return xpi_fail_argument(err, "the drawing has its own scale; another needs an origin too");
    return XPSC_OK;
}

const xpi_svg_frame *xpi_svg_nearest_frame(const xpi_svg_reader *reader, xpsc_point point)
{
    const xpi_svg_frame *nearest = reader->frames.items;
    for (size_t i = 1; i < reader->frames.count; i++)
        if (xpi_box_distance_squared(&reader->frames.items[i].map, point) <
            xpi_box_distance_squared(&nearest->map, point))
            nearest = &reader->frames.items[i];
    return nearest;
}
