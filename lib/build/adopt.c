/* Importing features as <xpsc/features.h> has them: a caller's, or those of other scenery. */
#include "build/importer.h"

#include "apt/schema.h"
#include "base/context.h"
#include "features/reader.h"
#include "formats/formats.h"
#include "io/source.h"

#define LONGEST_LABEL 96

static xpsc_status check_arrays(const xpsc_feature *feature, xpsc_error *err)
{
    if (!xpsc_feature_kind_name(feature->kind) || feature->geometry > XPSC_GEOMETRY_AREA ||
        (feature->path_count && !feature->geometry))
        return xpi_fail_argument(err, "it has no valid kind and geometry");
    if (feature->path_count && !feature->paths)
        return xpi_fail_argument(err, "it has a count of paths but no array");
    for (size_t i = 0; i < feature->path_count; i++) {
        const xpsc_path *path = &feature->paths[i], *texture = feature->textures;
        if (path->count && !path->points)
            return xpi_fail_argument(err, "a path has a count but no points");
        bool matches = !texture || (texture[i].count == path->count &&
                                    texture[i].closed == path->closed && texture[i].points);
        for (size_t j = 0; texture && matches && j < path->count; j++)
            matches = texture[i].points[j].role == path->points[j].role;
        if (!matches)
            return xpi_fail_argument(err, "its textures do not match its paths point for point");
    }
    return XPSC_OK;
}

static void take_traits(const xpsc_feature_traits *traits, xpi_import_feature *made)
{
    made->draw_order = traits->draw_order;
    made->density_level = traits->density_level;
    made->parameter = traits->parameter;
    made->subtype = traits->subtype;
    made->heading = traits->heading;
    memcpy(made->levels, traits->levels, sizeof made->levels);
    made->height = traits->height;
    made->tile_tags = made->walls = traits->walls;
}

static void take_origin(const xpsc_feature *feature, xpi_import_feature *made)
{
    const xpsc_apt_feature *chains = feature->apt;
    if (feature->item) {
        made->from_tile = made->verbatim = made->tile_tags = true;
        made->pool = feature->item->points.pool;
        made->exclusion = feature->item->value;
    } else if (chains) {
        made->verbatim = chains->paths == feature->paths && chains->other_count;
        made->styles = chains->styles;
        made->style_count = chains->style_count;
        if (chains->header.code == XPSC_APT_PAVEMENT)
            made->roughness = &chains->header.as.pavement.roughness;
    } else {
        made->fit = true;
        for (size_t i = 0; i < feature->path_count; i++)
            made->fit &= !xpi_has_curves(feature->paths[i]);
    }
}

static xpsc_status apply_settings(xpi_importer *importer, xpi_import_feature *made,
                                  xpi_import_values *values, xpsc_error *err)
{
    for (xpsc_text rest = {importer->settings.items, importer->settings.count}; rest.size;) {
        xpsc_text key = xpi_text_until(&rest, 0), value = xpi_text_until(&rest, 0);
        XPI_TRY(xpi_import_set(importer, made, values, key, value, err));
    }
    importer->settings.count = 0;
    return XPSC_OK;
}

static xpsc_status adopt_row(xpi_importer *importer, const xpi_import_feature *about,
                             const xpsc_apt_row *row, xpsc_error *err)
{
    xpi_apt_role role = xpi_apt_role_of(row->code);
    if (role == XPI_APT_ROLE_PLAIN || role == XPI_APT_ROLE_AIRPORT)
        return xpi_import_row(importer, about, row, err);
    return xpi_import_fail(err, about, "bad-argument", "give its paths instead",
                           "a row %d cannot be written by itself", (int)row->code);
}

/* `made` has its place and label. */
static xpsc_status adopt(xpi_importer *importer, const xpsc_feature *feature,
                         const xpsc_feature_traits *traits, xpi_import_feature made,
                         xpsc_error *err)
{
    xpi_import_values values;
    const xpsc_dsf_item *item = feature->item;
    made.kind = feature->kind;
    made.geometry = feature->geometry;
    made.paths = feature->paths;
    made.path_count = feature->path_count;
    made.textures = feature->textures;
    made.airport = feature->airport;
    made.surface = feature->surface;
    *(feature->kind == XPSC_FEATURE_EXCLUSION ? &made.excludes
      : feature->kind >= XPSC_FEATURE_OBJECT  ? &made.definition
                                              : &made.name) = feature->name;
    take_traits(traits, &made);
    take_origin(feature, &made);
    XPI_TRY(apply_settings(importer, &made, &values, err));

    if (feature->row && !feature->apt)
        return adopt_row(importer, &made, feature->row, err);
    if (item && item->kind == XPSC_DSF_PROPERTY && !feature->kind)
        return xpi_import_property(importer, &made, item->name, item->value, err);
    if (item && (!feature->kind || feature->kind == XPSC_FEATURE_TERRAIN)) {
        xpi_lose_feature(&importer->losses, feature);
        return XPSC_OK;
    }
    if (made.kind && !xpi_import_kind(xpsc_text_of(xpsc_feature_kind_name(made.kind))))
        return xpi_import_fail(err, &made, "bad-argument", "fill in its row",
                               "a feature of the kind %s cannot be made from paths",
                               xpsc_feature_kind_name(made.kind));
    /* Other rows among its nodes are features of their own, so such a text is not reused. */
    const xpsc_apt_feature *chains = feature->apt;
    if (chains && !chains->other_count && chains->paths == made.paths &&
        chains->path_count == made.path_count && chains->styles == made.styles &&
        xpi_chains_kind(chains) == made.kind)
        made.original = chains;
    return xpi_import(importer, &made, err);
}

