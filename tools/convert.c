/* xpsc convert: from one format to another. */
#include "cli.h"

#include <math.h>
#include <string.h>
#include <xpsc/feature_write.h>

/* The choices of --format are in the order of xpsc_format, and then comes this. */
#define FORMAT_PACK (XPSC_FORMAT_HERMITE + 1)

static const cli_option options[] = {
    CLI_OPTIONS_OUTPUT,
    {"format", 0, "apt|dsf|text|geojson|svg|obj|obj8|hermite|pack",
     "what to write; by default, what the output's extension says"},
    CLI_OPTION_COMPRESS,
    {"tolerance", 0, "M", "how far flattening or fitting may move a curve (default 0.05)"},
    {"airport", 0, "ID", "export only this airport; or import into it"},
    CLI_OPTIONS_TILE,
    {"to", 0, "legacy|vc", "import: the encoding to write (default legacy)"},
    {"no-fit", 0, NULL, "import: keep the points as they are, and fit no curves"},
    {"kind", 0, "pavement|line|boundary|object|polygon|road", "import: the default kind"},
    {"surface", 0, "NAME", "import: the default surface, such as concrete"},
    {"style", 0, "NAME,...", "import: the default line style, such as solid_yellow"},
    {"definition", 0, "PATH", "import: the default object, polygon or network of a tile"},
    {"parameter", 0, "N", "import: the default parameter of a tile's polygons"},
    {"subtype", 0, "N", "import: the default subtype of roads (default 50)"},
    {"origin", 0, "LON,LAT", "SVG in, meshes, splines: where (0, 0) is on the Earth"},
    {"scale", 0, "M", "SVG or splines in: the metres in one unit"},
    {"width", 0, "M", "the width of ribbons and of zone boxes"},
    {"vertices", 0, NULL, "SVG out: show vertices and handles, coloured by cost class"},
    {"zones", 0, NULL, "SVG out: show zone boxes and fill points"},
    {"spacing", 0, "M", "the distance between zone boxes, and between fill points"},
    {0},
};

static bool read_whole(const cli *run, const char *option, uint32_t most, uint32_t *whole)
{
    double value = 0;
    if (!cli_number(run, option, &value))
        return false;
    if (value < 0 || value > most || value != floor(value)) {
        cli_usage(run, "--%s takes a whole number from 0 to %" PRIu32, option, most);
        return false;
    }
    *whole = (uint32_t)value;
    return true;
}

static bool read_import_options(const cli *run, xpsc_convert_options *chosen)
{
    static const xpsc_feature_kind kinds[] = {XPSC_FEATURE_PAVEMENT, XPSC_FEATURE_LINE,
                                              XPSC_FEATURE_BOUNDARY, XPSC_FEATURE_OBJECT,
                                              XPSC_FEATURE_POLYGON,  XPSC_FEATURE_ROAD};
    int encoding = XPSC_ENCODING_LEGACY, kind = -1;
    if (!cli_choice(run, "to", &encoding) || !cli_choice(run, "kind", &kind))
        return false;
    chosen->encoding = (xpsc_encoding)encoding;
    chosen->kind = kind < 0 ? XPSC_FEATURE_OTHER : kinds[kind];
    chosen->straight = cli_flag(run, "no-fit");
    chosen->surface = cli_value(run, "surface");
    chosen->style = cli_value(run, "style");
    chosen->definition = cli_value(run, "definition");
    return read_whole(run, "parameter", UINT16_MAX, &chosen->parameter) &&
           read_whole(run, "subtype", UINT8_MAX, &chosen->subtype);
}

static bool read_drawing_options(const cli *run, xpsc_convert_options *chosen, xpsc_point *origin)
{
    chosen->origin = cli_value(run, "origin") ? origin : NULL;
    chosen->views = (cli_flag(run, "vertices") ? XPSC_VIEW_VERTICES : 0u) |
                    (cli_flag(run, "zones") ? XPSC_VIEW_ZONES : 0u);
    return cli_point(run, "origin", origin) && cli_positive(run, "scale", &chosen->scale) &&
           cli_positive(run, "width", &chosen->width) &&
           cli_positive(run, "spacing", &chosen->spacing);
}

