/*
 * Choosing how to predict each pair. Airports are drawn with snapping and with copy and paste, so
 * many a vertex is an earlier one, or is reached by an earlier step. Any choice unpacks correctly.
 */
#include "apz/model.h"

#include <stdlib.h>

/* What a choice costs beyond its residual, in tenths of a bit. Plain steps are favoured. */
#define PLAIN_COST 10
#define GO_ON_COST 40
#define RESUME_COST 80
#define JUMP_COST 115
#define EARLIER_COST 45
#define HANDLE_COST 10

#define RECENT_STEPS 4
#define MOST_PROBES 4

typedef struct coder {
    xpi_apz_columns *columns;
    xpi_apz_trail trail;
    uint64_t bits;
    unsigned bit_count;
    /* The latest position by a hash of its place, and of its step's length. 0 is none. */
    uint32_t *by_place, *by_length;
    uint32_t *same_length; /* For each position, the one before it under that hash. */
    unsigned hash_bits;
} coder;

typedef struct choice {
    unsigned mode, exact;
    size_t from, to; /* The mark before and after. */
    int cost;
} choice;

static unsigned length_of(int64_t value)
{
#ifdef __GNUC__
    return value ? 64 - (unsigned)__builtin_clzll(xpi_magnitude(value)) : 0;
#else
    unsigned length = 0;
    for (uint64_t rest = xpi_magnitude(value); rest; rest >>= 1)
        length++;
    return length;
#endif
}

static void put_bits(coder *self, uint64_t value, unsigned count)
{
    self->bits |= (value & ((UINT64_C(1) << count) - 1)) << self->bit_count;
    for (self->bit_count += count; self->bit_count >= 8; self->bit_count -= 8, self->bits >>= 8)
        xpi_apz_put_byte(self->columns, XPI_APZ_BITS, (unsigned)self->bits);
}

static xpi_apz_pair residual_of(const coder *self, xpi_apz_pair actual, xpi_apz_pair expected)
{
    actual = xpi_apz_on_lattice(actual, self->trail.lattice);
    expected = xpi_apz_on_lattice(expected, self->trail.lattice);
    return (xpi_apz_pair){actual.x - expected.x, actual.y - expected.y};
}

static int cost_of(const coder *self, xpi_apz_pair actual, xpi_apz_pair expected)
{
    xpi_apz_pair residual = residual_of(self, actual, expected);
    int x = (int)length_of(residual.x), y = (int)length_of(residual.y), gap = abs(x - y);
    return x || y ? 10 * (x + y) + 6 * (gap < 5 ? gap : 5) + 46 : 20;
}

static void put_residual(coder *self, size_t column, unsigned mode, xpi_apz_pair residual)
{
    unsigned x = length_of(residual.x), y = length_of(residual.y);
    xpi_apz_put_byte(self->columns, column, mode * XPI_APZ_LENGTHS + (x > y ? x : y));
    if (x || y)
        xpi_apz_put_byte(self->columns, mode ? XPI_APZ_FITS : XPI_APZ_SHAPES,
                         x < y ? 2 * (y - x) - 1 : 2 * (x - y));
    put_bits(self, xpi_magnitude(residual.x) << 1 | (residual.x < 0), x);
    put_bits(self, xpi_magnitude(residual.y) << 1 | (residual.y < 0), y);
}

static unsigned lattice_of(xpi_apz_pair pair)
{
    unsigned zeros = 0;
    for (; zeros < 7 && pair.x % 10 == 0 && pair.y % 10 == 0; zeros++)
        pair = (xpi_apz_pair){pair.x / 10, pair.y / 10};
    return zeros;
}

/* A finer lattice when the pair needs one, and a coarser when that is unlikely to be chance. */
static unsigned choose_lattice(const coder *self, const xpi_apz_task *task,
                               const xpi_apz_task *next)
{
    unsigned now = self->trail.lattice, own = lattice_of(task->pair);
    if (own <= now)
        return own;
    unsigned both = next ? lattice_of(next->pair) : 0;
    both = both < own ? both : own;
    return both > now ? both : own >= now + 2 ? own : now;
}

static uint32_t *slot_of(const coder *self, uint32_t *table, uint64_t key)
{
    return &table[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - self->hash_bits)];
}

