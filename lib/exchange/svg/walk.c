/* SVG as scenery: walking the tree, with its transforms, styles and clones, down to the shapes. */
#include "exchange/svg/reader.h"

#include "base/context.h"
#include "io/source.h"

/* Clones can make a small file a vast drawing. This many times its size, and a little, is read. */
#define MOST_GROWTH 20
#define FREE_WORK ((uint64_t)32 << 20)
#define WORK_OF_AN_ELEMENT 128

static bool is_one_of(const xpi_svg_element *element, const char *names)
{
    for (xpsc_text rest = xpsc_text_of(names); rest.size;)
        if (xpsc_text_is(xpi_text_word(&rest), element->name))
            return true;
    return false;
}

static void inherit_data(xpi_svg_level *level)
{
    static const char *const names[XPI_SVG_INHERITED_COUNT] = {XPI_SVG_INHERITED};
    static const char prefix[] = "data-xpsc-";
    for (size_t i = 0; i < level->element->attribute_count; i++) {
        const xpi_svg_attribute *attribute = &level->element->attributes[i];
        if (strncmp(attribute->name, prefix, sizeof prefix - 1) != 0)
            continue;
        for (size_t j = 0; j < XPI_SVG_INHERITED_COUNT; j++)
            if (strcmp(attribute->name + sizeof prefix - 1, names[j]) == 0)
                level->data[j] = attribute->value;
    }
}

static bool is_set(xpsc_text value)
{
    return value.size && !xpi_svg_says(value, "inherit");
}

static bool is_in_use(xpsc_text value)
{
    return is_set(value) && !xpi_svg_says(value, "none");
}

static bool is_zero(xpsc_text opacity)
{
    double value;
    return xpi_svg_length(opacity, 1, &value) && value <= 0;
}

/* Such as "transparent", "#f000", "rgba(9, 9, 9, 0)" or "hsl(9 9% 9% / 0%)". */
static bool is_clear(xpsc_text paint)
{
    const char *end = xpi_end_of(paint);
    if (xpi_svg_take(&paint, '#'))
        return end[-1] == '0' && (paint.size == 4 || (paint.size == 8 && end[-2] == '0'));
    xpsc_text alpha = xpi_svg_until(&(xpsc_text){paint.data, paint.size}, ')');
    bool slash = xpi_text_contains(alpha, "/");
    for (int i = 0; i < (slash ? 1 : 3); i++)
        xpi_svg_until(&alpha, slash ? '/' : ',');
    return is_zero(alpha) || xpi_svg_says(paint, "transparent");
}

static xpsc_status inherit_style(xpi_svg_reader *reader, xpi_svg_level *level,
                                 const xpi_svg_site *site, xpsc_error *err)
{
    xpi_svg_style style = xpi_svg_style_of(&reader->document, level->element);
    const xpsc_text *values = style.values;
    if (is_set(values[XPI_SVG_FILL]))
        level->filled = is_in_use(values[XPI_SVG_FILL]) && !is_clear(values[XPI_SVG_FILL]);
    if (is_set(values[XPI_SVG_FILL_OPACITY]))
        level->clear_fill = is_zero(values[XPI_SVG_FILL_OPACITY]);
    if (is_set(values[XPI_SVG_FILL_RULE]))
        level->even_odd = xpi_svg_says(values[XPI_SVG_FILL_RULE], "evenodd");
    if (is_set(values[XPI_SVG_VISIBILITY]))
        level->visible = xpi_svg_says(values[XPI_SVG_VISIBILITY], "visible");
    level->displayed &=
        !xpi_svg_says(values[XPI_SVG_DISPLAY], "none") && !is_zero(values[XPI_SVG_OPACITY]);
    if (is_in_use(values[XPI_SVG_CLIP_PATH]) || is_in_use(values[XPI_SVG_MASK]))
        xpi_import_skip(reader->importer, "clips and masks, whose shapes are taken whole");
    if (is_in_use(values[XPI_SVG_CSS_TRANSFORM]))
        return xpi_svg_fail(err, site, "svg-transform", "give it as a transform attribute", "%s",
                            "a transform in a style is not read");
    XPI_TRY(xpi_svg_apply_transform(site, level->element, &style, level->viewport, &level->matrix,
                                    err));
    if (!style.unread.size)
        return XPSC_OK;
    return xpi_warn(reader->context, err, site->place, "svg-style",
                    "check the shapes, or say it with plain attributes",
                    "%s: the style \"%.*s\" is not understood, and was ignored", site->label,
                    XPI_QUOTE(style.unread));
}

