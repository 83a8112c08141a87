/* Going to an airport: by its ID, by its place, or by the index of a container. */
#include "apt/reader.h"

#include "io/seek.h"

/* The first landmark from `offset` on. */
static size_t first_from(const xpi_landmark *marks, size_t count, uint64_t offset)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (marks[middle].offset < offset)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Airports that share an offset are a block, and lie between there and the next block. */
xpsc_status xpi_apt_leap(xpsc_apt_reader *reader, xpi_apt_wanted_fn *is_wanted, void *user,
                         uint64_t *until)
{
    const xpi_landmark *marks;
    size_t count;
    uint64_t here = xpi_apt_offset(reader);
    if (here < *until)
        return XPSC_OK;
    *until = UINT64_MAX;
    XPI_TRY(xpi_source_landmarks(reader->lines.source, &marks, &count, &reader->failure));
    if (count == 0)
        return XPSC_OK;

    size_t ahead = first_from(marks, count, here + 1);
    size_t i = ahead ? first_from(marks, count, marks[ahead - 1].offset) : 0;
    while (i + 1 < count && !is_wanted(user, &marks[i]))
        i++;
    ahead = first_from(marks, count, marks[i].offset + 1);
    if (ahead < count)
        *until = marks[ahead].offset;
    if (marks[i].offset <= here)
        return XPSC_OK;
    return xpi_lines_seek(&reader->lines, marks[i].offset, marks[i].line, &reader->failure);
}

static bool has_id(void *id, const xpi_landmark *mark)
{
    return xpi_text_equal_folded(mark->name, *(const xpsc_text *)id);
}

static xpsc_text next_id(const xpi_lines *lines)
{
    xpsc_text line = xpi_text_between(lines->next, xpi_lines_find_end(lines, lines->next));
    return xpi_apt_airport_id(&(xpsc_apt_row){.code = XPSC_APT_OPAQUE, .text = line});
}

static xpsc_status fill(xpsc_apt_reader *reader)
{
    xpi_lines *lines = &reader->lines;
    return lines->next < lines->end ? XPSC_OK : xpi_lines_refill(lines, NULL, &reader->failure);
}

xpsc_status xpi_apt_reach_airport(xpsc_apt_reader *reader, const char *id)
{
    xpsc_text wanted = xpsc_text_of(id);
    uint64_t until = id ? 0 : UINT64_MAX;
    XPI_TRY(reader->failure.status);
    xpi_apt_drop_feature(reader);
    while (reader->stage < XPI_APT_AFTER_END) {
        const xpsc_apt_row *row;
        const xpi_apt_chain *chain;
        const char *rest;
        xpsc_text passed;
        xpi_line line;
        if (reader->stage == XPI_APT_IN_BODY)
            XPI_TRY(xpi_apt_leap(reader, has_id, &wanted, &until));
        XPI_TRY(fill(reader));

        xpi_apt_role role = xpi_apt_role_of(xpi_apt_next_code(reader, &rest));
        if (role == XPI_APT_ROLE_AIRPORT &&
            (!id || xpi_text_equal_folded(next_id(&reader->lines), wanted)))
            return XPSC_OK;
        if (reader->stage == XPI_APT_IN_HEADER || role == XPI_APT_ROLE_END)
            XPI_TRY(xpi_apt_step(reader, &row, &chain, NULL));
        else if (role == XPI_APT_ROLE_AIRPORT)
            XPI_TRY(xpi_lines_take(&reader->lines, &line, &reader->failure));
        else
            XPI_TRY(xpi_apt_skim(reader, &passed, NULL));
    }
    return XPSC_END;
}

xpsc_status xpsc_apt_find_airport(xpsc_apt_reader *reader, const char *id, xpsc_error *err)
{
    XPI_NEED(reader, err);
    if (xpi_apt_reach_airport(reader, id) != XPSC_END)
        return xpi_rethrow(&reader->failure, err);
    return xpi_fail(err, XPSC_E_NOT_FOUND, xpi_in_file(reader->name), "no-such-airport",
                    "give the ID on the airport's first row, which need not be its ICAO code",
                    "there is no airport%s%.48s", id ? " " : "", id ? id : "");
}

/* Gives XPSC_END if no airport starts there. */
static xpsc_status seek(xpsc_apt_reader *reader, uint64_t offset, uint64_t line)
{
    xpi_lines *lines = &reader->lines;
    const char *rest;
    XPI_TRY(reader->failure.status);
    if (reader->stage == XPI_APT_IN_HEADER) {
        XPI_TRY(xpi_apt_reach_airport(reader, NULL));
        if (xpi_apt_offset(reader) == offset)
            return XPSC_OK;
    }
    xpi_apt_drop_feature(reader);
    /* In a file with no header, the first airport's row may carry the byte-order mark. */
    reader->stage = offset ? XPI_APT_IN_BODY : XPI_APT_IN_HEADER;

    /* The byte before must end a line, since the rest of a row 111 would pass for an airport. */
    XPI_TRY(xpi_lines_seek(lines, offset - (offset > 0), line - 1, &reader->failure));
    XPI_TRY(fill(reader));
    if (offset > 0) {
        if (xpi_lines_find_end(lines, lines->next) != lines->next)
            return XPSC_END;
        lines->next++;
        XPI_TRY(fill(reader));
    }
    return xpi_apt_role_of(xpi_apt_next_code(reader, &rest)) == XPI_APT_ROLE_AIRPORT ? XPSC_OK
                                                                                     : XPSC_END;
}

xpsc_status xpsc_apt_seek(xpsc_apt_reader *reader, uint64_t offset, uint64_t line, xpsc_error *err)
{
    XPI_NEED(reader, err);
    if (line == 0 || offset > INT64_MAX)
        return xpi_fail_argument(err, "the place is not one that a listing gave");
    if (seek(reader, offset, line) == XPSC_END)
        xpi_describe(&reader->failure, XPSC_E_NOT_FOUND, xpi_apt_line(reader, line), "stale-place",
                     "list the airports again, since the file has changed",
                     "no airport starts at byte %" PRIu64, offset);
    return xpi_rethrow(&reader->failure, err);
}
