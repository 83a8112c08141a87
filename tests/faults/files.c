/* Faults in the calls that take whole files. */
#include "cases.h"

#include "trial.h"

static xpsc_status info(trial *on)
{
    xpsc_contents found = {.size = sizeof found};
    TRY(xpsc_info(on->sources[0], NULL, &found, on->err));
    return note(on, (uint64_t[]){found.bytes, found.chains, found.polygons}, 3 * sizeof(uint64_t));
}

static xpsc_status migrate(trial *on)
{
    xpsc_migrate_options options = {.size = sizeof options, .verify = true};
    return xpsc_migrate(on->sources[0], on->sink, (xpsc_encoding)on->variant, &options, NULL,
                        on->err);
}

static xpsc_status migrate_unverified(trial *on)
{
    return xpsc_migrate(on->sources[0], on->sink, XPSC_ENCODING_VC, NULL, NULL, on->err);
}

static xpsc_status optimize(trial *on)
{
    xpsc_optimize_options options = {.size = sizeof options, .tolerance = on->variant};
    return xpsc_optimize(on->sources[0], on->sink, &options, NULL, on->err);
}

static xpsc_status check(trial *on)
{
    xpsc_check_options options = {.size = sizeof options, .gateway = true};
    return xpsc_check(on->sources[0], &options, NULL, on->err);
}

static bool note_change(void *on, const xpsc_change *change)
{
    note(on, change->item, strlen(change->item)); /* The sink keeps a failure for the commit. */
    return true;
}

static xpsc_status diff(trial *on)
{
    return xpsc_diff(on->sources[0], on->sources[1], NULL, note_change, on, NULL, on->err);
}

static xpsc_status draw_diff(trial *on)
{
    return xpsc_diff_svg(on->sources[0], on->sources[1], on->sink, NULL, NULL, NULL, NULL, on->err);
}

static xpsc_status extract(trial *on)
{
    static const char *const airports[] = {"XP*"}, *const dropped[] = {"lines"};
    xpsc_extract_options options = {.size = sizeof options,
                                    .airports = airports,
                                    .airport_count = (size_t)on->variant,
                                    .has_box = true,
                                    .south_west = {-8.501, 47},
                                    .north_east = {-8, 48},
                                    .drop = dropped,
                                    .drop_count = 1};
    options.south_west.x -= on->variant;
    return xpsc_extract(on->sources[0], on->sink, &options, NULL, on->err);
}

static xpsc_status merge(trial *on)
{
    return xpsc_merge(on->sources, 2, on->sink, NULL, NULL, on->err);
}

static xpsc_status convert(trial *on)
{
    xpsc_convert_options options = {.size = sizeof options, .tolerance = 1};
    return xpsc_convert(on->sources[0], on->sink, (xpsc_format)on->variant, &options, on->err);
}

static xpsc_status draw_views(trial *on)
{
    xpsc_convert_options options = {
        .size = sizeof options, .views = XPSC_VIEW_VERTICES | XPSC_VIEW_ZONES, .spacing = 100};
    return xpsc_convert(on->sources[0], on->sink, XPSC_FORMAT_SVG, &options, on->err);
}

static xpsc_status import(trial *on)
{
    xpsc_convert_options options = {
        .size = sizeof options, .airport = "XNEW", .origin = &(xpsc_point){-8.5, 47.5}};
    if (on->variant == XPSC_FORMAT_DSF)
        options.definition = "lib/g10/roads.net";
    return xpsc_convert(on->sources[0], on->sink, (xpsc_format)on->variant, &options, on->err);
}

static xpsc_status copy_tile(trial *on)
{
    return xpsc_dsf_copy(on->sources[0], on->sink, NULL, on->err);
}

static xpsc_status to_text(trial *on)
{
    return xpsc_dsf_to_text(on->sources, 2, on->sink, NULL, on->err);
}

/* Side files take their names before the caller commits, so the sink here cannot fail later. */
static xpsc_status to_text_and_rasters(trial *on)
{
    char prefix[4096];
    xpsc_dsf_to_text_options options = {.size = sizeof options, .raster_prefix = prefix};
    snprintf(prefix, sizeof prefix, "%s/tile", on->folder);
    return xpsc_dsf_to_text(on->sources, 1, on->sink, &options, on->err);
}

