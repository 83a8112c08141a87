/* Features and properties as the items of tiles. Polygons and exclusions have files of their own.
 */
#include "build/tiles.h"

#include "base/number.h"
#include "build/network.h"
#include "dsf/exclusions.h"
#include "dsf/format.h"
#include "dsf/reader.h"
#include "dsf/write/plan.h"
#include "features/traits.h"
#include "geom/scaled_frame.h"
#include "io/folder.h"
#include "io/sink.h"

#define LOCAL_ROAD 50
#define HIGHEST_LEVEL 5

/* X-Plane finds a tile by its name, such as +47-123.dsf. */
static bool corner_from_name(const char *path, xpsc_point *corner)
{
    const char *name = xpi_base_name(path);
    int west, south;
    if (!xpi_dsf_parse_tile_name(xpsc_text_of(name), &west, &south) ||
        name[XPI_DSF_NAME_SIZE] != '.')
        return false;
    *corner = (xpsc_point){west, south};
    return true;
}

xpsc_status xpi_tile_builder_new(xpi_importer *importer, xpsc_error *err)
{
    xpi_tile_builder *dsf = importer->dsf = xpi_alloc_zeroed(importer->context, 1, sizeof *dsf);
    if (!dsf)
        return xpi_fail_memory(err);
    dsf->store.context = importer->context;
    dsf->precision = xpi_min(importer->options.tolerance / 5, 0.01);
    dsf->snap = dsf->precision / XPI_DSF_METRES_PER_DEGREE;
    dsf->named = importer->sink && corner_from_name(xpi_sink_name(importer->sink), &dsf->corner);
    dsf->bounds = dsf->excluded = xpi_box_empty();
    return XPSC_OK;
}

static void forget_input(const xpsc_context *context, xpi_tile_builder *dsf)
{
    xpi_old_levels_clear(context, &dsf->old_levels);
    xpi_text_set_free(context, &dsf->filters);
    dsf->filters = (xpi_text_set){0};
    dsf->last_filter = (xpsc_text){0};
}

xpsc_status xpi_tile_builder_end_input(xpi_importer *importer, xpsc_error *err)
{
    xpi_tile_builder *dsf = importer->dsf;
    XPI_TRY(xpi_old_levels_report(importer->context, &dsf->old_levels, importer->name, err));
    forget_input(importer->context, dsf);
    return XPSC_OK;
}

void xpi_tile_builder_free(xpi_importer *importer)
{
    xpi_tile_builder *dsf = importer->dsf;
    if (!dsf)
        return;
    forget_input(importer->context, dsf);
    xpi_held_store_free(&dsf->store);
    xpi_free(importer->context, dsf->properties.items);
    xpi_free(importer->context, dsf->text.items);
    xpi_free(importer->context, dsf->ring.items);
    xpi_free(importer->context, dsf->corners.items);
    xpi_free(importer->context, dsf);
}

xpsc_status xpi_tile_objection(const xpi_importer *importer, const xpi_import_feature *feature,
                               const char *code, const char *remedy, const char *cause,
                               xpsc_error *err)
{
    return feature->from_tile ? xpi_import_warn(importer, err, feature, code, remedy, "%s", cause)
                              : xpi_import_fail(err, feature, code, remedy, "%s", cause);
}

static void declare_corner(xpi_tile_builder *dsf, size_t axis, xpsc_text value)
{
    int64_t degrees;
    const char *end = xpi_end_of(value);
    if (dsf->named || !value.size || xpi_parse_int(value.data, end, &degrees) != end ||
        degrees < -180 || degrees > 180)
        return;
    *(axis ? &dsf->corner.y : &dsf->corner.x) = (double)degrees;
    dsf->declared[axis] = true;
}

/* Sets `*done` unless the value is malformed. */
static xpsc_status take_raw_exclusion(xpi_importer *importer, const xpi_import_feature *about,
                                      xpsc_text name, xpsc_text value, bool *done, xpsc_error *err)
{
    xpi_tile_builder *dsf = importer->dsf;
    xpi_path_points ring = {0};
    xpsc_status status = xpi_exclusion_ring(importer->context, value, &ring, err);
    xpi_import_feature feature = {.place = about->place,
                                  .label = about->label,
                                  .kind = XPSC_FEATURE_EXCLUSION,
                                  .geometry = XPSC_GEOMETRY_AREA,
                                  .paths = &(xpsc_path){ring.items, ring.count, true},
                                  .path_count = 1,
                                  .draw_order = about->draw_order,
                                  .airport =
                                      about->airport.size ? about->airport : dsf->last_filter,
                                  .from_tile = true,
                                  .excludes = xpi_dsf_exclusion_kind(name),
                                  .exclusion = value};
    *done = ring.count && xpi_dsf_exclusion_name(feature.excludes);
    if (status == XPSC_OK && *done)
        status = xpi_tile_builder_feature(importer, &feature, err);
    xpi_free(importer->context, ring.items);
    return status;
}

