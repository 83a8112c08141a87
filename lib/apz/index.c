/* The index of a block: the ID of each airport that begins in it, and a box around its positions.
 */
#include "apz/block.h"

#include "apt/raw.h"
#include "base/text.h"
#include "geom/vector.h"

#define LEVEL 9

enum {
    FACTS, /* The bytes and the lines before the first airport, and whether the row 99 is here. */
    CORNERS,
    SIZES,
    IDS
};

/* Boxes are rounded outwards to cells, of which a degree has this many. */
#define CELLS 10
static const xpsc_box world = {{-180, -90}, {180, 90}};

static xpsc_box with_positions(xpsc_box box, xpi_apt_raw_line line)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(line.code);
    for (size_t i = 0; schema && i < schema->field_count; i++) {
        xpsc_text rest = line.fields;
        xpsc_point at;
        if (schema->fields[i].type == XPI_APT_LATITUDE && xpi_apt_take_degrees(&rest, 90, &at.y) &&
            xpi_apt_take_degrees(&rest, 180, &at.x))
            box = xpi_box_with(box, at);
        xpi_text_word(&line.fields);
    }
    return box;
}

/* The margin is far more than the rounding of a double, here and where the box is read. */
static void put_span(xpi_apz_columns *columns, double low, double high, double edge)
{
    double first = low > high ? 0 : floor(xpi_max((low - edge) * CELLS - 1e-6, 0));
    double end = low > high ? 0 : ceil((high - edge) * CELLS + 1e-6);
    xpi_apz_put_number(columns, CORNERS, (size_t)first);
    xpi_apz_put_number(columns, SIZES, (size_t)(end - first));
}

static void put_box(xpi_apz_columns *columns, xpsc_box box)
{
    put_span(columns, box.min.x, box.max.x, world.min.x);
    put_span(columns, box.min.y, box.max.y, world.min.y);
}

static void put_id(xpi_apz_columns *columns, xpi_apt_raw_line line)
{
    xpsc_text id = xpi_apt_airport_id(&(xpsc_apt_row){.code = XPSC_APT_OPAQUE, .text = line.text});
    xpi_apz_put(columns, IDS, id.data, id.size);
    xpi_apz_put_byte(columns, IDS, '\n');
}

xpsc_status xpi_apz_write_index(const xpsc_context *context, xpsc_text text, bool whole,
                                xpi_bytes *out, size_t *lines, xpsc_error *err)
{
    xpi_apz_columns columns = {.context = context};
    size_t first_byte = 0, first_line = 0;
    bool begun = false, ended = false;
    xpsc_box box = xpi_box_empty();
    *lines = 0;
    for (xpsc_text rest = xpi_text_skip_bom(text); rest.size;) {
        xpi_apt_raw_line line = xpi_apt_take_line(&rest);
        xpi_apt_role role = xpi_apt_role_of(line.code);
        ended |= role == XPI_APT_ROLE_END;
        if (role == XPI_APT_ROLE_AIRPORT && !ended) {
            if (begun) {
                put_box(&columns, box);
            } else if (*lines) {
                first_byte = (size_t)(line.text.data - text.data);
                first_line = *lines;
            }
            put_id(&columns, line);
            box = xpi_box_empty();
            begun = true;
        } else if (!ended) {
            box = with_positions(box, line);
        }
        *lines += line.whole.size > line.text.size;
    }
    if (begun)
        put_box(&columns, whole || ended ? box : world);
    xpi_apz_put_number(&columns, FACTS, first_byte);
    xpi_apz_put_number(&columns, FACTS, first_line);
    xpi_apz_put_number(&columns, FACTS, ended);
    xpsc_status status = xpi_apz_pack_columns(&columns, IDS, LEVEL, out, err);
    xpi_apz_columns_free(&columns);
    return status;
}

static void take_span(xpi_apz_cursor *columns, double *low, double *high, double edge)
{
    uint32_t first = xpi_apz_number(&columns[CORNERS]), size = xpi_apz_number(&columns[SIZES]);
    *low = size ? edge + (double)first * (1.0 / CELLS) : INFINITY;
    *high = size ? edge + (double)(first + size) * (1.0 / CELLS) : -INFINITY;
}

xpsc_status xpi_apz_read_index(const xpsc_context *context, xpi_apz_cursors *index,
                               const uint32_t *head, xpi_landmark start, xpi_apz_airports *airports,
                               xpsc_error *err)
{
    xpi_apz_cursor *columns = index->list, *ids = &columns[IDS];
    uint32_t first_byte = xpi_apz_number(&columns[FACTS]);
    uint32_t first_line = xpi_apz_number(&columns[FACTS]);
    airports->ended = xpi_apz_number(&columns[FACTS]);
    if (first_byte >= head[XPI_APZ_TEXT_SIZE] || first_line > head[XPI_APZ_LINES])
        return XPSC_E_DATA;
    start.offset += first_byte;
    start.line += first_line;

    xpsc_text names = {(const char *)ids->next, (size_t)(ids->end - ids->next)};
    XPI_TRY(xpi_arena_keep(context, &airports->names, &names, err));
    airports->size += names.size;
    while (names.size) {
        start.name = xpi_text_until(&names, '\n');
        take_span(columns, &start.box.min.x, &start.box.max.x, world.min.x);
        take_span(columns, &start.box.min.y, &start.box.max.y, world.min.y);
        if (columns[SIZES].next > columns[SIZES].end)
            return XPSC_E_DATA;
        XPI_TRY(XPI_PUSH(context, airports->marks, start, err));
        airports->size += sizeof start;
    }
    ids->next = ids->end;
    return xpi_apz_all_read(index) ? XPSC_OK : XPSC_E_DATA;
}
