/* Writing an arrangement out as atoms, with a chosen style for each plane. */
#include "dsf/optimize/optimize.h"
#include "dsf/output.h"
#include "dsf/planes.h"

enum {
    SAMPLE_POOL_MAX = 2048, /* Points from one pool, so that a sample sees many. */
    LONG_RUN = 64 /* LZMA does better on a shorter run than a packet that breaks the alignment. */
};

typedef struct renderer {
    const xpi_dsf_tile *tile;
    const xpi_styles *styles;
    size_t thinning;
    xpi_bytes *bytes;
    XPI_ARRAY(uint32_t) plane;
} renderer;

static xpsc_status put_atom(renderer *self, uint32_t id, xpsc_text payload, xpsc_error *err)
{
    payload.size /= self->thinning;
    return xpi_dsf_append_atom(self->tile->context, self->bytes, id, payload, err);
}

static size_t run_at(const uint32_t *words, size_t left, size_t most)
{
    size_t run = 1;
    while (run < left && run < most && words[run] == words[0])
        run++;
    return run;
}

static bool is_aligned(const renderer *self, const uint8_t *word, uint32_t bits)
{
    return (size_t)(word - (const uint8_t *)self->bytes->items) % (bits / 8) == 0;
}

/*
 * Each packet's count shifts what follows by a byte, so short packets are put in to shift it back.
 */
static uint8_t *put_aligned(const renderer *self, uint8_t *out, const uint32_t *words, size_t count,
                            uint32_t bits)
{
    for (size_t done = 0; done < count;) {
        const uint32_t *next = words + done;
        size_t left = count - done, size = run_at(next, left, XPI_PACKET_MAX);
        bool aligned = is_aligned(self, out + 1, bits);
        bool repeat = size >= (aligned ? LONG_RUN : 2);
        if (!repeat && aligned) {
            while (size < left && size < XPI_PACKET_MAX &&
                   run_at(next + size, left - size, LONG_RUN) < LONG_RUN)
                size++;
        }
        *out++ = (uint8_t)(repeat ? XPI_PACKET_REPEAT | size : size);
        for (size_t word = 0; word < (repeat ? 1 : size); word++)
            out = xpi_store_word(out, next[word], bits);
        done += size;
    }
    return out;
}

static unsigned shortest_mode(uint8_t *scratch, const uint32_t *words, size_t count, uint32_t bits)
{
    unsigned best = XPI_PLANE_DIFFERENCED;
    size_t least = 1 + count * (bits / 8);
    for (unsigned mode = XPI_PLANE_MODES - 1; mode >= XPI_PLANE_RUNS; mode--) {
        size_t size = (size_t)(xpi_plane_encode(scratch, words, count, 1, bits, mode) - scratch);
        if (size < least) {
            least = size;
            best = mode;
        }
    }
    return best;
}

static uint8_t *put_plane(void *user, uint8_t *out, const xpsc_dsf_pool *pool,
                          const uint32_t *first, uint32_t plane)
{
    renderer *self = user;
    uint32_t *words = self->plane.items, bits = pool->bits, count = pool->count;
    unsigned style = self->styles->of[bits == 32][xpi_styled_shape(pool)]
                                     [plane < XPI_STYLED_PLANES ? plane : XPI_STYLED_PLANES - 1];
    for (size_t point = 0; point < count; point++)
        words[point] = first[point * pool->planes];
    if (style == XPI_STYLE_SHORTEST)
        style = shortest_mode(out, words, count, bits);
    if (style == XPI_STYLE_ALIGNED && is_aligned(self, out + 1, bits))
        style = XPI_PLANE_DIFFERENCED;
    if (style < XPI_PLANE_MODES)
        return xpi_plane_encode(out, words, count, 1, bits, style);
    bool differenced = style != XPI_STYLE_ALIGNED_VALUES;
    for (size_t index = count; differenced && index > 1; index--)
        words[index - 1] = (words[index - 1] - words[index - 2]) & xpi_dsf_raw_max(bits);
    *out++ = (uint8_t)(XPI_PLANE_RUNS | (differenced ? XPI_PLANE_DIFFERENCED : 0));
    return put_aligned(self, out, words, count, bits);
}

