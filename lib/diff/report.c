/* Handing the changes between two groups to the caller. */
#include "diff/comparison.h"

#include <xpsc/apt_rows.h>

static xpsc_status announce(xpi_comparison *c, const xpsc_change *change)
{
    c->summary.added += change->type == XPSC_ADDED;
    c->summary.removed += change->type == XPSC_REMOVED;
    c->summary.changed += change->type == XPSC_CHANGED;
    c->summary.greatest_metres = xpi_max(change->metres, c->summary.greatest_metres);
    bool go_on = !c->changed || c->changed(c->user, change);
    return go_on ? XPSC_OK : XPSC_END;
}

/* `entries` has one for each side, or XPI_UNPAIRED. An airport that stands alone has all paths. */
static xpsc_status deliver(xpi_comparison *c, xpsc_change change, const size_t entries[2],
                           xpsc_error *err)
{
    xpsc_change_side sides[2];
    change.size = sizeof change;
    change.type = entries[0] == XPI_UNPAIRED   ? XPSC_ADDED
                  : entries[1] == XPI_UNPAIRED ? XPSC_REMOVED
                                               : XPSC_CHANGED;
    for (int side = 0; side < 2; side++) {
        if (entries[side] == XPI_UNPAIRED)
            continue;
        const xpi_group *group = c->groups[side];
        const xpi_entry *entry = xpi_entry_of(c, side, entries[side]);
        bool whole = entry->kind == XPSC_FEATURE_AIRPORT && change.type != XPSC_CHANGED;
        xpi_span paths = whole ? xpi_span_between(0, group->paths.count) : entry->paths;
        XPI_TRY(xpi_view_paths(c, side, paths, err));
        sides[side] = (xpsc_change_side){
            .name = xpi_group_text(group, entry->name),
            .line = c->tiles ? 0 : entry->place,
            .offset = c->tiles ? (int64_t)entry->place : -1,
            .geometry = whole && paths.count ? XPSC_GEOMETRY_LINES : (xpsc_geometry)entry->geometry,
            .paths = c->paths[side].items,
            .path_count = paths.count,
        };
        *(side ? &change.after : &change.before) = &sides[side];
        change.kind = (xpsc_feature_kind)entry->kind;
        change.item = entry->item;
        change.airport = xpi_group_text(group, entry->airport);
    }
    return announce(c, &change);
}

xpsc_status xpi_report_alone(xpi_comparison *c, int side, const xpi_group *group, xpsc_error *err)
{
    c->groups[side] = group;
    for (size_t i = 0; i < group->entries.count; i++) {
        XPI_TRY(deliver(c, (xpsc_change){0},
                        (size_t[2]){side ? XPI_UNPAIRED : i, side ? i : XPI_UNPAIRED}, err));
        if (group->entries.items[i].kind == XPSC_FEATURE_AIRPORT)
            break;
    }
    return XPSC_OK;
}

/* A junction has no entry, so it borrows the place of a road that ends there. */
static xpsc_status report_junction(xpi_comparison *c, const size_t pair[2], xpsc_error *err)
{
    xpsc_path_point points[2];
    xpsc_path paths[2] = {{&points[0], 1, false}, {&points[1], 1, false}};
    xpsc_change_side sides[2];
    double metres;
    XPI_TRY(xpi_note_road_end(c, pair, points, &metres, err));
    if (metres == 0)
        return XPSC_OK;
    for (int side = 0; side < 2; side++) {
        const xpi_entry *road = xpi_entry_of(c, side, pair[side]);
        sides[side] = (xpsc_change_side){.name = xpi_group_text(c->groups[side], road->name),
                                         .offset = (int64_t)road->place,
                                         .geometry = XPSC_GEOMETRY_POINTS,
                                         .paths = &paths[side],
                                         .path_count = 1};
    }
    return announce(c, &(xpsc_change){.size = sizeof(xpsc_change),
                                      .type = XPSC_CHANGED,
                                      .kind = XPSC_FEATURE_POINT,
                                      .item = "junction",
                                      .airport = xpi_group_text(
                                          c->groups[1], xpi_entry_of(c, 1, pair[1])->airport),
                                      .before = &sides[0],
                                      .after = &sides[1],
                                      .moved = true,
                                      .metres = metres});
}