static xpsc_status from_text(trial *on)
{
    return xpsc_dsf_from_text(on->sources[0], on->sink, NULL, NULL, on->err);
}

static xpsc_status from_text_and_rasters(trial *on)
{
    xpsc_dsf_from_text_options options = {.size = sizeof options, .read_side_files = true};
    TRY(xpsc_source_open(on->context, sample_path("terrain.txt"), &on->sources[0], on->err));
    return xpsc_dsf_from_text(on->sources[0], on->sink, &options, NULL, on->err);
}

static xpsc_status report(trial *on, const xpsc_stats *stats)
{
    xpsc_report_options options = {
        .size = sizeof options, .format = (xpsc_report_format)on->variant, .by = XPSC_BY_AIRPORT};
    return xpsc_stats_write(stats, on->sink, &options, on->err);
}

static xpsc_status stats(trial *on)
{
    xpsc_stats_options options = {.size = sizeof options, .airports = true};
    for (size_t i = 0; i < 2; i++) {
        TRY(xpsc_stats_new(on->context, &options, &on->stats[i], on->err));
        TRY(on->sources[i] ? xpsc_stats_add(on->stats[i], on->sources[i], on->err) : XPSC_OK);
    }
    TRY(xpsc_stats_merge(on->stats[0], on->stats[1], on->err));
    return report(on, on->stats[0]);
}

static xpsc_status packed_stats(trial *on)
{
    xpsc_stats_options options = {
        .size = sizeof options, .airports = true, .compressed = true, .optimized = true};
    TRY(xpsc_stats_new(on->context, &options, &on->stats[0], on->err));
    TRY(xpsc_stats_add(on->stats[0], on->sources[0], on->err));
    return report(on, on->stats[0]);
}

static xpsc_status walk(trial *on)
{
    xpsc_stats_options options = {.size = sizeof options, .airports = true, .picture = true};
    const char *path = sample_path(on->variant == XPSC_REPORT_HTML ? "sample.dat" : ".");
    TRY(xpsc_stats_new(on->context, &options, &on->stats[0], on->err));
    TRY(xpsc_stats_add_paths(on->stats[0], &path, 1, NULL, NULL, on->err));
    return report(on, on->stats[0]);
}

