/* The ways into drawing: one file, or the files of a pack. */
#include "draw/picture.h"

#include "draw/scene.h"
#include "io/source.h"

struct xpi_svg_drawing {
    xpi_svg_sheet sheet;
    const xpsc_convert_options *options;
};

static xpi_svg_drawing begin(const xpsc_context *context, const char *name,
                             const xpsc_convert_options *options, bool editable)
{
    return (xpi_svg_drawing){{.context = context,
                              .file = name,
                              .editable = editable,
                              .classify = options->views & XPSC_VIEW_VERTICES},
                             options};
}

xpsc_status xpi_svg_drawing_new(const xpsc_context *context, const char *name,
                                const xpsc_convert_options *options, xpi_svg_drawing **drawing,
                                xpsc_error *err)
{
    *drawing = xpi_alloc(context, 1, sizeof **drawing);
    if (!*drawing)
        return xpi_fail_memory(err);
    **drawing = begin(context, name, options, true);
    return XPSC_OK;
}

void xpi_svg_drawing_free(xpi_svg_drawing *drawing)
{
    if (!drawing)
        return;
    xpi_svg_sheet_free(&drawing->sheet);
    xpi_free(drawing->sheet.context, drawing);
}

xpsc_status xpi_svg_drawing_add(xpi_svg_drawing *drawing, xpsc_source *source, xpsc_error *err)
{
    xpsc_format format;
    XPI_TRY(xpsc_source_identify(source, &format, NULL, err));
    return xpi_svg_read_scenery(&drawing->sheet, source, drawing->options,
                                format == XPSC_FORMAT_DSF ? XPI_READ_OVERLAY : XPI_READ_ALL, err);
}

xpsc_status xpi_svg_drawing_write(xpi_svg_drawing *drawing, xpsc_sink *sink, xpsc_error *err)
{
    xpi_svg_sheet *sheet = &drawing->sheet;
    XPI_TRY(xpi_svg_write_sheet(sheet, sink, drawing->options, !sheet->editable, err));
    return sheet->editable
               ? xpi_losses_report(sheet->context, &sheet->losses, sheet->file, "SVG", err)
               : XPSC_OK;
}

static xpsc_status draw(xpsc_source *source, xpsc_sink *sink, const xpsc_convert_options *options,
                        bool editable, xpsc_error *err)
{
    xpi_svg_drawing drawing =
        begin(xpi_source_context(source), xpsc_source_name(source), options, editable);
    xpsc_status status = xpi_svg_read_scenery(&drawing.sheet, source, options, XPI_READ_ALL, err);
    if (status == XPSC_OK)
        status = xpi_svg_drawing_write(&drawing, sink, err);
    xpi_svg_sheet_free(&drawing.sheet);
    return status;
}

xpsc_status xpi_svg_export(xpsc_source *source, xpsc_sink *sink,
                           const xpsc_convert_options *options, xpsc_error *err)
{
    return draw(source, sink, options, true, err);
}

xpsc_status xpi_svg_picture(xpsc_source *source, xpsc_sink *sink, xpsc_error *err)
{
    return draw(source, sink, &(xpsc_convert_options){.size = sizeof(xpsc_convert_options)}, false,
                err);
}
