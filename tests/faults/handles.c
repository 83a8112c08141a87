/* Faults in readers, writers and the other handles, and in geometry. */
#include "cases.h"

#include "trial.h"

static xpsc_status ended(xpsc_status status)
{
    return status == XPSC_END ? XPSC_OK : status;
}

static xpsc_status copy_rows(trial *on)
{
    const xpsc_apt_row *row;
    xpsc_status status;
    TRY(xpsc_apt_reader_new(on->sources[0], NULL, &on->apt_reader, on->err));
    TRY(xpsc_apt_writer_new(on->sink, NULL, &on->apt_writer, on->err));
    TRY(xpsc_apt_find_airport(on->apt_reader, "XPSC", on->err));
    while ((status = xpsc_apt_next(on->apt_reader, &row, on->err)) == XPSC_OK)
        TRY(xpsc_apt_write(on->apt_writer, row, on->err));
    TRY(ended(status));
    return xpsc_apt_writer_finish(on->apt_writer, on->err);
}

static xpsc_status copy_features(trial *on)
{
    xpsc_apt_write_options options = {.size = sizeof options, .encoding = XPSC_ENCODING_VC};
    const xpsc_apt_feature *feature;
    const xpsc_apt_row *row;
    xpsc_status status;
    TRY(xpsc_apt_reader_new(on->sources[0], NULL, &on->apt_reader, on->err));
    TRY(xpsc_apt_writer_new(on->sink, &options, &on->apt_writer, on->err));
    while ((status = xpsc_apt_next_feature(on->apt_reader, &feature, &row, on->err)) == XPSC_OK)
        TRY(feature ? xpsc_apt_write_feature(on->apt_writer, feature, on->err)
                    : xpsc_apt_write(on->apt_writer, row, on->err));
    TRY(ended(status));
    return xpsc_apt_writer_finish(on->apt_writer, on->err);
}

static xpsc_status edit_document(trial *on)
{
    const xpsc_apt_row state = {.code = XPSC_APT_METADATA,
                                .as.metadata = {xpsc_text_of("state"), xpsc_text_of("Edited")}};
    TRY(xpsc_apt_document_load(on->sources[0], "XPSC", &on->document, on->err));
    xpsc_apt_document *airport = on->document;
    size_t index = 0;
    while (!xpsc_apt_document_feature(airport, index))
        index++;
    xpsc_apt_feature feature = *xpsc_apt_document_feature(airport, index);
    feature.path_count = 1;
    TRY(xpsc_apt_document_set_feature(airport, index, &feature, on->err));
    TRY(xpsc_apt_document_insert_feature(airport, index, &feature, on->err));
    TRY(xpsc_apt_document_remove(airport, index + 2, on->err));
    TRY(xpsc_apt_document_insert_row(airport, 1, &state, on->err));
    TRY(xpsc_apt_document_set_row(airport, 1, &state, on->err));
    on->spoils = true;
    return xpsc_apt_document_save(airport, on->sink, on->err);
}

static xpsc_status write_item(trial *on, const xpsc_dsf_item *item)
{
    const xpsc_path *paths, *textures;
    size_t count;
    TRY(xpsc_dsf_paths(on->dsf_reader, &paths, &textures, &count, on->err));
    if (on->variant && count)
        return xpsc_dsf_write_paths(on->dsf_writer, item, paths, textures, count,
                                    XPSC_ENCODING_LEGACY, on->err);
    return xpsc_dsf_write(on->dsf_writer, item, on->err);
}

static xpsc_status copy_items(trial *on)
{
    const xpsc_dsf_item *item;
    xpsc_status status;
    TRY(xpsc_dsf_reader_new(on->sources[0], NULL, &on->dsf_reader, on->err));
    TRY(xpsc_dsf_writer_new(on->sink, NULL, &on->dsf_writer, on->err));
    while ((status = xpsc_dsf_next(on->dsf_reader, &item, on->err)) == XPSC_OK)
        TRY(write_item(on, item));
    TRY(ended(status));
    TRY(xpsc_dsf_set_tile(on->dsf_writer, -9, 47, on->err));
    TRY(xpsc_dsf_set_property(on->dsf_writer, "sim/author", "nobody", on->err));
    TRY(xpsc_dsf_exclude(on->dsf_writer, "obj", (xpsc_point){-9, 47}, (xpsc_point){-8, 48},
                         on->err));
    return xpsc_dsf_writer_finish(on->dsf_writer, NULL, on->err);
}

static xpsc_status survey(trial *on)
{
    const xpsc_feature *feature;
    xpsc_status status;
    TRY(xpsc_feature_reader_new(on->sources[0], NULL, &on->features, on->err));
    TRY(xpsc_survey_new(on->context, &on->survey, on->err));
    while ((status = xpsc_feature_next(on->features, &feature, on->err)) == XPSC_OK) {
        xpsc_measurement size = {.size = sizeof size};
        TRY(xpsc_survey_add(on->survey, feature, &size, on->err));
        TRY(note(on, &size.length, sizeof size.length));
    }
    return ended(status);
}

