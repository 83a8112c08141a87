/* Summing, sorting and packing tallies. */
#include "stats/tally.h"

#include <stdlib.h>

const char *const xpi_kind_names[XPI_KINDS] = {"pavement", "line",    "boundary", "other_rows",
                                               "road",     "polygon", "tile"};
const char *const xpi_level_names[XPI_LEVELS] = {"rows", "atoms", "pools", "planes"};

xpsc_status xpi_tally_share(const xpsc_context *context, xpi_tally *tally, xpi_level level,
                            xpi_share share, xpsc_error *err)
{
    xpi_text_set *names = &tally->levels[level].names;
    xpi_shares *shares = &tally->levels[level].shares;
    uint32_t number;
    XPI_TRY(XPI_RESERVE(context, *shares, shares->count + 1, err));
    XPI_TRY(xpi_text_set_add(context, names, share.name, &number, err));
    if (number == shares->count)
        shares->items[shares->count++] = (xpi_share){.name = names->texts.items[number]};
    xpi_share *sum = &shares->items[number];
    sum->count = xpi_figure_sum(sum->count, share.count);
    sum->bytes = xpi_figure_sum(sum->bytes, share.bytes);
    return XPSC_OK;
}

static int compare_shares(const void *first, const void *second)
{
    const xpi_share *a = first, *b = second;
    if (a->bytes != b->bytes)
        return a->bytes > b->bytes ? -1 : 1;
    if (a->name.size != b->name.size)
        return a->name.size < b->name.size ? -1 : 1;
    return memcmp(a->name.data, b->name.data, a->name.size);
}

xpsc_status xpi_tally_sorted(const xpsc_context *context, const xpi_tally *tally, xpi_level level,
                             xpi_shares *sorted, xpsc_error *err)
{
    const xpi_shares *shares = &tally->levels[level].shares;
    XPI_TRY(XPI_RESERVE(context, *sorted, shares->count, err));
    for (sorted->count = 0; sorted->count < shares->count; sorted->count++)
        sorted->items[sorted->count] = shares->items[sorted->count];
    qsort(sorted->items, sorted->count, sizeof *sorted->items, compare_shares);
    return XPSC_OK;
}

static xpsc_status pack_shares(const xpsc_context *context, const xpi_shares *shares,
                               xpi_bytes *bytes, xpsc_error *err)
{
    XPI_TRY(xpi_pack_number(context, bytes, shares->count, err));
    for (size_t i = 0; i < shares->count; i++) {
        const xpi_share *share = &shares->items[i];
        XPI_TRY(xpi_pack_number(context, bytes, share->count, err));
        XPI_TRY(xpi_pack_number(context, bytes, share->bytes, err));
        XPI_TRY(xpi_pack_number(context, bytes, share->name.size, err));
        XPI_TRY(xpi_bytes_append(context, bytes, share->name.data, share->name.size, err));
    }
    return XPSC_OK;
}

xpsc_status xpi_tally_pack(const xpsc_context *context, const xpi_tally *tally, xpi_bytes *bytes,
                           xpsc_error *err)
{
    XPI_TRY(xpi_pack_figures(context, bytes, &tally->whole, err));
    for (size_t kind = 0; kind < XPI_KINDS; kind++) {
        bool present = !xpi_figures_are_empty(&tally->kinds[kind]);
        XPI_TRY(xpi_pack_number(context, bytes, present, err));
        if (present)
            XPI_TRY(xpi_pack_figures(context, bytes, &tally->kinds[kind], err));
    }
    for (size_t level = 0; level < XPI_LEVELS; level++)
        XPI_TRY(pack_shares(context, &tally->levels[level].shares, bytes, err));
    return XPSC_OK;
}

xpsc_status xpi_tally_add_packed(const xpsc_context *context, xpi_tally *tally, const char *packed,
                                 xpsc_error *err)
{
    xpsc_figures figures = xpi_unpack_figures(&packed);
    xpi_figures_add(&tally->whole, &figures);
    for (size_t kind = 0; kind < XPI_KINDS; kind++) {
        if (!xpi_unpack_number(&packed))
            continue;
        figures = xpi_unpack_figures(&packed);
        xpi_figures_add(&tally->kinds[kind], &figures);
    }
    for (xpi_level level = 0; level < XPI_LEVELS; level++) {
        for (uint64_t left = xpi_unpack_number(&packed); left > 0; left--) {
            xpi_share share;
            share.count = xpi_unpack_number(&packed);
            share.bytes = xpi_unpack_number(&packed);
            share.name.size = (size_t)xpi_unpack_number(&packed);
            share.name.data = packed;
            packed += share.name.size;
            XPI_TRY(xpi_tally_share(context, tally, level, share, err));
        }
    }
    return XPSC_OK;
}

void xpi_tally_free(const xpsc_context *context, xpi_tally *tally)
{
    for (size_t level = 0; level < XPI_LEVELS; level++) {
        xpi_text_set_free(context, &tally->levels[level].names);
        xpi_free(context, tally->levels[level].shares.items);
    }
    memset(tally, 0, sizeof *tally);
}
