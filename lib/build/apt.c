/* Imported features and rows as pieces of apt.dat. */
#include "build/airports.h"

#include "apt/loadable.h"
#include "io/sink.h"

#define NO_AIRPORT_ID "XXXX"
#define LONGEST_FOLDED_ID 64
#define ASPHALT 1
#define USUAL_ROUGHNESS 0.25
#define ROUNDING 0.0008 /* Metres, at eight decimals. */
#define NONE SIZE_MAX

xpsc_status xpi_apt_builder_new(xpi_importer *importer, xpsc_error *err)
{
    const xpsc_convert_options *options = &importer->options;
    xpi_apt_builder *apt = importer->apt = xpi_alloc_zeroed(importer->context, 1, sizeof *apt);
    if (!apt)
        return xpi_fail_memory(err);
    apt->quiet = xpi_quiet_context(importer->context);
    apt->surface = ASPHALT;
    xpsc_text fault;
    if (options->surface && !xpi_surface_from_name(xpsc_text_of(options->surface), &apt->surface))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_nowhere(), "unknown-surface", XPI_SURFACE_REMEDY,
                        "unknown surface \"%s\"", options->surface);
    if (!xpi_styles_from_names(xpsc_text_of(options->style), &apt->style, &fault))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_nowhere(), "unknown-style", XPI_STYLE_REMEDY,
                        "unknown style \"%.*s\"", XPI_QUOTE(fault));
    return xpsc_sink_to_memory(&apt->quiet, xpi_output_name(importer), &apt->memory, err);
}

void xpi_apt_builder_free(xpi_importer *importer)
{
    xpi_apt_builder *apt = importer->apt;
    if (!apt)
        return;
    xpsc_apt_writer_free(apt->writer);
    xpsc_sink_free(apt->memory);
    xpi_text_set_free(importer->context, &apt->ids);
    xpi_free(importer->context, apt->by_id.items);
    xpi_free(importer->context, apt->airports.items);
    xpi_free(importer->context, apt->pieces.items);
    xpi_arena_free(importer->context, &apt->arena);
    xpi_free(importer->context, apt);
}

static xpsc_status start_writer(xpi_importer *importer, xpsc_apt_version version, xpsc_error *err)
{
    xpi_apt_builder *apt = importer->apt;
    if (!xpi_apt_is_version(version.number))
        version.number = XPI_APT_NEWEST_VERSION;
    xpsc_apt_write_options options = {.size = sizeof options,
                                      .encoding = importer->options.encoding};
    if (!apt->writer)
        XPI_TRY(xpsc_apt_writer_new(apt->memory, &options, &apt->writer, err));
    apt->first_input = version.number == XPI_APT_NEWEST_VERSION ? 0 : importer->inputs;
    apt->preamble.start = xpi_sink_position(apt->memory);
    /* Written as a copy is, so that rows which were too new for their file's version may stay. */
    const xpsc_apt_row opening[] = {
        {.code = XPSC_APT_ORIGIN, .line = 1},
        {.code = XPSC_APT_VERSION, .as.version = version},
        {.code = XPSC_APT_BLANK},
    };
    for (size_t i = 0; i < XPI_COUNT_OF(opening); i++)
        XPI_TRY(xpsc_apt_write(apt->writer, &opening[i], err));
    apt->preamble.end = xpi_sink_position(apt->memory);
    return XPSC_OK;
}

/* An old version holds only for the input that states it. */
static xpsc_status need_writer(xpi_importer *importer, xpsc_error *err)
{
    const xpi_apt_builder *apt = importer->apt;
    return apt->writer && (!apt->first_input || apt->first_input == importer->inputs)
               ? XPSC_OK
               : start_writer(importer, (xpsc_apt_version){0}, err);
}

/* As xpi_import_blame(), for what the writer says. */
static xpsc_status blame(const xpi_import_feature *feature, xpsc_status status, xpsc_error *err)
{
    if (status == XPSC_E_UNSUPPORTED && err && strcmp(err->code, "row-too-new") == 0)
        snprintf(err->remedy, sizeof err->remedy,
                 "raise the number in the feature of kind \"version\"");
    return xpi_import_blame(feature, status, err);
}

