/*
 * Finding which entry became which. Each round sorts the entries that are still unpaired by a key,
 * and pairs among those that share it. The surest rounds come first.
 */
#include "diff/comparison.h"

#include "base/context.h"
#include "geom/scaled_frame.h"
#include <stdlib.h>

/* Of the entries near one, so that a pile of them costs no more than a scattering. */
#define MOST_NEIGHBOURS 256
/* Of those, how many are compared in full. */
#define MOST_TRIALS 8

#define MOST_IN_ONE_BELT 16384
#define BELTS 32
#define LATITUDE_SLACK 1e-5 /* Degrees: more than a float rounds away. */
#define LEAST_METRES_IN_A_DEGREE 110e3

typedef enum round_kind {
    IDENTICAL,
    WITHIN_TOLERANCE,
    SAME_SHAPE,
    SAME_ATTRIBUTES,
    SAME_NAME,
    SAME_ITEM,
    ROUNDS
} round_kind;

typedef struct xpi_candidate {
    uint64_t key;
    uint32_t entry;
    float latitude; /* Set only if its peers are taken in belts. */
} candidate;

typedef struct xpi_whereabouts {
    xpsc_point middle, reach; /* Of its box, in degrees: the centre, and half the size. */
    xpsc_point start;         /* Of an open path; otherwise the middle again. */
    uint32_t entry;
} whereabouts;

/* The candidates of both sides that share a key. */
typedef struct peer_set {
    candidate *members[2];
    size_t counts[2];
    int belts; /* Of latitude. */
    double south, belt_height;
    bool all_indexed;
} peer_set;

/* Gives false if the entry takes no part in the round. */
static bool key_of(const xpi_group *group, const xpi_entry *entry, round_kind round, uint64_t *key)
{
    bool shaped = entry->paths.count > 0;
    if (round == IDENTICAL)
        *key = xpi_mix(xpi_mix(entry->attributes, entry->inexact), entry->shape);
    else if (round == WITHIN_TOLERANCE || round == SAME_ATTRIBUTES)
        *key = xpi_mix(entry->attributes, shaped);
    else
        *key = entry->family ? xpi_mix(shaped, entry->family)
                             : xpi_mix_text(shaped, xpsc_text_of(entry->item));
    if (round == SAME_SHAPE)
        *key = xpi_mix(*key, entry->shape);
    if (round == SAME_NAME)
        *key = xpi_mix_text(*key, xpi_group_text(group, entry->name));
    return round == SAME_ITEM ? !entry->keyed
                              : shaped || (round != SAME_SHAPE && round != WITHIN_TOLERANCE);
}

static int by_key(const void *first, const void *second)
{
    const candidate *a = first, *b = second;
    return a->key != b->key ? XPI_ORDER(a->key, b->key) : XPI_ORDER(a->entry, b->entry);
}

static bool is_free(const xpi_comparison *c, int side, const candidate *member)
{
    return c->fates[side].items[member->entry].partner == XPI_UNPAIRED;
}

static void join(xpi_comparison *c, size_t before, size_t after, bool equal)
{
    c->fates[0].items[before].partner = (uint32_t)after;
    c->fates[1].items[after].partner = (uint32_t)before;
    c->fates[1].items[after].equal = equal;
}

static xpsc_status collect(xpi_comparison *c, int side, round_kind round, xpsc_error *err)
{
    const xpi_group *group = c->groups[side];
    c->candidates[side].count = 0;
    for (size_t i = 0; i < group->entries.count; i++) {
        candidate member = {.entry = (uint32_t)i};
        if (is_free(c, side, &member) &&
            key_of(group, &group->entries.items[i], round, &member.key))
            XPI_TRY(XPI_PUSH(c->context, c->candidates[side], member, err));
    }
    if (c->candidates[side].count > 1)
        qsort(c->candidates[side].items, c->candidates[side].count, sizeof(candidate), by_key);
    return XPSC_OK;
}

/* Move each side's cursor on to its next free entry, or give false. */
static bool find_free(const xpi_comparison *c, const peer_set *peers, size_t next[2])
{
    for (int side = 0; side < 2; side++)
        while (next[side] < peers->counts[side] &&
               !is_free(c, side, &peers->members[side][next[side]]))
            next[side]++;
    return next[0] < peers->counts[0] && next[1] < peers->counts[1];
}

static void pair_in_turn(xpi_comparison *c, const peer_set *peers, bool equal)
{
    for (size_t next[2] = {0, 0}; find_free(c, peers, next);)
        join(c, peers->members[0][next[0]].entry, peers->members[1][next[1]].entry, equal);
}

static size_t count_free(const xpi_comparison *c, const peer_set *peers, int side)
{
    size_t count = 0;
    for (size_t i = 0; i < peers->counts[side]; i++)
        count += is_free(c, side, &peers->members[side][i]);
    return count;
}

