/* The lines of text that have no points: comments, settings, strings and rasters. */
#include "base/context.h"
#include "dsf/text/billionths.h"
#include "dsf/text/parse.h"
#include "io/os.h"
#include <float.h>

/* Comments are read apart from fields, because a faulty one is never an error. */
static bool take_number(xpsc_text *text, double most, double *value)
{
    const char *end = xpi_end_of(*text);
    const char *after = xpi_parse_billionths(xpi_skip_blanks(text->data), end, value);
    if (!after || !(fabs(*value) <= most))
        return false;
    *text = xpi_text_between(after, end);
    return true;
}

static bool take_prefix(xpsc_text *text, const char *prefix)
{
    if (!xpi_text_starts_with(*text, prefix))
        return false;
    *text = xpi_text_between(text->data + strlen(prefix), xpi_end_of(*text));
    return true;
}

static bool take_pool_number(xpsc_text *text, uint32_t *number)
{
    double value;

    if (!take_number(text, 2 * XPI_TEXT_POOLS - 1, &value) || value < 0)
        return false;
    *number = (uint32_t)value;
    return true;
}

static xpsc_status declare_pool(xpi_text_parser *parser, uint32_t number, uint32_t bits,
                                xpsc_text *text)
{
    xpsc_dsf_scale scales[XPI_DSF_MAX_PLANES];
    xpsc_dsf_pool pool = {scales, 0, bits, 0, 0};
    double scale, offset;

    while (pool.planes < XPI_DSF_MAX_PLANES && take_number(text, FLT_MAX, &scale) &&
           take_number(text, FLT_MAX, &offset))
        scales[pool.planes++] = (xpsc_dsf_scale){(float)scale, (float)offset};
    return xpi_grids_declare(parser->context, &parser->grids, number, &pool, parser->err);
}

static xpsc_status read_steps(xpi_text_parser *parser, xpsc_text *text)
{
    uint64_t most = xpi_limit(parser->context, XPSC_LIMIT_CHAIN);
    double step;

    while (take_number(text, UINT32_MAX, &step)) {
        if (parser->grids.steps.count / XPI_DSF_MAX_PLANES >= most)
            return xpi_fail_limit(parser->context, XPSC_LIMIT_CHAIN,
                                  xpi_text_place(parser, parser->line), parser->err);
        XPI_TRY(XPI_PUSH(parser->context, parser->grids.steps, (int64_t)step, parser->err));
    }
    return XPSC_OK;
}

static int hex_value(char c)
{
    static const char digits[] = "0123456789abcdef";
    const char *digit = c ? strchr(digits, c) : NULL;
    return digit ? (int)(digit - digits) : -1;
}

static xpsc_status append_decoded(xpi_text_parser *parser, xpsc_text word)
{
    for (size_t i = 0; i < word.size; i++) {
        char c = word.data[i];
        if (c == '%') {
            if (word.size - i < 3 || hex_value(word.data[i + 1]) < 0 ||
                hex_value(word.data[i + 2]) < 0)
                continue;
            c = (char)(16 * hex_value(word.data[i + 1]) + hex_value(word.data[i + 2]));
            i += 2;
        }
        XPI_TRY(XPI_PUSH(parser->context, parser->exact, c, parser->err));
    }
    return XPSC_OK;
}

static xpsc_status read_exact(xpi_text_parser *parser, xpsc_text *text)
{
    parser->exact.count = 0;
    XPI_TRY(XPI_RESERVE(parser->context, parser->exact, 1, parser->err));
    XPI_TRY(append_decoded(parser, xpi_text_word(text)));
    parser->exact_name_size = parser->exact.count;
    parser->exact_pending = true;
    return append_decoded(parser, xpi_text_word(text));
}

