/* The lines that come before a tile's commands: pools, settings, strings and rasters. */
#include "base/number.h"
#include "dsf/properties.h"
#include "dsf/text/print.h"
#include <stdio.h>

/* DSFTool reads no more of a line than this. */
#define DSFTOOL_LINE 511

#define LONGEST_SIDE_NAME 64

static void put_exact_number(xpsc_sink *sink, double value)
{
    xpi_sink_advance(sink, xpi_format_shortest(xpi_sink_reserve(sink, XPI_NUMBER_MAX), value));
}

void xpi_text_put_float(xpsc_sink *sink, float value)
{
    char text[XPI_NUMBER_MAX];
    char *end = xpi_format_fixed(text, value, 6);
    double again;

    if (xpi_parse_double(text, end, &again) && (float)again == value)
        xpi_put(sink, text, (size_t)(end - text));
    else
        put_exact_number(sink, value);
}

static bool same_range(xpsc_dsf_scale a, xpsc_dsf_scale b)
{
    return a.scale == b.scale && a.offset == b.offset;
}

/* Widen the settings to suit a 16-bit pool. Any plane that may hold heights counts. */
static void cover_pool(xpi_text_printer *printer, const xpsc_dsf_pool *pool)
{
    const xpsc_dsf_scale *scales = pool->scales;

    for (size_t axis = 0; axis < 2 && axis < pool->planes; axis++)
        while (printer->divisions < 32 && scales[axis].scale > 0 &&
               (double)scales[axis].scale * printer->divisions < 1)
            printer->divisions *= 2;
    if (pool->planes < 4 || same_range(scales[2], scales[0]) || same_range(scales[3], scales[0]))
        return;
    for (uint32_t raw = 0; raw <= UINT16_MAX; raw += UINT16_MAX) {
        double height = xpi_dsf_value(scales[pool->planes == 4 ? 3 : 2], 16, raw);
        printer->lowest = fmin(printer->lowest, height);
        printer->highest = fmax(printer->highest, height);
    }
}

static void print_pool(xpi_text_printer *printer, const xpsc_dsf_pool *pool, uint32_t number)
{
    xpi_put_format(printer->sink, XPI_TEXT_MARK " pool %" PRIu32 " %" PRIu32, number, pool->bits);
    for (size_t plane = 0; plane < pool->planes; plane++) {
        xpi_put_string(printer->sink, "  ");
        put_exact_number(printer->sink, pool->scales[plane].scale);
        xpi_put_string(printer->sink, " ");
        put_exact_number(printer->sink, pool->scales[plane].offset);
    }
    xpi_put_string(printer->sink, "\n");
    if (pool->bits == 16)
        cover_pool(printer, pool);
}

static void print_pools(xpi_text_printer *printer)
{
    uint32_t number = 0;

    for (uint32_t bits = 16; bits <= 32; bits += 16) {
        printer->narrow_pools = number;
        for (size_t i = 0; i < XPI_TEXT_POOLS; i++) {
            const xpsc_dsf_pool *pool = xpsc_dsf_pool_at(printer->reader, bits, i);
            if (!pool)
                break;
            print_pool(printer, pool, number++);
        }
    }
}

void xpi_text_print_settings(xpi_text_printer *printer)
{
    print_pools(printer);

    /* DSFTool keeps the last of each, so these also cover the tiles printed earlier. */
    double lowest = floor(printer->lowest), step = 1.0 / 32;
    while (step < 1e30 && lowest + UINT16_MAX * step < printer->highest)
        step *= 2;
    xpi_put_format(printer->sink, "\nDIVISIONS %u\nHEIGHTS %s %s\n", printer->divisions,
                   xpi_number(step, 5).text, xpi_number(lowest, 0).text);
}

static bool is_control(char c)
{
    return (unsigned char)c < ' ' && c != '\t';
}

xpsc_status xpi_text_spell(const xpsc_context *context, const xpsc_dsf_item *item, xpi_bytes *line,
                           xpsc_error *err)
{
    bool property = item->kind == XPSC_DSF_PROPERTY;
    xpsc_text name = property && item->name.size == 0 ? xpsc_text_of("_") : item->name;

    line->count = 0;
    XPI_TRY(XPI_RESERVE(context, *line, 1, err));
    XPI_TRY(xpi_bytes_append(context, line, name.data, name.size, err));
    if (property) {
        XPI_TRY(xpi_bytes_append(context, line, " ", 1, err));
        XPI_TRY(xpi_bytes_append(context, line, item->value.data, item->value.size, err));
    }
    for (size_t i = 0; i < line->count; i++)
        if (is_control(line->items[i]) ||
            (property && i < name.size && xpi_is_blank(line->items[i])))
            line->items[i] = '_';
    return XPSC_OK;
}

/* Whether DSFTool reads `text` back. `word` says that it must not hold blanks either. */
static bool survives(xpsc_text text, bool word)
{
    for (size_t i = 0; i < text.size; i++)
        if (is_control(text.data[i]) || text.data[i] == '#' ||
            ((word || i == 0) && xpi_is_blank(text.data[i])))
            return false;
    return text.size > 0;
}