static bool is_at(const coder *self, size_t index, xpi_apz_pair at)
{
    const xpi_apz_trail *trail = &self->trail;
    return index <= trail->latest && trail->positions[index].at.x == at.x &&
           trail->positions[index].at.y == at.y;
}

/* What the next position would save by going on from `mark`, discounted for doubt. */
static int promise_of(const coder *self, xpi_apz_pair at, const xpi_apz_pair *next, size_t mark,
                      size_t direction)
{
    const xpi_apz_position *all = self->trail.positions;
    size_t to = mark + direction;
    if (!next || to > self->trail.latest)
        return 0;
    xpi_apz_pair expected = {at.x + all[to].at.x - all[mark].at.x,
                             at.y + all[to].at.y - all[mark].at.y};
    int saved = cost_of(self, *next, at) - cost_of(self, *next, expected) - 60;
    return saved > 0 ? saved * 6 / 10 : 0;
}

static void try_copy(const coder *self, xpi_apz_pair at, const xpi_apz_pair *next, choice option,
                     choice *best)
{
    option.cost += cost_of(self, at, xpi_apz_step(&self->trail, option.from, option.to));
    if (option.cost < best->cost + 80)
        option.cost -= promise_of(self, at, next, option.to, option.to - option.from);
    if (option.cost < best->cost)
        *best = option;
}

static int distance_cost(const coder *self, size_t index)
{
    return 10 * (int)length_of((int64_t)(self->trail.latest + 1 - index));
}

/* The step that led to position `index`, either way. */
static void try_step(const coder *self, xpi_apz_pair at, const xpi_apz_pair *next, size_t index,
                     choice *best)
{
    int cost = JUMP_COST + distance_cost(self, index);
    try_copy(self, at, next, (choice){XPI_APZ_FORWARDS, 0, index - 1, index, cost}, best);
    try_copy(self, at, next, (choice){XPI_APZ_BACKWARDS, 0, index, index - 1, cost}, best);
}

/* Copies differ by their rounding, so steps are looked up by their rough length. */
static void try_steps(coder *self, xpi_apz_pair at, const xpi_apz_pair *next, choice *best)
{
    size_t latest = self->trail.latest;
    for (size_t i = 0; i < RECENT_STEPS && i < latest; i++)
        try_step(self, at, next, latest - i, best);
    xpi_apz_pair step = residual_of(self, at, self->trail.positions[latest].at);
    uint64_t length = (xpi_magnitude(step.x) + xpi_magnitude(step.y)) >> 2;
    uint32_t *own = slot_of(self, self->by_length, length / 2);
    uint32_t starts[] = {
        *own, *slot_of(self, self->by_length, length / 2 + (length % 2 ? 1 : UINT64_MAX))};
    for (size_t i = 0; i < XPI_COUNT_OF(starts); i++)
        for (uint32_t at_probe = starts[i], probes = 0; at_probe && probes < MOST_PROBES;
             at_probe = self->same_length[at_probe], probes++)
            try_step(self, at, next, at_probe, best);
    self->same_length[latest + 1] = *own;
    *own = (uint32_t)latest + 1;
}

static choice choose(coder *self, xpi_apz_pair at, const xpi_apz_pair *next)
{
    const xpi_apz_trail *trail = &self->trail;
    size_t mark = trail->mark, ahead = mark + trail->direction;
    choice best = {.cost = PLAIN_COST + cost_of(self, at, trail->positions[trail->latest].at)};
    int cost = trail->column == XPI_APZ_COPIES ? GO_ON_COST : RESUME_COST;
    if (ahead <= trail->latest)
        try_copy(self, at, next, (choice){XPI_APZ_GO_ON, 0, mark, ahead, cost}, &best);
    try_steps(self, at, next, &best);

    uint32_t *slot = slot_of(self, self->by_place, (uint64_t)at.x * 1000003 + (uint64_t)at.y);
    size_t earlier = *slot;
    *slot = (uint32_t)trail->latest + 1;
    if (is_at(self, mark + 1, at))
        return (choice){XPI_APZ_EXACT, XPI_APZ_AFTER_MARK, mark, mark + 1, 0};
    if (is_at(self, mark - 1, at))
        return (choice){XPI_APZ_EXACT, XPI_APZ_BEFORE_MARK, mark, mark - 1, 0};
    if (!is_at(self, earlier, at))
        return best;
    int on = promise_of(self, at, next, earlier, 1),
        back = promise_of(self, at, next, earlier, SIZE_MAX);
    cost = EARLIER_COST + distance_cost(self, earlier) - (on > back ? on : back);
    return cost < best.cost ? (choice){XPI_APZ_EXACT, XPI_APZ_EARLIER, earlier, earlier, 0} : best;
}

