/*
 * Writing 7z: one entry, packed by liblzma with settings that libarchive does not expose. The
 * container around it is the least that the format allows: a start header, the stream, and a
 * plain directory with the entry's name, size and CRC.
 */
#include "base/context.h"
#include "io/folder.h"
#include "io/packing.h"
#include "io/sevenzip.h"

#ifdef HAVE_LIBLZMA

#include <lzma.h>

enum {
    CHUNK_SIZE = 1 << 18,
    DICTIONARY_MAX = 1 << 24, /* As 7-Zip has it by default. */
    QUICK_DICTIONARY = 1 << 21,
    QUICK_DEPTH = 5,
    QUICK_LONG_ENOUGH = 24,
    START_HEADER_SIZE = 32,
    NAME_SIZE = 128
};

/* The directory's property ids. */
enum {
    ID_END = 0,
    ID_HEADER = 1,
    ID_MAIN_STREAMS = 4,
    ID_FILES = 5,
    ID_PACK_INFO = 6,
    ID_UNPACK_INFO = 7,
    ID_SUBSTREAMS = 8,
    ID_SIZE = 9,
    ID_CRC = 10,
    ID_FOLDER = 11,
    ID_UNPACK_SIZE = 12,
    ID_NAME = 17
};

/* liblzma's opaque pointer is the address of a pointer to the context. */
static void *allocate(void *context, size_t count, size_t size)
{
    void *block = xpi_alloc(*(const xpsc_context **)context, count, size);
    xpi_os_want_large_pages(block,
                            count * size); /* The search for matches mostly waits for memory. */
    return block;
}

static void release(void *context, void *block)
{
    xpi_free(*(const xpsc_context **)context, block);
}

/*
 * In a large binary file, such as a base mesh, a match far back or deep in the search saves almost
 * nothing. Unless the caller has tuned for size, it is not looked for. Text does repeat from afar.
 */
static lzma_options_lzma choose_options(xpsc_text data, xpi_lzma_tuning tuning, bool tuned)
{
    static const uint32_t long_enough[XPI_LZMA_EFFORTS] = {16, 32, 96, 273};
    bool quick = !tuned && data.size > QUICK_DICTIONARY && memchr(data.data, '\0', 4096);
    lzma_options_lzma options = {.dict_size = LZMA_DICT_SIZE_MIN,
                                 .lc = tuning.lc,
                                 .lp = quick ? 1 : tuning.lp, /* For words of 16 bits. */
                                 .pb = tuning.pb,
                                 .mode = LZMA_MODE_NORMAL,
                                 .nice_len = quick ? QUICK_LONG_ENOUGH : long_enough[tuning.effort],
                                 .mf = quick ? LZMA_MF_BT3 : LZMA_MF_BT4,
                                 .depth = quick ? QUICK_DEPTH : 0};
    while (options.dict_size < data.size &&
           options.dict_size < (quick ? QUICK_DICTIONARY : DICTIONARY_MAX))
        options.dict_size *= 2;
    return options;
}

static xpsc_status run_coder(const xpsc_context *context, const char *name, lzma_stream *stream,
                             xpsc_text data, xpi_bytes *packed, xpsc_error *err)
{
    stream->next_in = (const uint8_t *)data.data;
    for (lzma_ret result = LZMA_OK; result != LZMA_STREAM_END;) {
        size_t left = data.size - (size_t)stream->total_in;
        XPI_TRY(XPI_RESERVE(context, *packed, packed->count + 4096, err));
        stream->avail_in = left < CHUNK_SIZE ? left : CHUNK_SIZE;
        stream->next_out = (uint8_t *)packed->items + packed->count;
        stream->avail_out = packed->capacity - packed->count;
        result = lzma_code(stream, left <= CHUNK_SIZE ? LZMA_FINISH : LZMA_RUN);
        packed->count = (size_t)stream->total_out;
        if (result != LZMA_OK && result != LZMA_STREAM_END)
            return xpi_fail_memory(err);
        if (left > CHUNK_SIZE)
            XPI_TRY(xpi_progress(context, name, stream->total_in, data.size, err));
    }
    return XPSC_OK;
}

static xpsc_status pack_stream(const xpsc_context *context, const char *name, xpsc_text data,
                               lzma_options_lzma options, xpi_bytes *packed, xpsc_error *err)
{
    lzma_allocator allocator = {allocate, release, &context};
    lzma_stream stream = {.allocator = &allocator};
    lzma_filter filters[] = {{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, NULL}};
#ifdef LZMA_FILTER_LZMA1EXT
    filters[0].id = LZMA_FILTER_LZMA1EXT; /* It leaves out the end marker, as 7-Zip does. */
#endif
    lzma_ret result = lzma_raw_encoder(&stream, filters);
    xpsc_status status = result == LZMA_OK ? run_coder(context, name, &stream, data, packed, err)
                         : result == LZMA_MEM_ERROR
                             ? xpi_fail_memory(err)
                             : xpi_fail_argument(err, "liblzma refuses the settings");
    lzma_end(&stream);
    return status;
}

static uint8_t *put_fixed(uint8_t *out, uint64_t value, size_t size)
{
    for (; size > 0; size--, value >>= 8)
        *out++ = (uint8_t)value;
    return out;
}

/* The leading ones of the first byte count the low bytes that follow; its other bits are high. */
static uint8_t *put_number(uint8_t *out, uint64_t value)
{
    unsigned extra = 0;
    while (extra < 8 && value >> (7 * (extra + 1)) != 0)
        extra++;
    *out++ = (uint8_t)((0xff00 >> extra) | (extra < 8 ? value >> (8 * extra) : 0));
    return put_fixed(out, value, extra);
}

