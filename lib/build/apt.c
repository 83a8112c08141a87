/*
 * Imported features as apt.dat. An airport's rows must stand together, but its features may come
 * in any order, so the text is written to memory and put in order at the end.
 */
#include "build/importer.h"

#include "apt/schema.h"
#include "base/context.h"
#include "base/hash.h"
#include "io/sink.h"

#define NO_AIRPORT_ID "XXXX"
#define ASPHALT 1
#define USUAL_ROUGHNESS 0.25
#define ROUNDING 0.0008 /* Metres, at eight decimals. */
#define NONE SIZE_MAX

/* Some of the text in memory, and the next piece of the same airport. */
typedef struct piece {
    uint64_t start, end;
    size_t next;
} piece;

typedef struct airport {
    xpsc_text id;
    piece header; /* Empty until its row comes. `next` is its first piece. */
    size_t last;
} airport;

typedef struct xpi_apt_builder {
    int32_t surface;
    xpi_style_list style;

    xpsc_sink *memory;
    xpsc_apt_writer *writer;
    uint64_t preamble; /* The size of the file's first lines. */

    xpi_text_set ids;
    XPI_ARRAY(size_t) by_id; /* The latest airport with each ID. */
    XPI_ARRAY(airport) airports;
    XPI_ARRAY(piece) pieces;
    size_t current;
} output;

xpsc_status xpi_apt_builder_new(xpi_importer *importer, xpsc_error *err)
{
    const xpsc_convert_options *options = importer->options;
    output *apt = importer->apt = xpi_alloc_zeroed(importer->context, 1, sizeof *apt);
    if (!apt)
        return xpi_fail_memory(err);
    importer->tolerance = options->tolerance - ROUNDING;
    apt->surface = ASPHALT;
    xpsc_text fault;
    if (options->surface && !xpi_surface_from_name(xpsc_text_of(options->surface), &apt->surface))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_nowhere(), "unknown-surface", XPI_SURFACE_REMEDY,
                        "unknown surface \"%s\"", options->surface);
    if (!xpi_styles_from_names(xpsc_text_of(options->style), &apt->style, &fault))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_nowhere(), "unknown-style", XPI_STYLE_REMEDY,
                        "unknown style \"%.*s\"", XPI_QUOTE(fault));
    if (options->kind && options->kind != XPSC_FEATURE_PAVEMENT &&
        options->kind != XPSC_FEATURE_LINE && options->kind != XPSC_FEATURE_BOUNDARY)
        return xpi_fail_argument(err, "in apt.dat the kind must be pavement, line or boundary");
    return xpsc_sink_to_memory(importer->context, xpi_sink_name(importer->sink), &apt->memory, err);
}

void xpi_apt_builder_free(xpi_importer *importer)
{
    output *apt = importer->apt;
    if (!apt)
        return;
    xpsc_apt_writer_free(apt->writer);
    xpsc_sink_free(apt->memory);
    xpi_text_set_free(importer->context, &apt->ids);
    xpi_free(importer->context, apt->by_id.items);
    xpi_free(importer->context, apt->airports.items);
    xpi_free(importer->context, apt->pieces.items);
    xpi_free(importer->context, apt);
}

static xpsc_status start_writer(xpi_importer *importer, xpsc_apt_version version, xpsc_error *err)
{
    output *apt = importer->apt;
    if (!xpi_apt_is_version(version.number))
        version.number = XPI_APT_NEWEST_VERSION;
    xpsc_apt_write_options options = {.size = sizeof options,
                                      .encoding = importer->options->encoding};
    XPI_TRY(xpsc_apt_writer_new(apt->memory, &options, &apt->writer, err));
    /* Written as a copy is, so that rows which were too new for their file's version may stay. */
    const xpsc_apt_row opening[] = {
        {.code = XPSC_APT_ORIGIN, .line = 1},
        {.code = XPSC_APT_VERSION, .as.version = version},
        {.code = XPSC_APT_BLANK},
    };
    for (size_t i = 0; i < XPI_COUNT_OF(opening); i++)
        XPI_TRY(xpsc_apt_write(apt->writer, &opening[i], err));
    apt->preamble = xpi_sink_position(apt->memory);
    return XPSC_OK;
}

static xpsc_status need_writer(xpi_importer *importer, xpsc_error *err)
{
    return importer->apt->writer ? XPSC_OK : start_writer(importer, (xpsc_apt_version){0}, err);
}

/* As xpi_import_blame(), for what the writer says. */
static xpsc_status blame(const xpi_import_feature *feature, xpsc_status status, xpsc_error *err)
{
    if (status == XPSC_E_UNSUPPORTED && err && strcmp(err->code, "row-too-new") == 0)
        snprintf(err->remedy, sizeof err->remedy,
                 "raise the number in the feature of kind \"version\"");
    return xpi_import_blame(feature, status, err);
}

