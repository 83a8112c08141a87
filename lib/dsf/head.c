/* Streaming a tile's first atoms. */
#include "dsf/head.h"

#include "base/text.h"
#include "dsf/properties.h"
#include "dsf/tile.h"
#include "io/source.h"

#define PART_SIZE 4096

static xpsc_status refuse(const xpsc_source *source, uint64_t offset, xpsc_error *err)
{
    return xpi_fail(
        err, XPSC_E_DATA, xpi_at_offset(xpsc_source_name(source), offset, NULL), "bad-atom-length",
        XPI_DSF_REMEDY,
        "the tile is damaged or cut short before the end of its properties and definitions");
}

/* Read `size` bytes into `kept`, or pass over them if that is NULL. Gives XPSC_END if they lack. */
static xpsc_status take(xpsc_source *source, size_t size, xpi_bytes *kept, xpsc_error *err)
{
    char part[PART_SIZE];

    for (size_t got; size > 0; size -= got) {
        XPI_TRY(xpsc_source_read(source, part, size < sizeof part ? size : sizeof part, &got, err));
        if (got == 0)
            return XPSC_END;
        if (kept)
            XPI_TRY(xpi_bytes_append(xpi_source_context(source), kept, part, got, err));
    }
    return XPSC_OK;
}

/* The payload of the first atom of this id in `parent`, if there is one. Gives false for damage. */
static bool find_strings(const xpi_bytes *parent, uint32_t id, xpsc_text *strings)
{
    for (size_t at = 0, length; at < parent->count; at += length) {
        const uint8_t *header = (const uint8_t *)parent->items + at;
        length = parent->count - at < XPI_DSF_ATOM_HEADER_SIZE ? 0 : xpi_load32(header + 4);
        if (length < XPI_DSF_ATOM_HEADER_SIZE || length > parent->count - at)
            return false;
        if (xpi_load32(header) == id) {
            *strings = xpi_text_between(parent->items + at + XPI_DSF_ATOM_HEADER_SIZE,
                                        parent->items + at + length);
            return strings->size == 0 || strings->data[strings->size - 1] == '\0';
        }
    }
    return true;
}

static bool index_properties(xpi_dsf_head *head)
{
    xpsc_text strings = {0};

    if (!find_strings(&head->bytes[0], XPI_DSF_PROP, &strings))
        return false;
    while (strings.size) {
        xpsc_text name = xpi_text_until(&strings, '\0'), value = xpi_text_until(&strings, '\0');
        if (xpi_dsf_key_of(name) == XPI_DSF_OVERLAY) {
            head->overlay = xpsc_text_is(value, "1");
            break;
        }
    }
    return true;
}

static bool index_tables(xpi_dsf_head *head, uint64_t start)
{
    for (xpsc_dsf_table table = 0; table < XPSC_DSF_TABLES; table++) {
        if (!find_strings(&head->bytes[1], xpi_dsf_table_id(table), &head->tables[table]))
            return false;
        if (head->tables[table].data)
            head->offsets[table] =
                (int64_t)start + (head->tables[table].data - head->bytes[1].items);
    }
    return true;
}

xpsc_status xpi_dsf_read_head(xpsc_source *source, bool definitions, xpi_dsf_head *head,
                              xpsc_error *err)
{
    bool wanted[2] = {true, definitions};
    xpi_dsf_tile tile;

    *head = (xpi_dsf_head){0};
    XPI_TRY(xpi_dsf_tile_begin(&tile, source, NULL, err));
    XPI_TRY(take(source, XPI_DSF_HEADER_SIZE, NULL, err));
    for (uint64_t offset = XPI_DSF_HEADER_SIZE; wanted[0] || wanted[1];) {
        xpsc_text next;
        XPI_TRY(xpi_source_peek(source, XPI_DSF_ATOM_HEADER_SIZE, &next, err));
        if (next.size < XPI_DSF_ATOM_HEADER_SIZE)
            return refuse(source, offset, err);
        uint32_t id = xpi_load32((const uint8_t *)next.data),
                 length = xpi_load32((const uint8_t *)next.data + 4);
        if (length < XPI_DSF_ATOM_HEADER_SIZE)
            return refuse(source, offset, err);
        size_t which = id == XPI_DSF_DEFN;
        bool keep = (which || id == XPI_DSF_HEAD) && wanted[which];
        XPI_TRY(take(source, XPI_DSF_ATOM_HEADER_SIZE, NULL, err));
        xpsc_status status =
            take(source, length - XPI_DSF_ATOM_HEADER_SIZE, keep ? &head->bytes[which] : NULL, err);
        if (status == XPSC_END || (status == XPSC_OK && keep &&
                                   !(which ? index_tables(head, offset + XPI_DSF_ATOM_HEADER_SIZE)
                                           : index_properties(head))))
            return refuse(source, offset, err);
        XPI_TRY(status);
        wanted[which] &= !keep;
        offset += length;
    }
    return XPSC_OK;
}

void xpi_dsf_head_free(const xpsc_context *context, xpi_dsf_head *head)
{
    xpi_free(context, head->bytes[0].items);
    xpi_free(context, head->bytes[1].items);
}