static xpsc_status read_directive(xpi_text_parser *parser, xpsc_text text)
{
    xpsc_text directive = xpi_text_word(&text);
    bool known = true;
    uint32_t number;
    double bits;

    if (xpsc_text_is(directive, "steps")) {
        XPI_TRY(read_steps(parser, &text));
    } else if (xpsc_text_is(directive, "use") && take_pool_number(&text, &number)) {
        xpi_grids_announce(&parser->grids, number);
    } else if (xpsc_text_is(directive, "pool") && take_pool_number(&text, &number) &&
               take_number(&text, 32, &bits) && (bits == 16 || bits == 32)) {
        parser->from_tile = true;
        parser->writer->joins_all = false;
        XPI_TRY(declare_pool(parser, number, (uint32_t)bits, &text));
    } else if (xpsc_text_is(directive, "exact")) {
        XPI_TRY(read_exact(parser, &text));
    } else {
        known = false;
    }
    text = xpi_text_trim(text);
    if (known && (text.size == 0 || *text.data == '#'))
        return XPSC_OK;
    return xpi_warn(parser->context, parser->err, xpi_text_place(parser, parser->line),
                    "odd-comment", "restore it or remove it",
                    "this " XPI_TEXT_MARK
                    " comment is not understood, so points may be rounded anew");
}

xpsc_status xpi_text_comment(xpi_text_parser *parser)
{
    xpsc_text text = parser->rest;
    uint32_t number;
    double value;

    if (take_prefix(&text, XPI_TEXT_MARK " ") || take_prefix(&text, XPI_TEXT_MARK "\t"))
        return read_directive(parser, text);
    /* DSFTool's own list of pools has only five decimals, but that is exact for most. */
    if (take_prefix(&text, "# pool ") && take_pool_number(&text, &number) &&
        take_prefix(&text, ": p=") && take_number(&text, XPI_DSF_MAX_PLANES, &value) &&
        take_prefix(&text, " s=") && take_number(&text, UINT32_MAX, &value))
        return declare_pool(parser, number, 16, &text);
    if (take_prefix(&text, "# Result code:") && take_number(&text, INT32_MAX, &value) && value != 0)
        return xpi_warn(parser->context, parser->err, xpi_text_place(parser, parser->line),
                        "failed-export", "convert the tile again, with xpsc",
                        "DSFTool failed while writing this text, so it may be incomplete");
    return XPSC_OK;
}

/*
 * Take the rest of the line. A # starts a comment only after a blank, and in a path only after its
 * extension, since "hangar #2.obj" is a name that people use.
 */
static xpsc_text take_string(xpi_text_parser *parser, bool path)
{
    xpsc_text text = xpi_text_trim(parser->rest);
    bool complete = !path;

    parser->rest = (xpsc_text){parser->rest.data + parser->rest.size, 0};
    for (size_t i = 1; i < text.size; i++) {
        if (complete && text.data[i] == '#' && xpi_is_blank(text.data[i - 1]))
            return xpi_text_trim((xpsc_text){text.data, i});
        if (path && (text.data[i] == '.' || text.data[i] == '/'))
            complete = text.data[i] == '.';
    }
    return text;
}

/* Use the strings of an `exact` comment if the line is still the one that was printed from them. */
static xpsc_status emit_strings(xpi_text_parser *parser, xpsc_dsf_item *item, xpsc_text printed)
{
    if (parser->exact_pending) {
        xpsc_dsf_item exact = *item;
        size_t split = parser->exact_name_size;

        parser->exact_pending = false;
        exact.name = (xpsc_text){parser->exact.items, split};
        exact.value = (xpsc_text){parser->exact.items + split, parser->exact.count - split};
        XPI_TRY(xpi_text_spell(parser->context, &exact, &parser->scratch, parser->err));
        if (xpi_text_equal(
                xpi_text_trim(printed),
                xpi_text_trim((xpsc_text){parser->scratch.items, parser->scratch.count})))
            return xpi_text_emit(parser, &exact, parser->lines.number);
    }
    if (item->name.size == 0)
        return xpi_text_refuse_missing(parser, "a field");
    return xpi_text_emit(parser, item, parser->lines.number);
}

