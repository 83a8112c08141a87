/*
 * The height of the ground. Triangles that follow one another mostly lie together, so the index
 * holds a box for every few, and stays small.
 */
#include "terrain/terrain.h"

enum {
    GROUP_SIZE = 8,
    /* From this many, positions are taken cell by cell, so that what they need is in the cache. */
    MANY_POSITIONS = 1 << 14,
    CELLS_ACROSS = 256,
    MOST_SHARED_GROUPS = 64
};

/* A point of a mesh's outer edge may decode as just outside: in degrees, and in triangles. */
#define BOX_SLACK 1e-12
#define EDGE_SLACK 1e-7

static xpsc_status decode_places(xpsc_terrain *terrain, uint32_t corner, xpsc_error *err)
{
    xpi_dsf_stored_pool *stored = xpi_terrain_pool_of(terrain, corner);

    XPI_TRY(xpi_dsf_use_pool(&terrain->tile, stored, err));
    xpsc_point *places = xpi_alloc(terrain->tile.context, stored->pool.count, sizeof *places);
    if (!places)
        return xpi_fail_memory(err);
    for (size_t i = 0; i < stored->pool.count; i++)
        places[i] =
            (xpsc_point){xpi_dsf_pool_value(stored, i, 0), xpi_dsf_pool_value(stored, i, 1)};
    terrain->pools[corner >> 16].places = places;
    return XPSC_OK;
}

XPI_INLINE xpsc_point place_of(const xpsc_terrain *terrain, uint32_t corner)
{
    return terrain->pools[corner >> 16].places[corner & UINT16_MAX];
}

static xpsc_status group_triangles(xpsc_terrain *terrain, xpi_terrain_span span, xpsc_error *err)
{
    xpsc_box last = xpi_box_empty();

    for (uint32_t i = span.first, room = 0; i < span.first + span.count; i++, room--) {
        xpsc_box box = xpi_box_empty();
        for (size_t k = 0; k < 3; k++) {
            uint32_t corner = terrain->triangles.items[i].corners[k];
            if (XPI_UNLIKELY(!terrain->pools[corner >> 16].places))
                XPI_TRY(decode_places(terrain, corner, err));
            box = xpi_box_with(box, place_of(terrain, corner));
        }
        if (room == 0 || !xpi_boxes_meet(&box, &last)) {
            XPI_TRY(XPI_PUSH(terrain->tile.context, terrain->groups,
                             ((xpi_terrain_group){box, {i, 0}}), err));
            room = GROUP_SIZE;
        }
        xpi_terrain_group *group = &terrain->groups.items[terrain->groups.count - 1];
        group->box = xpi_box_union(group->box, box);
        group->triangles.count++;
        last = box;
    }
    return XPSC_OK;
}

static xpsc_status build_index(xpsc_terrain *terrain, xpsc_error *err)
{
    terrain->groups.count = 0;
    xpi_box_index_clear(&terrain->index);
    for (size_t i = 0; i < terrain->parts.count; i++)
        if (terrain->parts.items[i].patch.flags & XPSC_PATCH_SOLID)
            XPI_TRY(group_triangles(terrain, terrain->parts.items[i].triangles, err));
    for (size_t i = 0; i < terrain->groups.count; i++)
        XPI_TRY(xpi_box_index_add(terrain->tile.context, &terrain->index,
                                  terrain->groups.items[i].box, err));
    XPI_TRY(xpi_box_index_build(terrain->tile.context, &terrain->index, XPI_BOXES_SCATTERED, err));
    terrain->indexed = true;
    return XPSC_OK;
}

/* Whether a triangle holds a position, and if so how much each corner counts there. */
XPI_INLINE bool weigh(const xpsc_terrain *terrain, const uint32_t corners[3], xpsc_point position,
                      double weights[3])
{
    xpsc_point a = xpi_sub(place_of(terrain, corners[0]), position);
    xpsc_point b = xpi_sub(place_of(terrain, corners[1]), position);
    xpsc_point c = xpi_sub(place_of(terrain, corners[2]), position);
    double parts[3] = {xpi_cross(b, c), xpi_cross(c, a), xpi_cross(a, b)};
    double area = parts[0] + parts[1] + parts[2];

    if (!(xpi_min(xpi_min(parts[0] * area, parts[1] * area), parts[2] * area) >
          -EDGE_SLACK * area * area))
        return false;
    for (size_t k = 0; k < 3; k++)
        weights[k] = parts[k] / area;
    return true;
}

/* Raise `*metres` to the height of each of a group's triangles that holds the position. */
XPI_INLINE xpsc_status try_group(xpsc_terrain *terrain, xpi_terrain_span group, xpsc_point position,
                                 double *metres, xpsc_error *err)
{
    for (size_t i = group.first; i < group.first + group.count; i++) {
        const uint32_t *corners = terrain->triangles.items[i].corners;
        double weights[3], heights[3];
        if (!weigh(terrain, corners, position, weights))
            continue;
        for (size_t k = 0; k < 3; k++)
            XPI_TRY(xpi_terrain_height(terrain, corners[k], &heights[k], err));
        *metres = fmax(*metres, heights[0] + weights[1] * (heights[1] - heights[0]) +
                                    weights[2] * (heights[2] - heights[0]));
    }
    return XPSC_OK;
}

