/* Loading a tile into memory, and checking its header and its MD5. */
#include "dsf/tile.h"
#include "base/context.h"
#include "dsf/md5.h"
#include "dsf/properties.h"
#include "io/source.h"

enum {
    PART_SIZE = 1 << 18
};

static xpsc_status fail_bare(const char *name, size_t size, xpsc_error *err)
{
    return xpi_fail(err, XPSC_E_DATA, xpi_at_offset(name, size, NULL), "bare-header",
                    XPI_DSF_REMEDY, "the file ends after the DSF header, with no atoms");
}

static xpsc_status check_header(xpsc_source *source, xpsc_error *err)
{
    const char *name = xpsc_source_name(source);
    const size_t magic = strlen(XPI_DSF_MAGIC);
    const size_t least = XPI_DSF_HEADER_SIZE + XPI_DSF_DIGEST_SIZE;
    xpsc_text start;
    XPI_TRY(xpi_source_peek(source, least + 1, &start, err));
    if (start.size < magic || memcmp(start.data, XPI_DSF_MAGIC, magic) != 0)
        return xpi_source_refuse(source, "a DSF tile", err);
    if (start.size <= least)
        return fail_bare(name, start.size, err);
    uint32_t version = xpi_load32((const uint8_t *)start.data + magic);
    if (version != XPI_DSF_VERSION)
        return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_at_offset(name, magic, NULL), "dsf-version",
                        "export the tile as version 1", "DSF version %" PRIu32 " is not known",
                        version);
    return XPSC_OK;
}

/* Read the file in parts, and give the digest all of it but the stored MD5 as it comes. */
static xpsc_status read_parts(xpi_dsf_tile *tile, xpsc_source *source, xpi_digest *digest,
                              xpsc_error *err)
{
    uint64_t limit = xpi_limit(tile->context, XPSC_LIMIT_UNPACKED);
    uint64_t stored = xpi_source_stored_size(source);
    xpi_bytes *bytes = &tile->bytes;
    if (stored > limit || stored > SIZE_MAX / 2)
        return xpi_fail_limit(tile->context, XPSC_LIMIT_UNPACKED, xpi_in_file(tile->name), err);
    XPI_TRY(xpi_source_make_room(source, bytes, (size_t)stored + 1, err));
    for (size_t digested = 0;;) {
        XPI_TRY(xpi_source_make_room(source, bytes, 1, err));
        size_t room = bytes->capacity - bytes->count, size;
        XPI_TRY(xpsc_source_read(source, bytes->items + bytes->count,
                                 room < PART_SIZE ? room : PART_SIZE, &size, err));
        if (size == 0)
            return XPSC_OK;
        bytes->count += size;
        if (bytes->count > XPI_DSF_DIGEST_SIZE) {
            size_t end = bytes->count - XPI_DSF_DIGEST_SIZE;
            xpi_digest_add(digest, bytes->items + digested, end - digested);
            digested = end;
        }
    }
}

/* A rescue is worth suggesting only if the atoms are whole, so look at them too. */
static xpsc_status refuse_digest(xpi_dsf_tile *tile, xpi_place place, xpsc_error *err)
{
    xpsc_error inside;
    xpsc_status status = xpi_dsf_tile_index(tile, &inside);
    if (status == XPSC_E_DATA)
        return xpi_fail(err, XPSC_E_CHECKSUM, place, "bad-md5", XPI_DSF_REMEDY,
                        "the MD5 does not match, and the tile is damaged at offset %" PRId64 ": %s",
                        inside.offset, inside.message);
    if (status == XPSC_E_MEMORY)
        return xpi_fail_memory(err);
    return xpi_fail(err, XPSC_E_CHECKSUM, place, "bad-md5",
                    "get a fresh copy of the tile, or ask for a rescue, which reads it as it is",
                    "the MD5 does not match: the tile was changed after it was written");
}

