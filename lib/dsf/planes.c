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

XPI_INLINE uint8_t *put_word(uint8_t *out, uint32_t word, uint32_t bits)
{
    return bits == 16 ? xpi_store16(out, word) : xpi_store32(out, word);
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
        out = put_word(out, word, bits);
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
        out = put_word(out, stored_word(&plane, index), bits);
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

XPI_INLINE xpi_plane_fault take_plane(const uint8_t **next, const uint8_t *end, size_t count,
                                      void *words, bool runs, uint32_t bits, uint32_t carry)
{
    const uint8_t *in = *next;
    size_t width = bits / 8;
    if (!runs) {
        if ((size_t)(end - in) / width < count)
            return XPI_PLANE_TRUNCATED;
        take_words(in, width, words, 0, count, bits, carry, 0);
        *next = in + count * width;
        return XPI_PLANE_OK;
    }
    uint32_t value = 0;
    for (size_t done = 0; done < count;) {
        *next = in;
        if (in == end)
            return XPI_PLANE_TRUNCATED;
        size_t run = *in & XPI_PACKET_MAX;
        bool repeat = *in++ & XPI_PACKET_REPEAT;
        size_t size = repeat ? width : run * width;
        if (run == 0)
            return XPI_PLANE_EMPTY_PACKET;
        if (run > count - done)
            return XPI_PLANE_OVERRUN;
        if (size > (size_t)(end - in))
            return XPI_PLANE_TRUNCATED;
        value = take_words(in, repeat ? 0 : width, words, done, done + run, bits, carry, value);
        in += size;
        done += run;
    }
    *next = in;
    return XPI_PLANE_OK;
}

xpi_plane_fault xpi_plane_decode(const uint8_t **next, const uint8_t *end, size_t count,
                                 uint32_t bits, void *words)
{
    if (*next == end)
        return XPI_PLANE_TRUNCATED;
    unsigned mode = **next;
    if (mode >= XPI_PLANE_MODES)
        return XPI_PLANE_UNKNOWN_MODE;
    ++*next;
    /* Constant arguments give each of the four its own loop. */
    bool runs = mode & XPI_PLANE_RUNS;
    if (mode & XPI_PLANE_DIFFERENCED)
        return bits == 16 ? take_plane(next, end, count, words, runs, 16, UINT32_MAX)
                          : take_plane(next, end, count, words, runs, 32, UINT32_MAX);
    return bits == 16 ? take_plane(next, end, count, words, runs, 16, 0)
                      : take_plane(next, end, count, words, runs, 32, 0);
}
