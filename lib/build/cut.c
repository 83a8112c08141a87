/* Cutting paths at the borders of tiles: the tiles that they span are halved until one is left. */
#include "build/figure.h"

#include "base/hash.h"
#include "geom/earth.h"
#include "geom/index.h"

#define MOST_DEPTH                                                                                 \
    48 /* Of halving. A figure that is still too large has its points in one place. */

/* The south-west corners of the first and last tiles, as longitude and latitude. */
typedef struct tile_range {
    int low[2], high[2];
} tile_range;

typedef struct ring {
    double area;
    size_t next; /* The next hole of the same outline, or SIZE_MAX. */
    size_t last;
} ring;

typedef struct cutter {
    const xpi_cutting *cutting;
    size_t spare_cuts; /* Within tiles. It ends the work on rings that lie on top of each other. */
    XPI_ARRAY(xpsc_path) paths, textures;
    XPI_ARRAY(ring) rings;
    XPI_ARRAY(size_t) outlines;
    xpi_box_index index;

    xpi_figure trail, simple; /* A ring so far; and the loops that it has made. */
    xpi_hash_index visits;    /* The trail's vertices. */
} cutter;

static tile_range range_of(xpsc_box box, double snap)
{
    const double low[] = {box.min.x, box.min.y}, high[] = {box.max.x, box.max.y};
    tile_range range;
    for (size_t axis = 0; axis < 2; axis++) {
        /* Controls may be anywhere, and take a curve far off the map. */
        double least = axis ? -90 : -720, most = axis ? 89 : 719;
        range.low[axis] = (int)xpi_clamp(floor(low[axis] + snap), least, most);
        range.high[axis] = (int)xpi_clamp(ceil(high[axis] - snap) - 1, range.low[axis], most);
    }
    return range;
}

bool xpi_is_in_one_tile(const xpsc_path *paths, size_t count, double snap, int *west, int *south)
{
    xpsc_box box = xpi_box_empty();
    for (size_t i = 0; i < count; i++)
        box = xpi_box_union(box, xpsc_path_bounds(paths[i]));
    tile_range range = range_of(box, snap);
    *west = range.low[0];
    *south = range.low[1];
    return range.high[0] == *west && range.high[1] == *south && *west >= -180 && *west < 180;
}

static xpsc_box bounds_of(const xpi_figure *figure)
{
    xpsc_box box = xpi_box_empty();
    for (size_t i = 0; i < figure->strands.count; i++)
        box = xpi_box_union(box, xpsc_path_bounds(xpi_strand_path(figure, 0, i)));
    return box;
}

/* Each longitude is taken to be within half a turn of the one before. */
static xpsc_status load(const xpi_cutting *cutting, const xpsc_path *paths,
                        const xpsc_path *textures, size_t count, double snap, xpi_figure *figure,
                        xpsc_error *err)
{
    for (size_t i = 0; i < count; i++) {
        xpi_strand strand = {.closed = paths[i].closed};
        XPI_TRY(xpi_figure_begin(cutting->context, figure, strand, err));
        double last = paths[0].points[0].x;
        for (size_t j = 0; j < paths[i].count; j++) {
            xpsc_path_point point = paths[i].points[j];
            if (cutting->geometry != XPSC_GEOMETRY_POINTS)
                last = point.x = xpi_longitude_near(point.x, last);
            if (point.role == XPSC_VERTEX)
                point = xpi_vertex_at(xpi_snapped(xpi_place_of(&point), snap), point.z, point.tag);
            XPI_TRY(xpi_figure_add(cutting->context, figure, &point,
                                   textures ? &textures[i].points[j] : &point, err));
        }
        if (cutting->geometry == XPSC_GEOMETRY_AREA && paths[i].count &&
            fabs(last - xpi_strand_path(figure, 0, i).points->x) > 180)
            return xpi_fail(err, XPSC_E_DATA, xpi_nowhere(), "wrong-geometry",
                            "divide it at two meridians", "a ring goes right round the Earth");
    }
    return XPSC_OK;
}

static xpsc_status choose(cutter *work, const xpi_figure *figure, size_t strand, xpsc_error *err)
{
    const xpsc_context *context = work->cutting->context;
    XPI_TRY(XPI_PUSH(context, work->paths, xpi_strand_path(figure, 0, strand), err));
    return XPI_PUSH(context, work->textures, xpi_strand_path(figure, figure->textured, strand),
                    err);
}

static xpsc_status give_chosen(cutter *work, const xpi_figure *figure, xpi_tile_part part,
                               xpsc_error *err)
{
    part.paths = work->paths.items;
    part.textures = figure->textured ? work->textures.items : NULL;
    part.count = work->paths.count;
    work->paths.count = work->textures.count = 0;
    return work->cutting->take(work->cutting->user, &part, err);
}