static bool read_options(const cli *run, xpsc_convert_options *chosen)
{
    const char *output = cli_value(run, "output");
    chosen->airport = cli_value(run, "airport");
    chosen->raster_prefix = strcmp(output, "-") != 0 ? output : NULL;
    chosen->existing = cli_existing(run);
    chosen->read_side_files = true;
    return cli_positive(run, "tolerance", &chosen->tolerance) && read_import_options(run, chosen);
}

static bool is_scenery(xpsc_format format)
{
    return format == XPSC_FORMAT_APT || format == XPSC_FORMAT_DSF;
}

static int conclude(const cli *run, xpsc_status status, const xpsc_error *err)
{
    int encoding = XPSC_ENCODING_LEGACY;
    if (status == XPSC_E_ARGUMENT && !err->file[0])
        return cli_usage(run, "%s; %s", err->message, err->remedy);
    if (status != XPSC_OK)
        return cli_fail(run, err);
    if (cli_choice(run, "to", &encoding) && encoding == XPSC_ENCODING_VC)
        cli_note(run,
                 "X-Plane does not load V/C files; xpsc migrate --to legacy makes one it does");
    return CLI_DONE;
}

static int convert_source(const cli *run, xpsc_source *source, xpsc_format format,
                          const xpsc_convert_options *chosen)
{
    const char *output = cli_value(run, "output");
    xpsc_error err;
    xpsc_format input;
    if (xpsc_source_identify(source, &input, NULL, &err) != XPSC_OK)
        return cli_fail(run, &err);
    xpsc_compression packing;
    if (format == XPSC_FORMAT_UNKNOWN && !xpsc_guess_from_name(output, &format, &packing) &&
        (packing || strcmp(output, "-") == 0 || cli_flag(run, "compress")))
        format = is_scenery(input) ? input : XPSC_FORMAT_APT;
    if (format == XPSC_FORMAT_UNKNOWN)
        return cli_usage(run, "the name '%s' does not say what to write: add --format", output);
    if (cli_flag(run, "to") && (is_scenery(input) || input == XPSC_FORMAT_DSF_TEXT))
        return cli_usage(run, "--to is for imports; xpsc migrate changes the encoding of scenery");

    xpsc_sink *sink;
    xpsc_status status = cli_create_output(run, source, &sink, &err);
    if (status == XPSC_OK)
        status = xpsc_convert(source, sink, format, chosen, &err);
    return conclude(run, cli_finish(status, NULL, sink, &err), &err);
}

static int convert_file(const cli *run, xpsc_format format, const xpsc_convert_options *chosen)
{
    xpsc_error err;
    xpsc_source *source;
    if (cli_open(run, run->operands[0], &source, &err) != XPSC_OK)
        return cli_fail(run, &err);
    int result = convert_source(run, source, format, chosen);
    xpsc_source_free(source);
    return result;
}

/* Unless `status` is a failure, give the writer the source. Then free that. */
static xpsc_status import(xpsc_status status, xpsc_feature_writer *writer, xpsc_source *source,
                          xpsc_error *err)
{
    if (status == XPSC_OK)
        status = xpsc_feature_writer_import(writer, source, err);
    xpsc_source_free(source);
    return status;
}

static xpsc_status import_operand(const cli *run, const char *path, xpsc_feature_writer *writer,
                                  xpsc_error *err)
{
    xpsc_source *source;
    xpsc_listing *files;
    if (!xpsc_holds_files(path)) {
        xpsc_status status = cli_open(run, path, &source, err);
        return import(status, writer, source, err);
    }
    xpsc_status status = xpsc_listing_new(run->context, path, &files, err);
    if (status == XPSC_OK && !xpsc_listing_count(files))
        cli_note(run, "%s holds no apt.dat and no tile", path);
    for (size_t i = 0; status == XPSC_OK && i < xpsc_listing_count(files); i++) {
        status = xpsc_listing_open(files, i, &source, err);
        status = import(status, writer, source, err);
    }
    xpsc_listing_free(files);
    return status;
}

/* Unless `status` is a failure, give the writer every input and finish it. Then free it. */
static xpsc_status build(const cli *run, xpsc_status status, xpsc_feature_writer *writer,
                         xpsc_error *err)
{
    for (size_t i = 0; status == XPSC_OK && i < run->operand_count; i++)
        status = import_operand(run, run->operands[i], writer, err);
    if (status == XPSC_OK)
        status = xpsc_feature_writer_finish(writer, err);
    xpsc_feature_writer_free(writer);
    return status;
}