/* A second header with one ID begins a second airport, as it does in a file. */
static xpsc_status choose_airport(xpi_importer *importer, xpsc_text id, bool for_header,
                                  xpsc_error *err)
{
    output *apt = importer->apt;
    uint32_t number;
    XPI_TRY(xpi_text_set_add(importer->context, &apt->ids, id, &number, err));
    if (number == apt->by_id.count)
        XPI_TRY(XPI_PUSH(importer->context, apt->by_id, NONE, err));
    size_t *latest = &apt->by_id.items[number];
    if (*latest == NONE || (for_header && apt->airports.items[*latest].header.end)) {
        airport added = {apt->ids.texts.items[number], {.next = NONE}, NONE};
        XPI_TRY(XPI_PUSH(importer->context, apt->airports, added, err));
        *latest = apt->airports.count - 1;
    }
    apt->current = *latest;
    return XPSC_OK;
}

/* Get ready to write something that belongs to an airport. */
static xpsc_status enter_airport(xpi_importer *importer, const xpi_import_feature *feature,
                                 xpsc_error *err)
{
    XPI_TRY(need_writer(importer, err));
    xpsc_text id =
        feature->airport.size ? feature->airport : xpsc_text_of(importer->options->airport);
    if (!id.size && importer->apt->airports.count)
        return XPSC_OK;
    if (!id.size) {
        id = xpsc_text_of(NO_AIRPORT_ID);
        XPI_TRY(xpi_warn(importer->context, err, feature->place, "no-airport",
                         "name one with the airport property or option",
                         "no airport is named, so the features go into one called " NO_AIRPORT_ID));
    }
    for (size_t i = 0; i < id.size; i++)
        if ((unsigned char)id.data[i] <= ' ')
            return xpi_import_fail(err, feature, "bad-property", "give an ID such as KSEA",
                                   "the airport ID \"%.*s\" has a blank", XPI_QUOTE(id));
    return choose_airport(importer, id, false, err);
}