/* IDs match in any letter case. A second header with one begins a second airport, as in a file. */
static xpsc_status choose_airport(xpi_importer *importer, xpsc_text id, bool for_header,
                                  xpsc_error *err)
{
    xpi_apt_builder *apt = importer->apt;
    uint32_t number;
    char capitals[LONGEST_FOLDED_ID];
    xpsc_text key = id.size <= sizeof capitals ? (xpsc_text){capitals, id.size} : id;
    for (size_t i = 0; i < id.size && key.data == capitals; i++)
        capitals[i] = (char)(id.data[i] - (id.data[i] >= 'a' && id.data[i] <= 'z' ? 'a' - 'A' : 0));
    XPI_TRY(xpi_text_set_add(importer->context, &apt->ids, key, &number, err));
    if (number == apt->by_id.count)
        XPI_TRY(XPI_PUSH(importer->context, apt->by_id, NONE, err));
    size_t *latest = &apt->by_id.items[number];
    if (*latest == NONE || (for_header && apt->airports.items[*latest].header.end)) {
        xpi_new_airport added = {.id = id};
        XPI_TRY(xpi_arena_keep(importer->context, &apt->arena, &added.id, err));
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
        feature->airport.size ? feature->airport : xpsc_text_of(importer->options.airport);
    if (!id.size && importer->apt->airports.count)
        return XPSC_OK;
    if (!id.size) {
        id = xpsc_text_of(NO_AIRPORT_ID);
        XPI_TRY(xpi_warn(importer->context, err, feature->place, "no-airport",
                         "name one with the airport property or option",
                         "no airport is named, so the features go into one called " NO_AIRPORT_ID));
    }
    XPI_TRY(xpi_import_check_airport(feature, id, err));
    XPI_TRY(choose_airport(importer, id, false, err));
    xpi_new_airport *owner = &importer->apt->airports.items[importer->apt->current];
    if (feature->airport.size && !owner->named.file && !owner->header.end)
        owner->named = xpi_import_place(importer, feature);
    return XPSC_OK;
}

/* Give what was written since the piece's start to the current airport. */
static xpsc_status claim(xpi_importer *importer, const xpi_import_feature *about,
                         xpi_apt_piece piece, xpsc_error *err)
{
    xpi_apt_builder *apt = importer->apt;
    piece.span.end = xpi_sink_position(apt->memory);
    piece.airport = (uint32_t)apt->current;
    bool named_parent = piece.ties && piece.ties->child_order;
    piece.order =
        xpi_import_order(importer, named_parent ? about->parent_order : about->draw_order);
    if (piece.span.end > xpi_limit(importer->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(importer->context, XPSC_LIMIT_UNPACKED, xpi_in_file(importer->name),
                              err);
    importer->has_taken = true;

    uint64_t parent = xpi_apt_latest_parent(piece.code, apt->latest);
    if (parent && !named_parent && !about->draw_order &&
        apt->pieces.items[parent - 1].airport == piece.airport)
        piece.order = apt->pieces.items[parent - 1].order;
    XPI_TRY(XPI_PUSH(importer->context, apt->pieces, piece, err));
    if (xpi_apt_schema_of(piece.code))
        apt->latest[piece.code] = apt->pieces.count;
    return XPSC_OK;
}

/* WorldEditor rejects a file in which an airport has no name. */
static xpsc_status write_header(xpi_apt_builder *apt, xpi_new_airport *owner, xpsc_apt_row row,
                                xpsc_error *err)
{
    if (row.code != XPSC_APT_OPAQUE && !xpi_text_trim(row.as.airport.name).size)
        row.as.airport.name = owner->id;
    owner->header.start = xpi_sink_position(apt->memory);
    XPI_TRY(xpsc_apt_write(apt->writer, &row, err));
    owner->header.end = xpi_sink_position(apt->memory);
    return XPSC_OK;
}

/* Whether each word of a row that has a vocabulary was in the row when it was read. */
static bool has_its_old_words(const xpsc_apt_row *row)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    bool found = row->text.size;
    for (size_t i = 0; found && i < schema->field_count; i++) {
        const xpi_apt_field *field = &schema->fields[i];
        found = !xpi_apt_vocabulary_of(row->code, field);
        for (xpsc_text rest = row->text; !found && rest.size;)
            found =
                xpi_text_equal(xpi_text_word(&rest), *(const xpsc_text *)xpi_apt_value(row, field));
    }
    return found;
}

/* What would get the file rejected is an error, or only a warning if a file had it. */
static xpsc_status vet(const xpi_importer *importer, const xpi_import_feature *about,
                       const xpsc_apt_row *row, xpsc_error *err)
{
    xpi_apt_flaw flaw;
    if (!xpi_apt_schema_of(row->code) || !xpi_apt_find_flaw(row, &flaw))
        return XPSC_OK;
    return has_its_old_words(row)
               ? xpi_import_warn(importer, err, about, flaw.code, flaw.remedy, "%s", flaw.cause)
               : xpi_import_fail(err, about, flaw.code, flaw.remedy, "%s", flaw.cause);
}

static xpsc_status note_ties(xpi_importer *importer, const xpi_import_feature *about,
                             const xpsc_apt_row *row, xpi_apt_piece *piece, xpsc_error *err)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    if (!schema || (!schema->parents[0] && schema->topic != XPI_APT_TOPIC_ROUTES))
        return XPSC_OK;
    xpi_arena *arena = &importer->apt->arena;
    xpsc_text label = xpsc_text_of(about->label ? about->label : "a feature");
    XPI_TRY(xpi_arena_keep(importer->context, arena, &label, err));
    xpi_apt_ties *ties = xpi_arena_alloc(importer->context, arena, 1, sizeof *ties);
    if (!ties)
        return xpi_fail_memory(err);
    *ties = (xpi_apt_ties){xpi_import_place(importer, about), label.data, {0}, !row->text.size, 0};
    /* A child that came inside its parent's feature has that feature's order, and follows it. */
    if (schema->parents[0] && about->parent_order && about->parent_order != about->draw_order)
        ties->child_order = about->draw_order ? about->draw_order : UINT64_MAX;
    if (row->code == XPSC_APT_ROUTE_NODE) {
        ties->nodes[0] = row->as.route_node.id;
    } else if (row->code == XPSC_APT_ROUTE_EDGE || row->code == XPSC_APT_TRUCK_EDGE) {
        ties->nodes[0] = row->as.edge.from;
        ties->nodes[1] = row->as.edge.to;
    }
    piece->ties = ties;
    return XPSC_OK;
}

/* The version must suit what came before it, which rows that were read with it do. */
static xpsc_status take_version(xpi_importer *importer, const xpi_import_feature *about,
                                xpsc_apt_version version, xpsc_error *err)
{
    xpi_apt_builder *apt = importer->apt;
    bool first = !apt->has_version;
    apt->has_version = true;
    if (apt->writer && importer->inputs > 1)
        return XPSC_OK;
    if (first && !apt->has_new_rows)
        return blame(about, start_writer(importer, version, err), err);
    xpi_import_skip(importer, "version rows that do not come first");
    return XPSC_OK;
}

xpsc_status xpi_import_row(xpi_importer *importer, const xpi_import_feature *about,
                           const xpsc_apt_row *row, xpsc_error *err)
{
    xpi_apt_builder *apt = importer->apt;
    if (!apt) {
        xpi_import_skip(importer, "rows of apt.dat");
        return XPSC_OK;
    }
    if (row->code == XPSC_APT_VERSION)
        return take_version(importer, about, row->as.version, err);
    apt->has_new_rows |= !row->text.size;
    if (xpi_apt_role_of(xpi_apt_written_code(row)) == XPI_APT_ROLE_AIRPORT) {
        XPI_TRY(need_writer(importer, err));
        size_t twins = apt->airports.count - apt->by_id.count;
        xpsc_text id = xpi_apt_airport_id(row);
        XPI_TRY(choose_airport(importer, id, true, err));
        if (apt->airports.count - apt->by_id.count > twins)
            XPI_TRY(xpi_import_warn(importer, err, about, "duplicate-airport",
                                    "keep one, or give it another ID",
                                    "there is already an airport %.*s", XPI_QUOTE(id)));
        importer->has_taken = true;
        xpi_new_airport *owner = &apt->airports.items[apt->current];
        owner->named = xpi_nowhere();
        return blame(about, write_header(apt, owner, *row, err), err);
    }
    XPI_TRY(enter_airport(importer, about, err));
    XPI_TRY(vet(importer, about, row, err));
    xpi_apt_piece piece = {.span.start = xpi_sink_position(apt->memory), .code = row->code};
    XPI_TRY(note_ties(importer, about, row, &piece, err));
    XPI_TRY(blame(about, xpsc_apt_write(apt->writer, row, err), err));
    return claim(importer, about, piece, err);
}

/* XPSC_APT_NONE if apt.dat has no form for the feature. */
static int32_t header_code(const xpi_importer *importer, const xpi_import_feature *feature)
{
    xpsc_feature_kind kind = feature->kind;
    bool of_a_tile = kind >= XPSC_FEATURE_OBJECT;
    if (feature->geometry == XPSC_GEOMETRY_POINTS || kind == XPSC_FEATURE_EXCLUSION ||
        (of_a_tile && !importer->options.kind))
        return XPSC_APT_NONE;
    if (!kind || of_a_tile)
        kind = importer->options.kind;
    if (!kind)
        kind = feature->geometry == XPSC_GEOMETRY_AREA ? XPSC_FEATURE_PAVEMENT : XPSC_FEATURE_LINE;
    return kind == XPSC_FEATURE_PAVEMENT   ? XPSC_APT_PAVEMENT
           : kind == XPSC_FEATURE_BOUNDARY ? XPSC_APT_BOUNDARY
                                           : XPSC_APT_LINE;
}

/* Change only what differs, so that a header that was read keeps its spelling. */
static void describe(const xpi_apt_builder *apt, const xpi_import_feature *feature,
                     xpsc_apt_row *header)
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
    xpi_apt_builder *apt = importer->apt;
    if (chains.header.code > 0)
        describe(apt, feature, &chains.header);
    XPI_TRY(enter_airport(importer, feature, err));
    apt->has_new_rows |= !feature->original;
    xpi_apt_piece piece = {.span.start = xpi_sink_position(apt->memory),
                           .code = chains.header.code};
    XPI_TRY(blame(feature, xpsc_apt_write_feature(apt->writer, &chains, err), err));
    return claim(importer, feature, piece, err);
}

