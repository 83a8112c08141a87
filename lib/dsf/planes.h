/* One plane of a pool: a mode byte, then words that may be differenced and run-length coded. */
#ifndef XPI_DSF_PLANES_H
#define XPI_DSF_PLANES_H

#include "dsf/format.h"

/* A mode is a set of these. DSFTool always writes both. */
enum {
    XPI_PLANE_DIFFERENCED = 1,
    XPI_PLANE_RUNS = 2,
    XPI_PLANE_MODES = 4
};

/* A packet starts with its count of words, and this flag if one word stands for them all. */
enum {
    XPI_PACKET_MAX = 0x7f,
    XPI_PACKET_REPEAT = 0x80
};

/* The room that xpi_plane_encode() needs for `count` words. */
static inline size_t xpi_plane_bound(size_t count, uint32_t bits)
{
    return 1 + count * (bits / 8 + 1);
}

/*
 * Write the mode byte and the words `words[0]`, `words[stride]`..., and give the end. Packets are
 * cut exactly as DSFTool cuts them.
 */
uint8_t *xpi_plane_encode(uint8_t *out, const uint32_t *words, size_t count, size_t stride,
                          uint32_t bits, unsigned mode);

typedef enum xpi_plane_fault {
    XPI_PLANE_OK,
    XPI_PLANE_TRUNCATED,
    XPI_PLANE_UNKNOWN_MODE,
    XPI_PLANE_EMPTY_PACKET,
    XPI_PLANE_OVERRUN /* A packet goes past the last point. */
} xpi_plane_fault;

/*
 * Decode the plane at `*next` into `count` uint16_t or uint32_t at `words`. `*next` moves to its
 * end, or to the fault.
 */
xpi_plane_fault xpi_plane_decode(const uint8_t **next, const uint8_t *end, size_t count,
                                 uint32_t bits, void *words);

/* A plane that is decoded in parts, from the byte after its mode. `value` starts as 0. */
typedef struct xpi_plane_cursor {
    unsigned mode;
    uint32_t bits, value;
    size_t left; /* Words. */
} xpi_plane_cursor;

/* Decode as many whole packets as there are before `end` and fit in `room` words. */
xpi_plane_fault xpi_plane_decode_some(xpi_plane_cursor *cursor, const uint8_t **next,
                                      const uint8_t *end, void *words, size_t room);

#endif
