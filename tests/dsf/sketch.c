/* Tiles put together byte by byte. */
#include "sketch.h"
#include "dsf/migrate.h"
#include "dsf/output.h"
#include "dsf/planes.h"

static xpsc_text text_of(const xpi_bytes *bytes)
{
    return (xpsc_text){bytes->items, bytes->count};
}

void add_bytes(xpi_bytes *bytes, xpsc_text more)
{
    REQUIRE(xpi_bytes_append(NULL, bytes, more.data, more.size, NULL) == XPSC_OK);
}

void add_atom(xpi_bytes *bytes, uint32_t id, xpsc_text payload)
{
    add_bytes(bytes, BYTES(U32(id), U32(payload.size + 8)));
    add_bytes(bytes, payload);
}

static uint8_t *put_plane(void *user, uint8_t *out, const xpsc_dsf_pool *pool,
                          const uint32_t *words, uint32_t plane)
{
    static const uint8_t modes[8] = {3, 1, 2, 3, 0, 1, 2, 3};
    (void)user;
    return xpi_plane_encode(out, words, pool->count, pool->planes, pool->bits, modes[plane]);
}

static void add_any_pool(sketch *tile, const xpsc_dsf_pool *pool, const uint32_t *words)
{
    uint8_t scales[64];
    ASSERT_OK(
        xpi_dsf_append_pool(NULL, &tile->geometry, pool, words, put_plane, NULL, &test_error));
    add_atom(&tile->geometry, pool->bits == 16 ? XPI_DSF_SCAL : XPI_DSF_SC32,
             xpi_dsf_store_scales(scales, pool));
}

void add_pool(sketch *tile, uint32_t planes, uint32_t count, const uint32_t *words,
              const xpsc_dsf_scale *scales)
{
    static const xpsc_dsf_scale plain[8] = {{0, 0}};
    add_any_pool(tile, &(xpsc_dsf_pool){scales ? scales : plain, planes, 16, 0, count}, words);
}

void add_scaled_roads(sketch *tile, uint32_t count, const uint32_t *words, xpsc_dsf_scale ids)
{
    const xpsc_dsf_scale scales[] = {{0, 0}, {0, 0}, {65535, -32768}, ids};
    add_any_pool(tile, &(xpsc_dsf_pool){scales, 4, 32, 0, count}, words);
}

void add_roads(sketch *tile, uint32_t count, const uint32_t *words)
{
    add_scaled_roads(tile, count, words, (xpsc_dsf_scale){0, 0});
}

#define STRINGS(literal) ((xpsc_text){literal, sizeof(literal)})

xpsc_text finish(sketch *tile)
{
    const char *network = tile->network ? tile->network : "lib/g10/roads.net";
    xpi_bytes file = {0}, head = {0}, tables = {0};
    add_atom(&head, XPI_DSF_PROP,
             STRINGS("sim/west\0-9\0sim/overlay\0"
                     "1"));
    add_atom(&tables, XPI_DSF_TERT, STRINGS("a.ter"));
    add_atom(&tables, XPI_DSF_OBJT, STRINGS("a.obj\0b.obj"));
    add_atom(&tables, XPI_DSF_POLY, STRINGS("a.lin\0a.POL\0a.fac\0a.for"));
    add_atom(&tables, XPI_DSF_NETW, (xpsc_text){network, strlen(network) + 1});
    add_atom(&tables, XPI_DSF_DEMN, STRINGS("elevation"));

    add_bytes(&file, BYTES('X', 'P', 'L', 'N', 'E', 'D', 'S', 'F', U32(1)));
    add_atom(&file, XPI_DSF_HEAD, text_of(&head));
    add_atom(&file, XPI_DSF_DEFN, text_of(&tables));
    add_atom(&file, XPI_DSF_GEOD, text_of(&tile->geometry));
    add_atom(&file, XPI_DSF_CMDS, text_of(&tile->commands));
    add_bytes(&file, text_of(&tile->tail));
    add_bytes(&file, STRINGS("room for an MD5"));
    sign(text_of(&file));

    free(head.items);
    free(tables.items);
    free(tile->geometry.items);
    free(tile->commands.items);
    free(tile->tail.items);
    *tile = (sketch){0};
    return text_of(&file);
}

void sign(xpsc_text tile)
{
    xpi_md5 md5;
    xpi_md5_begin(&md5);
    xpi_md5_add(&md5, tile.data, tile.size - XPI_DSF_DIGEST_SIZE);
    xpi_md5_end(&md5, (uint8_t *)tile.data + tile.size - XPI_DSF_DIGEST_SIZE);
}

xpsc_text result_of(xpsc_sink *sink)
{
    xpsc_text result;
    result.data = sink_result(sink, &result.size);
    return result;
}

