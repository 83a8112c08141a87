/* The DSF reader, the trips through the writer and through text, and the text parser. */
#include "fuzz.h"

#include "dsf/md5.h"
#include <xpsc/terrain.h>

/* Run `target` on a copy with the right MD5, which would otherwise stop nearly every input. */
static void run_sealed(void (*target)(xpsc_text), xpsc_text input)
{
    if (input.size < XPI_DSF_DIGEST_SIZE)
        return;
    size_t size = input.size - XPI_DSF_DIGEST_SIZE;
    uint8_t *tile = malloc(input.size);
    xpi_md5 md5;
    PROMISE(tile);
    memcpy(tile, input.data, size);
    xpi_md5_begin(&md5);
    xpi_md5_add(&md5, tile, size);
    xpi_md5_end(&md5, tile + size);
    target((xpsc_text){(const char *)tile, input.size});
    free(tile);
}

static void inspect_terrain(xpsc_text tile)
{
    xpsc_terrain *terrain;
    const xpsc_terrain_patch *patch;
    double metres;

    if (!accepted(xpsc_terrain_load(reading(tile), NULL, &terrain, &fuzz_error)))
        return;
    for (size_t i = 0; i < xpsc_terrain_patch_count(terrain); i++) {
        if (!accepted(xpsc_terrain_get_patch(terrain, i, &patch, &fuzz_error)) ||
            !patch->triangle_count)
            continue;
        PROMISE(patch->triangles[3 * patch->triangle_count - 1] < patch->vertex_count);
        xpsc_point corner = {patch->vertices[0], patch->vertices[1]};
        accepted(xpsc_terrain_elevations(terrain, &corner, 1, &metres, &fuzz_error));
    }
    xpsc_terrain_free(terrain);

    xpsc_sink *sink = writing();
    if (accepted(xpsc_dsf_set_rasters(reading(tile), sink, NULL, 0, NULL, &fuzz_error)))
        WORKS(xpsc_info(reading(written(sink)), NULL, NULL, &fuzz_error));
}

void fuzz_dsf(xpsc_text input)
{
    run_sealed(inspect, input);
    run_sealed(inspect_terrain, input);
}

static void through_writer(xpsc_text tile)
{
    xpsc_dsf_reader *reader;
    xpsc_dsf_writer *writer;
    const xpsc_dsf_item *item;
    xpsc_sink *sink = writing();
    xpsc_status status;
    if (!accepted(xpsc_dsf_reader_new(reading(tile), NULL, &reader, &fuzz_error)))
        return;
    WORKS(xpsc_dsf_writer_new(sink, NULL, &writer, &fuzz_error));
    while ((status = xpsc_dsf_next(reader, &item, &fuzz_error)) == XPSC_OK &&
           (status = xpsc_dsf_write(writer, item, &fuzz_error)) == XPSC_OK)
        continue;
    if (accepted(status == XPSC_END ? xpsc_dsf_writer_finish(writer, NULL, &fuzz_error) : status)) {
        xpsc_contents contents = {.size = sizeof contents};
        WORKS(xpsc_info(reading(written(sink)), NULL, &contents, &fuzz_error));
        expect_same_meaning(tile, written(sink));
    }
    xpsc_dsf_writer_free(writer);
    xpsc_dsf_reader_free(reader);
}

/* A tile with these faults is printed, so that it can be mended, but is not built again. */
static bool needs_mending(const char *code)
{
    return strcmp(code, "missing-bounds") == 0 || strcmp(code, "vc-control-count") == 0;
}

/* Text cannot carry everything, but whatever is printed must be read again. */
static void through_text(xpsc_text tile)
{
    xpsc_source *source = reading(tile);
    xpsc_sink *text = writing();
    if (!accepted(xpsc_dsf_to_text(&source, 1, text, NULL, &fuzz_error)))
        return;
    xpsc_status status =
        xpsc_dsf_from_text(reading(written(text)), writing(), NULL, NULL, &fuzz_error);
    if (status != XPSC_E_DATA || !needs_mending(fuzz_error.code))
        WORKS(status);
}

static void make_trips(xpsc_text tile)
{
    if (!is_readable(tile))
        return;
    rewrite(tile);
    through_writer(tile);
    through_text(tile);
}

void fuzz_dsf_trip(xpsc_text input)
{
    run_sealed(make_trips, input);
}

void fuzz_dsf_text(xpsc_text input)
{
    xpsc_contents contents = {.size = sizeof contents};
    xpsc_dsf_from_text_options options = {.size = sizeof options,
                                          .flags = input.size % 2 ? XPSC_DSF_TEXT_LENIENT : 0};
    xpsc_sink *tile = writing();
    if (accepted(xpsc_dsf_from_text(reading(input), tile, &options, NULL, &fuzz_error)) &&
        WORKS(xpsc_info(reading(written(tile)), NULL, &contents, &fuzz_error)))
        through_text(written(tile));
}