static void put_position(coder *self, const xpi_apz_task *task, const xpi_apz_pair *next,
                         unsigned old_lattice)
{
    xpi_apz_trail *trail = &self->trail;
    size_t column = task->column ? task->column : trail->column;
    choice best = choose(self, task->pair, next);
    if (best.mode == XPI_APZ_EXACT)
        trail->lattice = old_lattice;
    else if (trail->lattice != old_lattice)
        xpi_apz_put_byte(self->columns, column, XPI_APZ_LATTICE + trail->lattice);

    if (best.mode > XPI_APZ_GO_ON && best.exact == XPI_APZ_EARLIER) {
        size_t distance = trail->latest - best.from;
        unsigned length = length_of((int64_t)distance);
        xpi_apz_put_byte(self->columns, XPI_APZ_DISTANCES, length);
        put_bits(self, distance, length ? length - 1 : 0);
    }
    if (best.mode == XPI_APZ_EXACT)
        xpi_apz_put_byte(self->columns, column, XPI_APZ_EXACT * XPI_APZ_LENGTHS + best.exact);
    else
        put_residual(self, column, best.mode,
                     residual_of(self, task->pair, xpi_apz_step(trail, best.from, best.to)));
    if (best.mode != XPI_APZ_PLAIN)
        trail->mark = best.to;
    if (best.to != best.from)
        trail->direction = best.to - best.from;
    xpi_apz_add_position(trail, task->pair, best.mode);
}

static void put_control(coder *self, const xpi_apz_task *task, unsigned old_lattice)
{
    xpi_apz_trail *trail = &self->trail;
    unsigned best = 0;
    int least = INT32_MAX;
    for (unsigned mode = 0; mode < XPI_APZ_HANDLE_MODES; mode++) {
        int cost = cost_of(self, task->pair, xpi_apz_expect_control(trail, mode, task->sign)) +
                   (mode ? HANDLE_COST : 0);
        best = cost < least ? mode : best;
        least = cost < least ? cost : least;
    }
    if (trail->lattice != old_lattice)
        xpi_apz_put_byte(self->columns, XPI_APZ_HANDLES, XPI_APZ_LATTICE + trail->lattice);
    put_residual(self, XPI_APZ_HANDLES, best,
                 residual_of(self, task->pair, xpi_apz_expect_control(trail, best, task->sign)));
    xpi_apz_add_control(trail, task->pair, task->sign);
}

static void put_pairs(coder *self, const xpi_apz_task *tasks, size_t count)
{
    for (size_t i = 0, next = 0; i < count; i++) {
        while (next < count && (next <= i || tasks[next].sign))
            next++;
        unsigned old_lattice = self->trail.lattice;
        self->trail.lattice = choose_lattice(self, &tasks[i], i + 1 < count ? &tasks[i + 1] : NULL);
        if (tasks[i].sign)
            put_control(self, &tasks[i], old_lattice);
        else
            put_position(self, &tasks[i], next < count ? &tasks[next].pair : NULL, old_lattice);
    }
    put_bits(self, 0, 7);
}

xpsc_status xpi_apz_encode_pairs(const xpi_apz_task *tasks, size_t count, xpi_apz_columns *columns,
                                 xpsc_error *err)
{
    coder self = {.columns = columns, .hash_bits = length_of((int64_t)count) + 1};
    size_t slots = (size_t)1 << self.hash_bits;
    xpi_apz_position *positions = xpi_alloc(columns->context, count + 1, sizeof *positions);
    self.by_place = xpi_alloc_zeroed(columns->context, 2 * slots + count + 1, sizeof(uint32_t));
    bool made = positions && self.by_place;
    if (made) {
        self.by_length = self.by_place + slots;
        self.same_length = self.by_length + slots;
        self.trail = xpi_apz_begin_trail(positions);
        put_pairs(&self, tasks, count);
    }
    xpi_free(columns->context, positions);
    xpi_free(columns->context, self.by_place);
    return made ? XPSC_OK : xpi_fail_memory(err);
}