xpsc_status xpi_dsf_tile_begin(xpi_dsf_tile *tile, xpsc_source *source,
                               const xpsc_dsf_read_options *options, xpsc_error *err)
{
    *tile = (xpi_dsf_tile){.context = xpi_source_context(source), .name = xpsc_source_name(source)};
    XPI_TRY(xpi_sized_read(&tile->options, sizeof tile->options, options, err));
    if ((unsigned)tile->options.draping > XPSC_DSF_DRAPING_ABSOLUTE)
        return xpi_fail_argument(err, "%d is not a kind of draping", (int)tile->options.draping);
    return check_header(source, err);
}

xpsc_status xpi_dsf_tile_read(xpi_dsf_tile *tile, xpsc_source *source, xpsc_error *err)
{
    uint8_t actual[XPI_DSF_DIGEST_SIZE];
    xpi_digest digest;
    xpi_digest_begin(&digest, tile->context);
    xpsc_status status = read_parts(tile, source, &digest, err);
    xpi_digest_end(&digest, actual);
    XPI_TRY(status);
    /* The header was checked, but a file that is read a second time may have shrunk since. */
    if (tile->bytes.count <= XPI_DSF_HEADER_SIZE + sizeof actual)
        return fail_bare(tile->name, tile->bytes.count, err);

    size_t end = tile->bytes.count - sizeof actual;
    if (memcmp(actual, tile->bytes.items + end, sizeof actual) != 0) {
        xpi_place place = xpi_at_offset(tile->name, end, NULL);
        if (!tile->options.rescue)
            return refuse_digest(tile, place, err);
        XPI_TRY(xpi_warn(tile->context, err, place, "bad-md5", "look the result over for damage",
                         "the MD5 does not match; the tile is read as it is"));
    }
    return xpi_dsf_tile_index(tile, err);
}

xpsc_status xpi_dsf_tile_load(xpi_dsf_tile *tile, xpsc_source *source,
                              const xpsc_dsf_read_options *options, xpsc_error *err)
{
    XPI_TRY(xpi_dsf_tile_begin(tile, source, options, err));
    return xpi_dsf_tile_read(tile, source, err);
}

void xpi_dsf_tile_free(xpi_dsf_tile *tile)
{
    const xpsc_context *context = tile->context;
    for (size_t width = 0; width < XPI_COUNT_OF(tile->pools); width++) {
        for (size_t index = 0; index < tile->pools[width].count; index++)
            xpi_free(context, tile->pools[width].items[index].words);
        xpi_free(context, tile->pools[width].items);
    }
    for (size_t table = 0; table < XPSC_DSF_TABLES; table++) {
        xpi_free(context, tile->tables[table].items);
        xpi_free(context, tile->levels[table]);
    }
    xpi_free(context, tile->airports.items);
    xpi_free(context, tile->properties.items);
    xpi_free(context, tile->rasters.items);
    xpi_free(context, tile->atoms.items);
    xpi_free(context, tile->bytes.items);
    xpi_arena_free(context, &tile->arena);
}

bool xpi_dsf_tile_property(const xpi_dsf_tile *tile, const char *name, xpsc_text *value)
{
    for (size_t index = 0; index < tile->properties.count; index += 2) {
        if (xpsc_text_is(tile->properties.items[index], name)) {
            *value = tile->properties.items[index + 1];
            return true;
        }
    }
    return false;
}

xpsc_text xpi_dsf_tile_airport(const xpi_dsf_tile *tile, const xpsc_dsf_item *item)
{
    const xpsc_text *airports = tile->airports.items;
    size_t end = 0; /* Just after the item's filter. */

    if (item->kind == XPSC_DSF_PROPERTY && xpi_dsf_key_of(item->name) == XPI_DSF_EXCLUSION) {
        for (size_t high = tile->airports.count; end < high;) {
            size_t middle = (end + high) / 2;
            if (xpi_dsf_offset(tile, airports[middle].data) < item->offset)
                end = middle + 1;
            else
                high = middle;
        }
    } else if (item->kind >= XPSC_DSF_FILTER && item->kind <= XPSC_DSF_PRIMITIVE &&
               item->filter >= 0) {
        end = (size_t)item->filter + 1;
    }
    return end > 0 && end <= tile->airports.count ? airports[end - 1] : xpsc_text_of("");
}
