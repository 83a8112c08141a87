/* A block: up to 512 KiB of text, with an index of its airports, that can be read by itself. */
#ifndef XPI_APZ_BLOCK_H
#define XPI_APZ_BLOCK_H

#include "apz/columns.h"
#include "io/seek.h"

#define XPI_APZ_VERSION 1
#define XPI_APZ_BLOCK_SIZE ((size_t)512 << 10)

/* The file's magic and version. */
#define XPI_APZ_START_SIZE 5

/* A block starts with these, as words of four bytes. The last block has no text. */
enum {
    XPI_APZ_TEXT_SIZE,
    XPI_APZ_LINES,
    XPI_APZ_INDEX_SIZE,
    XPI_APZ_BODY_SIZE,
    XPI_APZ_BODY_SUM,
    XPI_APZ_HEAD_SUM, /* Of the words before it, and the index. */
    XPI_APZ_HEAD_WORDS
};
#define XPI_APZ_HEAD_SIZE ((size_t)4 * XPI_APZ_HEAD_WORDS)

static inline uint32_t xpi_apz_word(const char *bytes, size_t index)
{
    char word[8] = {0};
    return (uint32_t)xpi_load64(memcpy(word, bytes + 4 * index, 4));
}

static inline void xpi_apz_set_word(char *bytes, size_t index, size_t value)
{
    char word[8];
    xpi_store64(word, value);
    memcpy(bytes + 4 * index, word, 4);
}

/* pack.c. The sum starts from the block's number, so that a block out of place is noticed. */
uint32_t xpi_apz_head_sum(uint64_t number, const char *head, xpsc_text index);
uint32_t xpi_apz_body_sum(xpsc_text body);

/* rows.c: append the body of a block with this text. */
xpsc_status xpi_apz_encode(const xpsc_context *context, xpsc_text text, xpi_bytes *out,
                           xpsc_error *err);

/* decode.c. `text` has room for `size` bytes and XPI_APZ_OVERRUN more. */
#define XPI_APZ_OVERRUN 256
typedef struct xpi_apz_decoder xpi_apz_decoder;
xpsc_status xpi_apz_decode(const xpsc_context *context, xpi_apz_decoder **decoder,
                           xpi_apz_cursors *body, char *text, size_t size, xpsc_error *err);
void xpi_apz_decoder_free(const xpsc_context *context, xpi_apz_decoder *decoder);

/* index.c: append the index of a block. Unless it is `whole`, its last airport runs on. */
xpsc_status xpi_apz_write_index(const xpsc_context *context, xpsc_text text, bool whole,
                                xpi_bytes *out, size_t *lines, xpsc_error *err);

/* It starts zeroed. */
typedef struct xpi_apz_airports {
    XPI_ARRAY(xpi_landmark) marks;
    xpi_arena names;
    uint64_t size; /* Of both. */
    bool ended;    /* The row 99 has been seen. */
} xpi_apz_airports;

/* Add the airports of a block that has this head, and that starts at `start`'s offset and line. */
xpsc_status xpi_apz_read_index(const xpsc_context *context, xpi_apz_cursors *index,
                               const uint32_t *head, xpi_landmark start, xpi_apz_airports *airports,
                               xpsc_error *err);

#endif