static xpsc_status keep_property(xpi_importer *importer, const xpi_import_feature *about,
                                 xpi_tile_property property, xpsc_error *err)
{
    xpsc_text label = xpsc_text_of(about->label);
    property.airport = about->airport.size ? about->airport : importer->dsf->last_filter;
    XPI_TRY(xpi_import_keep(importer, &property.name, err));
    XPI_TRY(xpi_import_keep(importer, &property.value, err));
    XPI_TRY(xpi_import_keep(importer, &property.airport, err));
    XPI_TRY(xpi_import_keep(importer, &label, err));
    property.place = xpi_import_place(importer, about);
    property.label = label.data;
    return XPI_PUSH(importer->context, importer->dsf->properties, property, err);
}

xpsc_status xpi_import_property(xpi_importer *importer, const xpi_import_feature *about,
                                xpsc_text name, xpsc_text value, xpsc_error *err)
{
    xpi_tile_builder *dsf = importer->dsf;
    xpi_dsf_key key = xpi_dsf_key_of(name);
    if (!dsf) {
        xpi_import_skip(importer, "properties of a tile");
        return XPSC_OK;
    }
    importer->has_taken |= !importer->folder;
    dsf->old_levels.newer |= about->draw_order != 0;
    if (importer->input_format != XPSC_FORMAT_SVG)
        XPI_TRY(xpi_old_levels_note(importer->context, &dsf->old_levels, name, value, err));
    if (key == XPI_DSF_WEST || key == XPI_DSF_SOUTH)
        declare_corner(dsf, key == XPI_DSF_SOUTH, value);
    if (key == XPI_DSF_AIRPORT_FILTER) {
        uint32_t number;
        XPI_TRY(xpi_text_set_add(importer->context, &dsf->filters, value, &number, err));
        dsf->last_filter = dsf->filters.texts.items[number];
    }
    bool done = key != XPI_DSF_OTHER_KEY && (key != XPI_DSF_AUTHORSHIP || importer->folder);
    if (key == XPI_DSF_EXCLUSION)
        XPI_TRY(take_raw_exclusion(importer, about, name, value, &done, err));
    if (!done && importer->folder)
        xpi_import_skip(importer, "properties of a tile");
    else if (!done)
        return keep_property(importer, about, (xpi_tile_property){.name = name, .value = value},
                             err);
    return XPSC_OK;
}

static xpsc_status add_objects(xpi_tile_feature *work, xpsc_error *err)
{
    const xpi_import_feature *feature = &work->feature;
    if (feature->height && xpi_text_has_extension(work->item.facts.name, ".agp"))
        XPI_TRY(xpi_tile_objection(work->importer, feature, "bad-property",
                                   "put it on the ground, or use an .obj",
                                   "an .agp cannot have a height", err));
    work->item.facts.heading = feature->heading;
    if (!feature->pool || feature->heading != 360)
        work->item.facts.heading -= 360 * floor(feature->heading / 360);
    if (feature->pool && feature->pool->planes == (feature->height ? 4 : 3))
        work->item.pool = *feature->pool;
    work->form = (xpi_import_form){.geometry = XPSC_GEOMETRY_POINTS, .heights = feature->height};
    return xpi_place_feature(work, err);
}

static xpsc_status hold_roads(xpi_tile_feature *work, const xpi_tile_part *part, xpsc_error *err)
{
    xpi_tile_part road = *part;
    for (road.count = 1; road.paths < part->paths + part->count; road.paths++) {
        xpsc_box box = xpsc_path_bounds(*road.paths);
        if (work->feature.verbatim && !work->item.facts.is_part
                ? road.paths->count > 1
                : xpi_metres_between(box.min, box.max) > XPI_MEETING_DISTANCE)
            XPI_TRY(xpi_hold_part(work, &road, err));
        else if (!work->item.facts.is_part)
            xpi_import_skip(work->importer, "roads of a single point");
    }
    return XPSC_OK;
}

