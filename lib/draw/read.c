/* Reading scenery onto a sheet: which scene each feature joins, and what is kept beside shapes. */
#include "draw/scene.h"

#include "base/text.h"
#include "dsf/properties.h"
#include "dsf/roads.h"
#include "features/reader.h"
#include "geom/vector.h"

/* An overlay's items that no filter gives to an airport are near it within this many degrees. */
#define NEAR 0.02

typedef struct visit {
    xpi_svg_sheet *sheet;
    xpi_svg_reading reading;
    xpsc_text airport;    /* Of an overlay, only this airport's part is wanted. */
    xpi_svg_scene *scene; /* NULL while the features are not wanted. */
    bool has_chosen;
} visit;

static xpsc_status take_header(xpi_svg_sheet *sheet, xpi_svg_scene *scene,
                               const xpsc_feature *feature, xpsc_error *err)
{
    if (scene->has_header || !feature->row || feature->row->code == XPSC_APT_OPAQUE)
        return XPSC_OK;
    scene->has_header = true;
    scene->elevation_ft = feature->row->as.airport.elevation_ft;
    scene->name = feature->name;
    return xpi_svg_hold_text(sheet, &scene->name, err);
}

static void find_sites(xpi_svg_sheet *sheet)
{
    for (size_t i = 0; !sheet->has_tile && i < sheet->scenes.count; i++) {
        xpi_svg_scene *scene = &sheet->scenes.items[i];
        scene->has_overlay = scene->items.count > 0;
        scene->site = xpi_box_empty();
        for (size_t j = 0; j < scene->items.count; j++)
            scene->site = xpi_box_union(scene->site, xpi_svg_points_box(&scene->items.items[j]));
    }
}

static xpi_svg_scene *scene_under(const visit *self, const xpsc_feature *feature)
{
    const xpi_svg_sheet *sheet = self->sheet;
    xpi_svg_scene *nearest = sheet->scenes.items, *own;
    xpsc_box box = xpsc_path_bounds(feature->paths[0]);
    if (self->airport.size) {
        xpsc_box around = xpi_box_grown(box, NEAR);
        bool wanted = feature->airport.size
                          ? xpi_text_equal_folded(feature->airport, self->airport)
                          : nearest->has_overlay && xpi_boxes_meet(&nearest->site, &around);
        return wanted ? nearest : NULL;
    }
    if (feature->airport.size && (own = xpi_svg_find_scene(sheet, feature->airport)))
        return own;
    for (xpi_svg_scene *scene = nearest + 1; scene < sheet->scenes.items + sheet->scenes.count;
         scene++)
        if (xpi_box_distance_squared(&scene->site, box.min) <
            xpi_box_distance_squared(&nearest->site, box.min))
            nearest = scene;
    return nearest;
}

static xpsc_status choose_scene(visit *self, const xpsc_feature *feature, xpsc_error *err)
{
    xpi_svg_sheet *sheet = self->sheet;
    xpsc_text id = feature->item ? (xpsc_text){0} : feature->airport;
    bool goes_on = self->has_chosen && feature->kind != XPSC_FEATURE_AIRPORT;
    self->has_chosen = true;
    if (!sheet->scenes.count || (self->reading == XPI_READ_ALL && !goes_on))
        XPI_TRY(xpi_svg_add_scene(sheet, id, &self->scene, err));
    else if (!goes_on)
        self->scene = xpi_svg_find_scene(sheet, id);
    if (self->reading == XPI_READ_OVERLAY)
        self->scene = scene_under(self, feature);
    return XPSC_OK;
}

static void note_controls(xpi_svg_sheet *sheet, xpsc_text text)
{
    if (!xpi_xml_can_carry(text))
        xpi_lose(&sheet->losses, "control characters in names");
}

static xpsc_status keep_row(xpi_svg_sheet *sheet, xpi_svg_scene *scene, xpsc_text row,
                            xpsc_error *err)
{
    XPI_TRY(xpi_svg_account(sheet, row.size + 1, err));
    XPI_TRY(xpi_bytes_append(sheet->context, &scene->rows, row.data, row.size, err));
    return xpi_bytes_append(sheet->context, &scene->rows, "\n", 1, err);
}