static whereabouts locate(const xpi_comparison *c, int side, const candidate *member)
{
    const xpi_entry *entry = xpi_entry_of(c, side, member->entry);
    xpsc_box box = xpi_entry_box(c->groups[side], entry);
    xpsc_path path = xpi_group_path(c->groups[side], entry->paths.first);
    xpsc_point middle = xpi_lerp(box.min, box.max, 0.5);
    return (whereabouts){middle, xpi_sub(box.max, middle),
                         path.closed ? middle : xpi_place_of(path.points), member->entry};
}

/* A cheap stand-in for the distance between two shapes. The start only tells like boxes apart. */
static double unlikeness(const whereabouts *a, const whereabouts *b, const xpi_scaled_frame *frame)
{
    return xpi_max(xpi_norm(xpi_scaled_step(frame, xpi_sub(a->middle, b->middle))),
                   xpi_norm(xpi_scaled_step(frame, xpi_sub(a->reach, b->reach)))) +
           xpi_norm(xpi_scaled_step(frame, xpi_sub(a->start, b->start))) / 100;
}

/* The index of a great many peers would rival the tile in size, so it holds a belt at a time. */
static void choose_belts(const xpi_comparison *c, peer_set *peers)
{
    double north = -INFINITY;
    peers->belts = peers->counts[1] > MOST_IN_ONE_BELT ? BELTS : 1;
    peers->south = INFINITY;
    for (int side = 0; side < 2 && peers->belts > 1; side++) {
        for (size_t i = 0; i < peers->counts[side]; i++) {
            candidate *member = &peers->members[side][i];
            member->latitude = (float)locate(c, side, member).middle.y;
            peers->south = xpi_min(member->latitude, peers->south);
            north = xpi_max(member->latitude, north);
        }
    }
    peers->belt_height = (north - peers->south) / BELTS + LATITUDE_SLACK;
}

static int belt_of(const peer_set *peers, double latitude)
{
    return peers->belts == 1
               ? 0
               : (int)xpi_clamp((latitude - peers->south) / peers->belt_height, 0, BELTS - 1);
}

/* Index the free entries of the second side that lie within `radius` metres of a belt. */
static xpsc_status index_belt(xpi_comparison *c, peer_set *peers, int belt, double radius,
                              xpsc_error *err)
{
    double margin = radius / LEAST_METRES_IN_A_DEGREE + LATITUDE_SLACK;
    xpi_box_index_clear(&c->index);
    c->places.count = 0;
    for (size_t i = 0; i < peers->counts[1]; i++) {
        const candidate *member = &peers->members[1][i];
        if (belt_of(peers, member->latitude + margin) < belt ||
            belt_of(peers, member->latitude - margin) > belt || !is_free(c, 1, member))
            continue;
        whereabouts place = locate(c, 1, member);
        XPI_TRY(XPI_PUSH(c->context, c->places, place, err));
        XPI_TRY(xpi_box_index_add(c->context, &c->index, xpi_box_of(place.middle), err));
    }
    peers->all_indexed = peers->belts == 1;
    return xpi_box_index_build(c->context, &c->index, XPI_BOXES_SCATTERED, err);
}

/* List in `found` the free entries within `radius` metres of one, nearest first. */
static size_t find_neighbours(const xpi_comparison *c, const whereabouts *member, double radius,
                              size_t found[MOST_TRIALS])
{
    xpi_scaled_frame frame = xpi_scaled_frame_at(member->middle);
    xpsc_point reach = {radius / frame.scale.x, radius / frame.scale.y};
    double distances[MOST_TRIALS];
    size_t count = 0, index;
    xpi_box_search search;
    xpi_box_search_start(
        &search, &c->index,
        (xpsc_box){xpi_sub(member->middle, reach), xpi_add(member->middle, reach)});
    for (int i = 0; i < MOST_NEIGHBOURS && xpi_box_search_next(&search, &index); i++) {
        const whereabouts *other = &c->places.items[index];
        bool taken = c->fates[1].items[other->entry].partner != XPI_UNPAIRED;
        double distance = taken ? INFINITY : unlikeness(member, other, &frame);
        if (!(distance <= radius) || (count == MOST_TRIALS && distance >= distances[count - 1]))
            continue;
        size_t place = count < MOST_TRIALS ? count++ : count - 1;
        for (; place > 0 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            found[place] = found[place - 1];
        }
        distances[place] = distance;
        found[place] = other->entry;
    }
    return count;
}

/* In the round for the tolerance, only entries that are equal within it are paired. */
static xpsc_status try_pair(xpi_comparison *c, size_t before, size_t after, bool only_equal,
                            xpsc_error *err)
{
    xpsc_change change = {0};
    if (c->tiles && ++c->steps % 4096 == 0)
        XPI_TRY(xpi_progress(c->context, c->file, c->steps, 0, err));
    if (only_equal)
        XPI_TRY(xpi_describe_change(c, (size_t[2]){before, after}, &change, err));
    if (!change.moved && change.field_count == 0)
        join(c, before, after, only_equal);
    return XPSC_OK;
}