xpsc_status xpi_text_property(xpi_text_parser *parser)
{
    xpsc_dsf_item item = {.size = sizeof item, .kind = XPSC_DSF_PROPERTY};
    xpsc_text printed = parser->rest;

    item.name = xpi_text_word(&parser->rest);
    item.value = take_string(parser, false);
    return emit_strings(parser, &item, printed);
}

xpsc_status xpi_text_definition(xpi_text_parser *parser)
{
    xpsc_dsf_item item = {.size = sizeof item, .kind = XPSC_DSF_DEFINITION};
    xpsc_text printed = parser->rest;

    item.table = (xpsc_dsf_table)parser->keyword->variant;
    /* Water and rasters have no extension. */
    item.name =
        take_string(parser, item.table != XPSC_DSF_TERRAINS && item.table != XPSC_DSF_RASTERS);
    return emit_strings(parser, &item, printed);
}

/* DSFTool does without a setting that it cannot read. */
static xpsc_status pass_setting_over(xpi_text_parser *parser, xpsc_status status)
{
    parser->rest.size = 0;
    return xpi_text_excuse(parser, status, "the line is passed over");
}

xpsc_status xpi_text_divisions(xpi_text_parser *parser)
{
    uint32_t divisions;
    xpsc_status status = xpi_text_integer(parser, "DIVISIONS", UINT16_MAX, &divisions);

    if (status != XPSC_OK)
        return pass_setting_over(parser, status);
    if (parser->asked.precision == 0 && divisions > 0)
        parser->writer->cell = parser->writer->mesh_cell = xpi_dsf_cell_within(1.0 / divisions);
    return XPSC_OK;
}

/* The writer finds a range for any height, so only a finer step than its own matters. */
xpsc_status xpi_text_heights(xpi_text_parser *parser)
{
    double fields[2];
    xpsc_status status = xpi_text_numbers(parser, fields, 2);

    if (status != XPSC_OK)
        return pass_setting_over(parser, status);
    if (parser->asked.height_step == 0 && fields[0] >= XPI_DSF_FINEST_HEIGHT_STEP &&
        fields[0] < parser->writer->height_step)
        parser->writer->height_step = fields[0];
    return XPSC_OK;
}

static xpsc_status take_label(xpi_text_parser *parser, const char *label)
{
    if (!xpi_text_at_end(parser) && take_prefix(&parser->rest, label))
        return XPSC_OK;
    return xpi_text_refuse_missing(parser, label);
}

static xpsc_status read_raster_header(xpi_text_parser *parser, xpsc_dsf_raster *raster)
{
    static const struct {
        const char *label;
        uint32_t most;
    } fields[] = {{"version=", UINT8_MAX},
                  {"bpp=", UINT8_MAX},
                  {"flags=", UINT16_MAX},
                  {"width=", UINT32_MAX},
                  {"height=", UINT32_MAX}};
    uint32_t values[XPI_COUNT_OF(fields)];

    for (size_t i = 0; i < XPI_COUNT_OF(fields); i++) {
        XPI_TRY(take_label(parser, fields[i].label));
        XPI_TRY(xpi_text_integer(parser, fields[i].label, fields[i].most, &values[i]));
    }
    *raster = (xpsc_dsf_raster){.version = (uint8_t)values[0],
                                .sample_size = (uint8_t)values[1],
                                .flags = (uint16_t)values[2],
                                .width = values[3],
                                .height = values[4]};
    XPI_TRY(take_label(parser, "scale="));
    XPI_TRY(xpi_text_float(parser, &raster->scale));
    XPI_TRY(take_label(parser, "offset="));
    return xpi_text_float(parser, &raster->offset);
}

static size_t folder_size(xpsc_text path)
{
    while (path.size && path.data[path.size - 1] != '/' && path.data[path.size - 1] != '\\')
        path.size--;
    return path.size;
}

/*
 * Gives an errno value in `*error`. Samples are never unpacked, whatever they happen to start with.
 */
