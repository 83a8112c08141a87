/* Encoding and decoding one plane of a pool. */
#include "dsf/planes.h"

/* A plane's words as they are stored: values, or differences that wrap. */
typedef struct stored_words {
    const uint32_t *words;
    size_t stride;
    uint32_t mask;
    bool differenced;
} stored_words;

XPI_INLINE uint32_t stored_word(const stored_words *plane, size_t index)
{
    uint32_t word = plane->words[index * plane->stride];
    if (plane->differenced && index > 0)
        word -= plane->words[(index - 1) * plane->stride];
    return word & plane->mask;
}

XPI_INLINE uint8_t *put_packets(uint8_t *out, const stored_words *plane, size_t count,
                                uint32_t bits)
{
    uint8_t *literal = NULL; /* The count of the open packet of single words. */
    for (size_t index = 0; index < count;) {
        uint32_t word = stored_word(plane, index);
        size_t run = 1;
        while (run < XPI_PACKET_MAX && index + run < count &&
               stored_word(plane, index + run) == word)
            run++;
        if (run > 1) {
            *out++ = (uint8_t)(XPI_PACKET_REPEAT | run);
            literal = NULL;
        } else if (literal && *literal < XPI_PACKET_MAX) {
            ++*literal;
        } else {
            literal = out++;
            *literal = 1;
        }
        out = xpi_store_word(out, word, bits);
        index += run;
    }
    return out;
}

uint8_t *xpi_plane_encode(uint8_t *out, const uint32_t *words, size_t count, size_t stride,
                          uint32_t bits, unsigned mode)
{
    stored_words plane = {words, stride, xpi_dsf_raw_max(bits), mode & XPI_PLANE_DIFFERENCED};
    *out++ = (uint8_t)mode;
    if (mode & XPI_PLANE_RUNS)
        return bits == 16 ? put_packets(out, &plane, count, 16)
                          : put_packets(out, &plane, count, 32);
    for (size_t index = 0; index < count; index++)
        out = xpi_store_word(out, stored_word(&plane, index), bits);
    return out;
}

/*
 * Decode the words from `first` up to `end`, which are `step` bytes apart at `in`, and give the
 * last value. `carry` is all ones to sum differences, and 0 to take values as they are.
 */
XPI_INLINE uint32_t take_words(const uint8_t *in, size_t step, void *words, size_t first,
                               size_t end, uint32_t bits, uint32_t carry, uint32_t value)
{
    for (size_t index = first; index < end; index++, in += step) {
        value = (value & carry) + (bits == 16 ? xpi_load16(in) : xpi_load32(in));
        if (bits == 16)
            ((uint16_t *)words)[index] = (uint16_t)value;
        else
            ((uint32_t *)words)[index] = value;
    }
    return value;
}

XPI_INLINE xpi_plane_fault take_some(xpi_plane_cursor *cursor, const uint8_t **next,
                                     const uint8_t *end, void *words, size_t room, uint32_t bits,
                                     uint32_t carry)
{
    const uint8_t *in = *next;
    size_t width = bits / 8, left = cursor->left, done = 0;
    uint32_t value = cursor->value;
    xpi_plane_fault fault = XPI_PLANE_OK;
    if (!(cursor->mode & XPI_PLANE_RUNS)) {
        done = (size_t)(end - in) / width;
        done = done < left ? done : left;
        done = done < room ? done : room;
        value = take_words(in, width, words, 0, done, bits, carry, value);
        in += done * width;
    }
    while ((cursor->mode & XPI_PLANE_RUNS) && done < left && in < end) {
        size_t run = *in & XPI_PACKET_MAX;
        bool repeat = *in & XPI_PACKET_REPEAT;
        size_t size = 1 + (repeat ? width : run * width);
        if (XPI_UNLIKELY(run == 0 || run > left - done)) {
            fault = run == 0 ? XPI_PLANE_EMPTY_PACKET : XPI_PLANE_OVERRUN;
            break;
        }
        if (XPI_UNLIKELY(size > (size_t)(end - in) || run > room - done))
            break;
        value = take_words(in + 1, repeat ? 0 : width, words, done, done + run, bits, carry, value);
        in += size;
        done += run;
    }
    *next = in;
    cursor->left = left - done;
    cursor->value = value;
    return fault;
}

xpi_plane_fault xpi_plane_decode_some(xpi_plane_cursor *cursor, const uint8_t **next,
                                      const uint8_t *end, void *words, size_t room)
{
    /* Constant arguments give each of the four its own loop. */
    if (cursor->mode & XPI_PLANE_DIFFERENCED)
        return cursor->bits == 16 ? take_some(cursor, next, end, words, room, 16, UINT32_MAX)
                                  : take_some(cursor, next, end, words, room, 32, UINT32_MAX);
    return cursor->bits == 16 ? take_some(cursor, next, end, words, room, 16, 0)
                              : take_some(cursor, next, end, words, room, 32, 0);
}

xpi_plane_fault xpi_plane_decode(const uint8_t **next, const uint8_t *end, size_t count,
                                 uint32_t bits, void *words)
{
    if (*next == end)
        return XPI_PLANE_TRUNCATED;
    xpi_plane_cursor cursor = {.mode = **next, .bits = bits, .left = count};
    if (cursor.mode >= XPI_PLANE_MODES)
        return XPI_PLANE_UNKNOWN_MODE;
    ++*next;
    xpi_plane_fault fault = xpi_plane_decode_some(&cursor, next, end, words, count);
    return fault == XPI_PLANE_OK && cursor.left > 0 ? XPI_PLANE_TRUNCATED : fault;
}