static xpsc_status elevation_at(xpsc_terrain *terrain, xpsc_point position, double *metres,
                                xpsc_error *err)
{
    xpi_box_search search;

    *metres = NAN;
    xpi_box_search_start(&search, &terrain->index, xpi_box_grown(xpi_box_of(position), BOX_SLACK));
    for (size_t item; xpi_box_search_next(&search, &item);)
        XPI_TRY(try_group(terrain, terrain->groups.items[item].triangles, position, metres, err));
    return XPSC_OK;
}

/* A tile is one degree wide, so the cells repeat with every degree. NaN gives some cell. */
static size_t cell_of(xpsc_point position)
{
    size_t column = (size_t)(int32_t)(xpi_clamp(position.x + 360, 0, 720) * CELLS_ACROSS);
    size_t row = (size_t)(int32_t)(xpi_clamp(position.y + 360, 0, 720) * CELLS_ACROSS);
    return row % CELLS_ACROSS * CELLS_ACROSS + column % CELLS_ACROSS;
}

typedef struct query {
    xpsc_point position;
    size_t number;
} query;

static void sort_by_cell(const xpsc_point *positions, size_t count, size_t *starts, query *sorted)
{
    for (size_t i = 0; i < count; i++)
        starts[cell_of(positions[i]) + 1]++;
    for (size_t cell = 1; cell < CELLS_ACROSS * CELLS_ACROSS; cell++)
        starts[cell] += starts[cell - 1];
    for (size_t i = 0; i < count; i++)
        sorted[starts[cell_of(positions[i])]++] = (query){positions[i], i};
}

/* Positions that lie together share one search, unless that finds too much to try for each. */
static xpsc_status answer_together(xpsc_terrain *terrain, const query *queries, size_t count,
                                   double *metres, xpsc_error *err)
{
    xpi_terrain_span groups[MOST_SHARED_GROUPS];
    xpsc_box boxes[MOST_SHARED_GROUPS], window = xpi_box_empty();
    xpi_box_search search;
    size_t found = 0;

    for (size_t i = 0; i < count; i++) {
        window = xpi_box_union(xpi_box_of(queries[i].position), window);
        XPI_PREFETCH(&metres[queries[i].number]);
    }
    xpi_box_search_start(&search, &terrain->index, xpi_box_grown(window, BOX_SLACK));
    for (size_t item; found < MOST_SHARED_GROUPS && xpi_box_search_next(&search, &item); found++) {
        groups[found] = terrain->groups.items[item].triangles;
        boxes[found] = xpi_box_grown(terrain->groups.items[item].box, BOX_SLACK);
        XPI_PREFETCH(&terrain->triangles.items[groups[found].first]);
        XPI_PREFETCH(&terrain->triangles.items[groups[found].first + groups[found].count - 1]);
    }
    for (const query *next = queries; next < queries + count; next++) {
        xpsc_box point = xpi_box_of(next->position);
        double height = NAN;
        uint64_t around = 0;
        if (found == MOST_SHARED_GROUPS)
            XPI_TRY(elevation_at(terrain, next->position, &height, err));
        else
            for (size_t i = 0; i < found; i++)
                around |= (uint64_t)xpi_boxes_meet(&boxes[i], &point) << i;
        for (; around; around &= around - 1)
            XPI_TRY(
                try_group(terrain, groups[xpi_lowest_bit(around)], next->position, &height, err));
        metres[next->number] = height;
    }
    return XPSC_OK;
}

static xpsc_status answer_many(xpsc_terrain *terrain, const xpsc_point *positions, size_t count,
                               double *metres, xpsc_error *err)
{
    const xpsc_context *context = terrain->tile.context;
    size_t *starts = xpi_alloc_zeroed(context, CELLS_ACROSS * CELLS_ACROSS + 1, sizeof *starts);
    query *sorted = xpi_alloc(context, count, sizeof *sorted);
    xpsc_status status = starts && sorted ? XPSC_OK : xpi_fail_memory(err);

    if (status == XPSC_OK)
        sort_by_cell(positions, count, starts, sorted);
    /* Each of `starts` is now the end of its cell. */
    for (size_t first = 0, cell = 0; status == XPSC_OK && first < count; first = starts[cell++])
        if (starts[cell] > first)
            status = answer_together(terrain, sorted + first, starts[cell] - first, metres, err);
    xpi_free(context, starts);
    xpi_free(context, sorted);
    return status;
}

xpsc_status xpsc_terrain_elevations(xpsc_terrain *terrain, const xpsc_point *positions,
                                    size_t count, double *metres, xpsc_error *err)
{
    XPI_NEED(terrain && (count == 0 || (positions && metres)), err);
    if (!terrain->indexed)
        XPI_TRY(build_index(terrain, err));
    if (count >= MANY_POSITIONS)
        return answer_many(terrain, positions, count, metres, err);
    for (size_t i = 0; i < count; i++)
        XPI_TRY(elevation_at(terrain, positions[i], &metres[i], err));
    return XPSC_OK;
}