static const operation operations[] = {
    {"info of gzip", info, {APT_GZIP}, 0, 0},
    {"info of 7z", info, {TILE_7Z}, 0, 0},
    {"info of terrain", info, {TILE_TERRAIN}, 0, 0},
    {"info on threads", info, {APT_LARGE}, 0, THREADS},
    {"migrate apt.dat", migrate, {APT}, XPSC_ENCODING_VC, SPOILS | GZIP},
    {"migrate apt.dat back", migrate, {APT_VC}, XPSC_ENCODING_LEGACY, SPOILS | TO_FILE},
    {"migrate much", migrate_unverified, {APT_LARGE}, 0, SPOILS},
    {"migrate on threads", migrate_unverified, {APT_LARGE}, 0, SPOILS | THREADS},
    {"migrate a tile", migrate, {TILE}, XPSC_ENCODING_VC, SPOILS},
    {"migrate a tile back", migrate, {TILE_VC}, XPSC_ENCODING_LEGACY, SPOILS},
    {"optimize apt.dat", optimize, {APT_GZIP}, 0, SPOILS | GZIP},
    {"optimize a tile", optimize, {TILE}, 0, SPOILS},
    {"optimize terrain", optimize, {TILE_TERRAIN}, 0, SPOILS},
    {"refit apt.dat", optimize, {APT}, 2, SPOILS},
    {"refit a tile", optimize, {TILE}, 2, SPOILS},
    {"check apt.dat", check, {APT_OTHER}, 0, 0},
    {"check a tile", check, {TILE}, 0, 0},
    {"check terrain", check, {TILE_TERRAIN}, 0, 0},
    {"diff apt.dat", diff, {APT_VC, APT_OTHER}, 0, 0},
    {"diff tiles", diff, {TILE, TILE_TERRAIN}, 0, 0},
    {"draw a diff", draw_diff, {APT_VC, APT_OTHER}, 0, SPOILS},
    {"extract an airport", extract, {APT_OTHER}, 1, SPOILS},
    {"extract from a tile", extract, {TILE}, 0, SPOILS},
    {"extract terrain", extract, {TILE_TERRAIN}, 1, SPOILS},
    {"merge apt.dat", merge, {APT, APT_OTHER}, 0, SPOILS},
    {"merge tiles", merge, {TILE_TERRAIN, TILE}, 0, SPOILS},
    {"copy a tile to 7z", copy_tile, {TILE}, 0, SPOILS | SEVENZIP},
    {"tiles to text", to_text, {TILE_VC, TILE_TERRAIN}, 0, SPOILS},
    {"rasters to text", to_text_and_rasters, {TILE_TERRAIN}, 0, SPOILS | TO_FILE},
    {"tile from text", from_text, {TILE_TEXT}, 0, SPOILS},
    {"rasters from text", from_text_and_rasters, {NO_INPUT}, 0, 0},
    {"copy apt.dat", convert, {APT}, XPSC_FORMAT_APT, SPOILS},
    {"apt.dat to GeoJSON", convert, {APT}, XPSC_FORMAT_GEOJSON, SPOILS},
    {"tile to GeoJSON", convert, {TILE}, XPSC_FORMAT_GEOJSON, SPOILS},
    {"apt.dat from GeoJSON", convert, {APT_GEOJSON}, XPSC_FORMAT_APT, SPOILS},
    {"tile from GeoJSON", convert, {TILE_GEOJSON}, XPSC_FORMAT_DSF, SPOILS},
    {"lines from GeoJSON", import, {PLAIN_GEOJSON}, XPSC_FORMAT_APT, SPOILS},
    {"roads from GeoJSON", import, {PLAIN_GEOJSON}, XPSC_FORMAT_DSF, SPOILS},
    {"apt.dat to SVG", convert, {APT}, XPSC_FORMAT_SVG, SPOILS},
    {"tile to SVG", convert, {TILE}, XPSC_FORMAT_SVG, SPOILS},
    {"views of a tile", draw_views, {TILE}, 0, SPOILS},
    {"apt.dat from SVG", convert, {APT_SVG}, XPSC_FORMAT_APT, SPOILS},
    {"apt.dat from a drawing", import, {DRAWN_SVG}, XPSC_FORMAT_APT, SPOILS},
    {"apt.dat to splines", convert, {APT}, XPSC_FORMAT_HERMITE, SPOILS},
    {"apt.dat from splines", import, {APT_HERMITE}, XPSC_FORMAT_APT, SPOILS},
    {"apt.dat to OBJ", convert, {APT}, XPSC_FORMAT_OBJ, SPOILS},
    {"tile to OBJ8", convert, {TILE}, XPSC_FORMAT_OBJ8, SPOILS},
    {"stats as a table", stats, {APT_OTHER, TILE}, XPSC_REPORT_TABLE, 0},
    {"stats as CSV", stats, {APT_VC, TILE_TERRAIN}, XPSC_REPORT_CSV, 0},
    {"stats on threads", stats, {APT_LARGE}, XPSC_REPORT_SVG, THREADS},
    {"saved stats", stats, {SAVED_STATS}, XPSC_REPORT_HTML, 0},
    {"packed stats", packed_stats, {APT}, XPSC_REPORT_JSON, 0},
    {"stats with a picture", walk, {NO_INPUT}, XPSC_REPORT_HTML, 0},
    {"stats of a folder", walk, {NO_INPUT}, XPSC_REPORT_JSON, THREADS},
};

START_TEST(every_fault)
{
    inject_faults(&operations[_i]);
}
END_TEST

TCase *files_case(void)
{
    TCase *tests = tcase_create("files");
    tcase_add_loop_test(tests, every_fault, 0, COUNT_OF(operations));
    return tests;
}
