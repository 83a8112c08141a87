/*
 * Reading a track as spreadsheets and loggers save it.
 *
 * The header is the first row that names a latitude and a longitude, and it gives the separator. So
 * titles and comments above it need no rule of their own.
 */
#include "track.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

CLI_PRINTF(7, 8)
static xpsc_status describe(xpsc_diagnostic *diagnostic, xpsc_status status, const char *file,
                            uint64_t line, const char *code, const char *remedy, const char *format,
                            ...)
{
    *diagnostic = (xpsc_diagnostic){.status = status, .line = line, .offset = -1, .code = code};
    snprintf(diagnostic->file, sizeof diagnostic->file, "%s", file);
    snprintf(diagnostic->remedy, sizeof diagnostic->remedy, "%s", remedy);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(diagnostic->message, sizeof diagnostic->message, format, arguments);
    va_end(arguments);
    return status;
}

#ifndef HAVE_LIBCSV

xpsc_status cli_read_track(const cli *run, const char *path, cli_track *track, xpsc_error *err)
{
    (void)run;
    (void)track;
    return describe(err, XPSC_E_UNSUPPORTED, path, 0, "not-built-in", "build xpsc with libcsv",
                    "this xpsc was built without libcsv, and cannot read tracks");
}

#else

#include <csv.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#ifndef _WIN32
#include <iconv.h>
#endif

enum {
    BLOCK = 1 << 16, /* The header must be in the first. */
    LONGEST_FIELD = 1 << 20,
    MOST_SAMPLES = 50000000,
    CELL = 64
};

/* In the order of an xpsc_point. */
enum {
    LONGITUDE,
    LATITUDE,
    AXES
};

static const struct {
    const char *names[5];
    const char *hemispheres; /* The positive one, then the negative. */
    double limit;
} axes[AXES] = {
    [LONGITUDE] = {{"longitude", "long", "lon", "lng"}, "EW", 360},
    [LATITUDE] = {{"latitude", "lat"}, "NS", 90},
};

typedef struct row {
    uint64_t line;
    size_t fields, filled; /* All, and up to the last that is not empty. */
    bool comment;
    char cells[AXES][CELL];
    size_t named[AXES], columns[AXES]; /* While looking for the header: how often, and where. */
} row;

typedef struct reader {
    const cli *run;
    const char *name;
    cli_track *track;
    bool has_header;
    row header, row;
    uint64_t line;
    int last_ending;
    uint32_t rows;
    xpsc_status status;
    xpsc_error *err;
} reader;

/* Whether a heading, such as "Lat" or "latitude (deg)", names an axis. */
static bool names_axis(const char *text, int axis)
{
    static const char *const units[] = {"", "deg", "degrees", "dd", "wgs"};
    char letters[CELL];
    size_t count = 0;
    for (; *text; text++)
        if (isalpha((unsigned char)*text))
            letters[count++] = (char)tolower((unsigned char)*text);
    letters[count] = '\0';
    for (const char *const *name = axes[axis].names; *name; name++)
        for (size_t i = 0; i < sizeof units / sizeof *units; i++)
            if (strncmp(letters, *name, strlen(*name)) == 0 &&
                strcmp(letters + strlen(*name), units[i]) == 0)
                return true;
    return false;
}

/* A field that is too long for a cell, or holds a NUL, ends up as neither a name nor a number. */
static void copy_cell(char cell[CELL], const char *text, size_t size)
{
    size_t kept = size < CELL ? size : CELL - 1;
    memcpy(cell, text, kept);
    cell[kept] = '\0';
    if (memchr(text, '\0', kept))
        for (size_t i = 0; i < kept; i++)
            cell[i] = (char)(cell[i] ? cell[i] : '?');
    if (kept < size)
        memset(cell + kept - 3, '?', 3);
}

static void take_field(void *data, size_t size, void *user)
{
    reader *r = user;
    const char *text = data;
    size_t column = r->row.fields++;
    if (column == 0) {
        r->row.line = r->line;
        r->row.comment = size > 0 && *text == '#';
    }
    if (size == 0)
        return;
    r->row.filled = column + 1;
    if (memchr(text, '\n', size))
        for (size_t i = 0; i < size; i++)
            r->line += text[i] == '\n';

    for (int axis = 0; axis < AXES; axis++) {
        if (!r->has_header) {
            copy_cell(r->row.cells[axis], text, size);
            if (names_axis(r->row.cells[axis], axis) && r->row.named[axis]++ == 0)
                r->row.columns[axis] = column;
        } else if (column == r->header.columns[axis]) {
            copy_cell(r->row.cells[axis], text, size);
        }
    }
}