/* Give what was written since `start` to the current airport. */
static xpsc_status claim(xpi_importer *importer, uint64_t start, xpsc_error *err)
{
    output *apt = importer->apt;
    airport *owner = &apt->airports.items[apt->current];
    piece added = {start, xpi_sink_position(apt->memory), NONE};
    if (added.end > xpi_limit(importer->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(importer->context, XPSC_LIMIT_UNPACKED, xpi_in_file(importer->name),
                              err);
    importer->taken++;
    if (owner->last != NONE && apt->pieces.items[owner->last].end == start) {
        apt->pieces.items[owner->last].end = added.end;
        return XPSC_OK;
    }
    XPI_TRY(XPI_PUSH(importer->context, apt->pieces, added, err));
    piece *before = owner->last == NONE ? &owner->header : &apt->pieces.items[owner->last];
    owner->last = before->next = apt->pieces.count - 1;
    return XPSC_OK;
}

static xpsc_status write_header(output *apt, airport *owner, const xpsc_apt_row *row,
                                xpsc_error *err)
{
    owner->header.start = xpi_sink_position(apt->memory);
    XPI_TRY(xpsc_apt_write(apt->writer, row, err));
    owner->header.end = xpi_sink_position(apt->memory);
    return XPSC_OK;
}

xpsc_status xpi_import_row(xpi_importer *importer, const xpi_import_feature *about,
                           const xpsc_apt_row *row, xpsc_error *err)
{
    output *apt = importer->apt;
    if (!apt) {
        xpi_import_skip(importer, "rows of apt.dat");
        return XPSC_OK;
    }
    if (row->code == XPSC_APT_VERSION && !apt->writer)
        return blame(about, start_writer(importer, row->as.version, err), err);
    if (row->code == XPSC_APT_VERSION) {
        xpi_import_skip(importer, "version rows that do not come first");
        return XPSC_OK;
    }
    if (xpi_apt_role_of(xpi_apt_written_code(row)) == XPI_APT_ROLE_AIRPORT) {
        XPI_TRY(need_writer(importer, err));
        XPI_TRY(choose_airport(importer, xpi_apt_airport_id(row), true, err));
        importer->taken++;
        airport *owner = &apt->airports.items[apt->current];
        return blame(about, write_header(apt, owner, row, err), err);
    }
    XPI_TRY(enter_airport(importer, about, err));
    uint64_t start = xpi_sink_position(apt->memory);
    XPI_TRY(blame(about, xpsc_apt_write(apt->writer, row, err), err));
    return claim(importer, start, err);
}

/* XPSC_APT_NONE if apt.dat has no form for the feature. */
static int32_t header_code(const xpi_importer *importer, const xpi_import_feature *feature)
{
    xpsc_feature_kind kind = feature->kind;
    bool of_a_tile =
        kind == XPSC_FEATURE_OBJECT || kind == XPSC_FEATURE_POLYGON || kind == XPSC_FEATURE_ROAD;
    if (feature->geometry == XPSC_GEOMETRY_POINTS || (of_a_tile && !importer->options->kind))
        return XPSC_APT_NONE;
    if (!kind || of_a_tile)
        kind = importer->options->kind;
    if (!kind)
        kind = feature->geometry == XPSC_GEOMETRY_AREA ? XPSC_FEATURE_PAVEMENT : XPSC_FEATURE_LINE;
    return kind == XPSC_FEATURE_PAVEMENT   ? XPSC_APT_PAVEMENT
           : kind == XPSC_FEATURE_BOUNDARY ? XPSC_APT_BOUNDARY
                                           : XPSC_APT_LINE;
}

/* Change only what differs, so that a header that was read keeps its spelling. */
static void describe(const output *apt, const xpi_import_feature *feature, xpsc_apt_row *header)
{
    xpsc_apt_pavement *pavement = &header->as.pavement;
    xpsc_text *name = header->code == XPSC_APT_PAVEMENT ? &pavement->name : &header->as.named.name;
    if (!xpi_text_equal(xpi_text_trim(*name), feature->name))
        *name = feature->name;
    if (header->code != XPSC_APT_PAVEMENT)
        return;
    if (feature->surface || !feature->original)
        pavement->surface = feature->surface ? feature->surface : apt->surface;
    pavement->roughness = feature->roughness ? *feature->roughness : USUAL_ROUGHNESS;
    pavement->texture_heading = feature->heading;
}

static xpsc_status write_chains(xpi_importer *importer, const xpi_import_feature *feature,
                                xpsc_apt_feature chains, xpsc_error *err)
{
    output *apt = importer->apt;
    if (chains.header.code > 0)
        describe(apt, feature, &chains.header);
    XPI_TRY(enter_airport(importer, feature, err));
    uint64_t start = xpi_sink_position(apt->memory);
    XPI_TRY(blame(feature, xpsc_apt_write_feature(apt->writer, &chains, err), err));
    return claim(importer, start, err);
}

xpsc_status xpi_apt_builder_feature(xpi_importer *importer, const xpi_import_feature *feature,
                                    xpsc_error *err)
{
    if (feature->original)
        return write_chains(importer, feature, *feature->original, err);
    int32_t code = header_code(importer, feature);
    if (code == XPSC_APT_NONE) {
        xpi_import_skip(importer, feature->geometry == XPSC_GEOMETRY_POINTS
                                      ? "points that are no kind of row"
                                      : "roads and polygons of a tile");
        return XPSC_OK;
    }

    bool vc = importer->options->encoding == XPSC_ENCODING_VC;
    xpi_import_form form = {.geometry =
                                code == XPSC_APT_LINE ? XPSC_GEOMETRY_LINES : XPSC_GEOMETRY_AREA,
                            .target = vc ? XPSC_FIT_VC : XPSC_FIT_APT,
                            .fit = feature->fit,
                            .tags = feature->style_count > 1,
                            .wrap_beyond = 180};
    xpsc_apt_styles usual = {importer->apt->style.values, importer->apt->style.count};
    xpsc_apt_feature chains = {.size = sizeof chains,
                               .header.code = code,
                               .styles = feature->style_count ? feature->styles : &usual,
                               .style_count = feature->style_count ? feature->style_count : 1};
    const xpsc_path *paths;
    size_t count;
    XPI_TRY(xpi_import_shape(importer, feature, &form, &paths, &count, err));

    /* Only an outline and its holes share a header. */
    bool together = code != XPSC_APT_LINE && feature->geometry == XPSC_GEOMETRY_AREA;
    chains.path_count = together ? count : 1;
    for (size_t i = 0; i < count; i += chains.path_count) {
        chains.paths = &paths[i];
        XPI_TRY(write_chains(importer, feature, chains, err));
    }
    return XPSC_OK;
}

static void put_piece(xpsc_sink *sink, xpsc_text text, const piece *part)
{
    xpi_put(sink, text.data + part->start, (size_t)(part->end - part->start));
}

xpsc_status xpi_apt_builder_finish(xpi_importer *importer, xpsc_error *err)
{
    output *apt = importer->apt;
    XPI_TRY(need_writer(importer, err));
    for (size_t i = 0; i < apt->airports.count; i++) {
        airport *owner = &apt->airports.items[i];
        xpsc_apt_row row = {.code = XPSC_APT_AIRPORT,
                            .as.airport = {.id = owner->id, .name = owner->id}};
        if (!owner->header.end)
            XPI_TRY(write_header(apt, owner, &row, err));
    }
    piece ending = {.start = xpi_sink_position(apt->memory)};
    XPI_TRY(xpsc_apt_write(apt->writer, &(xpsc_apt_row){.code = XPSC_APT_END}, err));
    XPI_TRY(xpsc_apt_writer_finish(apt->writer, err));
    XPI_TRY(xpsc_sink_commit(apt->memory, err));
    xpsc_text text = xpsc_sink_data(apt->memory);
    ending.end = text.size;

    put_piece(importer->sink, text, &(piece){.end = apt->preamble});
    for (size_t i = 0; i < apt->airports.count; i++) {
        const piece *part = &apt->airports.items[i].header;
        for (put_piece(importer->sink, text, part); part->next != NONE;
             put_piece(importer->sink, text, part))
            part = &apt->pieces.items[part->next];
        xpi_put(importer->sink, "\n", 1);
    }
    put_piece(importer->sink, text, &ending);
    return xpi_sink_status(importer->sink, err);
}