static uint8_t *put_bytes(uint8_t *out, const uint8_t *bytes, size_t size)
{
    memcpy(out, bytes, size);
    return out + size;
}

#define PUT(out, ...)                                                                              \
    put_bytes(out, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static uint8_t *put_streams(uint8_t *out, xpsc_text data, const lzma_options_lzma *options,
                            size_t packed)
{
    /* One packed stream, straight after the start header. */
    out = PUT(out, ID_MAIN_STREAMS, ID_PACK_INFO, 0, 1, ID_SIZE);
    out = PUT(put_number(out, packed), ID_END);
    /* One folder of one coder, whose id 03 01 01 is LZMA and which has five bytes of settings. */
    out = PUT(out, ID_UNPACK_INFO, ID_FOLDER, 1, 0, 1, 0x23, 3, 1, 1, 5);
    *out++ = (uint8_t)((options->pb * 5 + options->lp) * 9 + options->lc);
    out = PUT(put_fixed(out, options->dict_size, 4), ID_UNPACK_SIZE);
    out = PUT(put_number(out, data.size), ID_END, ID_SUBSTREAMS, ID_CRC, 1);
    out = put_fixed(out, lzma_crc32((const uint8_t *)data.data, data.size, 0), 4);
    return PUT(out, ID_END, ID_END);
}

/* The entry has the archive's own name, in ASCII, which no locale can refuse. */
static uint8_t *put_files(uint8_t *out, const char *path)
{
    const char *name = *xpi_base_name(path) ? xpi_base_name(path) : "_";
    size_t letters = strlen(name) < NAME_SIZE ? strlen(name) : NAME_SIZE - 1;
    out = PUT(put_number(PUT(out, ID_FILES, 1, ID_NAME), 3 + 2 * letters), 0);
    for (size_t i = 0; i < letters; i++)
        out = put_fixed(out, name[i] >= ' ' && name[i] <= '~' ? (uint8_t)name[i] : '_', 2);
    return PUT(out, 0, 0, ID_END);
}

/* The start header gives the size of the stream, so nothing can be passed on before the end. */
typedef struct packer {
    xpi_output stage;
    xpi_output *inner;
    xpi_lzma_tuning tuning;
    bool tuned;
    xpi_bytes held, packed;
} packer;

static xpsc_status hold(xpi_output *output, const void *data, size_t size, xpsc_error *err)
{
    packer *self = (packer *)output;
    if ((uint64_t)self->held.count + size > xpi_limit(output->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(output->context, XPSC_LIMIT_UNPACKED, xpi_in_file(output->name), err);
    return xpi_bytes_append(output->context, &self->held, data, size, err);
}

static xpsc_status finish_packing(xpi_output *output, xpsc_error *err)
{
    packer *self = (packer *)output;
    xpsc_text data = {self->held.items, self->held.count};
    xpi_bytes *packed = &self->packed;
    lzma_options_lzma options = choose_options(data, self->tuning, self->tuned);
    XPI_TRY(pack_stream(output->context, output->name, data, options, packed, err));

    uint8_t directory[128 + 2 * NAME_SIZE];
    uint8_t *end = put_streams(PUT(directory, ID_HEADER), data, &options, packed->count);
    end = PUT(put_files(end, output->name), ID_END);
    size_t size = (size_t)(end - directory);

    uint8_t start[START_HEADER_SIZE] = {'7', 'z', 0xbc, 0xaf, 0x27, 0x1c, 0, 4};
    uint8_t *checked = start + 12;
    end = put_fixed(put_fixed(checked, packed->count, 8), size, 8);
    end = put_fixed(end, lzma_crc32(directory, size, 0), 4);
    put_fixed(start + 8, lzma_crc32(checked, (size_t)(end - checked), 0), 4);

    XPI_TRY(self->inner->write(self->inner, start, sizeof start, err));
    XPI_TRY(self->inner->write(self->inner, packed->items, packed->count, err));
    return self->inner->write(self->inner, directory, size, err);
}

static void close_packer(xpi_output *output)
{
    xpi_free(output->context, ((packer *)output)->held.items);
    xpi_free(output->context, ((packer *)output)->packed.items);
    xpi_free(output->context, output);
}

xpsc_status xpi_7z_output(xpi_output *inner, xpi_output **output, xpsc_error *err)
{
    packer *self = xpi_alloc_zeroed(inner->context, 1, sizeof *self);
    if (!self)
        return xpi_fail_memory(err);
    self->stage = (xpi_output){hold, finish_packing, close_packer, inner->context, inner->name};
    self->inner = inner;
    self->tuning = (xpi_lzma_tuning){.lc = 3, .pb = 2, .effort = 1};
    *output = &self->stage;
    return XPSC_OK;
}

void xpi_7z_tune(xpsc_sink *sink, xpi_lzma_tuning tuning)
{
    xpi_output *stage = xpi_sink_packer(sink);
    if (stage && stage->write == hold) {
        ((packer *)stage)->tuning = tuning;
        ((packer *)stage)->tuned = true;
    }
}

#else

xpsc_status xpi_7z_output(xpi_output *inner, xpi_output **output, xpsc_error *err)
{
    (void)output;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(inner->name), "no-7z", "write it unpacked",
                    "this build cannot write 7z: liblzma was configured out");
}

void xpi_7z_tune(xpsc_sink *sink, xpi_lzma_tuning tuning)
{
    (void)sink, (void)tuning;
}

#endif
