/*
 * Searching for the smallest tile. Nothing is estimated: each choice is rendered and packed. The
 * choices are made one after another, and on a sample if the tile is large.
 */
#include "base/context.h"
#include "dsf/optimize/optimize.h"
#include "dsf/output.h"
#include "dsf/planes.h"
#include "io/sevenzip.h"

enum {
    /* Styles take hundreds of trials, and the coder's settings a score. */
    STYLE_SAMPLE = 48 << 10,
    TUNING_SAMPLE = 384 << 10
};

typedef struct recipe {
    xpi_styles styles;
    xpi_lzma_tuning tuning;
} recipe;

typedef struct search {
    xpi_dsf_tile tile;
    const xpsc_sink *sink;
    xpi_arrangement arrangement;
    recipe best;
    uint64_t best_size;
    size_t thinning;
    uint64_t trials;
    xpi_bytes rendered;
} search;

static xpsc_status packed_size(search *self, const recipe *trial, uint64_t *size, xpsc_error *err)
{
    const xpi_dsf_tile *tile = &self->tile;
    xpsc_text rendered = {self->rendered.items, self->rendered.count};
    xpsc_sink *sink;
    XPI_TRY(xpsc_sink_to_callback(tile->context, tile->name, NULL, NULL, &sink, err));
    xpsc_status status = xpi_sink_pack_like(sink, self->sink, err);
    xpi_7z_tune(sink, trial->tuning);
    xpi_put(sink, rendered.data, rendered.size);
    if (status == XPSC_OK)
        status = xpsc_sink_commit(sink, err);
    *size = xpsc_sink_size(sink);
    xpsc_sink_free(sink);
    return status;
}

static xpsc_status measure(search *self, const xpi_arrangement *arrangement, const recipe *trial,
                           uint64_t *size, xpsc_error *err)
{
    XPI_TRY(xpi_progress(self->tile.context, self->tile.name, ++self->trials, 0, err));
    XPI_TRY(
        xpi_render(&self->tile, arrangement, &trial->styles, self->thinning, &self->rendered, err));
    return packed_size(self, trial, size, err);
}

static xpsc_status try_recipe(search *self, const recipe *trial, xpsc_error *err)
{
    uint64_t size;
    if (memcmp(trial, &self->best, sizeof *trial) == 0)
        return XPSC_OK;
    XPI_TRY(measure(self, &self->arrangement, trial, &size, err));
    if (size < self->best_size) {
        self->best = *trial;
        self->best_size = size;
    }
    return XPSC_OK;
}

/* From now on judge by a sample of about `sample_size` bytes. */
static xpsc_status set_sample(search *self, size_t sample_size, xpsc_error *err)
{
    size_t thinning = 1 + self->tile.bytes.count / sample_size;
    if (thinning == self->thinning)
        return XPSC_OK;
    self->thinning = thinning;
    return measure(self, &self->arrangement, &self->best, &self->best_size, err);
}

/* Samples of different arrangements hold different points, so these are compared whole. */
static xpsc_status choose_arrangement(search *self, xpsc_error *err)
{
    self->thinning = 1;
    self->best_size = UINT64_MAX;
    size_t last_size = 0;
    for (int kind = 0; kind < XPI_ARRANGEMENT_KINDS; kind++) {
        xpi_arrangement trial = {0};
        uint64_t size = UINT64_MAX;
        xpsc_status status = xpi_arrange(&self->tile, (xpi_arrangement_kind)kind, &trial, err);
        if (status == XPSC_OK)
            status = xpi_render(&self->tile, &trial, &self->best.styles, 1, &self->rendered, err);
        /* Often there is nothing to share. */
        if (status == XPSC_OK && (kind != XPI_ARRANGE_SHARED || self->rendered.count != last_size))
            status = packed_size(self, &self->best, &size, err);
        last_size = self->rendered.count;
        if (status == XPSC_OK && size < self->best_size) {
            xpi_arrangement beaten = self->arrangement;
            self->arrangement = trial;
            self->best_size = size;
            trial = beaten;
        }
        xpi_arrangement_free(self->tile.context, &trial);
        if (status != XPSC_END)
            XPI_TRY(status);
    }
    return XPSC_OK;
}

/* A change of alignment pays only if every plane makes it, so first try each style throughout. */
static xpsc_status choose_common_style(search *self, xpsc_error *err)
{
    for (int style = 0; style < XPI_STYLE_SHORTEST; style++) {
        recipe trial = self->best;
        memset(&trial.styles, style, sizeof trial.styles);
        XPI_TRY(try_recipe(self, &trial, err));
    }
    return XPSC_OK;
}