/* Put a hole on the list of the outline around it. Its vertices may touch that outline. */
static void place_hole(cutter *work, const xpi_figure *figure, size_t hole)
{
    xpsc_segment segment;
    if (!xpi_next_segment(xpi_strand_path(figure, 0, hole), &(size_t){0}, &segment))
        return;
    xpsc_point at = xpi_cubic_point(&segment.curve, 0.5);
    xpi_box_search search;
    xpi_box_search_start(&search, &work->index, xpi_box_of(at));
    for (size_t found; xpi_box_search_next(&search, &found);) {
        size_t outline = work->outlines.items[found];
        if (work->outlines.count == 1 ||
            xpsc_path_winding(xpi_strand_path(figure, 0, outline), at)) {
            ring *rings = work->rings.items;
            rings[outline].last = rings[rings[outline].last].next = hole;
            return;
        }
    }
}

/* Make a ring of the trail from its point `first` on, and take that off the trail. */
static xpsc_status close_loop(cutter *work, size_t first, xpsc_error *err)
{
    xpi_figure *trail = &work->trail;
    size_t count = trail->layers[0].count - first;
    trail->strands.items->count = trail->layers[0].count = trail->layers[1].count = first;
    XPI_TRY(
        xpi_figure_begin(work->cutting->context, &work->simple, (xpi_strand){.closed = true}, err));
    return xpi_figure_copy(work->cutting->context, &work->simple, trail, first, count, err);
}

static xpsc_status visit(cutter *work, const xpsc_path_point *point, xpsc_error *err)
{
    const xpi_path_points *trail = &work->trail.layers[0];
    const xpsc_point at = {point->x + 0.0, point->y + 0.0}; /* Adding 0 turns -0 into 0. */
    uint32_t hash = xpi_hash(0, &at, sizeof at);
    xpi_hash_probe probe = xpi_hash_find(&work->visits, hash);
    for (uint32_t earlier; xpi_hash_next(&work->visits, &probe, &earlier);)
        if (earlier < trail->count && !trail->items[earlier].role &&
            xpi_same(xpi_place_of(&trail->items[earlier]), at))
            return close_loop(work, earlier, err);
    return xpi_hash_add(work->cutting->context, &work->visits, hash, trail->count, err);
}

/* A ring meets itself where a hole touched a border. Its loops are outlines and holes of their own.
 */
static xpsc_status part_loops(cutter *work, const xpi_figure *figure, xpsc_error *err)
{
    const xpsc_context *context = work->cutting->context;
    xpi_figure_free(context, &work->simple);
    work->trail.textured = work->simple.textured = figure->textured;
    for (size_t i = 0; i < figure->strands.count; i++) {
        xpi_strand strand = figure->strands.items[i];
        work->trail.strands.count = 0;
        XPI_TRY(xpi_figure_begin(context, &work->trail, strand, err));
        for (size_t j = strand.first; j < strand.first + strand.count; j++) {
            const xpsc_path_point *point = &figure->layers[0].items[j];
            if (point->role == XPSC_VERTEX)
                XPI_TRY(visit(work, point, err));
            XPI_TRY(xpi_figure_copy(context, &work->trail, figure, j, 1, err));
        }
        XPI_TRY(close_loop(work, 0, err));
    }
    return XPSC_OK;
}

static xpsc_status give_polygons(cutter *work, const xpi_figure *figure, xpi_tile_part part,
                                 xpsc_error *err)
{
    const xpsc_context *context = work->cutting->context;
    work->rings.count = work->outlines.count = 0;
    xpi_box_index_clear(&work->index);
    for (size_t i = 0; i < figure->strands.count; i++) {
        xpsc_path path = xpi_strand_path(figure, 0, i);
        ring added = {xpsc_path_area(path), SIZE_MAX, i};
        XPI_TRY(XPI_PUSH(context, work->rings, added, err));
        if (added.area <= 0)
            continue;
        XPI_TRY(XPI_PUSH(context, work->outlines, i, err));
        XPI_TRY(xpi_box_index_add(context, &work->index, xpsc_path_bounds(path), err));
    }
    XPI_TRY(xpi_box_index_build(context, &work->index, XPI_BOXES_SCATTERED, err));
    for (size_t i = 0; i < work->rings.count; i++)
        if (work->rings.items[i].area < 0)
            place_hole(work, figure, i);
    for (size_t i = 0; i < work->outlines.count; i++) {
        for (size_t j = work->outlines.items[i]; j != SIZE_MAX; j = work->rings.items[j].next)
            XPI_TRY(choose(work, figure, j, err));
        XPI_TRY(give_chosen(work, figure, part, err));
    }
    return XPSC_OK;
}

