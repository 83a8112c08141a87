/* Listing airports. Of most lines only the code is read. */
#include "apt/listing.h"

#include "apt/raw.h"
#include "apt/reader.h"
#include <math.h>
#include <xpsc/earth.h>

xpsc_status xpi_apt_begin_listing(const xpsc_context *context, xpi_arena *arena,
                                  const xpsc_apt_row *row, xpsc_apt_listing *listing,
                                  xpi_apt_locator *locator, xpsc_error *err)
{
    const xpsc_point nowhere = {NAN, NAN};
    xpsc_apt_airport airport = row->as.airport;
    if (row->code == XPSC_APT_OPAQUE) {
        xpsc_text id = xpi_apt_airport_id(row);
        airport = (xpsc_apt_airport){
            .id = id, .name = xpi_text_between(xpi_end_of(id), xpi_end_of(row->text))};
    }
    *locator = (xpi_apt_locator){nowhere, nowhere, nowhere};
    *listing = (xpsc_apt_listing){
        .size = sizeof *listing,
        .code = xpi_apt_written_code(row),
        .elevation_ft = airport.elevation_ft,
        .id = airport.id,
        .name = xpi_text_trim(airport.name),
        .line = row->line,
    };
    XPI_TRY(xpi_arena_keep(context, arena, &listing->id, err));
    return xpi_arena_keep(context, arena, &listing->name, err);
}

static xpsc_point middle(xpsc_apt_position from, xpsc_apt_position to)
{
    xpsc_point a = xpi_apt_point_of(from), b = xpi_apt_point_of(to);
    return (xpsc_point){xpsc_longitude_near((a.x + xpsc_longitude_near(b.x, a.x)) / 2, 0),
                        (a.y + b.y) / 2};
}

static void locate_runway(xpi_apt_locator *locator, const xpsc_apt_row *row)
{
    xpsc_point at = {NAN, NAN};
    if (row->code == XPSC_APT_RUNWAY)
        at = middle(row->as.runway.ends[0].at, row->as.runway.ends[1].at);
    else if (row->code == XPSC_APT_WATER_RUNWAY)
        at = middle(row->as.water_runway.ends[0].at, row->as.water_runway.ends[1].at);
    else if (row->code == XPSC_APT_HELIPAD)
        at = xpi_apt_point_of(row->as.helipad.at);
    else if (row->code == XPSC_APT_OLD_RUNWAY && xpi_apt_modern_code(row) != XPSC_APT_PAVEMENT)
        at = xpi_apt_point_of(row->as.old_runway.at);
    if (fabs(at.x) <= 180 && fabs(at.y) <= 90)
        locator->runway = at;
}

void xpi_apt_locate_row(xpi_apt_locator *locator, const xpsc_apt_row *row)
{
    if (row->code == XPSC_APT_METADATA) {
        xpsc_text key = row->as.metadata.key, value = row->as.metadata.value;
        bool lat = xpsc_text_is(key, "datum_lat");
        double degrees;
        if ((lat || xpsc_text_is(key, "datum_lon")) &&
            xpi_apt_take_degrees(&value, lat ? 90 : 180, &degrees) && !xpi_text_trim(value).size)
            *(lat ? &locator->datum.y : &locator->datum.x) = degrees;
    } else if (isnan(locator->runway.x)) {
        locate_runway(locator, row);
        xpi_apt_locate_lines(locator, row->text);
    }
}

void xpi_apt_locate_lines(xpi_apt_locator *locator, xpsc_text lines)
{
    if (isnan(locator->runway.x) && isnan(locator->first.x))
        xpi_apt_find_position(lines, &locator->first.x, &locator->first.y);
}

xpsc_point xpi_apt_located(const xpi_apt_locator *locator)
{
    if (!isnan(locator->datum.x) && !isnan(locator->datum.y))
        return locator->datum;
    return isnan(locator->runway.x) ? locator->first : locator->runway;
}

/* Parse a line that is not a node into the reader's row, with no warnings. */
static const xpsc_apt_row *parse(xpsc_apt_reader *reader, xpsc_text line, int32_t code,
                                 const char *rest)
{
    xpsc_apt_row *row = &reader->row;
    xpi_apt_fault fault;
    row->code = code;
    row->line = reader->lines.number;
    row->text = line;
    reader->parse_fields(xpi_apt_schema_of(code), xpi_text_between(rest, line.data + line.size),
                         row, NULL, &fault);
    if (xpi_apt_is_fatal(&fault))
        xpi_apt_make_opaque(row, code);
    return row;
}

/* Take the lines up to the next airport or the 99. */
static xpsc_status pass_rows(xpsc_apt_reader *reader, xpi_apt_locator *locator)
{
    xpi_lines *lines = &reader->lines;
    for (;;) {
        const char *rest;
        xpi_line line;
        if (XPI_UNLIKELY(lines->next == lines->end))
            XPI_TRY(xpi_lines_refill(lines, NULL, &reader->failure));
        int32_t code = xpi_apt_parse_code(lines->next, &rest);
        xpi_apt_role role = xpi_apt_role_of(code);
        if (role == XPI_APT_ROLE_AIRPORT || role == XPI_APT_ROLE_END)
            return XPSC_END;
        XPI_TRY(xpi_lines_take(lines, &line, &reader->failure));
        if (code != XPSC_APT_METADATA && !isnan(locator->runway.x))
            continue;
        if (role != XPI_APT_ROLE_NODE && xpi_apt_schema_of(code))
            xpi_apt_locate_row(locator, parse(reader, line.text, code, rest));
        else
            xpi_apt_locate_lines(locator, line.text);
    }
}

static xpsc_status list_airport(xpsc_apt_reader *reader)
{
    xpi_arena *arena = &reader->feature.arena;
    xpi_apt_locator locator;
    const char *rest;
    xpi_line line;
    XPI_TRY(xpi_apt_reach_airport(reader, NULL));
    uint64_t offset = xpi_apt_offset(reader);
    int32_t code = xpi_apt_next_code(reader, &rest);
    XPI_TRY(xpi_lines_take(&reader->lines, &line, &reader->failure));
    XPI_TRY(xpi_apt_leave_header(reader, reader->lines.number));

    xpi_arena_reset(reader->context, arena);
    XPI_TRY(xpi_apt_begin_listing(reader->context, arena, parse(reader, line.text, code, rest),
                                  &reader->listing, &locator, &reader->failure));
    xpsc_status status = pass_rows(reader, &locator);
    reader->listing.offset = offset;
    reader->listing.position = xpi_apt_located(&locator);
    return status == XPSC_END ? XPSC_OK : status;
}

xpsc_status xpsc_apt_next_airport(xpsc_apt_reader *reader, const xpsc_apt_listing **listing,
                                  xpsc_error *err)
{
    XPI_NEED(listing, err);
    *listing = NULL;
    XPI_NEED(reader, err);
    xpsc_status status = list_airport(reader);
    if (status == XPSC_OK)
        *listing = &reader->listing;
    xpi_rethrow(&reader->failure, err);
    return status;
}
