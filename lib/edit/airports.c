/* Stepping through an apt.dat one airport at a time. */
#include "edit/airports.h"

#include "apt/reader.h"
#include "io/sink.h"
#include "io/source.h"

static bool has_content(xpsc_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if ((unsigned char)text.data[i] > ' ')
            return true;
    return false;
}

/* What follows the 99 may be a whole second file, so it must not vanish unremarked. */
static xpsc_status reach_end(xpi_airports *file, xpsc_error *err)
{
    xpi_place place = xpi_at_line(xpsc_source_name(file->source), file->row->line, 1);
    const xpsc_apt_row *row;
    xpsc_status status;
    xpsc_text lines;

    file->row = NULL;
    while ((status = xpi_apt_skim(file->reader, &lines, err)) == XPSC_OK && !has_content(lines))
        continue;
    if (status == XPSC_END)
        status = xpsc_apt_next(file->reader, &row, err);
    if (status != XPSC_OK)
        return status == XPSC_END ? XPSC_OK : status;
    return xpi_warn(xpi_source_context(file->source), err, place, "left-out",
                    "if they are wanted, move the 99 to the last line",
                    "the lines after this 99 are left out, as X-Plane ignores them");
}

static xpsc_status next_row(xpi_airports *file, xpsc_error *err)
{
    xpsc_status status = xpsc_apt_next(file->reader, &file->row, err);

    if (status == XPSC_OK)
        return xpi_apt_row_role(file->row) == XPI_APT_ROLE_END ? reach_end(file, err) : XPSC_OK;
    file->row = NULL;
    return status == XPSC_END ? XPSC_OK : status;
}

xpsc_status xpi_airports_begin(xpi_airports *file, xpsc_sink *sink, bool with_header,
                               xpsc_error *err)
{
    bool warned = false;

    file->newline[0] = '\n';
    XPI_TRY(xpsc_apt_reader_new(file->source, NULL, &file->reader, err));
    XPI_TRY(next_row(file, err));
    if (file->row && file->row->ending.size)
        memcpy(file->newline, file->row->ending.data, file->row->ending.size);

    while (file->row && xpi_apt_row_role(file->row) != XPI_APT_ROLE_AIRPORT) {
        if (!xpi_apt_schema_of(xpi_apt_written_code(file->row))) {
            if (with_header || file->row->code == XPSC_APT_COMMENT)
                xpi_airports_put_row(file, sink);
        } else if (!warned) {
            warned = true;
            XPI_TRY(xpi_warn(xpi_source_context(file->source), err,
                             xpi_at_line(xpsc_source_name(file->source), file->row->line, 1),
                             "left-out", "put an airport's row above them",
                             "the rows before the first airport are left out"));
        }
        XPI_TRY(next_row(file, err));
    }
    return XPSC_OK;
}

xpsc_status xpi_airports_lines(xpi_airports *file, xpsc_text *lines, xpsc_error *err)
{
    xpsc_status status = xpi_apt_skim(file->reader, lines, err);

    if (status == XPSC_END)
        XPI_TRY(next_row(file, err));
    return status;
}

void xpi_airports_put_row(const xpi_airports *file, xpsc_sink *sink)
{
    const xpsc_apt_row *row = file->row;
    /* In a file with no header, an airport's row may carry the byte-order mark. */
    xpi_put_text(sink, xpi_sink_position(sink) ? xpi_text_skip_bom(row->text) : row->text);
    xpi_put_text(sink, row->ending.size ? row->ending : xpsc_text_of(file->newline));
}

void xpi_airports_put(const xpi_airports *file, xpsc_sink *sink, xpsc_text lines)
{
    xpi_put(sink, lines.data, lines.size);
    if (lines.size && lines.data[lines.size - 1] != '\n' && lines.data[lines.size - 1] != '\r')
        xpi_put_string(sink, file->newline);
}
