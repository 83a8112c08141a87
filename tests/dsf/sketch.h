/* Tiles put together byte by byte, without the writer, so that they can be anything. */
#ifndef XPSC_TESTS_DSF_SKETCH_H
#define XPSC_TESTS_DSF_SKETCH_H

#include "base/memory.h"
#include "dsf/format.h"
#include "support/support.h"

/* It starts zeroed. Its tables are those of SKETCH_POLYGONS and so on. */
typedef struct sketch {
    const char *network; /* NULL for X-Plane's draped one. */
    xpi_bytes geometry, commands;
    xpi_bytes tail; /* Atoms after the commands. */
} sketch;

/* The polygon definitions of every sketch. */
enum {
    LINE,
    DRAPED,
    FACADE,
    FOREST
};

#define WORDS(...) ((const uint32_t[]){__VA_ARGS__})
#define BYTES(...)                                                                                 \
    ((xpsc_text){(const char *)(const uint8_t[]){__VA_ARGS__},                                     \
                 sizeof((const uint8_t[]){__VA_ARGS__})})
#define U16(value) (uint8_t)(value), (uint8_t)((value) >> 8)
#define U32(value) U16((uint32_t)(value)), U16((uint32_t)(value) >> 16)
#define COMMANDS(tile, ...) add_bytes(&(tile)->commands, BYTES(__VA_ARGS__))

/* The elevation of a road at a level, and the junction ID of a V/C control. */
#define LEVEL(level) (((level) + 32768U) * 65537U)
#define FLAG XPSC_DSF_CONTROL_ID

void add_bytes(xpi_bytes *bytes, xpsc_text more);
void add_atom(xpi_bytes *bytes, uint32_t id, xpsc_text payload);

/* A 16-bit pool. Without `scales`, its values are its integers. */
void add_pool(sketch *tile, uint32_t planes, uint32_t count, const uint32_t *words,
              const xpsc_dsf_scale *scales);

/* A 32-bit pool of four planes, whose positions are their integers. */
void add_roads(sketch *tile, uint32_t count, const uint32_t *words);
void add_scaled_roads(sketch *tile, uint32_t count, const uint32_t *words, xpsc_dsf_scale ids);

/* Finish a sketch, and give the tile. Each of these results is for release(). */
xpsc_text finish(sketch *tile);
xpsc_text result_of(xpsc_sink *sink);
xpsc_text migrated(xpsc_text tile, xpsc_encoding encoding);
void release(xpsc_text tile);

/* Give a changed tile the right MD5. */
void sign(xpsc_text tile);

bool same_bytes(xpsc_text a, xpsc_text b);
xpsc_status verify(xpsc_text a, xpsc_text b);

/* Every opcode, a raster and an unknown atom. */
xpsc_text everything(void);

/* A reader that owns its tile. */
typedef struct reading {
    xpsc_text tile;
    xpsc_source *source;
    xpsc_dsf_reader *reader;
} reading;
reading open_tile(xpsc_text tile);
/* The next item of this kind, which must exist. */
const xpsc_dsf_item *next_of(const reading *in, xpsc_dsf_kind kind);
void close_tile(reading *in);

#endif