static xpsc_status zones(trial *on)
{
    xpsc_zone_options options = {.size = sizeof options, .width = 10};
    const xpsc_zone_event *events;
    size_t counts[2];
    TRY(xpsc_feature_reader_new(on->sources[0], NULL, &on->features, on->err));
    TRY(xpsc_zones_new(on->context, on->features, &options, &on->zones, on->err));
    TRY(xpsc_zones_move(on->zones, (xpsc_point){-8.5, 47.5}, &events, &counts[0], on->err));
    counts[1] = xpsc_zones_count(on->zones);
    return note(on, counts, sizeof counts);
}

static bool note_crossing(void *on, const xpsc_intersection *crossing)
{
    (void)crossing;
    note(on, "x", 1); /* The sink keeps a failure for the commit. */
    return true;
}

/* A wave that is closed across itself, long enough for every array to grow. */
static xpsc_status draw_wave(trial *on, const xpsc_path **wave)
{
    size_t count;
    TRY(xpsc_path_builder_new(on->context, &on->builders[0], on->err));
    xpsc_path_builder *pen = on->builders[0];
    xpsc_path_move_to(pen, (xpsc_point){0, 0});
    for (int i = 0; i < 12; i++)
        xpsc_path_curve_to(pen, (xpsc_point){i + 0.3, 1}, (xpsc_point){i + 0.7, -1},
                           (xpsc_point){i + 1, 0});
    xpsc_path_line_to(pen, (xpsc_point){12, 0.2});
    xpsc_path_close(pen);
    return xpsc_path_builder_paths(pen, wave, &count, on->err);
}

static xpsc_status make_paths(trial *on, xpsc_path wave, xpsc_path_builder *out)
{
    xpsc_hermite_point knots[20];
    size_t count;
    TRY(xpsc_path_flatten(on->context, wave, 0.05, out, on->err));
    TRY(xpsc_earth_flatten(on->context, wave, 5000, out, on->err));
    TRY(xpsc_path_reverse(on->context, wave, out, on->err));
    TRY(xpsc_path_part(on->context, wave, (xpsc_position){0}, (xpsc_position){.index = 9, .t = 0.5},
                       out, on->err));
    TRY(xpsc_path_offset(on->context, wave, 0.05, 4, 0.02, out, on->err));
    TRY(xpsc_path_fit(on->context, wave, 0.5, NULL, out, NULL, on->err));
    TRY(xpsc_earth_fit(on->context, wave, 50000, NULL, out, NULL, on->err));
    TRY(xpsc_path_to_hermite(wave, knots, COUNT_OF(knots), &count, on->err));
    return xpsc_path_from_hermite(on->context, knots, count, true, out, on->err);
}

static xpsc_status reshape(trial *on)
{
    const xpsc_path *wave, *paths;
    size_t count;
    TRY(draw_wave(on, &wave));
    TRY(xpsc_path_builder_new(on->context, &on->builders[1], on->err));
    TRY(make_paths(on, *wave, on->builders[1]));
    TRY(xpsc_path_builder_paths(on->builders[1], &paths, &count, on->err));
    for (size_t i = 0; i < count; i++)
        TRY(note(on, paths[i].points, paths[i].count * sizeof *paths[i].points));
    return XPSC_OK;
}

static xpsc_status query(trial *on)
{
    static const xpsc_path_point across[] = {{.x = -1, .y = 0.1}, {.x = 13, .y = -0.1}};
    xpsc_ribbon_options ribbon = {.size = sizeof ribbon, .width = 0.1, .tolerance = 0.02};
    xpsc_point filling[1024];
    const xpsc_path *wave;
    size_t counts[2];
    TRY(draw_wave(on, &wave));
    TRY(xpsc_path_self_intersections(on->context, *wave, 1e-3, note_crossing, on, on->err));
    TRY(xpsc_path_intersections(on->context, *wave, (xpsc_path){across, 2, false}, 1e-3,
                                note_crossing, on, on->err));
    TRY(xpsc_polygon_fill(on->context, wave, 1, 0.2, 0.01, filling, COUNT_OF(filling), &counts[0],
                          on->err));
    TRY(xpsc_mesh_new(on->context, &on->mesh, on->err));
    TRY(xpsc_mesh_add_ribbon(on->mesh, *wave, &ribbon, on->err));
    xpsc_mesh_indices(on->mesh, &counts[1]);
    return note(on, counts, sizeof counts);
}

static const operation operations[] = {
    {"copy rows", copy_rows, {APT_OTHER}, 0, 0},
    {"copy features", copy_features, {APT}, 0, 0},
    {"edit a document", edit_document, {APT_OTHER}, 0, 0},
    {"copy items", copy_items, {TILE_TERRAIN}, 0, 0},
    {"copy paths", copy_items, {TILE}, 1, 0},
    {"survey apt.dat", survey, {APT}, 0, 0},
    {"survey a tile", survey, {TILE_VC}, 0, 0},
    {"zones of apt.dat", zones, {APT}, 0, 0},
    {"zones of a tile", zones, {TILE}, 0, 0},
    {"reshape paths", reshape, {NO_INPUT}, 0, 0},
    {"query paths", query, {NO_INPUT}, 0, 0},
};

START_TEST(every_fault)
{
    inject_faults(&operations[_i]);
}
END_TEST

TCase *handles_case(void)
{
    TCase *tests = tcase_create("handles");
    tcase_add_loop_test(tests, every_fault, 0, COUNT_OF(operations));
    return tests;
}
