/* Telling a junction that moved, and took its roads along, from roads that moved. */
#include "diff/comparison.h"

#include "geom/scaled_frame.h"

/* Longitude, latitude and height: before, and after. Its bytes are a key. */
typedef struct end_move {
    double places[2][3];
} end_move;

static xpsc_text key_of(const end_move *move)
{
    return (xpsc_text){(const char *)move, sizeof *move};
}

static double metres_apart(const xpsc_path_point *a, const xpsc_path_point *b)
{
    return hypot(xpi_metres_between(xpi_place_of(a), xpi_place_of(b)), a->z - b->z);
}

/*
 * List the ends of a road that moved, or none if more of it did. The control beside an end may go
 * along, as that of a raised quadratic must.
 */
static size_t find_moved_ends(const xpi_comparison *c, const size_t pair[2], end_move moves[2])
{
    const xpi_entry *before = xpi_entry_of(c, 0, pair[0]), *after = xpi_entry_of(c, 1, pair[1]);
    if (after->kind != XPSC_FEATURE_ROAD || !before->paths.count || !after->paths.count)
        return 0;
    xpsc_path was = xpi_group_path(c->groups[0], before->paths.first);
    xpsc_path is = xpi_group_path(c->groups[1], after->paths.first);
    if (was.count != is.count || is.count < 2)
        return 0;

    size_t last = is.count - 1, count = 0;
    double metres[2];
    for (size_t end = 0; end < 2; end++) {
        const xpsc_path_point *from = &was.points[end * last], *to = &is.points[end * last];
        metres[end] = metres_apart(from, to);
        if (metres[end] > c->tolerance)
            moves[count++] = (end_move){{{from->x, from->y, from->z}, {to->x, to->y, to->z}}};
    }
    for (size_t i = 1; i < last; i++) {
        bool beside = is.points[i].role == XPSC_CONTROL && (i == 1 || i == last - 1);
        double allowed = c->tolerance + (beside ? metres[i != 1] : 0);
        if (was.points[i].role != is.points[i].role ||
            metres_apart(&was.points[i], &is.points[i]) > allowed)
            return 0;
    }
    return count;
}

xpsc_status xpi_note_road_end(xpi_comparison *c, const size_t pair[2], xpsc_path_point junction[2],
                              double *metres, xpsc_error *err)
{
    end_move moves[2];
    uint32_t number;
    *metres = 0;
    if (find_moved_ends(c, pair, moves) != 1 ||
        xpi_text_set_find(&c->junction_moves, key_of(moves), &number))
        return XPSC_OK;
    if (!xpi_text_set_find(&c->node_moves, key_of(moves), &number))
        return xpi_text_set_add(c->context, &c->node_moves, key_of(moves), &number, err);
    for (int side = 0; side < 2; side++) {
        const double *place = moves->places[side];
        junction[side] = (xpsc_path_point){.x = place[0], .y = place[1], .z = place[2]};
    }
    *metres = metres_apart(&junction[0], &junction[1]);
    return xpi_text_set_add(c->context, &c->junction_moves, key_of(moves), &number, err);
}

bool xpi_follows_junctions(const xpi_comparison *c, const size_t pair[2])
{
    end_move moves[2];
    uint32_t number;
    size_t count = c->junction_moves.texts.count ? find_moved_ends(c, pair, moves) : 0;
    for (size_t i = 0; i < count; i++)
        if (!xpi_text_set_find(&c->junction_moves, key_of(&moves[i]), &number))
            return false;
    return count > 0;
}