/* Try the free entries in the order of their files. This also pairs a pile too deep to search. */
static xpsc_status pair_near_in_turn(xpi_comparison *c, const peer_set *peers, double radius,
                                     bool only_equal, xpsc_error *err)
{
    for (size_t next[2] = {0, 0}; find_free(c, peers, next); next[0]++, next[1]++) {
        const candidate *a = &peers->members[0][next[0]], *b = &peers->members[1][next[1]];
        whereabouts was = locate(c, 0, a), is = locate(c, 1, b);
        xpi_scaled_frame frame = xpi_scaled_frame_at(was.middle);
        if (unlikeness(&was, &is, &frame) <= radius)
            XPI_TRY(try_pair(c, a->entry, b->entry, only_equal, err));
    }
    return XPSC_OK;
}

static xpsc_status pair_near(xpi_comparison *c, peer_set *peers, double radius, bool only_equal,
                             xpsc_error *err)
{
    for (int belt = 0; belt < peers->belts; belt++) {
        bool indexed = peers->all_indexed;
        for (size_t i = 0; i < peers->counts[0]; i++) {
            const candidate *member = &peers->members[0][i];
            if (belt_of(peers, member->latitude) != belt || !is_free(c, 0, member))
                continue;
            if (!indexed)
                XPI_TRY(index_belt(c, peers, belt, radius, err));
            indexed = true;
            whereabouts place = locate(c, 0, member);
            size_t found[MOST_TRIALS], count = find_neighbours(c, &place, radius, found);
            for (size_t k = 0; k < count && is_free(c, 0, member); k++)
                XPI_TRY(try_pair(c, member->entry, found[k], only_equal, err));
        }
    }
    return pair_near_in_turn(c, peers, radius, only_equal, err);
}

static xpsc_status pair_peers(xpi_comparison *c, peer_set *peers, round_kind round, xpsc_error *err)
{
    static const double radii[] = {0.01, 0.1, 1, 10, 100};
    const xpi_entry *first = xpi_entry_of(c, 0, peers->members[0]->entry);
    bool lone = peers->counts[0] == 1 && peers->counts[1] == 1;
    if (round == IDENTICAL || round == SAME_SHAPE || first->paths.count == 0) {
        if (round != SAME_ITEM || lone)
            pair_in_turn(c, peers, round == IDENTICAL);
        return XPSC_OK;
    }
    choose_belts(c, peers);
    if (round == WITHIN_TOLERANCE) {
        XPI_TRY(pair_near_in_turn(c, peers, 1.5 * c->tolerance, true, err));
        return pair_near(c, peers, 1.5 * c->tolerance, true, err);
    }

    /* Near pairs are made before far ones. What shares no name is one item only if it is close. */
    for (size_t i = 0; i < XPI_COUNT_OF(radii) - (round == SAME_ITEM); i++)
        XPI_TRY(pair_near(c, peers, radii[i], false, err));
    if (round != SAME_ITEM && count_free(c, peers, 0) == 1 && count_free(c, peers, 1) == 1 &&
        (first->name.count || lone))
        pair_in_turn(c, peers, false);
    return XPSC_OK;
}

static xpsc_status play_round(xpi_comparison *c, round_kind round, xpsc_error *err)
{
    XPI_TRY(collect(c, 0, round, err));
    XPI_TRY(collect(c, 1, round, err));
    size_t next[2] = {0, 0};
    while (next[0] < c->candidates[0].count && next[1] < c->candidates[1].count) {
        peer_set peers = {
            .members = {&c->candidates[0].items[next[0]], &c->candidates[1].items[next[1]]}};
        uint64_t key = peers.members[peers.members[1]->key < peers.members[0]->key]->key;
        for (int side = 0; side < 2; side++)
            for (; next[side] < c->candidates[side].count &&
                   c->candidates[side].items[next[side]].key == key;
                 next[side]++)
                peers.counts[side]++;
        if (peers.counts[0] && peers.counts[1])
            XPI_TRY(pair_peers(c, &peers, round, err));
    }
    return XPSC_OK;
}

static bool are_identical(const xpi_entry *a, const xpi_entry *b)
{
    return a->attributes == b->attributes && a->inexact == b->inexact && a->shape == b->shape;
}

xpsc_status xpi_pair_entries(xpi_comparison *c, xpsc_error *err)
{
    size_t counts[2] = {c->groups[0]->entries.count, c->groups[1]->entries.count};
    for (int side = 0; side < 2; side++) {
        XPI_TRY(XPI_RESERVE(c->context, c->fates[side], counts[side], err));
        for (size_t i = 0; i < counts[side]; i++)
            c->fates[side].items[i] = (xpi_fate){.partner = XPI_UNPAIRED, .passed = XPI_UNPAIRED};
    }

    /* Most files differ in few places, and what comes before the first needs no sorting. */
    size_t same = 0;
    for (; same < counts[0] && same < counts[1] &&
           are_identical(xpi_entry_of(c, 0, same), xpi_entry_of(c, 1, same));
         same++)
        join(c, same, same, true);
    for (int round = 0; round < ROUNDS && same < counts[0] && same < counts[1]; round++)
        if (round != WITHIN_TOLERANCE || c->tolerance > 0)
            XPI_TRY(play_round(c, (round_kind)round, err));
    return XPSC_OK;
}
