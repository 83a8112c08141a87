/* Keeping scenery out of compressions that X-Plane does not load. */
#include "formats/formats.h"

#include "base/context.h"
#include "io/sink.h"
#include "io/watch.h"

xpsc_status xpi_warn_of_packing(xpsc_sink *sink, xpsc_format format, bool was_loadable,
                                xpsc_error *err)
{
    xpsc_compression compression = xpi_sink_compression(sink);
    if (!xpsc_is_loadable(format, XPSC_COMPRESSION_NONE) || xpsc_is_loadable(format, compression))
        return XPSC_OK;
    const char *need = format == XPSC_FORMAT_APT ? "X-Plane needs a plain apt.dat"
                                                 : "X-Plane needs a tile plain or in 7z";
    xpi_place place = xpi_in_file(xpi_sink_name(sink));
    const char *name = xpsc_compression_name(compression);
    if (was_loadable && xpi_sink_replaces_input(sink))
        return xpi_fail(err, XPSC_E_UNSUPPORTED, place, "not-loadable",
                        "write the packed file under another name",
                        "packing it in %s would take it out of the simulator: %s", name, need);

    /* A name such as apt.dat.gz shows that the packing was meant, so it is never an error. */
    xpsc_context context = *xpi_sink_context(sink);
    xpsc_compression named;
    xpsc_guess_from_name(place.file, NULL, &named);
    context.strict &= named != compression;
    if (xpi_sink_replaces_input(sink) || (named == compression && !was_loadable))
        return XPSC_OK;
    return xpi_warn(&context, err, place, "not-loadable", "unpack it before it is installed",
                    "it is packed in %s, and %s", name, need);
}

xpsc_status xpsc_sink_compress_for(xpsc_sink *sink, xpsc_source *source, xpsc_format format,
                                   xpsc_compression compression, xpsc_error *err)
{
    xpsc_format input;
    xpsc_compression packed;
    xpsc_error failure;
    XPI_NEED(sink && source, err);
    XPI_TRY(xpsc_sink_guard(sink, source, err));
    XPI_TRY(xpsc_source_identify(source, &input, &packed, err));
    XPI_TRY(xpsc_sink_compress(sink, compression, err));
    xpsc_status status =
        xpi_warn_of_packing(sink, format, xpsc_is_loadable(input, packed), &failure);
    return xpi_sink_outcome(sink, status, &failure, err);
}

xpsc_status xpi_guard_one_of_many(xpsc_sink *sink, xpsc_source *source, xpsc_error *err)
{
    xpsc_format format;
    xpsc_compression packed;
    if (xpi_sink_replaces_input(sink))
        return XPSC_OK;
    XPI_TRY(xpsc_sink_guard(sink, source, err));
    if (!xpi_sink_replaces_input(sink))
        return XPSC_OK;
    XPI_TRY(xpsc_source_identify(source, &format, &packed, err));
    return xpi_warn_of_packing(sink, format, xpsc_is_loadable(format, packed), err);
}