/* Bring a figure in the tile at `corner` back from beyond 180 degrees. */
static xpi_tile_part wrap(xpi_figure *figure, const int corner[2])
{
    int turns = (int)floor((corner[0] + 180) / 360.0);
    for (size_t i = 0; turns && i < figure->layers[0].count; i++)
        figure->layers[0].items[i].x -= 360 * turns;
    return (xpi_tile_part){.west = corner[0] - 360 * turns, .south = corner[1]};
}

static xpsc_status give(cutter *work, xpi_figure *figure, const int corner[2], xpsc_error *err)
{
    xpi_tile_part part = wrap(figure, corner);
    if (work->cutting->geometry == XPSC_GEOMETRY_AREA) {
        XPI_TRY(part_loops(work, figure, err));
        return give_polygons(work, &work->simple, part, err);
    }
    for (size_t i = 0; i < figure->strands.count; i++) {
        memcpy(part.cut, figure->strands.items[i].cut, sizeof part.cut);
        XPI_TRY(choose(work, figure, i, err));
        XPI_TRY(give_chosen(work, figure, part, err));
    }
    return XPSC_OK;
}

/* Across the longer side of a figure, and on a line that the grids of both halves can have. */
static xpi_border middle_of(const xpi_figure *figure)
{
    xpsc_box box = bounds_of(figure);
    xpsc_point size = xpi_sub(box.max, box.min), middle = xpi_lerp(box.min, box.max, 0.5);
    bool parallel = size.y > size.x;
    double step = ldexp(1, ilogb(xpi_max(xpi_max(size.x, size.y), 1e-9)) - 1);
    return (xpi_border){parallel, round((parallel ? middle.y : middle.x) / step) * step};
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static xpsc_status halve(cutter *work, xpi_figure *figure, tile_range range, int depth,
                         xpsc_error *err)
{
    if (!figure->strands.count)
        return XPSC_OK;
    bool axis = range.high[1] - range.low[1] > range.high[0] - range.low[0];
    tile_range halves[] = {range, range};
    xpi_border border;
    if (range.high[axis] > range.low[axis]) {
        halves[1].low[axis] += (range.high[axis] - range.low[axis] + 1) / 2;
        halves[0].high[axis] = halves[1].low[axis] - 1;
        border = (xpi_border){axis, halves[1].low[axis]};
    } else if (work->cutting->polygons && depth < MOST_DEPTH && work->spare_cuts &&
               !xpi_fits_one_polygon(figure->strands.count, figure->layers[0].count)) {
        border = middle_of(figure);
        work->spare_cuts--;
    } else {
        return give(work, figure, range.low, err);
    }

    xpi_figure sides[] = {{.textured = figure->textured}, {.textured = figure->textured}};
    xpsc_status status = xpi_figure_divide(work->cutting, figure, border, sides, err);
    xpi_figure_free(work->cutting->context, figure);
    for (size_t side = 0; side < 2; side++) {
        if (status == XPSC_OK)
            status = halve(work, &sides[side], halves[side], depth + 1, err);
        xpi_figure_free(work->cutting->context, &sides[side]);
    }
    return status;
}

static xpsc_status place(cutter *work, xpi_figure *figure, xpsc_error *err)
{
    xpsc_box box = bounds_of(figure);
    tile_range range = range_of(xpi_box_of(xpi_lerp(box.min, box.max, 0.5)), 0);
    xpi_tile_part part = wrap(figure, range.low);
    for (size_t i = 0; i < figure->strands.count; i++)
        XPI_TRY(choose(work, figure, i, err));
    return give_chosen(work, figure, part, err);
}

xpsc_status xpi_cut(const xpi_cutting *cutting, const xpsc_path *paths, const xpsc_path *textures,
                    size_t count, xpsc_error *err)
{
    cutter work = {.cutting = cutting};
    xpi_figure figure = {.textured = textures != NULL};
    double snap = cutting->whole || cutting->geometry == XPSC_GEOMETRY_POINTS ? 0 : cutting->snap;
    xpsc_status status = load(cutting, paths, textures, count, snap, &figure, err);
    work.spare_cuts = MOST_DEPTH + count / 8 + figure.layers[0].count / 1024;
    if (status == XPSC_OK)
        status = cutting->whole ? place(&work, &figure, err)
                                : halve(&work, &figure, range_of(bounds_of(&figure), snap), 0, err);
    xpi_figure_free(cutting->context, &figure);
    xpi_free(cutting->context, work.paths.items);
    xpi_free(cutting->context, work.textures.items);
    xpi_free(cutting->context, work.rings.items);
    xpi_free(cutting->context, work.outlines.items);
    xpi_box_index_free(cutting->context, &work.index);
    xpi_figure_free(cutting->context, &work.trail);
    xpi_figure_free(cutting->context, &work.simple);
    xpi_free(cutting->context, work.visits.slots);
    return status;
}