xpsc_text migrated(xpsc_text tile, xpsc_encoding encoding)
{
    xpsc_source *source = source_of_bytes(NULL, tile);
    xpsc_sink *sink = memory_sink(NULL);
    xpi_dsf_migration summary;
    ASSERT_OK(xpi_dsf_migrate(source, sink, encoding, NULL, &summary, &test_error));
    xpsc_source_free(source);
    xpsc_text result = result_of(sink);
    REQUIRE(summary.bytes_after == result.size);
    ASSERT_OK(verify(tile, result));
    return result;
}

void release(xpsc_text tile)
{
    free((char *)tile.data);
}

bool same_bytes(xpsc_text a, xpsc_text b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

xpsc_status verify(xpsc_text a, xpsc_text b)
{
    xpsc_source *first = source_of_bytes(NULL, a), *second = source_of_bytes(NULL, b);
    xpsc_status status = xpi_dsf_verify(first, second, NULL, &test_error);
    xpsc_source_free(first);
    xpsc_source_free(second);
    return status;
}

static void add_terrain(sketch *tile)
{
    COMMANDS(tile, 3, 0, 16, 17, 2, 18, 1, U32(0), U32(0x447a0000));
    for (int opcode = XPI_OP_TRIANGLES; opcode <= XPI_OP_FAN; opcode += 3) {
        COMMANDS(tile, opcode, 3, U16(2), U16(0), U16(1));
        COMMANDS(tile, opcode + 1, 3, U16(2), U16(0), U16(0), U16(3), U16(2), U16(1));
        COMMANDS(tile, opcode + 2, U16(1), U16(4));
    }
}

xpsc_text everything(void)
{
    sketch tile = {0};
    add_pool(&tile, 3, 4, WORDS(0, 1, 2, 10, 11, 12, 20, 21, 22, 30, 31, 32), NULL);
    add_pool(&tile, 4, 2, WORDS(40, 41, 42, 43, 50, 51, 52, 53), NULL);
    add_pool(&tile, 3, 2, WORDS(1, 0, 5, 2, 0, 6),
             (const xpsc_dsf_scale[]){{65535, 100}, {0, 7}, {0, 0}});
    add_roads(&tile, 5,
              WORDS(0, 0, LEVEL(0), 1, 30, 60, LEVEL(1), 0, 90, 0, LEVEL(1), 2, 95, 5, LEVEL(0), 0,
                    99, 9, LEVEL(0), 3));

    COMMANDS(&tile, 1, U16(0), 3, 1, 7, U16(3), 4, U16(0), 8, U16(0), U16(2), 8, U16(2), U16(2));
    COMMANDS(&tile, 1, U16(1), 7, U16(0), 32, 6, U16(2), U32(1), 33, U16(6), U16(1), U32(0), 7,
             U16(1));
    COMMANDS(&tile, 34, U32(2), 'h', 'i', 32, 6, U16(1), U32(-1), 1, U16(0), 5, U32(FACADE));
    COMMANDS(&tile, 12, U16(7), 2, U16(3), U16(0), 13, U16(8), U16(1), U16(3));
    COMMANDS(&tile, 14, U16(9), 2, 1, U16(2), 2, U16(0), U16(1), 15, U16(6), 2, U16(0), U16(3),
             U16(4));
    add_terrain(&tile);
    COMMANDS(&tile, 6, 9, 2, U32(0), 10, U16(0), U16(5), 2, U32(2), 9, 2, U16(2), U16(0), 11, 2,
             U32(0), U32(4));

    xpi_bytes raster = {0};
    add_atom(&raster, XPI_DSF_DEMI, BYTES(1, 1, U16(6), U32(2), U32(1), U32(0x40000000), U32(0)));
    add_atom(&raster, XPI_DSF_DEMD, BYTES('x', 'y'));
    add_atom(&tile.tail, XPI_DSF_DEMS, text_of(&raster));
    add_atom(&tile.geometry, XPI_DSF_ID('N', 'O', 'T', 'E'), BYTES('o', 'k'));
    free(raster.items);
    return finish(&tile);
}

reading open_tile(xpsc_text tile)
{
    reading in = {tile, source_of_bytes(NULL, tile), NULL};
    ASSERT_OK(xpsc_dsf_reader_new(in.source, NULL, &in.reader, &test_error));
    return in;
}

const xpsc_dsf_item *next_of(const reading *in, xpsc_dsf_kind kind)
{
    const xpsc_dsf_item *item;
    do
        ASSERT_OK(xpsc_dsf_next(in->reader, &item, &test_error));
    while (item->kind != kind);
    return item;
}

void close_tile(reading *in)
{
    xpsc_dsf_reader_free(in->reader);
    xpsc_source_free(in->source);
    release(in->tile);
}