static xpsc_status choose_shape_styles(search *self, size_t width, size_t shape, xpsc_error *err)
{
    for (size_t plane = 0; plane < shape; plane += plane == 0 ? 2 : 1) {
        for (int style = 0; style < XPI_STYLE_SHORTEST; style++) {
            recipe trial = self->best;
            /* Longitude and latitude are alike. */
            memset(&trial.styles.of[width][shape][plane], style, plane == 0 ? 2 : 1);
            XPI_TRY(try_recipe(self, &trial, err));
        }
    }
    return XPSC_OK;
}

static xpsc_status choose_styles(search *self, xpsc_error *err)
{
    for (size_t width = 0; width < XPI_COUNT_OF(self->arrangement.pools); width++) {
        bool used[XPI_STYLED_PLANES + 1] = {false};
        for (size_t index = 0; index < self->arrangement.pools[width].count; index++) {
            const xpsc_dsf_pool *pool = &self->arrangement.pools[width].items[index].pool;
            used[xpi_styled_shape(pool)] |= pool->count > 0;
        }
        for (size_t shape = 0; shape < XPI_COUNT_OF(used); shape++) {
            if (used[shape])
                XPI_TRY(choose_shape_styles(self, width, shape, err));
        }
    }
    return XPSC_OK;
}

static xpsc_status choose_tuning(search *self, xpsc_error *err)
{
    if (xpi_sink_compression(self->sink) != XPSC_COMPRESSION_7Z)
        return XPSC_OK;
    recipe trial = self->best;
    for (trial.tuning.lp = 0; trial.tuning.lp <= 2; trial.tuning.lp++) {
        for (trial.tuning.lc = 0; trial.tuning.lc + trial.tuning.lp <= 4; trial.tuning.lc++)
            XPI_TRY(try_recipe(self, &trial, err));
    }
    trial = self->best;
    for (trial.tuning.pb = 0; trial.tuning.pb <= 2; trial.tuning.pb++)
        XPI_TRY(try_recipe(self, &trial, err));
    trial = self->best;
    for (trial.tuning.effort = 0; trial.tuning.effort < XPI_LZMA_EFFORTS; trial.tuning.effort++)
        XPI_TRY(try_recipe(self, &trial, err));
    return XPSC_OK;
}

static xpsc_status choose(search *self, xpsc_error *err)
{
    bool packed = xpi_sink_compression(self->sink) != XPSC_COMPRESSION_NONE;
    memset(&self->best.styles, packed ? XPI_STYLE_ALIGNED : XPI_STYLE_SHORTEST,
           sizeof self->best.styles);
    self->best.tuning = (xpi_lzma_tuning){.lc = 1, .lp = 1, .pb = 0, .effort = 1};
    XPI_TRY(choose_arrangement(self, err));
    if (!packed)
        return XPSC_OK;
    XPI_TRY(set_sample(self, STYLE_SAMPLE, err));
    XPI_TRY(choose_common_style(self, err));
    XPI_TRY(choose_styles(self, err));
    XPI_TRY(set_sample(self, TUNING_SAMPLE, err));
    return choose_tuning(self, err);
}

static xpsc_status write_best(search *self, xpsc_sink *sink, xpsc_error *err)
{
    XPI_TRY(choose(self, err));
    XPI_TRY(
        xpi_render(&self->tile, &self->arrangement, &self->best.styles, 1, &self->rendered, err));
    xpi_arrangement_free(self->tile.context, &self->arrangement);
    xpi_7z_tune(sink, self->best.tuning);
    return xpi_dsf_put_whole(sink, (xpsc_text){self->rendered.items, self->rendered.count}, err);
}

xpsc_status xpi_dsf_optimize(xpsc_source *source, xpsc_sink *sink,
                             const xpsc_dsf_read_options *options, xpsc_error *err)
{
    search self = {.sink = sink};
    xpsc_status status = xpi_dsf_tile_load(&self.tile, source, options, err);
    if (status == XPSC_OK)
        status = write_best(&self, sink, err);
    xpi_arrangement_free(self.tile.context, &self.arrangement);
    xpi_free(self.tile.context, self.rendered.items);
    xpi_dsf_tile_free(&self.tile);
    return status;
}