xpsc_status xpi_apt_builder_feature(xpi_importer *importer, const xpi_import_feature *feature,
                                    xpsc_error *err)
{
    if (feature->original)
        return write_chains(importer, feature, *feature->original, err);
    int32_t code = header_code(importer, feature);
    if (code == XPSC_APT_NONE) {
        xpi_import_skip(importer, feature->kind == XPSC_FEATURE_EXCLUSION ? "exclusions"
                                  : feature->geometry == XPSC_GEOMETRY_POINTS
                                      ? "points that are no kind of row"
                                      : "roads and polygons of a tile");
        return XPSC_OK;
    }

    bool vc = importer->options.encoding == XPSC_ENCODING_VC;
    xpi_import_form form = {.geometry =
                                code == XPSC_APT_LINE ? XPSC_GEOMETRY_LINES : XPSC_GEOMETRY_AREA,
                            .target = vc ? XPSC_FIT_VC : XPSC_FIT_APT,
                            .fit = feature->fit,
                            .tags = feature->style_count > 1,
                            .wrap_beyond = 180,
                            .tolerance = importer->options.tolerance - ROUNDING};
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

bool xpi_apt_builder_is_empty(const xpi_importer *importer)
{
    return !importer->apt->airports.count;
}

static xpsc_status invent_header(xpi_importer *importer, xpi_new_airport *owner, xpsc_error *err)
{
    if (owner->named.file)
        XPI_TRY(xpi_warn(importer->context, err, owner->named, "no-airport-row",
                         "keep or add the feature of kind \"airport\"",
                         "nothing describes the airport %.*s, so it gets the elevation 0, and its "
                         "ID for a name",
                         XPI_QUOTE(owner->id)));
    xpsc_apt_row row = {.code = XPSC_APT_AIRPORT, .as.airport.id = owner->id};
    return write_header(importer->apt, owner, row, err);
}

xpsc_status xpi_apt_builder_finish(xpi_importer *importer, xpsc_sink *sink, xpsc_error *err)
{
    xpi_apt_builder *apt = importer->apt;
    if (!apt->writer)
        XPI_TRY(need_writer(importer, err));
    for (size_t i = 0; i < apt->airports.count; i++)
        if (!apt->airports.items[i].header.end)
            XPI_TRY(invent_header(importer, &apt->airports.items[i], err));
    XPI_TRY(xpsc_sink_commit(apt->memory, err));
    return xpi_put_airports(importer, xpsc_sink_data(apt->memory), sink, err);
}