static xpsc_status spend(xpi_svg_reader *reader, const xpi_svg_level *level,
                         const xpi_svg_site *site, xpsc_error *err)
{
    uint64_t before = reader->work;
    reader->work += WORK_OF_AN_ELEMENT + level->element->size;
    for (size_t i = 0; i < XPI_SVG_INHERITED_COUNT; i++)
        reader->work += level->data[i].size;
    if (reader->work > FREE_WORK + MOST_GROWTH * reader->document.size)
        return xpi_fail(err, XPSC_E_LIMIT, site->place, "svg-clones", "unlink the clones",
                        "%s: with its clones, the drawing passes the limit of %d times its size",
                        site->label, MOST_GROWTH);
    return before >> 18 == reader->work >> 18
               ? XPSC_OK
               : xpi_progress(reader->context, reader->document.file, reader->work, 0, err);
}

static xpsc_status follow_clone(xpi_svg_reader *reader, xpi_svg_level *level,
                                const xpi_svg_site *site, xpsc_error *err)
{
    xpsc_text link = xpi_svg_trim(xpi_svg_get(level->element, "href"));
    level->only_child = true;
    level->child = xpi_svg_take(&link, '#') ? xpi_svg_find(&reader->document, link) : NULL;
    if (!level->child)
        xpi_import_skip(reader->importer, "clones whose original is not in this file");
    return xpi_svg_shift(site, level->element, level->viewport, &level->matrix, err);
}

/* Say which elements lie below a container. */
static xpsc_status open_container(xpi_svg_reader *reader, xpi_svg_level *level,
                                  const xpi_svg_element *user, const xpi_svg_site *site,
                                  xpsc_error *err)
{
    const xpi_svg_element *element = level->element;
    if (xpi_svg_is(element, "use"))
        return follow_clone(reader, level, site, err);
    level->reversed = xpsc_text_is(xpi_svg_get(element, "data-xpsc-order"), "reverse");
    level->only_child = xpi_svg_is(element, "switch");
    level->child = level->reversed ? element->last : element->first;
    while (level->only_child && level->child &&
           (xpi_svg_get(level->child, "requiredExtensions").data ||
            is_one_of(level->child, "title desc metadata"))) {
        reader->work += WORK_OF_AN_ELEMENT;
        level->child = level->child->next;
    }
    if (element->parent && is_one_of(element, "svg symbol"))
        return xpi_svg_enter_viewport(site, element, user, &level->viewport, &level->matrix, err);
    return XPSC_OK;
}

