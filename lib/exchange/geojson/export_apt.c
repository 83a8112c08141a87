/* The features of an apt.dat as GeoJSON. */
#include "exchange/geojson/export.h"

#include "apt/raw.h"
#include "base/text.h"
#include "exchange/geojson/fields.h"

static void put_fields(xpsc_json *json, const xpsc_apt_row *row, unsigned rider)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    for (size_t i = 0; schema && i < schema->field_count; i++) {
        char key_room[XPI_FIELD_KEY_MAX], room[XPI_FIELD_TEXT_MAX];
        const char *key = xpi_field_key(schema, &schema->fields[i], rider, key_room);
        if (!key || (schema->role == XPI_APT_ROLE_AIRPORT && strcmp(key, "airport") == 0))
            continue;
        bool quoted;
        xpsc_text text = xpi_field_text(row, &schema->fields[i], room, &quoted);
        if (quoted) {
            xpi_geojson_text(json, key, text);
        } else {
            xpi_json_key(json, key);
            xpi_put_text(json->sink, text);
        }
    }
}

static xpsc_status keep_row(xpi_geojson_writer *out, const xpsc_apt_row *row, xpsc_error *err)
{
    XPI_TRY(xpi_bytes_append(out->context, &out->rows, row->text.data, row->text.size, err));
    return xpi_bytes_append(out->context, &out->rows, "\n", 1, err);
}

static bool is_node(xpsc_text line)
{
    return xpi_apt_role_of(xpi_apt_take_line(&line).code) == XPI_APT_ROLE_NODE;
}

/* The rows of other kinds among them are features of their own. */
static void put_nodes(xpsc_sink *sink, const xpsc_apt_feature *chains)
{
    bool first = !chains->header.text.size;
    for (xpsc_text text = chains->text; text.size;) {
        for (xpsc_text rest = xpi_text_until(&text, '\n'); rest.size;) {
            xpsc_text line = xpi_text_until(&rest, '\r');
            if (chains->other_count && !is_node(line))
                continue;
            xpi_put(sink, "\\n", first ? 0 : 2);
            xpi_json_put_inside(sink, line);
            first = false;
        }
    }
}

static xpsc_status put_chains(xpi_geojson_writer *out, const xpsc_feature *feature, xpsc_error *err)
{
    const xpsc_apt_feature *chains = feature->apt;
    char room[XPI_STYLE_TEXT_MAX];
    XPI_TRY(xpi_geojson_begin(out, feature, xpsc_feature_kind_name(feature->kind), feature->paths,
                              feature->path_count, false, err));
    put_fields(&out->json, &chains->header, 0);
    xpi_geojson_text(&out->json, "style",
                     xpi_style_text(chains->styles, chains->style_count, room));
    XPI_TRY(xpi_geojson_put_runs(out, chains, err));
    xpi_geojson_begin_original(out, "apt");
    xpi_json_put_inside(out->json.sink, chains->header.text);
    put_nodes(out->json.sink, chains);
    xpi_put_string(out->json.sink, "\"");
    return XPSC_OK;
}

/* Whether a row has no place of its own, and adds to the row before it. */
static bool rides(const xpi_geojson_writer *out, const xpsc_feature *feature)
{
    return xpi_apt_is_child_of(feature->row->code, out->parent) && !feature->path_count &&
           out->riders < XPI_MOST_RIDERS;
}

/* A child that is a feature of its own names its parent, which may be deleted without it. */
static void put_parent(xpi_geojson_writer *out, int32_t code)
{
    uint64_t parent = xpi_apt_latest_parent(code, out->latest);
    if (parent > out->airport)
        xpsc_json_count(&out->json, "parent", parent);
    if (xpi_apt_schema_of(code))
        out->latest[code] = out->traits.draw_order;
    if (xpi_apt_role_of(code) == XPI_APT_ROLE_AIRPORT)
        out->airport = out->traits.draw_order;
}

static xpsc_status put_row(xpi_geojson_writer *out, const xpsc_feature *feature, xpsc_error *err)
{
    const xpsc_apt_row *row = feature->row;
    if (rides(out, feature)) {
        put_fields(&out->json, row, ++out->riders);
        return keep_row(out, row, err);
    }
    bool rectangle = feature->geometry == XPSC_GEOMETRY_AREA;
    const char *kind = rectangle || feature->kind == XPSC_FEATURE_AIRPORT
                           ? xpsc_feature_kind_name(feature->kind)
                       : row->code == XPSC_APT_VERSION ? "version"
                                                       : xpsc_apt_code_name(row->code);
    XPI_TRY(xpi_geojson_begin(out, feature, kind ? kind : "unknown", feature->paths,
                              feature->path_count, false, err));
    if (row->code == XPSC_APT_VERSION) {
        xpi_geojson_real(&out->json, "version", row->as.version.number, 0);
        xpi_geojson_text(&out->json, "notice", row->as.version.notice);
        return XPSC_OK;
    }
    xpi_geojson_real(&out->json, "row", xpi_apt_written_code(row), 0);
    put_parent(out, xpi_apt_written_code(row));
    if (rectangle)
        xpi_geojson_text(&out->json, "name", feature->name);
    put_fields(&out->json, row, 0);
    out->parent = feature->path_count ? row->code : XPSC_APT_NONE;
    return keep_row(out, row, err);
}

xpsc_status xpi_geojson_put_apt(xpi_geojson_writer *out, const xpsc_feature *feature,
                                xpsc_error *err)
{
    return feature->apt ? put_chains(out, feature, err) : put_row(out, feature, err);
}