static xpsc_status add_roads(xpi_tile_feature *work, xpsc_error *err)
{
    const xpi_import_feature *feature = &work->feature;
    uint32_t usual = work->importer->options.subtype;
    xpi_held_facts *facts = &work->item.facts;
    facts->parameter = feature->subtype ? *feature->subtype : usual ? usual : LOCAL_ROAD;
    memcpy(facts->levels, feature->levels, sizeof facts->levels);
    if (!feature->from_tile && feature->height != XPSC_DSF_MSL &&
        (xpi_min(facts->levels[0], facts->levels[1]) < 0 ||
         xpi_max(facts->levels[0], facts->levels[1]) > HIGHEST_LEVEL))
        XPI_TRY(xpi_import_warn(
            work->importer, err, feature, "road-level", "correct it, and leave tunnels out",
            "X-Plane stacks roads only on the levels from 0 to %d", HIGHEST_LEVEL));
    facts->fit = feature->fit;
    facts->numbered = feature->tile_tags;
    if (feature->pool && !xpi_crosses_tiles(work))
        work->item.pool = *feature->pool;
    work->form = (xpi_import_form){.geometry = XPSC_GEOMETRY_LINES,
                                   .tags = feature->tile_tags,
                                   .heights = feature->height == XPSC_DSF_MSL};
    work->hold = hold_roads;
    return xpi_place_feature(work, err);
}

/* X-Plane puts an apt.dat's IDs in capitals, and then compares filters exactly. */
static xpsc_status choose_airport(xpi_tile_feature *work, xpsc_error *err)
{
    xpi_importer *importer = work->importer;
    xpi_bytes *room = &importer->dsf->text;
    xpsc_text *id = &work->item.facts.airport;
    bool own = work->feature.airport.size;
    *id = own ? work->feature.airport : xpsc_text_of(importer->options.airport);
    if (id->size && !(own && work->feature.from_tile) &&
        !xpi_text_set_find(&importer->dsf->filters, *id, &(uint32_t){0})) {
        XPI_TRY(xpi_import_check_airport(&work->feature, *id, err));
        XPI_TRY(XPI_RESERVE(importer->context, *room, id->size, err));
        for (size_t i = 0; i < id->size; i++) {
            char c = id->data[i];
            room->items[i] = (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
        }
        id->data = room->items;
    }
    return xpi_import_keep(importer, id, err);
}

static xpsc_status choose_level(xpi_tile_feature *work, xpsc_error *err)
{
    xpi_tile_builder *dsf = work->importer->dsf;
    xpi_held_facts *facts = &work->item.facts;
    const int32_t *own = work->feature.density_level;
    facts->density_level = own ? *own : XPI_DSF_ALWAYS;
    dsf->old_levels.newer |= own || work->feature.draw_order;
    dsf->has_levels |= own || work->feature.from_tile || xpi_old_levels_apply(&dsf->old_levels);
    if (own)
        return XPSC_OK;
    return xpi_old_level(work->importer->context, &dsf->old_levels, facts->kind, facts->name,
                         facts->airport.data, facts->height, &facts->density_level, err);
}

xpsc_status xpi_tile_builder_feature(xpi_importer *importer, const xpi_import_feature *feature,
                                     xpsc_error *err)
{
    xpi_tile_feature work = {
        .importer = importer,
        .feature = *feature,
        .item = {.facts = {.order = xpi_import_order(importer, feature->draw_order),
                           .place = xpi_import_place(importer, feature),
                           .kind = feature->kind,
                           .height = feature->height,
                           .from_tile = feature->from_tile,
                           .verbatim = feature->verbatim},
                 .label = feature->label ? feature->label : "a feature"}};
    xpi_held_facts *facts = &work.item.facts;
    if (facts->kind != XPSC_FEATURE_EXCLUSION)
        XPI_TRY(xpi_import_definition(importer, feature, &facts->kind, &facts->name, err));
    if (facts->kind == XPSC_FEATURE_OTHER)
        return XPSC_OK;
    importer->has_taken = true;
    XPI_TRY(xpi_import_keep(importer, &facts->name, err));
    XPI_TRY(choose_airport(&work, err));
    XPI_TRY(choose_level(&work, err));
    return facts->kind == XPSC_FEATURE_OBJECT    ? add_objects(&work, err)
           : facts->kind == XPSC_FEATURE_ROAD    ? add_roads(&work, err)
           : facts->kind == XPSC_FEATURE_POLYGON ? xpi_add_polygon(&work, err)
                                                 : xpi_add_exclusions(&work, err);
}
