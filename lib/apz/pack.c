/*
 * The stage that packs. Where blocks are cut depends only on the text, and each is packed by
 * itself, so the number of threads changes no byte.
 */
#include "apz/apz.h"

#include "apt/raw.h"
#include "apz/block.h"
#include "base/context.h"
#include "base/pipeline.h"
#include "base/text.h"
#include <zlib.h>

/* These two keep the packer within 64 MiB. */
#define MOST_THREADS 4
#define BATCH_SIZE (16 * XPI_APZ_BLOCK_SIZE)

/* Every reader fills its buffer from the start, so the first block of a long text is about that
 * size. */
#define FIRST_BLOCK_SIZE ((size_t)192 << 10)

typedef struct packer {
    xpi_output stage;
    xpi_output *inner;
    xpi_bytes held;
    size_t taken; /* Of the held bytes, by the blocks of this batch. */
    bool begun, finishing;
    uint64_t blocks; /* Written so far. */
} packer;

typedef struct job {
    xpsc_text text;
    bool whole; /* Its last airport does not run on into the next block. */
    xpi_bytes packed;
    size_t lines, index_size;
} job;

uint32_t xpi_apz_head_sum(uint64_t number, const char *head, xpsc_text index)
{
    uLong sum = crc32((uint32_t)number, (const Bytef *)head, 4 * XPI_APZ_HEAD_SUM);
    return (uint32_t)(index.size ? crc32(sum, (const Bytef *)index.data, (uInt)index.size) : sum);
}

uint32_t xpi_apz_body_sum(xpsc_text body)
{
    return (uint32_t)crc32(0, (const Bytef *)body.data, (uInt)body.size);
}

/*
 * Of a text that is longer than `most`: cut before the last airport that starts within that, or
 * else after its last line, or else anywhere but in a line end.
 */
static size_t find_cut(const char *text, size_t most, bool *whole)
{
    size_t lines_end = 0;
    for (size_t at = most; at > 0; at--) {
        if (text[at - 1] != '\n' && (text[at - 1] != '\r' || text[at] == '\n'))
            continue;
        lines_end = lines_end ? lines_end : at;
        xpsc_text rest = {text + at, lines_end - at};
        *whole = xpi_apt_role_of(xpi_apt_take_line(&rest).code) == XPI_APT_ROLE_AIRPORT;
        if (*whole)
            return at;
    }
    return lines_end ? lines_end : most - (text[most - 1] == '\r');
}

static xpsc_status next_block(void *user, void *slot, xpsc_error *err)
{
    packer *self = user;
    job *block = slot;
    size_t left = self->held.count - self->taken;
    (void)err;
    block->whole = left <= XPI_APZ_BLOCK_SIZE;
    if (block->whole && !(self->finishing && left))
        return XPSC_END;
    block->text.data = self->held.items + self->taken;
    size_t most = self->begun ? XPI_APZ_BLOCK_SIZE : FIRST_BLOCK_SIZE;
    self->begun = true;
    block->text.size = block->whole ? left : find_cut(block->text.data, most, &block->whole);
    self->taken += block->text.size;
    return XPSC_OK;
}

static xpsc_status pack_block(void *user, void *slot, const xpsc_context *context, xpsc_error *err)
{
    job *block = slot;
    (void)user;
    block->packed.count = 0;
    XPI_TRY(xpi_apz_write_index(context, block->text, block->whole, &block->packed, &block->lines,
                                err));
    block->index_size = block->packed.count;
    return xpi_apz_encode(context, block->text, &block->packed, err);
}

static xpsc_status write_block(packer *self, const job *block, xpsc_error *err)
{
    xpsc_text index = {block->packed.items, block->index_size};
    xpsc_text body = {xpi_end_of(index), block->packed.count - index.size};
    const size_t words[] = {block->text.size, block->lines, index.size, body.size,
                            xpi_apz_body_sum(body)};
    char start[XPI_APZ_START_SIZE] = XPI_APZ_MAGIC, head[XPI_APZ_HEAD_SIZE];
    start[sizeof start - 1] = XPI_APZ_VERSION;
    for (size_t i = 0; i < XPI_COUNT_OF(words); i++)
        xpi_apz_set_word(head, i, words[i]);
    xpi_apz_set_word(head, XPI_APZ_HEAD_SUM, xpi_apz_head_sum(self->blocks, head, index));
    if (self->blocks++ == 0)
        XPI_TRY(self->inner->write(self->inner, start, sizeof start, err));
    XPI_TRY(self->inner->write(self->inner, head, sizeof head, err));
    return body.size ? self->inner->write(self->inner, index.data, block->packed.count, err)
                     : XPSC_OK;
}

static xpsc_status deliver_block(void *user, void *slot, const xpsc_error *outcome, xpsc_error *err)
{
    XPI_TRY(xpi_rethrow(outcome, err));
    return write_block(user, slot, err);
}

static void release_block(void *user, void *slot)
{
    xpi_free(((packer *)user)->stage.context, ((job *)slot)->packed.items);
}

static xpsc_status pack_batch(packer *self, xpsc_error *err)
{
    xpsc_context context = *xpi_context(self->stage.context);
    unsigned threads = self->held.count > XPI_APZ_BLOCK_SIZE ? MOST_THREADS : 1;
    context.jobs = context.jobs < threads ? context.jobs : threads;
    xpi_pipeline steps = {.user = self,
                          .job_size = sizeof(job),
                          .next = next_block,
                          .work = pack_block,
                          .deliver = deliver_block,
                          .release = release_block};
    self->taken = 0;
    XPI_TRY(xpi_pipeline_run(&context, &steps, err));
    self->held.count -= self->taken;
    if (self->held.count)
        memmove(self->held.items, self->held.items + self->taken, self->held.count);
    return XPSC_OK;
}

static xpsc_status pack(xpi_output *output, const void *data, size_t size, xpsc_error *err)
{
    packer *self = (packer *)output;
    for (const char *next = data; size > 0;) {
        size_t room = BATCH_SIZE - self->held.count, piece = size < room ? size : room;
        XPI_TRY(xpi_bytes_append(output->context, &self->held, next, piece, err));
        if (piece == room)
            XPI_TRY(pack_batch(self, err));
        next += piece;
        size -= piece;
    }
    return XPSC_OK;
}

static xpsc_status finish_packing(xpi_output *output, xpsc_error *err)
{
    packer *self = (packer *)output;
    self->finishing = true;
    XPI_TRY(pack_batch(self, err));
    return write_block(self, &(job){0}, err);
}

static void close_packer(xpi_output *output)
{
    xpi_free(output->context, ((packer *)output)->held.items);
    xpi_free(output->context, output);
}

xpsc_status xpi_apz_output(xpi_output *inner, xpi_output **output, xpsc_error *err)
{
    packer *self = xpi_alloc_zeroed(inner->context, 1, sizeof *self);
    if (!self)
        return xpi_fail_memory(err);
    self->stage = (xpi_output){pack, finish_packing, close_packer, inner->context, inner->name};
    self->inner = inner;
    *output = &self->stage;
    return XPSC_OK;
}
