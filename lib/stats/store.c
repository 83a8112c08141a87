/* Accumulators: keeping what was measured, merging it, and giving it back in groups. */
#include "stats/store.h"

#include "base/context.h"

/*
 * One block holds all of an entry's texts. An origin is shared with the entry before, if it can be.
 */
xpsc_status xpi_ledger_add(const xpsc_context *context, xpi_ledger *ledger, xpi_list list,
                           xpi_measured entry, xpsc_error *err)
{
    xpsc_text *texts[] = {&entry.name, &entry.detail, &entry.packed, &entry.origin};
    size_t count = XPI_COUNT_OF(texts), size = 0, known = ledger->lists[list].count;
    if (known && xpi_text_equal(ledger->lists[list].items[known - 1].origin, entry.origin)) {
        entry.origin = ledger->lists[list].items[known - 1].origin;
        count--;
    }
    for (size_t i = 0; i < count; i++)
        size += texts[i]->size;
    char *copy = xpi_arena_alloc(context, &ledger->arena, size + 1, 1);
    if (!copy)
        return xpi_fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        if (texts[i]->size)
            memcpy(copy, texts[i]->data, texts[i]->size);
        texts[i]->data = copy;
        copy += texts[i]->size;
    }
    return XPI_PUSH(context, ledger->lists[list], entry, err);
}

xpsc_status xpi_ledger_add_file(const xpsc_context *context, xpi_ledger *ledger, xpsc_text path,
                                const xpi_tally *tally, xpsc_error *err)
{
    xpi_bytes packed = {0};
    xpsc_status status = xpi_tally_pack(context, tally, &packed, err);
    xpi_measured entry = {.name = path, .packed = {packed.items, packed.count}};
    if (status == XPSC_OK)
        status = xpi_ledger_add(context, ledger, XPI_FILES, entry, err);
    xpi_free(context, packed.items);
    return status;
}

xpsc_status xpi_ledger_add_airport(const xpsc_context *context, xpi_ledger *ledger,
                                   xpi_measured entry, const xpsc_figures *figures,
                                   xpi_bytes *scratch, xpsc_error *err)
{
    scratch->count = 0;
    XPI_TRY(xpi_pack_figures(context, scratch, figures, err));
    entry.packed = (xpsc_text){scratch->items, scratch->count};
    return xpi_ledger_add(context, ledger, XPI_AIRPORTS, entry, err);
}

void xpi_ledger_free(const xpsc_context *context, xpi_ledger *ledger)
{
    for (size_t list = 0; list < XPI_LISTS; list++)
        xpi_free(context, ledger->lists[list].items);
    xpi_arena_free(context, &ledger->arena);
}

xpsc_status xpsc_stats_new(const xpsc_context *context, const xpsc_stats_options *options,
                           xpsc_stats **stats, xpsc_error *err)
{
    xpsc_stats_options settings;
    xpsc_dsf_read_options dsf;
    XPI_NEED(stats, err);
    *stats = NULL;
    XPI_TRY(xpi_sized_read(&settings, sizeof settings, options, err));
    XPI_TRY(xpi_sized_read(&dsf, sizeof dsf, settings.dsf, err));
    *stats = xpi_alloc_zeroed(context, 1, sizeof **stats);
    if (!*stats)
        return xpi_fail_memory(err);
    (*stats)->context = xpi_context(context);
    (*stats)->dsf = (xpsc_dsf_read_options){
        .size = sizeof dsf, .draping = dsf.draping, .rescue = dsf.rescue || settings.rescue};
    settings.dsf = &(*stats)->dsf;
    (*stats)->options = settings;
    return XPSC_OK;
}

void xpsc_stats_free(xpsc_stats *stats)
{
    if (!stats)
        return;
    xpi_ledger_free(stats->context, &stats->ledger);
    xpi_tally_free(stats->context, &stats->total);
    xpi_text_set_free(stats->context, &stats->pack_paths);
    xpi_free(stats->context, stats->packs.items);
    xpi_free(stats->context, stats->picture.items);
    xpi_free(stats->context, stats);
}

