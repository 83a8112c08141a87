/*
 * What our frame carries. Runways, signs and routes are more than a drawing can show, so it has
 * their rows, and the elements that show them are only pictures. It also has a tile's properties.
 */
#include "exchange/svg/reader.h"

#include "apt/schema.h"
#include "base/context.h"

#define LINE_END "\xe2\x80\xa8"

static xpsc_status copy_rows(xpi_svg_reader *reader, xpsc_apt_reader *rows,
                             const xpi_import_feature *about, xpsc_error *err)
{
    for (;;) {
        const xpsc_apt_row *row;
        XPI_TRY(xpi_import_blame(about, xpsc_apt_next(rows, &row, err), err));
        if (row->code == XPSC_APT_VERSION && reader->begun == 0) {
            /* What was drawn may need a later version than the file had. */
            xpsc_apt_row latest = {.code = row->code, .as.version.notice = row->as.version.notice};
            XPI_TRY(xpi_import_row(reader->importer, about, &latest, err));
        } else if (row->code == XPSC_APT_OPAQUE ||
                   xpi_apt_role_of(row->code) == XPI_APT_ROLE_NODE) {
            return xpi_import_fail(err, about, "svg-frame", "correct or remove it",
                                   "data-xpsc-rows cannot hold the row \"%.*s\"",
                                   XPI_QUOTE(row->text));
        } else if (row->code > 0 && row->code != XPSC_APT_END) {
            XPI_TRY(xpi_import_row(reader->importer, about, row, err));
        }
    }
}

/* All before the next U+2028, which is taken too. */
static xpsc_text take_line(xpsc_text *text)
{
    xpsc_text line = {text->data, 0};
    for (; text->size && !xpi_text_starts_with(*text, LINE_END); line.size++)
        *text = (xpsc_text){text->data + 1, text->size - 1};
    if (text->size)
        *text = xpi_text_between(text->data + strlen(LINE_END), xpi_end_of(*text));
    return line;
}

/* Gives their size, which is at most one more than before. */
static size_t copy_lines(xpsc_text rows, char *out)
{
    size_t size = 0;
    while (rows.size) {
        xpsc_text line = take_line(&rows);
        memcpy(out + size, line.data, line.size);
        size += line.size;
        out[size++] = '\n';
    }
    return size;
}

static xpsc_status import_properties(xpi_svg_reader *reader, const xpi_svg_frame *frame,
                                     xpsc_error *err)
{
    xpi_svg_site site = xpi_svg_site_of(&reader->document, frame->element);
    xpi_import_feature about = {.place = site.place, .label = site.label};
    for (xpsc_text rest = frame->properties; rest.size;) {
        xpsc_text name = take_line(&rest), value = take_line(&rest);
        XPI_TRY(xpi_import_property(reader->importer, &about, name, value, err));
    }
    return XPSC_OK;
}

static xpsc_status import_rows(xpi_svg_reader *reader, const xpi_svg_frame *frame, xpsc_error *err)
{
    xpi_svg_site site = xpi_svg_site_of(&reader->document, frame->element);
    xpi_import_feature about = {
        .place = site.place, .label = site.label, .airport = frame->airport};
    xpsc_text shown = xpi_svg_get(frame->element, "data-xpsc-shown");
    double count;
    if (xpi_svg_number(&shown, &count))
        reader->shown += (uint64_t)xpi_clamp(count, 0, UINT32_MAX);

    /* Their oddities were reported when they were drawn. */
    xpsc_context quiet = xpi_quiet_context(reader->context);
    xpsc_source *source = NULL;
    xpsc_apt_reader *rows = NULL;
    char *text = xpi_alloc(reader->context, frame->rows.size + 1, 1);
    if (!text)
        return xpi_fail_memory(err);
    xpsc_status status = xpsc_source_from_memory(&quiet, reader->document.file, text,
                                                 copy_lines(frame->rows, text), &source, err);
    if (status == XPSC_OK)
        status = xpsc_apt_reader_new(source, NULL, &rows, err);
    if (status == XPSC_OK)
        status = copy_rows(reader, rows, &about, err);
    xpsc_apt_reader_free(rows);
    xpsc_source_free(source);
    xpi_free(reader->context, text);
    if (status == XPSC_E_FORMAT)
        return xpi_import_fail(err, &about, "svg-frame", "correct or remove it",
                               "data-xpsc-rows does not hold rows of apt.dat");
    return status == XPSC_END ? XPSC_OK : status;
}

/* Not all at the start: if two airports share an ID, the first must get its features first. */
xpsc_status xpi_svg_begin_frames(xpi_svg_reader *reader, size_t count, xpsc_error *err)
{
    for (; reader->begun < count; reader->begun++) {
        const xpi_svg_frame *frame = &reader->frames.items[reader->begun];
        if (frame->rows.size)
            XPI_TRY(import_rows(reader, frame, err));
        if (frame->properties.size)
            XPI_TRY(import_properties(reader, frame, err));
    }
    return XPSC_OK;
}

xpsc_status xpi_svg_end_frames(xpi_svg_reader *reader, xpsc_error *err)
{
    XPI_TRY(xpi_svg_begin_frames(reader, reader->frames.count, err));
    uint64_t missing = reader->shown > reader->unmoved ? reader->shown - reader->unmoved : 0;
    if (!missing && !reader->moved)
        return XPSC_OK;
    return xpi_warn(reader->context, err, xpi_in_file(reader->document.file), "svg-edited",
                    "edit those in the apt.dat, or by way of GeoJSON",
                    "runways, points or routes were moved, copied or deleted (%" PRIu64
                    "), but are imported as they were",
                    missing > reader->moved ? missing : reader->moved);
}
