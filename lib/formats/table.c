/* The one table of formats and compressions. A new container is one row here. */
#include "formats/formats.h"

#include "apz/apz.h"
#include "base/text.h"
#include "io/packing.h"

static const struct format_row {
    const char *name, *extension, *words;
} formats[] = {
    [XPSC_FORMAT_APT] = {"apt", ".dat", "an apt.dat file"},
    [XPSC_FORMAT_DSF] = {"dsf", ".dsf", "a DSF tile"},
    [XPSC_FORMAT_DSF_TEXT] = {"text", ".txt", "DSFTool text"},
    [XPSC_FORMAT_GEOJSON] = {"geojson", ".geojson", "JSON"},
    [XPSC_FORMAT_SVG] = {"svg", ".svg", "an SVG drawing"},
    [XPSC_FORMAT_OBJ] = {"obj", ".obj", "a Wavefront mesh"},
    [XPSC_FORMAT_OBJ8] = {"obj8", ".obj", "an X-Plane object"},
    [XPSC_FORMAT_HERMITE] = {"hermite", ".json", "Hermite spline JSON"},
};

static const struct compression_row {
    const char *name, *extension;
    const char *magic; /* At most XPI_MAGIC_SIZE bytes. */
    xpi_unpack_fn *unpack;
    xpi_pack_fn *pack;
    bool loads_apt, loads_dsf; /* Whether X-Plane loads an apt.dat, and a tile, packed so. */
} compressions[] = {
    [XPSC_COMPRESSION_NONE] = {"none", "", NULL, NULL, NULL, true, true},
    [XPSC_COMPRESSION_GZIP] = {"gzip", ".gz", "\x1f\x8b", xpi_gzip_input, xpi_gzip_output, false,
                               false},
    [XPSC_COMPRESSION_7Z] = {"7z", ".7z", "7z\xbc\xaf\x27\x1c", xpi_7z_input, xpi_7z_output, false,
                             true},
    [XPSC_COMPRESSION_APZ] = {"apz", ".apz", XPI_APZ_MAGIC, xpi_apz_input, xpi_apz_output, false,
                              false},
};

static const struct format_row *format_row(xpsc_format format)
{
    return &formats[(unsigned)format < XPI_COUNT_OF(formats) ? format : XPSC_FORMAT_UNKNOWN];
}

static bool is_known(xpsc_compression compression)
{
    return (unsigned)compression < XPI_COUNT_OF(compressions);
}

static xpi_unpack_fn *recognise_packing(xpsc_text magic, xpsc_compression *compression)
{
    for (size_t i = 1; i < XPI_COUNT_OF(compressions); i++) {
        if (xpi_text_starts_with(magic, compressions[i].magic)) {
            *compression = (xpsc_compression)i;
            return compressions[i].unpack;
        }
    }
    return NULL;
}

const xpi_recogniser xpi_formats = {recognise_packing, xpi_identify, xpi_refuse_format};

const char *xpi_format_words(xpsc_format format)
{
    return format_row(format)->words;
}

xpsc_status xpsc_sink_compress(xpsc_sink *sink, xpsc_compression compression, xpsc_error *err)
{
    XPI_NEED(sink, err);
    if (!is_known(compression))
        return xpi_fail_argument(err, "there is no compression number %d", (int)compression);
    return xpi_sink_pack(sink, compression, compressions[compression].pack, err);
}

const char *xpsc_format_name(xpsc_format format)
{
    return format_row(format)->name;
}

const char *xpsc_format_extension(xpsc_format format)
{
    return format_row(format)->extension;
}

const char *xpsc_compression_name(xpsc_compression compression)
{
    return is_known(compression) ? compressions[compression].name : NULL;
}

const char *xpsc_compression_extension(xpsc_compression compression)
{
    return is_known(compression) ? compressions[compression].extension : NULL;
}

bool xpsc_is_loadable(xpsc_format format, xpsc_compression compression)
{
    return is_known(compression) &&
           (format == XPSC_FORMAT_APT
                ? compressions[compression].loads_apt
                : format == XPSC_FORMAT_DSF && compressions[compression].loads_dsf);
}

bool xpsc_guess_from_name(const char *path, xpsc_format *format, xpsc_compression *compression)
{
    xpsc_text name = xpsc_text_of(path);
    size_t packing = XPI_COUNT_OF(compressions) - 1, found = 1;
    while (packing > 0 && !xpi_text_has_extension(name, compressions[packing].extension))
        packing--;
    name.size -= strlen(compressions[packing].extension);
    while (found < XPI_COUNT_OF(formats) && !xpi_text_has_extension(name, formats[found].extension))
        found++;

    bool known = found < XPI_COUNT_OF(formats);
    if (format)
        *format = known && found != XPSC_FORMAT_HERMITE ? (xpsc_format)found : XPSC_FORMAT_UNKNOWN;
    if (compression)
        *compression = (xpsc_compression)packing;
    return known;
}

xpsc_compression xpsc_compression_for(const char *path, xpsc_compression input)
{
    xpsc_format format;
    xpsc_compression named;
    xpsc_guess_from_name(path, &format, &named);
    return named == XPSC_COMPRESSION_NONE && xpsc_is_loadable(format, input) ? input : named;
}