/* `level` is a copy of the one above, and becomes that of `element`. */
static xpsc_status visit(xpi_svg_reader *reader, xpi_svg_level level,
                         const xpi_svg_element *element, xpsc_error *err)
{
    const xpi_svg_element *user =
        level.element && xpi_svg_is(level.element, "use") ? level.element : NULL;
    xpi_svg_site site = xpi_svg_site_of(&reader->document, element);
    level.element = element;
    level.cloned |= user != NULL;
    if (!level.cloned)
        level.draw_order = element->draw_order;
    inherit_data(&level);
    XPI_TRY(spend(reader, &level, &site, err));
    xpsc_text kind = level.data[XPI_SVG_KIND];
    if (xpsc_text_is(kind, "decoration") || xpsc_text_is(kind, "frame"))
        return XPSC_OK;
    bool shape = is_one_of(element, "path rect circle ellipse line polyline polygon");
    if (!shape && !is_one_of(element, user ? "g svg a use switch symbol" : "g svg a use switch")) {
        if (is_one_of(element, "text flowRoot"))
            xpi_import_skip(reader->importer, "texts that are not converted to paths");
        else if (is_one_of(element, "image foreignObject"))
            xpi_import_skip(reader->importer, "images");
        return XPSC_OK;
    }

    XPI_TRY(inherit_style(reader, &level, &site, err));
    if (!level.frame && element->frame_count == 1)
        level.frame = &reader->frames.items[element->frame];
    if (shape)
        return xpi_svg_import_shape(reader, &level, &site, err);
    if (reader->levels.count == XPI_SVG_MOST_DEPTH)
        return xpi_fail(err, XPSC_E_LIMIT, site.place, "too-deep",
                        "unlink any clone that holds itself",
                        "%s: the nesting of groups and clones passes the limit of %d", site.label,
                        XPI_SVG_MOST_DEPTH);
    XPI_TRY(open_container(reader, &level, user, &site, err));
    return XPI_PUSH(reader->context, reader->levels, level, err);
}

static xpsc_status walk(xpi_svg_reader *reader, xpsc_error *err)
{
    const xpi_svg_element *root = reader->document.root;
    xpi_svg_level outside = {.matrix = xpi_svg_scaling(1, 1),
                             .viewport = xpi_svg_root_viewport(root),
                             .filled = true,
                             .displayed = true,
                             .visible = true,
                             .frame = reader->frames.count == 1 ? reader->frames.items : NULL};
    XPI_TRY(visit(reader, outside, root, err));
    while (reader->levels.count) {
        xpi_svg_level *level = &reader->levels.items[reader->levels.count - 1];
        const xpi_svg_element *child = level->child;
        if (!child) {
            reader->levels.count--;
            continue;
        }
        level->child = level->only_child ? NULL : level->reversed ? child->previous : child->next;
        XPI_TRY(visit(reader, *level, child, err));
    }
    return XPSC_OK;
}

static xpsc_status import(xpi_svg_reader *reader, xpsc_source *source, xpsc_error *err)
{
    XPI_TRY(xpi_svg_document_read(source, &reader->document, err));
    XPI_TRY(xpsc_path_builder_new(reader->context, &reader->drawn, err));
    for (size_t i = 0; i < reader->document.other_rules; i++)
        xpi_import_skip(
            reader->importer,
            "style rules that are not for one name, class or ID, or are not understood");
    XPI_TRY(xpi_svg_find_frames(reader, err));
    XPI_TRY(xpi_svg_number_layers(&reader->document, err));
    XPI_TRY(walk(reader, err));
    return xpi_svg_end_frames(reader, err);
}

xpsc_status xpi_svg_import(xpsc_source *source, xpi_importer *importer,
                           const xpsc_convert_options *options, xpsc_error *err)
{
    const xpsc_context *context = xpi_source_context(source);
    xpi_svg_reader reader = {.context = context, .options = options, .importer = importer};
    xpsc_status status = import(&reader, source, err);
    xpi_svg_document_free(&reader.document);
    xpsc_path_builder_free(reader.drawn);
    xpi_free(context, reader.frames.items);
    xpi_free(context, reader.levels.items);
    xpi_free(context, reader.points.items);
    xpi_free(context, reader.texture_points.items);
    xpi_free(context, reader.paths.items);
    xpi_free(context, reader.textures.items);
    xpi_free(context, reader.chosen.items);
    xpi_style_table_clear(context, &reader.styles);
    xpi_svg_rings_free(context, &reader.rings);
    xpi_free(context, reader.scales.items);
    return status;
}