static const char *skip_any(const char *text, const char *const *prefixes)
{
    for (const char *const *prefix = prefixes; *prefix;) {
        bool found = strncmp(text, *prefix, strlen(*prefix)) == 0;
        text += found ? strlen(*prefix) : 0;
        prefix = found ? prefixes : prefix + 1;
    }
    return text;
}

/*
 * Most cells are plain decimals, on which strtod() would spend half the time of reading a track. Up
 * to 15 digits and their power of ten are exact in doubles, so dividing them gives its result.
 */
static bool parse_plain(const char *text, double *degrees)
{
    uint64_t whole = 0, unit = 0;
    int digits = 0;
    for (const char *at = text + (*text == '-'); *at; at++) {
        if (*at == '.' && unit == 0) {
            unit = 1;
        } else if (*at >= '0' && *at <= '9' && ++digits <= DBL_DIG) {
            whole = 10 * whole + (uint64_t)(*at - '0');
            unit *= 10;
        } else {
            return false;
        }
    }
    *degrees = (*text == '-' ? -1 : 1) * ((double)whole / (double)(unit ? unit : 1));
    return digits > 0;
}

/* Decimal degrees, perhaps with a decimal comma, a degree sign or a hemisphere. */
static bool parse_degrees(const char *text, int axis, double *degrees)
{
    static const char *const padding[] = {" ", "\xc2\xa0", "\xa0", "\xc2\xb0", "\xb0", NULL};
    static const char minus_sign[] = "\xe2\x88\x92";
    char number[CELL], *end;
    size_t count = 0;
    if (!isdigit((unsigned char)*text) && *text != '-')
        text = skip_any(text, padding);
    if (strncmp(text, minus_sign, strlen(minus_sign)) == 0) {
        number[count++] = '-';
        text += strlen(minus_sign);
    }
    const char *start = text - count;
    for (; isdigit((unsigned char)*text) || (*text && strchr("+-.,eE", *text)); text++)
        number[count++] = (char)(*text == ',' ? '.' : *text);
    number[count] = '\0';
    *degrees = strtod(number, &end);
    if (end == number)
        return false;

    text = start + (end - number);
    if (*text == '\0')
        return true;
    text = skip_any(text, padding);
    const char *hemisphere =
        *text ? strchr(axes[axis].hemispheres, toupper((unsigned char)*text)) : NULL;
    if (hemisphere && *number != '-') {
        *degrees *= hemisphere == axes[axis].hemispheres ? 1 : -1;
        text = skip_any(text + 1, padding);
    }
    return *text == '\0';
}

static xpsc_status read_cell(const reader *r, int axis, double *degrees)
{
    const char *text = r->row.cells[axis], *what = axes[axis].names[0];
    if (!parse_plain(text, degrees) && !parse_degrees(text, axis, degrees))
        return describe(r->err, XPSC_E_DATA, r->name, r->row.line, "track-number",
                        "write decimal degrees, such as -122.3088", "the %s '%s' is not a number",
                        what, text);
    if (!(fabs(*degrees) <= axes[axis].limit))
        return describe(r->err, XPSC_E_DATA, r->name, r->row.line, "track-range",
                        "check that the columns are not swapped, and are in degrees",
                        "the %s %s is beyond %.0f degrees", what, text, axes[axis].limit);
    return XPSC_OK;
}

static xpsc_status add_sample(const reader *r, cli_sample sample)
{
    cli_track *track = r->track;
    if (r->rows > MOST_SAMPLES)
        return describe(r->err, XPSC_E_LIMIT, r->name, r->row.line, "track-too-long",
                        "split the track", "the track passes the limit of %d samples",
                        MOST_SAMPLES);
    if (track->count == track->capacity) {
        size_t capacity = track->capacity ? 2 * track->capacity : 1024;
        cli_sample *samples = realloc(track->samples, capacity * sizeof *samples);
        if (!samples)
            return describe(r->err, XPSC_E_MEMORY, r->name, r->row.line, "out-of-memory",
                            "split the track", "out of memory");
        track->samples = samples;
        track->capacity = capacity;
    }
    xpsc_box box = {sample.position, sample.position};
    track->bounds = track->count ? xpsc_earth_bounds_union(track->bounds, box) : box;
    track->samples[track->count++] = sample;
    return XPSC_OK;
}

