/* Taking items out of a tile by kind, definition, airport filter or position. */
#include "dsf/format.h"
#include "dsf/properties.h"
#include "edit/assembly.h"
#include "geom/vector.h"

/* The first bits are the polygons', by xpsc_dsf_polygon_type. */
#define POLYGON(type) (1 << XPSC_DSF_##type)

enum {
    POLYGONS = 0xFFFF,
    OBJECTS = 1 << 16,
    ROADS = 1 << 17,
    PATCHES = 1 << 18,
    RASTERS = 1 << 19,
    EXCLUSIONS = 1 << 20,
    ITEMS = EXCLUSIONS - 1
};

static const xpi_kind_word kind_list[] = {
    {"objects", "object", OBJECTS},
    {"polygons", "polygon", POLYGONS},
    {"lines", "line", POLYGON(LINE)},
    {"strings", "string", POLYGON(STRING)},
    {"draped", "draped", POLYGON(DRAPED_POLYGON)},
    {"facades", "facade", POLYGON(FACADE)},
    {"forests", "forest", POLYGON(FOREST)},
    {"beaches", "beach", POLYGON(BEACH)},
    {"autogen", "autogen", POLYGON(AUTOGEN_BLOCK) | POLYGON(AUTOGEN_STRING)},
    {"roads", "road", ROADS},
    {"networks", "network", ROADS},
    {"patches", "patch", PATCHES},
    {"rasters", "raster", RASTERS},
    {"mesh", "terrain", PATCHES | RASTERS},
    {"overlays", "overlay", OBJECTS | POLYGONS | ROADS},
    {"exclusions", "exclusion", EXCLUSIONS},
    {NULL, NULL, 0},
};

static const xpi_kinds kinds = {
    kind_list,
    "name objects, polygons, lines, strings, draped, facades, forests, beaches, autogen, roads, "
    "patches, rasters, mesh, overlay or exclusions, or a pattern such as *.obj, or roads:SUBTYPE",
    ITEMS, ROADS};

typedef struct extraction {
    xpi_selection *selection;
    XPI_ARRAY(bool) airports; /* Whether each filter is selected. */
    uint64_t last_filter;     /* Its offset, which tells the second reading from the first. */
    bool terrain_kept, terrain_dropped;
    bool needs_elevation;   /* Kept terrain takes its heights from that raster. */
    bool elevation_dropped; /* The raster is there, and was named to be dropped. */
} extraction;

static uint32_t class_of(const xpsc_dsf_item *item)
{
    switch (item->kind) {
    case XPSC_DSF_OBJECT:
        return OBJECTS;
    case XPSC_DSF_POLYGON:
        return 1u << xpsc_dsf_polygon_layout(item->name, item->parameter, item->points.planes).type;
    case XPSC_DSF_ROAD:
        return ROADS;
    case XPSC_DSF_PATCH:
    case XPSC_DSF_PRIMITIVE:
        return PATCHES;
    case XPSC_DSF_RASTER:
        return RASTERS;
    default:
        return 0;
    }
}

static xpsc_point centre_of(const xpsc_dsf_points *points)
{
    xpsc_box box = points->count ? xpi_box_empty() : (xpsc_box){{0, 0}, {0, 0}};

    for (size_t i = 0; i < points->count; i++)
        box = xpi_box_with(box, (xpsc_point){xpi_dsf_point_value(points, i, 0),
                                             xpi_dsf_point_value(points, i, 1)});
    return xpi_times(xpi_add(box.min, box.max), 0.5);
}

static xpsc_status test_property(extraction *work, const xpsc_dsf_item *item, bool *kept,
                                 xpsc_error *err)
{
    bool selected;

    if (xpi_dsf_key_of(item->name) == XPI_DSF_EXCLUSION)
        *kept = xpi_selects_kind(work->selection, EXCLUSIONS, 0, item->name, 0);
    if (xpi_dsf_key_of(item->name) != XPI_DSF_AIRPORT_FILTER || item->offset <= work->last_filter)
        return XPSC_OK;
    work->last_filter = item->offset;
    XPI_TRY(xpi_selects_airport(work->selection, item->value, false, &selected, err));
    return XPI_PUSH(work->selection->context, work->airports, selected, err);
}

