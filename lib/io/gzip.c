/* The gzip stages, on zlib. A file may hold several members, as cat and pigz make them. */
#include "io/packing.h"
#include "io/zlib_memory.h"

enum {
    BUFFER_SIZE = 1 << 16,
    GZIP_WINDOW = 16 + MAX_WBITS,
    MOST_AT_ONCE = 1 << 30
};

typedef struct unpacker {
    xpi_input stage;
    xpi_input *inner;
    z_stream stream;
    bool between_members;
    uint64_t offset; /* Of the end of the buffer, in the packed file. */
    uint64_t lines;  /* Unpacked so far, to say where damage begins. */
    unsigned char buffer[BUFFER_SIZE];
} unpacker;

static uint64_t count_lines(const char *text, size_t size)
{
    enum {
        BLOCK = 128 /* Short enough for a byte to hold the count, which lets it vectorise. */
    };
    uint64_t lines = 0;
    for (; size >= BLOCK; text += BLOCK, size -= BLOCK) {
        unsigned char in_block = 0;
        for (size_t i = 0; i < BLOCK; i++)
            in_block += text[i] == '\n';
        lines += in_block;
    }
    while (size > 0)
        lines += text[--size] == '\n';
    return lines;
}

static xpsc_status damaged(const unpacker *gzip, const char *code, const char *cause,
                           xpsc_error *err)
{
    return xpi_fail(err, XPSC_E_DATA, xpi_at_line(gzip->stage.name, gzip->lines + 1, 0), code,
                    "download or copy the file again",
                    "the gzip stream is %s, after %" PRIu64 " packed bytes", cause,
                    gzip->offset - gzip->stream.avail_in);
}

static xpsc_status unpack(xpi_input *input, void *buffer, size_t capacity, size_t *size,
                          xpsc_error *err)
{
    unpacker *gzip = (unpacker *)input;
    z_stream *stream = &gzip->stream;
    stream->next_out = buffer;
    stream->avail_out = capacity < MOST_AT_ONCE ? (unsigned)capacity : MOST_AT_ONCE;

    for (*size = 0; *size == 0;) {
        size_t packed = stream->avail_in;
        if (packed == 0) {
            XPI_TRY(gzip->inner->read(gzip->inner, gzip->buffer, BUFFER_SIZE, &packed, err));
            stream->next_in = gzip->buffer;
            stream->avail_in = (unsigned)packed;
            gzip->offset += packed;
        }
        /* Tapes and some archivers pad a file with zeros. */
        for (; gzip->between_members && stream->avail_in && !*stream->next_in; stream->avail_in--)
            stream->next_in++;
        if (gzip->between_members && packed == 0)
            break;
        if (gzip->between_members && stream->avail_in == 0)
            continue;

        int result = inflate(stream, Z_NO_FLUSH);
        *size = (size_t)(stream->next_out - (unsigned char *)buffer);
        gzip->lines += count_lines(buffer, *size);
        gzip->between_members = result == Z_STREAM_END;
        if (result == Z_STREAM_END)
            inflateReset(stream);
        else if (result == Z_MEM_ERROR)
            return xpi_fail_memory(err);
        else if (result == Z_BUF_ERROR)
            return damaged(gzip, "truncated-gzip", "cut short", err);
        else if (result != Z_OK)
            return damaged(gzip, "damaged-gzip", "damaged", err);
    }
    return XPSC_OK;
}

static void close_unpacker(xpi_input *input)
{
    inflateEnd(&((unpacker *)input)->stream);
    xpi_free(input->context, input);
}

xpsc_status xpi_gzip_input(xpi_input *inner, xpi_input **input, xpsc_error *err)
{
    unpacker *gzip = xpi_alloc_zeroed(inner->context, 1, sizeof *gzip);
    if (!gzip)
        return xpi_fail_memory(err);
    gzip->stage = (xpi_input){
        .read = unpack, .close = close_unpacker, .context = inner->context, .name = inner->name};
    gzip->inner = inner;
    gzip->stream = xpi_zlib_stream(&gzip->stage.context);
    if (inflateInit2(&gzip->stream, GZIP_WINDOW) != Z_OK) {
        xpi_free(inner->context, gzip);
        return xpi_fail_memory(err);
    }
    *input = &gzip->stage;
    return XPSC_OK;
}

typedef struct packer {
    xpi_output stage;
    xpi_output *inner;
    z_stream stream;
    gz_header header;
    unsigned char buffer[BUFFER_SIZE];
} packer;

static xpsc_status run_deflate(packer *gzip, int flush, xpsc_error *err)
{
    do {
        gzip->stream.next_out = gzip->buffer;
        gzip->stream.avail_out = BUFFER_SIZE;
        deflate(&gzip->stream, flush); /* It fails only if it is misused. */
        size_t size = BUFFER_SIZE - gzip->stream.avail_out;
        if (size)
            XPI_TRY(gzip->inner->write(gzip->inner, gzip->buffer, size, err));
    } while (gzip->stream.avail_out == 0);
    return XPSC_OK;
}

static xpsc_status pack(xpi_output *output, const void *data, size_t size, xpsc_error *err)
{
    packer *gzip = (packer *)output;
    gzip->stream.next_in = data;
    while (size > 0) {
        gzip->stream.avail_in = size < MOST_AT_ONCE ? (unsigned)size : MOST_AT_ONCE;
        size -= gzip->stream.avail_in;
        XPI_TRY(run_deflate(gzip, Z_NO_FLUSH, err));
    }
    return XPSC_OK;
}

static xpsc_status finish_packing(xpi_output *output, xpsc_error *err)
{
    return run_deflate((packer *)output, Z_FINISH, err);
}

static void close_packer(xpi_output *output)
{
    deflateEnd(&((packer *)output)->stream);
    xpi_free(output->context, output);
}

xpsc_status xpi_gzip_output(xpi_output *inner, xpi_output **output, xpsc_error *err)
{
    const int default_memory_level = 8;
    packer *gzip = xpi_alloc_zeroed(inner->context, 1, sizeof *gzip);
    if (!gzip)
        return xpi_fail_memory(err);
    gzip->stage = (xpi_output){pack, finish_packing, close_packer, inner->context, inner->name};
    gzip->inner = inner;
    gzip->stream = xpi_zlib_stream(&gzip->stage.context);
    if (deflateInit2(&gzip->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW,
                     default_memory_level, Z_DEFAULT_STRATEGY) != Z_OK) {
        xpi_free(inner->context, gzip);
        return xpi_fail_memory(err);
    }
    /* zlib would name the system that it runs on. With Unix (3), all write the same bytes. */
    gzip->header.os = 3;
    deflateSetHeader(&gzip->stream, &gzip->header);
    *output = &gzip->stage;
    return XPSC_OK;
}
