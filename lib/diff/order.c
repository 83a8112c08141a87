/*
 * Which entries changed their place in a sequence. Those outside its longest rising run are the
 * fewest that explain the new order. Where only overlaps count, fewer still are to blame.
 */
#include "diff/comparison.h"

/* In a pile deeper than this, a change of order is taken to show. */
#define MOST_OVERLAPS 1024

static bool is_member(const xpi_comparison *c, xpi_sequence sequence, size_t index)
{
    size_t partner = c->fates[1].items[index].partner;
    return xpi_entry_of(c, 1, index)->sequence == sequence && partner != XPI_UNPAIRED &&
           xpi_entry_of(c, 0, partner)->sequence == sequence;
}

static xpsc_box box_of(const xpi_group *group, const xpi_entry *entry)
{
    xpsc_box box = entry->paths.count ? xpi_entry_box(group, entry) : xpi_box_empty();
    return box.max.x > 180 ? (xpsc_box){{-180, box.min.y}, {180, box.max.y}} : box;
}

/* `indices[0]` lists the entries in the index, and `indices[1]` counts the swaps of each entry. */
static void blame(xpi_comparison *c, size_t suspect, size_t rival)
{
    const size_t *swaps = c->indices[1].items;
    xpi_fate *fates = c->fates[1].items;
    bool theirs = swaps[rival] > swaps[suspect] ||
                  (swaps[rival] == swaps[suspect] && fates[rival].reordered && rival < suspect);
    fates[theirs ? rival : suspect].passed = (uint32_t)(theirs ? suspect : rival);
}

/*
 * Find each entry that changed places with a suspect, looks different, and may lie over or under
 * it. First these swaps are counted. Then each is blamed on the one of the two that has more.
 */
static void visit_swaps(xpi_comparison *c, size_t suspect, bool counting)
{
    const xpi_entry *entry = xpi_entry_of(c, 1, suspect);
    xpi_fate *fates = c->fates[1].items;
    xpi_box_search search;
    xpi_box_search_start(&search, &c->index, box_of(c->groups[1], entry));
    for (size_t other, seen = 0; xpi_box_search_next(&search, &other);) {
        other = c->indices[0].items[other];
        const xpi_entry *rival = xpi_entry_of(c, 1, other);
        if (++seen > MOST_OVERLAPS) {
            fates[suspect].passed =
                fates[suspect].passed == XPI_UNPAIRED ? (uint32_t)suspect : fates[suspect].passed;
            return;
        }
        if ((other < suspect) == (fates[other].partner < fates[suspect].partner) ||
            (rival->attributes == entry->attributes && rival->inexact == entry->inexact))
            continue;
        if (!counting)
            blame(c, suspect, other);
        c->indices[1].items[suspect] += counting;
        c->indices[1].items[other] += counting && !fates[other].reordered;
    }
}

/* The order in which things are drawn means nothing unless they overlap. */
static xpsc_status forgive_unseen(xpi_comparison *c, xpi_sequence sequence, xpsc_error *err)
{
    xpi_fate *fates = c->fates[1].items;
    c->indices[0].count = 0;
    xpi_box_index_clear(&c->index);
    for (size_t i = 0; i < c->groups[1]->entries.count; i++) {
        if (!is_member(c, sequence, i) || xpi_entry_of(c, 1, i)->paths.count == 0)
            continue;
        XPI_TRY(XPI_PUSH(c->context, c->indices[0], i, err));
        XPI_TRY(xpi_box_index_add(c->context, &c->index,
                                  box_of(c->groups[1], xpi_entry_of(c, 1, i)), err));
    }
    XPI_TRY(xpi_box_index_build(c->context, &c->index, XPI_BOXES_SCATTERED, err));
    size_t count = c->groups[1]->entries.count;
    memset(c->indices[1].items, 0, count * sizeof *c->indices[1].items);
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < count; i++)
            if (fates[i].reordered && is_member(c, sequence, i))
                visit_swaps(c, i, pass == 0);
    for (size_t i = 0; i < count; i++)
        if (is_member(c, sequence, i))
            fates[i].reordered = fates[i].passed != XPI_UNPAIRED;
    return XPSC_OK;
}

/* Patience sorting. `tails[k]` is the entry that ends the best run of k + 1 so far. */
static xpsc_status mark_sequence(xpi_comparison *c, xpi_sequence sequence, xpsc_error *err)
{
    size_t count = c->groups[1]->entries.count, longest = 0, members = 0;
    XPI_TRY(XPI_RESERVE(c->context, c->indices[0], count, err));
    XPI_TRY(XPI_RESERVE(c->context, c->indices[1], count, err));
    size_t *tails = c->indices[0].items, *previous = c->indices[1].items;
    xpi_fate *fates = c->fates[1].items;
    for (size_t i = 0; i < count; i++) {
        if (!is_member(c, sequence, i))
            continue;
        size_t low = 0, high = longest;
        while (low < high) {
            size_t middle = low + (high - low) / 2;
            if (fates[tails[middle]].partner < fates[i].partner)
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? tails[low - 1] : XPI_UNPAIRED;
        tails[low] = i;
        longest += low == longest;
        fates[i].reordered = true;
        members++;
    }
    for (size_t i = longest ? tails[longest - 1] : XPI_UNPAIRED; i != XPI_UNPAIRED; i = previous[i])
        fates[i].reordered = false;
    return longest == members || sequence == XPI_SEQUENCE_FLOWS ? XPSC_OK
                                                                : forgive_unseen(c, sequence, err);
}

xpsc_status xpi_mark_reordered(xpi_comparison *c, xpsc_error *err)
{
    uint32_t ranks[2][XPI_SEQUENCES] = {{0}};
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < c->groups[side]->entries.count; i++)
            c->fates[side].items[i].rank =
                ++ranks[side][xpi_entry_of(c, side, i)->sequence] & XPI_MOST_IN_GROUP;
    for (int sequence = XPI_UNORDERED + 1; sequence < XPI_SEQUENCES; sequence++)
        if (ranks[1][sequence] > 1)
            XPI_TRY(mark_sequence(c, (xpi_sequence)sequence, err));
    return XPSC_OK;
}