static bool is_at_selected_airport(const extraction *work, const xpsc_dsf_item *item,
                                   uint32_t class_bit)
{
    return work->selection->options.airport_count == 0 ||
           (!(class_bit & (PATCHES | RASTERS)) && item->filter >= 0 &&
            (size_t)item->filter < work->airports.count && work->airports.items[item->filter]);
}

static void note_primitive(extraction *work, const xpsc_dsf_points *points, bool kept)
{
    *(kept ? &work->terrain_kept : &work->terrain_dropped) = true;
    for (size_t i = 0; kept && points->planes > 2 && !work->needs_elevation && i < points->count;
         i++)
        work->needs_elevation = xpi_dsf_is_from_raster(xpi_dsf_point_value(points, i, 2));
}

static xpsc_status test_item(void *user, const xpsc_dsf_item *item, bool *kept, xpsc_error *err)
{
    extraction *work = user;
    uint32_t class_bit = class_of(item);

    if (item->kind == XPSC_DSF_PROPERTY)
        return test_property(work, item, kept, err);
    if (!class_bit)
        return XPSC_OK;
    *kept = xpi_selects_kind(work->selection, class_bit, ITEMS | EXCLUSIONS, item->name,
                             item->subtype) &&
            is_at_selected_airport(work, item, class_bit);
    /* A patch has no position, and comes with the first of its primitives that is kept. */
    if (*kept && work->selection->options.has_box && item->kind != XPSC_DSF_RASTER)
        *kept = item->kind != XPSC_DSF_PATCH &&
                xpi_selects_point(work->selection, centre_of(&item->points));
    if (item->kind == XPSC_DSF_PRIMITIVE)
        note_primitive(work, &item->points, *kept);
    /* Rasters come before the terrain, so this is known only at the second reading. */
    if (item->kind == XPSC_DSF_RASTER && work->needs_elevation &&
        xpsc_text_is(item->name, XPI_DSF_ELEVATION_RASTER)) {
        *kept = xpi_selects_kind(work->selection, RASTERS, 0, item->name, 0);
        work->elevation_dropped = !*kept;
    }
    return XPSC_OK;
}

static xpsc_status extract_items(extraction *work, xpsc_source *source, xpsc_sink *sink,
                                 uint64_t *items, xpsc_error *err)
{
    xpi_selection *selection = work->selection;
    xpi_assembly assembly = {
        .context = selection->context, .test = test_item, .user = work, .err = err};

    XPI_TRY(xpi_selection_init(selection, &kinds, err));
    XPI_TRY(xpi_assemble(&assembly, &source, 1, selection->options.dsf, sink, items));
    XPI_TRY(xpi_selection_finish(selection, err));
    if (work->elevation_dropped)
        XPI_TRY(xpi_warn(selection->context, err, xpi_in_file(selection->file), "no-elevation",
                         "keep the elevation raster, or add another to the result",
                         "the terrain takes its heights from the elevation raster, which is "
                         "dropped, so they are now meaningless"));
    if (!work->terrain_kept || !work->terrain_dropped)
        return XPSC_OK;
    return xpi_warn(selection->context, err, xpi_in_file(selection->file), "partial-mesh",
                    "for a tile that X-Plane can use, keep all the terrain or drop it",
                    "only part of the terrain is kept, so the mesh has holes");
}

xpsc_status xpi_extract_dsf(xpsc_source *source, xpsc_sink *sink, xpi_selection *selection,
                            xpsc_edit_summary *summary, xpsc_error *err)
{
    extraction work = {.selection = selection};
    xpsc_status status = extract_items(&work, source, sink, &summary->items, err);

    xpi_free(selection->context, work.airports.items);
    return status;
}