static xpsc_status put_pool(renderer *self, const xpi_arranged_pool *arranged, size_t count,
                            xpsc_error *err)
{
    xpsc_dsf_pool pool = arranged->pool;
    pool.count = (uint32_t)count;
    XPI_TRY(XPI_RESERVE(self->tile->context, self->plane, pool.planes ? count : 0, err));
    return xpi_dsf_append_pool(self->tile->context, self->bytes, &pool, arranged->words.items,
                               put_plane, self, err);
}

static xpsc_status put_pools(renderer *self, const xpi_arranged_pool *pools, size_t count,
                             xpsc_error *err)
{
    /*
     * A sample takes one point in `thinning` from each shape of pool. For each shape this counts
     * the points passed, less those that the samples taken stand for; pools are skipped while it is
     * not positive.
     */
    int64_t unsampled[XPI_STYLED_PLANES + 1] = {0};
    for (size_t index = 0; index < count; index++) {
        size_t points = pools[index].pool.count;
        if (self->thinning == 1) {
            XPI_TRY(put_pool(self, &pools[index], points, err));
            continue;
        }
        int64_t *own = &unsampled[xpi_styled_shape(&pools[index].pool)];
        *own += (int64_t)points;
        if (*own <= 0)
            continue;
        size_t due = (size_t)*own / self->thinning;
        size_t most = due > SAMPLE_POOL_MAX ? due : SAMPLE_POOL_MAX;
        points = points < most ? points : most;
        *own -= (int64_t)(points * self->thinning);
        XPI_TRY(put_pool(self, &pools[index], points, err));
    }
    return XPSC_OK;
}

static xpsc_status put_geometry(renderer *self, const xpi_arrangement *arrangement, xpsc_error *err)
{
    uint8_t room[8 * XPI_DSF_MAX_PLANES];
    for (size_t width = 0; width < XPI_COUNT_OF(arrangement->pools); width++) {
        const xpi_arranged_pool *pools = arrangement->pools[width].items;
        size_t count = arrangement->pools[width].count;
        XPI_TRY(put_pools(self, pools, count, err));
        for (size_t index = 0; index < count; index += self->thinning)
            XPI_TRY(put_atom(self, width ? XPI_DSF_SC32 : XPI_DSF_SCAL,
                             xpi_dsf_store_scales(room, &pools[index].pool), err));
    }
    return XPSC_OK;
}

static xpsc_status put_atoms(renderer *self, const xpi_arrangement *arrangement, xpsc_error *err)
{
    const xpi_dsf_tile *tile = self->tile;
    const xpi_dsf_atom *atom = tile->atoms.items, *end = atom + tile->atoms.count;
    while (atom < end) {
        const xpi_dsf_atom *top = atom++;
        xpsc_text commands = {arrangement->commands.items, arrangement->commands.count};
        if (!top->nests) {
            XPI_TRY(put_atom(self, top->id, top == tile->commands ? commands : xpi_dsf_payload(top),
                             err));
            continue;
        }
        size_t start;
        XPI_TRY(xpi_dsf_begin_atom(tile->context, self->bytes, top->id, &start, err));
        if (top->id == XPI_DSF_GEOD)
            XPI_TRY(put_geometry(self, arrangement, err));
        for (; atom < end && atom->parent != 0; atom++) {
            if (top->id != XPI_DSF_GEOD || atom->unknown)
                XPI_TRY(put_atom(self, atom->id, xpi_dsf_payload(atom), err));
        }
        XPI_TRY(xpi_dsf_end_atom(self->bytes, start, err));
    }
    return XPSC_OK;
}

xpsc_status xpi_render(const xpi_dsf_tile *tile, const xpi_arrangement *arrangement,
                       const xpi_styles *styles, size_t thinning, xpi_bytes *bytes, xpsc_error *err)
{
    renderer self = {.tile = tile, .styles = styles, .thinning = thinning, .bytes = bytes};
    bytes->count = 0;
    xpsc_status status = put_atoms(&self, arrangement, err);
    xpi_free(tile->context, self.plane.items);
    return status;
}