static xpsc_status open_side_file(xpi_text_parser *parser, xpsc_text folder, xpsc_text name,
                                  int *file, int *error)
{
    xpi_bytes *path = &parser->scratch;

    path->count = 0;
    XPI_TRY(xpi_bytes_append(parser->context, path, folder.data, folder.size, parser->err));
    XPI_TRY(xpi_bytes_append(parser->context, path, name.data, name.size, parser->err));
    XPI_TRY(xpi_bytes_append(parser->context, path, "", 1, parser->err));
    *error = xpi_os_open(path->items, file);
    return XPSC_OK;
}

static xpsc_status read_samples(xpi_text_parser *parser, int file, double wanted, xpi_place place)
{
    xpi_bytes *samples = &parser->samples;
    size_t got;

    samples->count = 0;
    do {
        if (samples->count > xpi_limit(parser->context, XPSC_LIMIT_UNPACKED))
            return xpi_fail_limit(parser->context, XPSC_LIMIT_UNPACKED, place, parser->err);
        XPI_TRY(XPI_RESERVE(parser->context, *samples, samples->count + 65536, parser->err));
        XPI_TRY(xpi_os_check(xpi_os_read(file, samples->items + samples->count,
                                         samples->capacity - samples->count, &got),
                             "read", parser->scratch.items, parser->err));
        samples->count += got;
    } while (got > 0 && (double)samples->count <= wanted);
    if ((double)samples->count == wanted)
        return XPSC_OK;
    xpsc_status status =
        xpi_fail(parser->err, XPSC_E_DATA, place, "side-file",
                 "correct the line's width, height or bpp, or export the file again",
                 "the side file is %s than the raster's %s bytes", got ? "longer" : "shorter",
                 xpi_number(wanted, 0).text);
    if (!got)
        return status;
    samples->count = (size_t)wanted;
    return xpi_text_excuse(parser, status, "the rest of it is passed over");
}

static xpsc_status read_side_file(xpi_text_parser *parser, xpsc_text path, double wanted)
{
    xpi_place place = xpi_text_place(parser, path.data);
    xpsc_text text_path = xpsc_text_of(parser->name);
    size_t folder = folder_size(path);
    int file, error;

    if (!parser->read_side_files)
        return xpi_fail(parser->err, XPSC_E_UNSUPPORTED, place, "side-file",
                        "set read_side_files, if you trust the text",
                        "the raster is in a side file, and reading those is turned off");
    XPI_TRY(open_side_file(parser, xpsc_text_of(""), path, &file, &error));
    if (error)
        XPI_TRY(open_side_file(parser, (xpsc_text){text_path.data, folder_size(text_path)},
                               (xpsc_text){path.data + folder, path.size - folder}, &file, &error));
    if (error)
        return xpi_fail(parser->err, XPSC_E_IO, place, "side-file",
                        "put the file beside the text, or correct its path",
                        "cannot open the raster's side file \"%.*s\"",
                        (int)(path.size < 256 ? path.size : 256), path.data);
    xpsc_status status = read_samples(parser, file, wanted, place);
    xpi_os_close(file);
    return status;
}

xpsc_status xpi_text_raster(xpi_text_parser *parser)
{
    xpsc_dsf_item item = {.size = sizeof item, .kind = XPSC_DSF_RASTER};

    XPI_TRY(read_raster_header(parser, &item.raster));
    double wanted = (double)item.raster.width * item.raster.height * item.raster.sample_size;
    XPI_TRY(read_side_file(parser, take_string(parser, true), wanted));
    item.definition = parser->rasters++;
    item.value = (xpsc_text){parser->samples.items, parser->samples.count};
    return xpi_text_emit(parser, &item, parser->lines.number);
}

xpsc_status xpi_text_check_raster_names(xpi_text_parser *parser)
{
    xpi_dsf_new_table *names = &parser->writer->tables[XPSC_DSF_RASTERS];

    if (!parser->lenient || names->needed <= names->names.count)
        return XPSC_OK;
    names->needed = 0;
    return xpi_warn(parser->context, parser->err, names->needed_at, "no-such-definition",
                    "add a RASTER_DEF line for each RASTER_DATA line",
                    "this raster has no name, so X-Plane cannot use it");
}
