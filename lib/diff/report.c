/* Handing the changes between two groups to the caller. */
#include "diff/comparison.h"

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
        xpi_span paths = whole ? (xpi_span){0, group->paths.count} : entry->paths;
        XPI_TRY(xpi_view_paths(c, side, paths, err));
        sides[side] = (xpsc_change_side){
            .name = xpi_group_text(group, entry->name),
            .line = c->tiles ? 0 : entry->place,
            .offset = c->tiles ? (int64_t)entry->place : -1,
            .geometry = whole && paths.count ? XPSC_GEOMETRY_LINES : entry->geometry,
            .paths = c->paths[side].items,
            .path_count = paths.count,
        };
        *(side ? &change.after : &change.before) = &sides[side];
        change.kind = entry->kind;
        change.item = entry->item;
        change.airport = xpi_group_text(group, entry->airport);
    }
    c->summary.added += change.type == XPSC_ADDED;
    c->summary.removed += change.type == XPSC_REMOVED;
    c->summary.changed += change.type == XPSC_CHANGED;
    c->summary.greatest_metres = xpi_max(change.metres, c->summary.greatest_metres);
    bool go_on = !c->changed || c->changed(c->user, &change);
    return go_on ? XPSC_OK : XPSC_END;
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

xpsc_status xpi_report_changes(xpi_comparison *c, const xpi_group *before, const xpi_group *after,
                               xpsc_error *err)
{
    c->groups[0] = before;
    c->groups[1] = after;
    XPI_TRY(xpi_pair_entries(c, err));
    XPI_TRY(xpi_mark_reordered(c, err));
    for (size_t i = 0; i < before->entries.count; i++)
        if (c->fates[0].items[i].partner == XPI_UNPAIRED)
            XPI_TRY(deliver(c, (xpsc_change){0}, (size_t[2]){i, XPI_UNPAIRED}, err));
    for (size_t i = 0; i < after->entries.count; i++) {
        const xpi_fate *fate = &c->fates[1].items[i];
        size_t pair[2] = {fate->partner, i};
        xpsc_change change = {0};
        if (fate->equal && !fate->reordered)
            continue;
        if (fate->partner != XPI_UNPAIRED)
            XPI_TRY(xpi_describe_change(c, pair, &change, err));
        if (fate->partner == XPI_UNPAIRED || change.moved || change.field_count)
            XPI_TRY(deliver(c, change, pair, err));
    }
    return XPSC_OK;
}