/* A lone percent sign stands for empty text. */
static void put_encoded(xpsc_sink *sink, xpsc_text text)
{
    xpi_put_string(sink, text.size ? " " : " %");
    for (size_t i = 0; i < text.size; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (c <= ' ' || c == '%' || c > '~')
            xpi_put_format(sink, "%%%02x", c);
        else
            xpi_put(sink, &c, 1);
    }
}

xpsc_status xpi_text_print_strings(xpi_text_printer *printer, const xpsc_dsf_item *item)
{
    bool property = item->kind == XPSC_DSF_PROPERTY;
    const char *keyword = property ? "PROPERTY" : xpi_text_table_keyword(item->table);
    bool plain = survives(item->name, property) && (!property || survives(item->value, false));

    XPI_TRY(xpi_text_spell(printer->context, item, &printer->line, printer->err));
    if (!plain || xpi_is_blank(printer->line.items[printer->line.count - 1])) {
        xpi_put_string(printer->sink, XPI_TEXT_MARK " exact");
        put_encoded(printer->sink, item->name);
        put_encoded(printer->sink, item->value);
        xpi_put_string(printer->sink, "\n");
    }
    xpi_put_format(printer->sink, "%s ", keyword);
    xpi_put(printer->sink, printer->line.items, printer->line.count);
    xpi_put_string(printer->sink, "\n");

    if (property)
        printer->filters += xpi_dsf_key_of(item->name) == XPI_DSF_AIRPORT_FILTER;
    else
        printer->definitions[item->table]++;
    if (plain && strlen(keyword) + 1 + printer->line.count <= DSFTOOL_LINE)
        return XPSC_OK;
    return xpi_warn(
        printer->context, printer->err, xpi_at_offset(printer->name, item->offset, NULL),
        "beyond-dsftool", "build the tile with xpsc, which reads it back exactly",
        "DSFTool would cut or drop the line of %s \"%.*s\", which %s", keyword,
        XPI_QUOTE(item->name),
        plain ? "is too long for it" : "is empty or has a # or other special character");
}

/* The tile's author chose the name, so nothing in it may act as part of a path. */
static xpsc_status choose_side_name(xpi_text_printer *printer, xpsc_text raster, xpsc_text *name)
{
    char text[LONGEST_SIDE_NAME + XPI_NUMBER_MAX];
    size_t size = raster.size < LONGEST_SIDE_NAME ? raster.size : LONGEST_SIDE_NAME;
    uint32_t number;

    for (size_t i = 0; i < size; i++) {
        char c = raster.data[i];
        text[i] = '_';
        if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-')
            text[i] = c;
    }
    /* A repeated name gets a number, after a dot, which no other name has. */
    if (xpi_text_set_find(&printer->side_names, (xpsc_text){text, size}, &number)) {
        text[size] = '.';
        size = (size_t)(xpi_format_uint(text + size + 1, printer->side_files.count) - text);
    }
    XPI_TRY(xpi_text_set_add(printer->context, &printer->side_names, (xpsc_text){text, size},
                             &number, printer->err));
    *name = printer->side_names.texts.items[number];
    return XPSC_OK;
}

/* Leaves the file's path in `printer->line`. */
static xpsc_status write_side_file(xpi_text_printer *printer, const xpsc_dsf_item *item)
{
    xpsc_text name;

    XPI_TRY(choose_side_name(printer, item->name, &name));
    size_t size = strlen(printer->options.raster_prefix) + name.size + sizeof "..raw";
    XPI_TRY(XPI_RESERVE(printer->context, printer->line, size, printer->err));
    snprintf(printer->line.items, size, "%s.%s.raw", printer->options.raster_prefix, name.data);

    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    XPI_TRY(XPI_PUSH(printer->context, printer->side_files, NULL, printer->err));
    xpsc_sink **file = &printer->side_files.items[printer->side_files.count - 1];
    XPI_TRY(xpsc_sink_create(printer->context, printer->line.items, printer->options.existing, file,
                             printer->err));
    return xpsc_sink_write(*file, item->value.data, item->value.size, printer->err);
}

xpsc_status xpi_text_print_raster(xpi_text_printer *printer, const xpsc_dsf_item *item)
{
    const xpsc_dsf_raster *raster = &item->raster;

    if (!printer->options.raster_prefix)
        return xpi_warn(printer->context, printer->err,
                        xpi_at_offset(printer->name, item->offset, "DEMS"), "not-in-text",
                        "write the text to a file, so that its side files have a name",
                        "the raster \"%.*s\" is left out", XPI_QUOTE(item->name));
    XPI_TRY(write_side_file(printer, item));
    xpi_put_format(printer->sink,
                   "RASTER_DATA version=%u bpp=%u flags=%u width=%" PRIu32 " height=%" PRIu32
                   " scale=",
                   (unsigned)raster->version, (unsigned)raster->sample_size,
                   (unsigned)raster->flags, raster->width, raster->height);
    xpi_text_put_float(printer->sink, raster->scale);
    xpi_put_string(printer->sink, " offset=");
    xpi_text_put_float(printer->sink, raster->offset);
    xpi_put_string(printer->sink, " ");
    xpi_put_string(printer->sink, printer->line.items);
    xpi_put_string(printer->sink, "\n");
    return XPSC_OK;
}