/* An edge that only follows its nodes is no change of its own. Nodes come before their edges. */
static xpsc_status follow_nodes(xpi_comparison *c, const size_t pair[2], xpsc_change *change,
                                xpsc_error *err)
{
    const xpi_entry *entry = xpi_entry_of(c, 1, pair[1]);
    bool node = entry->family == XPSC_APT_ROUTE_NODE;
    if (!node && entry->kind != XPSC_FEATURE_ROUTE)
        return XPSC_OK;
    xpsc_path was = xpi_group_path(c->groups[0], xpi_entry_of(c, 0, pair[0])->paths.first);
    xpsc_path is = xpi_group_path(c->groups[1], entry->paths.first);
    for (size_t i = 0; i < is.count; i++) {
        xpsc_point move[2] = {xpi_place_of(&was.points[i < was.count ? i : 0]),
                              xpi_place_of(&is.points[i])};
        xpsc_text key = {(const char *)move, sizeof move};
        uint32_t number;
        if (node)
            return xpi_text_set_add(c->context, &c->node_moves, key, &number, err);
        if (was.count != is.count ||
            !(xpi_same(move[0], move[1]) || xpi_text_set_find(&c->node_moves, key, &number)))
            return XPSC_OK;
    }
    change->moved = false;
    change->metres = 0;
    return XPSC_OK;
}

/*
 * Neighbours that kept together, and are otherwise as they were, made one move. Gives how many
 * follow the entry `first` so, and takes their own changes away.
 */
static size_t gather_followers(xpi_comparison *c, size_t first)
{
    xpi_fate *fates = c->fates[1].items;
    const xpi_fate *last = &fates[first];
    size_t count = 0;
    for (size_t i = first + 1; fates[first].equal && i < c->groups[1]->entries.count; i++) {
        if (xpi_entry_of(c, 1, i)->sequence != xpi_entry_of(c, 1, first)->sequence)
            continue;
        if (!fates[i].equal ||
            c->fates[0].items[fates[i].partner].rank != c->fates[0].items[last->partner].rank + 1)
            break;
        count += fates[i].reordered;
        fates[i].reordered = false;
        last = &fates[i];
    }
    return count;
}

static void describe_move(xpi_comparison *c, size_t index, xpsc_change *change)
{
    const xpi_fate *fate = &c->fates[1].items[index];
    bool known = fate->passed != XPI_UNPAIRED && fate->passed != index;
    bool later = known ? fate->passed < index : fate->rank > c->fates[0].items[fate->partner].rank;
    change->order = later ? XPSC_ORDER_LATER : XPSC_ORDER_EARLIER;
    if (known)
        change->passed = xpi_group_text(c->groups[1], xpi_entry_of(c, 1, fate->passed)->name);
    change->followers = gather_followers(c, index);
}

xpsc_status xpi_report_changes(xpi_comparison *c, const xpi_group *before, const xpi_group *after,
                               xpsc_error *err)
{
    c->groups[0] = before;
    c->groups[1] = after;
    xpi_text_set_free(c->context, &c->node_moves);
    c->node_moves = (xpi_text_set){0};
    XPI_TRY(xpi_pair_entries(c, err));
    XPI_TRY(xpi_mark_reordered(c, err));
    for (size_t i = 0; i < before->entries.count; i++)
        if (c->fates[0].items[i].partner == XPI_UNPAIRED)
            XPI_TRY(deliver(c, (xpsc_change){0}, (size_t[2]){i, XPI_UNPAIRED}, err));
    for (size_t i = 0; c->tiles && i < after->entries.count; i++)
        if (c->fates[1].items[i].partner != XPI_UNPAIRED && !c->fates[1].items[i].equal)
            XPI_TRY(report_junction(c, (size_t[2]){c->fates[1].items[i].partner, i}, err));
    for (size_t i = 0; i < after->entries.count; i++) {
        const xpi_fate *fate = &c->fates[1].items[i];
        size_t pair[2] = {fate->partner, i};
        xpsc_change change = {0};
        if (fate->equal && !fate->reordered)
            continue;
        if (fate->partner != XPI_UNPAIRED)
            XPI_TRY(xpi_describe_change(c, pair, &change, err));
        if (change.moved && xpi_follows_junctions(c, pair)) {
            change.moved = false;
            change.metres = 0;
        }
        if (change.moved)
            XPI_TRY(follow_nodes(c, pair, &change, err));
        if (fate->reordered)
            describe_move(c, i, &change);
        if (fate->partner == XPI_UNPAIRED || change.moved || change.field_count)
            XPI_TRY(deliver(c, change, pair, err));
    }
    return XPSC_OK;
}