/* A logger that has lost its fix leaves both cells empty. */
static xpsc_status pass_over_row(const reader *r)
{
    bool strict = cli_flag(r->run, "strict");
    describe(r->err, strict ? XPSC_E_STRICT : XPSC_OK, r->name, r->row.line, "track-gap",
             "fill it in or remove it", "this row has no position");
    if (!strict)
        cli_report(r->run, r->err);
    return r->err->status;
}

static xpsc_status read_row(reader *r)
{
    const row *at = &r->row;
    if (at->filled == 0 || (at->comment && at->fields < r->header.fields))
        return XPSC_OK;
    /* Files that were joined end to end repeat their header. */
    if (!isdigit((unsigned char)*at->cells[LATITUDE]) &&
        names_axis(at->cells[LATITUDE], LATITUDE) && names_axis(at->cells[LONGITUDE], LONGITUDE))
        return XPSC_OK;
    cli_sample sample = {.number = r->rows++, .line = (uint32_t)at->line};
    if (at->filled > r->header.fields)
        return describe(r->err, XPSC_E_DATA, r->name, at->line, "track-fields",
                        "quote any field that holds the separator, such as a decimal comma",
                        "this row has %zu fields, but the header has %zu", at->filled,
                        r->header.fields);
    if (!*at->cells[LATITUDE] && !*at->cells[LONGITUDE])
        return pass_over_row(r);

    xpsc_status status = read_cell(r, LATITUDE, &sample.position.y);
    if (status == XPSC_OK)
        status = read_cell(r, LONGITUDE, &sample.position.x);
    sample.position.x = xpsc_longitude_near(sample.position.x, 0);
    return status == XPSC_OK ? add_sample(r, sample) : status;
}

static xpsc_status consider_header(reader *r)
{
    if (!r->row.named[LATITUDE] || !r->row.named[LONGITUDE])
        return XPSC_OK;
    r->has_header = true;
    r->header = r->row;
    for (int axis = 0; axis < AXES; axis++)
        if (r->row.named[axis] > 1)
            return describe(r->err, XPSC_E_DATA, r->name, r->row.line, "track-columns",
                            "rename all but one", "%zu columns are named as the %s",
                            r->row.named[axis], axes[axis].names[0]);
    return XPSC_OK;
}

/* Called for each CR and each LF outside quotes, and at the end. */
static void take_row(int ending, void *user)
{
    reader *r = user;
    if (r->status == XPSC_OK && !r->has_header)
        r->status = consider_header(r);
    else if (r->status == XPSC_OK)
        r->status = read_row(r);
    r->line += !(ending == '\n' && r->last_ending == '\r' && r->row.fields == 0);
    r->last_ending = ending;
    r->row = (row){0};
}

#ifndef _WIN32
static size_t cli_from_utf16(char *from, size_t size, bool big_endian, char *to, size_t room)
{
    iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1)
        return SIZE_MAX;
    size_t left = room, failed = iconv(converter, &from, &size, &to, &left);
    iconv_close(converter);
    return failed == (size_t)-1 ? SIZE_MAX : room - left;
}
#endif

/* The text of a track, a block at a time, in UTF-8 or Latin-1. */
typedef struct blocks {
    xpsc_source *source;
    char stored[BLOCK], converted[BLOCK / 2 * 3];
    size_t waiting; /* Bytes at the start of `stored` that are half of a UTF-16 character. */
    xpsc_text text;
    bool last, utf16, big_endian;
} blocks;