static void write_label(char *label, uint64_t number, xpsc_text name)
{
    int size = snprintf(label, LONGEST_LABEL, "feature %" PRIu64, number);
    if (name.size)
        snprintf(label + size, (size_t)(LONGEST_LABEL - size), " (\"%.*s\")", XPI_QUOTE(name));
}

static xpsc_status adopt_all(xpi_importer *importer, xpsc_feature_reader *reader, xpsc_error *err)
{
    const xpsc_feature *feature;
    xpsc_status status;
    while ((status = xpsc_feature_next(reader, &feature, err)) == XPSC_OK) {
        char label[LONGEST_LABEL];
        xpsc_feature_traits traits = xpi_feature_traits(reader);
        xpi_import_feature about = {
            .place = xpi_at_line(importer->name, feature->row ? feature->row->line : 0, 0),
            .label = label};
        write_label(label, traits.draw_order, feature->name);
        if (xpi_feature_is_past_end(reader))
            xpi_import_skip(importer, "rows after the final 99");
        else
            XPI_TRY(adopt(importer, feature, &traits, about, err));
    }
    for (uint64_t i = 0; i < xpi_feature_comments_passed(reader); i++)
        xpi_import_skip(importer, "comments");
    return status == XPSC_END ? XPSC_OK : status;
}

xpsc_status xpi_import_scenery(xpi_importer *importer, xpsc_source *source, xpsc_error *err)
{
    if (importer->sink)
        XPI_TRY(xpi_guard_one_of_many(importer->sink, source, err));
    xpsc_feature_reader *reader;
    XPI_TRY(xpi_interpreting_reader_new(source, &importer->options, &reader, err));
    importer->settings.count = 0;
    xpsc_status status = adopt_all(importer, reader, err);
    xpsc_feature_reader_free(reader);
    return status;
}

static xpsc_status write_feature(xpi_importer *importer, const xpsc_feature *given,
                                 const xpsc_feature_traits *given_traits, xpsc_error *err)
{
    xpsc_feature feature;
    xpsc_feature_traits traits;
    char label[LONGEST_LABEL];
    XPI_TRY(xpi_importer_enter(importer));
    XPI_TRY(xpi_sized_read(&feature, sizeof feature, given, err));
    XPI_TRY(xpi_sized_read(&traits, sizeof traits, given_traits, err));
    if (importer->input_format)
        XPI_TRY(
            xpi_import_begin_input(importer, xpi_output_name(importer), XPSC_FORMAT_UNKNOWN, err));
    write_label(label, ++importer->written, feature.name);
    xpi_import_feature about = {.place = xpi_in_file(importer->name), .label = label};
    if (!given_traits && (feature.item || feature.apt))
        return xpi_fail_argument(err, "%s was read, so it needs its reader's traits", label);
    if (traits.height > XPSC_DSF_AGL ||
        !isfinite(traits.heading + traits.levels[0] + traits.levels[1]))
        return xpi_fail_argument(err, "%s has a trait that is out of range", label);
    XPI_TRY(xpi_import_blame(&about, check_arrays(&feature, err), err));
    return adopt(importer, &feature, &traits, about, err);
}

xpsc_status xpsc_feature_write(xpsc_feature_writer *writer, const xpsc_feature *feature,
                               const xpsc_feature_traits *traits, xpsc_error *err)
{
    XPI_NEED(writer && feature, err);
    return xpi_importer_leave(writer, write_feature(writer, feature, traits, &writer->failure),
                              err);
}

static xpsc_status add_setting(xpi_importer *importer, const char *key, const char *value,
                               xpsc_error *err)
{
    XPI_TRY(xpi_importer_enter(importer));
    XPI_TRY(xpi_bytes_append(importer->context, &importer->settings, key, strlen(key) + 1, err));
    return xpi_bytes_append(importer->context, &importer->settings, value, strlen(value) + 1, err);
}

xpsc_status xpsc_feature_writer_set(xpsc_feature_writer *writer, const char *key, const char *value,
                                    xpsc_error *err)
{
    XPI_NEED(writer && key && value, err);
    if (!xpi_import_knows(xpsc_text_of(key)))
        return xpi_fail(err, XPSC_E_NOT_FOUND, xpi_nowhere(), "unknown-property", "leave it out",
                        "scenery has no use for a property \"%.48s\"", key);
    return xpi_importer_leave(writer, add_setting(writer, key, value, &writer->failure), err);
}