static int build_pack(const cli *run, const xpsc_convert_options *chosen)
{
    const char *folder = cli_value(run, "output");
    if (strcmp(folder, "-") == 0)
        return cli_usage(run, "a pack is a folder, so it cannot go to standard output");
    xpsc_error err;
    xpsc_feature_writer *writer;
    xpsc_status status = xpsc_feature_writer_new_pack(
        run->context, folder, cli_compression(run, "", XPSC_COMPRESSION_NONE), chosen, &writer,
        &err);
    return conclude(run, build(run, status, writer, &err), &err);
}

static xpsc_status create_output(const cli *run, xpsc_sink **sink, xpsc_error *err)
{
    const char *output = cli_value(run, "output");
    xpsc_status status = cli_create(run, output, sink, err);
    return status == XPSC_OK
               ? xpsc_sink_compress(*sink, cli_compression(run, output, XPSC_COMPRESSION_NONE), err)
               : status;
}

static int convert_files(const cli *run, xpsc_format format, const xpsc_convert_options *chosen)
{
    xpsc_compression packing;
    if (format == XPSC_FORMAT_UNKNOWN)
        xpsc_guess_from_name(cli_value(run, "output"), &format, &packing);
    bool lone = run->operand_count == 1;
    if (lone ? format != XPSC_FORMAT_SVG : !is_scenery(format))
        return cli_usage(run, "%s, or with --format pack a folder",
                         lone ? "a pack can become only an .svg"
                              : "several inputs can make only an apt.dat, a tile");
    xpsc_error err;
    xpsc_sink *sink;
    xpsc_feature_writer *writer = NULL;
    xpsc_status status = create_output(run, &sink, &err);
    if (status == XPSC_OK)
        status = lone ? xpsc_draw_pack(run->context, run->operands[0], sink, chosen, &err)
                      : xpsc_feature_writer_new(sink, format, chosen, &writer, &err);
    if (!lone)
        status = build(run, status, writer, &err);
    return conclude(run, cli_finish(status, NULL, sink, &err), &err);
}

static int run_convert(cli *run)
{
    xpsc_dsf_read_options dsf;
    xpsc_convert_options chosen = {.size = sizeof chosen, .dsf = &dsf};
    xpsc_point origin;
    int named = -1;
    if (!cli_check_output(run) || !cli_choice(run, "format", &named) ||
        !cli_tile_options(run, &dsf) || !read_options(run, &chosen) ||
        !read_drawing_options(run, &chosen, &origin))
        return CLI_USAGE;
    if (XPSC_FORMAT_APT + named == FORMAT_PACK)
        return build_pack(run, &chosen);
    xpsc_format format = named < 0 ? XPSC_FORMAT_UNKNOWN : (xpsc_format)(XPSC_FORMAT_APT + named);
    return run->operand_count > 1 || xpsc_holds_files(run->operands[0])
               ? convert_files(run, format, &chosen)
               : convert_file(run, format, &chosen);
}

const cli_command cli_convert_command = {
    .name = "convert",
    .summary = "repack scenery, or exchange it with GIS, drawing and 3D programs",
    .usage = "IN... -o OUT [options]",
    .description =
        "Writes apt.dat or a tile as GeoJSON, SVG, a mesh or Hermite splines, and makes\n"
        "scenery from GeoJSON, SVG or splines. With --format pack, it cuts the features\n"
        "of all its inputs into tiles, and writes a folder for Custom Scenery. Also packs\n"
        "and unpacks scenery byte for byte, and goes between tiles and DSFTool's text.",
    .options = options,
    .examples = "xpsc convert apt.dat.gz -o apt.dat\n"
                "xpsc convert apt.dat --airport KSEA -o ksea.geojson\n"
                "xpsc convert aprons.geojson --airport XABC --surface concrete -o apt.dat\n"
                "xpsc convert apt.dat --airport KSEA -o ksea.svg\n"
                "xpsc convert KSEA-pack.zip -o ksea.svg\n"
                "xpsc convert apron.svg --origin -122.31,47.45 --scale 0.5 -o apt.dat\n"
                "xpsc convert +47-123.dsf --width 7 -o roads.obj\n"
                "xpsc convert roads.geojson --kind road -o +47-123.dsf\n"
                "xpsc convert woods.geojson roads.geojson --format pack -o Valley\n"
                "xpsc convert +47-123.dsf --compress 7z -o packed.dsf",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run_convert,
};