static xpsc_status next_block(blocks *in, xpsc_error *err)
{
    size_t size;
    bool first = !in->text.data;
    xpsc_status status =
        xpsc_source_read(in->source, in->stored + in->waiting, BLOCK - in->waiting, &size, err);
    if (status != XPSC_OK)
        return status;
    size += in->waiting;
    in->last = size < BLOCK;
    size_t mark = 0;
    if (first) {
        in->big_endian = memcmp(in->stored, "\xfe\xff", 2) == 0;
        in->utf16 = in->big_endian || memcmp(in->stored, "\xff\xfe", 2) == 0;
        mark = in->utf16 ? 2 : memcmp(in->stored, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    }
    in->text = (xpsc_text){in->stored + mark, size - mark};
    if (!in->utf16)
        return XPSC_OK;

    bool split = !in->last && (in->stored[BLOCK - 1 - in->big_endian] & 0xfc) == 0xd8;
    in->waiting = split ? 2 : size % 2;
    size -= in->waiting;
    in->text.data = in->converted;
    in->text.size = cli_from_utf16(in->stored + mark, size - mark, in->big_endian, in->converted,
                                   sizeof in->converted);
    memmove(in->stored, in->stored + size, in->waiting);
    if (in->text.size == SIZE_MAX)
        return describe(err, XPSC_E_DATA, xpsc_source_name(in->source), 0, "track-encoding",
                        "save it again as UTF-8", "the track starts as UTF-16, but is not");
    return XPSC_OK;
}

/* What stands between the two names on the first line that has both, or 0 if none has. */
static char find_separator(xpsc_text text)
{
    bool named[AXES] = {false}, quoted = false;
    for (size_t start = 0, end = 0; end <= text.size; end++) {
        int c = end < text.size ? text.data[end] : '\n';
        quoted ^= c == '"' && text.data[start] == '"';
        if (quoted || !c || !strchr(",;\t\r\n", c))
            continue;
        char cell[CELL];
        copy_cell(cell, text.data + start, end - start);
        for (int axis = 0; axis < AXES; axis++)
            named[axis] |= names_axis(cell, axis);
        if (named[LATITUDE] && named[LONGITUDE])
            return text.data[start - 1];
        if (c == '\n' || c == '\r')
            named[LATITUDE] = named[LONGITUDE] = false;
        start = end + 1;
    }
    return 0;
}

static xpsc_status parse_block(reader *r, struct csv_parser *parser, const blocks *in)
{
    if (csv_parse(parser, in->text.data, in->text.size, take_field, take_row, r) != in->text.size)
        return describe(r->err, XPSC_E_MEMORY, r->name, r->line, "out-of-memory", "split the track",
                        "out of memory");
    /* A stray quote in a field is harmless, but one that swallows the rest of the file is not. */
    bool unclosed = csv_get_buffer_size(parser) > LONGEST_FIELD;
    if (in->last && !unclosed) {
        csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
        unclosed = csv_fini(parser, take_field, take_row, r) != 0;
    }
    if (r->status == XPSC_OK && unclosed)
        return describe(r->err, XPSC_E_DATA, r->name, r->line, "track-quote", "close its quotes",
                        "a field that starts on this line does not end");
    return r->status;
}

static xpsc_status parse(reader *r, blocks *in)
{
    struct csv_parser parser;
    xpsc_status status = next_block(in, r->err);
    char separator = find_separator(in->text);
    if (status != XPSC_OK || !separator)
        return status;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, 4096);
    while (status == XPSC_OK && (status = parse_block(r, &parser, in)) == XPSC_OK && !in->last)
        status = next_block(in, r->err);
    csv_free(&parser);
    return status;
}

xpsc_status cli_read_track(const cli *run, const char *path, cli_track *track, xpsc_error *err)
{
    blocks in = {0};
    xpsc_status status = cli_open(run, path, &in.source, err);
    if (status != XPSC_OK)
        return status;
    reader r = {
        .run = run, .name = xpsc_source_name(in.source), .track = track, .line = 1, .err = err};
    status = parse(&r, &in);
    if (status == XPSC_OK && !r.has_header)
        status =
            describe(err, XPSC_E_FORMAT, r.name, 0, "track-columns",
                     "start it with a row such as lat,lon, separated by commas, semicolons or tabs",
                     "the track has no header that names a latitude and a longitude column");
    if (status == XPSC_OK && track->count == 0)
        status = describe(err, XPSC_E_DATA, r.name, r.header.line, "track-empty",
                          "give a row for each sample", "no positions follow the header");
    xpsc_source_free(in.source);
    return status;
}

#endif