xpsc_status xpi_stats_absorb(xpsc_stats *stats, const xpi_ledger *ledger, xpsc_error *err)
{
    if (stats->spoilt)
        return xpi_fail_memory(err);
    stats->spoilt = true;
    for (xpi_list list = 0; list < XPI_LISTS; list++) {
        for (size_t i = 0; i < ledger->lists[list].count; i++) {
            xpi_measured entry = ledger->lists[list].items[i];
            XPI_TRY(xpi_ledger_add(stats->context, &stats->ledger, list, entry, err));
            if (list != XPI_FILES)
                continue;
            XPI_TRY(xpi_tally_add_packed(stats->context, &stats->total, entry.packed.data, err));
            XPI_TRY(xpi_stats_add_to_pack(stats, entry, err));
        }
    }
    stats->ledger.lacks |= ledger->lacks;
    stats->spoilt = false;
    return XPSC_OK;
}

xpsc_status xpsc_stats_merge(xpsc_stats *stats, const xpsc_stats *other, xpsc_error *err)
{
    XPI_NEED(stats && other, err);
    if (stats == other)
        return xpi_fail_argument(err, "statistics cannot be merged with themselves");
    if (other->spoilt)
        return xpi_fail_memory(err);
    if (stats->total.whole.airports == 0 && stats->picture.count == 0)
        XPI_TRY(xpi_bytes_append(stats->context, &stats->picture, other->picture.items,
                                 other->picture.count, err));
    return xpi_stats_absorb(stats, &other->ledger, err);
}

unsigned xpi_stats_scope(const xpsc_stats *stats)
{
    unsigned measured = stats->ledger.lists[XPI_FILES].count ? XPI_ON_REQUEST : 0;
    return XPI_WHOLE_FILES | (measured & ~stats->ledger.lacks);
}

const char *xpi_grouping_name(xpsc_grouping by)
{
    static const char *const names[] = {"total", "file", "airport", "kind", "pack"};
    return names[by];
}

size_t xpsc_stats_count(const xpsc_stats *stats, xpsc_grouping by)
{
    size_t kinds = 0;
    if (!stats)
        return 0;
    switch (by) {
    case XPSC_BY_NOTHING:
        return 1;
    case XPSC_BY_FILE:
        return stats->ledger.lists[XPI_FILES].count;
    case XPSC_BY_AIRPORT:
        return stats->ledger.lists[XPI_AIRPORTS].count;
    case XPSC_BY_PACK:
        return stats->packs.count;
    case XPSC_BY_KIND:
        for (size_t kind = 0; kind < XPI_KINDS; kind++)
            kinds += !xpi_figures_are_empty(&stats->total.kinds[kind]);
        break;
    }
    return kinds;
}

xpi_named_figures xpi_stats_group(const xpsc_stats *stats, xpsc_grouping by, size_t index)
{
    if (by == XPSC_BY_PACK)
        return stats->packs.items[index];
    if (by == XPSC_BY_FILE || by == XPSC_BY_AIRPORT) {
        xpi_measured entry =
            stats->ledger.lists[by == XPSC_BY_FILE ? XPI_FILES : XPI_AIRPORTS].items[index];
        return (xpi_named_figures){entry.name, entry.detail, entry.origin,
                                   xpi_unpack_figures(&entry.packed.data), 0};
    }
    for (size_t kind = 0; by == XPSC_BY_KIND && kind < XPI_KINDS; kind++)
        if (!xpi_figures_are_empty(&stats->total.kinds[kind]) && index-- == 0)
            return (xpi_named_figures){.name = xpsc_text_of(xpi_kind_names[kind]),
                                       .figures = stats->total.kinds[kind]};
    return (xpi_named_figures){.name = xpsc_text_of("total"), .figures = stats->total.whole};
}

xpsc_status xpsc_stats_get(const xpsc_stats *stats, xpsc_grouping by, size_t index, xpsc_text *name,
                           xpsc_figures *figures)
{
    XPI_NEED(stats, NULL);
    XPI_TRY(xpi_sized_check(figures, NULL));
    if (index >= xpsc_stats_count(stats, by))
        return XPSC_END;
    xpi_named_figures group = xpi_stats_group(stats, by, index);
    /* A sum over only some of the files would mislead. */
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++)
        if (!xpi_field_in(field, xpi_stats_scope(stats)))
            *xpi_figure_slot(&group.figures, field) = 0;
    if (name)
        *name = group.name;
    xpi_sized_write(figures, &group.figures, sizeof group.figures);
    return XPSC_OK;
}