static xpsc_status keep_property(const visit *self, const xpsc_dsf_item *item, xpsc_error *err)
{
    xpi_svg_sheet *sheet = self->sheet;
    /* A pack may have several tiles, so an import finds the tile by where the features are. */
    if (self->reading == XPI_READ_OVERLAY && xpi_dsf_key_of(item->name) <= XPI_DSF_NORTH)
        return XPSC_OK;
    xpsc_text texts[] = {item->name, item->value};
    for (size_t i = 0; i < XPI_COUNT_OF(texts); i++) {
        note_controls(sheet, texts[i]);
        XPI_TRY(xpi_svg_hold_text(sheet, &texts[i], err));
        XPI_TRY(XPI_PUSH(sheet->context, sheet->properties, texts[i], err));
    }
    return xpi_svg_account(sheet, sizeof texts, err);
}

static bool is_kept_as_row(const xpi_svg_sheet *sheet, const xpsc_feature *feature)
{
    return sheet->editable && feature->row && feature->row->code > 0 &&
           !(feature->apt && feature->path_count);
}

static xpsc_status take_feature(const visit *self, const xpsc_feature *feature,
                                xpsc_feature_traits traits, xpsc_error *err)
{
    xpi_svg_sheet *sheet = self->sheet;
    bool as_row = is_kept_as_row(sheet, feature);
    note_controls(sheet, as_row ? feature->row->text : feature->name);
    if (feature->item)
        note_controls(sheet, feature->airport);
    if (sheet->editable && feature->item && feature->item->draped && feature->path_count &&
        xpi_road_has_inner_levels(feature->paths[0]))
        xpi_lose_part(&sheet->losses, XPI_ROAD_INNER_LEVELS, feature);
    if (as_row)
        XPI_TRY(keep_row(sheet, self->scene, feature->row->text, err));
    if (feature->kind == XPSC_FEATURE_AIRPORT)
        return take_header(sheet, self->scene, feature, err);
    if (!feature->geometry || (feature->kind == XPSC_FEATURE_EXCLUSION && !sheet->editable))
        return XPSC_OK;
    return xpi_svg_add_feature(sheet, self->scene, feature, &traits,
                               self->reading == XPI_READ_BEFORE ? XPI_LAYER_BEFORE : XPI_LAYERS,
                               err);
}

static xpsc_status read_features(visit *self, xpsc_feature_reader *reader, xpsc_error *err)
{
    xpi_svg_sheet *sheet = self->sheet;
    for (;;) {
        const xpsc_feature *feature;
        XPI_TRY(xpsc_feature_next(reader, &feature, err));
        sheet->features++;
        sheet->has_tile |= feature->item != NULL;
        if (feature->row && feature->row->code == XPSC_APT_VERSION && !sheet->version.size) {
            sheet->version = feature->row->text;
            note_controls(sheet, sheet->version);
            XPI_TRY(xpi_svg_hold_text(sheet, &sheet->version, err));
        }
        if (feature->kind == XPSC_FEATURE_AIRPORT || feature->geometry ||
            is_kept_as_row(sheet, feature)) {
            XPI_TRY(choose_scene(self, feature, err));
            if (self->scene)
                XPI_TRY(take_feature(self, feature, xpi_feature_traits(reader), err));
        } else if (sheet->editable && feature->item && feature->item->kind == XPSC_DSF_PROPERTY) {
            XPI_TRY(keep_property(self, feature->item, err));
        } else {
            xpi_lose_feature(&sheet->losses, feature);
        }
    }
}

xpsc_status xpi_svg_read_scenery(xpi_svg_sheet *sheet, xpsc_source *source,
                                 const xpsc_convert_options *options, xpi_svg_reading reading,
                                 xpsc_error *err)
{
    visit self = {.sheet = sheet, .reading = reading, .airport = xpsc_text_of(options->airport)};
    xpsc_convert_options wanted = *options;
    xpsc_feature_reader *reader;
    if (reading == XPI_READ_OVERLAY) {
        wanted.airport = NULL;
        find_sites(sheet);
    }
    XPI_TRY(xpi_interpreting_reader_new(source, &wanted, &reader, err));
    xpsc_status status = read_features(&self, reader, err);
    xpsc_feature_reader_free(reader);
    return status == XPSC_END ? XPSC_OK : status;
}
