/*
 * The decoder of apz, with its checksums made right. Damage to a zstd frame seldom gets past zstd,
 * so an input that is no apz file stands for one block with its columns unpacked: a word for the
 * size of its text, a word for the size of its index, the index and the body.
 */
#include "fuzz.h"

#include "apz/apz.h"
#include "apz/block.h"
#include "base/text.h"

static void mend_sums(char *file, size_t size)
{
    for (size_t at = XPI_APZ_START_SIZE, number = 0; at + XPI_APZ_HEAD_SIZE <= size; number++) {
        char *head = file + at;
        xpsc_text index = {head + XPI_APZ_HEAD_SIZE, xpi_apz_word(head, XPI_APZ_INDEX_SIZE)};
        size_t body_size = xpi_apz_word(head, XPI_APZ_BODY_SIZE);
        if ((uint64_t)XPI_APZ_HEAD_SIZE + index.size + body_size > size - at)
            return;
        xpi_apz_set_word(head, XPI_APZ_BODY_SUM,
                         xpi_apz_body_sum((xpsc_text){xpi_end_of(index), body_size}));
        xpi_apz_set_word(head, XPI_APZ_HEAD_SUM, xpi_apz_head_sum(number, head, index));
        at += XPI_APZ_HEAD_SIZE + index.size + body_size;
    }
}

/* Their size, and then a zstd frame that holds the bytes as they are. Gives the size of it all. */
static size_t put_part(char *out, const char *bytes, size_t size)
{
    xpi_apz_set_word(out, 0, size);
    xpi_apz_set_word(out, 1, 0xfd2fb528);
    out[8] = 0;    /* No content size and no checksum, */
    out[9] = 0x50; /* and a window of 1 MiB. */
    xpi_apz_set_word(out + 10, 0, size << 3 | 1);
    memcpy(out + 13, bytes, size);
    return 13 + size;
}

static size_t wrap(xpsc_text input, char *file)
{
    char *head = file + XPI_APZ_START_SIZE, *out = head + XPI_APZ_HEAD_SIZE;
    size_t rest = input.size - 8, split = xpi_apz_word(input.data, 1) % (rest + 1);
    size_t index_size = put_part(out, input.data + 8, split);
    size_t body_size = put_part(out + index_size, input.data + 8 + split, rest - split);
    memcpy(file, XPI_APZ_MAGIC, sizeof XPI_APZ_MAGIC);
    file[XPI_APZ_START_SIZE - 1] = XPI_APZ_VERSION;
    xpi_apz_set_word(head, XPI_APZ_TEXT_SIZE, xpi_apz_word(input.data, 0));
    xpi_apz_set_word(head, XPI_APZ_LINES, 1000);
    xpi_apz_set_word(head, XPI_APZ_INDEX_SIZE, index_size);
    xpi_apz_set_word(head, XPI_APZ_BODY_SIZE, body_size);
    return XPI_APZ_START_SIZE + 2 * XPI_APZ_HEAD_SIZE + index_size + body_size;
}

static void follow_index(xpsc_text file)
{
    xpsc_source *source = reading(file);
    const xpi_landmark *marks;
    size_t count, size;
    char byte;
    if (accepted(xpi_source_landmarks(source, &marks, &count, &fuzz_error)) && count &&
        accepted(xpi_source_seek(source, marks[count - 1].offset, &fuzz_error)) &&
        accepted(xpsc_source_read(source, &byte, 1, &size, &fuzz_error)))
        PROMISE(size == 1);
}

/* What the decoder makes of damage is odd text, which is good for trying the encoder. */
static void pack_again(xpsc_text text)
{
    xpsc_sink *sink = writing();
    xpi_bytes back = {0};
    PROMISE(xpsc_sink_compress(sink, XPSC_COMPRESSION_APZ, &fuzz_error) == XPSC_OK);
    PROMISE(xpsc_sink_write(sink, text.data, text.size, &fuzz_error) == XPSC_OK);
    PROMISE(xpi_source_read_all(reading(written(sink)), &back, &fuzz_error) == XPSC_OK);
    PROMISE(same_bytes(text, (xpsc_text){back.items, back.count}));
    xpi_free(fuzz_context, back.items);
}

void fuzz_apz(xpsc_text input)
{
    if (input.size < 8)
        return;
    char *file = calloc(input.size + 100, 1);
    size_t size = input.size;
    xpi_bytes text = {0};
    PROMISE(file);
    if (memcmp(input.data, XPI_APZ_MAGIC, 4) == 0)
        memcpy(file, input.data, size);
    else
        size = wrap(input, file);
    mend_sums(file, size);
    follow_index((xpsc_text){file, size});
    if (accepted(xpi_source_read_all(reading((xpsc_text){file, size}), &text, &fuzz_error)) &&
        text.count && text.count < 1000)
        pack_again((xpsc_text){text.items, text.count});
    xpi_free(fuzz_context, text.items);
    free(file);
}
