/*
 * What the packer and the unpacker must agree on: the columns of a body, how a pair of coordinates
 * is spelled, and how it is predicted. All of it is in integers.
 */
#ifndef XPI_APZ_MODEL_H
#define XPI_APZ_MODEL_H

#include "apz/columns.h"
#include "base/decimal.h"
#include "base/digits.h"

enum {
    XPI_APZ_ROWS,     /* The number of each row's template. */
    XPI_APZ_POINTS,   /* Symbols: of positions in rows with text, */
    XPI_APZ_STARTS,   /* of the first position after such a row, */
    XPI_APZ_VERTICES, /* of those that follow a plain step, */
    XPI_APZ_COPIES,   /* of the other positions, */
    XPI_APZ_HANDLES,  /* and of handles. */
    XPI_APZ_SHAPES,   /* How the lengths of two residuals differ: after a plain step, */
    XPI_APZ_FITS,     /* and after a copy. */
    XPI_APZ_DISTANCES,
    XPI_APZ_BITS,
    XPI_APZ_TEMPLATES,
    XPI_APZ_FIRST_TEXT
};

/* What a template says of each of its pairs. */
enum {
    XPI_APZ_NO_PAIR,
    XPI_APZ_NEW,      /* The next position. */
    XPI_APZ_SAME,     /* The latest position again. */
    XPI_APZ_LEAVING,  /* The latest position, plus a handle. */
    XPI_APZ_ARRIVING, /* The next position, less a handle. */
    XPI_APZ_PAIR_KINDS
};

/* A template's literals are at most this long. */
#define XPI_APZ_LITERAL 16

/* A spelling is a number of decimals, with these flags. */
enum {
    XPI_APZ_DECIMALS = 15,
    XPI_APZ_ZEROS = 16, /* Two digits before a latitude's point, and three before a longitude's. */
    XPI_APZ_BLANK = 32  /* A blank for the sign of a number that is not negative. */
};

/* Longitude and latitude in units of 1e-8 degrees. Each is less than XPI_APZ_EDGE in size. */
typedef struct xpi_apz_pair {
    int64_t x, y;
} xpi_apz_pair;

#define XPI_APZ_DEGREE 100000000
#define XPI_APZ_EDGE (INT64_C(1000) * XPI_APZ_DEGREE)

/* May scribble on 16 bytes. */
XPI_INLINE char *xpi_apz_print_number(char *out, int64_t value, unsigned spelling, unsigned width)
{
    uint64_t size = xpi_magnitude(value);
    uint32_t whole = (uint32_t)(size / XPI_APZ_DEGREE);
    unsigned digits = 1u + (whole > 9) + (whole > 99);
    digits = (spelling & XPI_APZ_ZEROS) && digits < width ? width : digits;
    uint32_t hundreds = whole / 100, tens = whole / 10;
    uint64_t start = (hundreds | (tens - 10 * hundreds) << 8 | (whole - 10 * tens) << 16) +
                     ('0' * 0x010101u | (uint32_t)'.' << 24);
    *out = value < 0 ? '-' : ' ';
    out += (value < 0) | ((spelling & XPI_APZ_BLANK) != 0);
    xpi_store64(out, start >> 8 * (3 - digits));
    out += digits + 1;
    xpi_store64(out, xpi_digits_of((uint32_t)(size % XPI_APZ_DEGREE)));
    return out + (spelling & XPI_APZ_DECIMALS);
}

/* May scribble on XPI_APZ_PAIR_ROOM bytes. */
#define XPI_APZ_PAIR_ROOM 40
XPI_INLINE char *xpi_apz_print(char *out, xpi_apz_pair pair, unsigned spelling)
{
    out = xpi_apz_print_number(out, pair.y, spelling, 2);
    *out++ = ' ';
    return xpi_apz_print_number(out, pair.x, spelling, 3);
}

/*
 * A symbol is XPI_APZ_LENGTHS times a mode, plus the length in bits of the larger residual. From
 * XPI_APZ_LATTICE up, it instead says how many of the last digits are zeros from now on.
 */
enum {
    XPI_APZ_LENGTHS = 40,
    XPI_APZ_LATTICE = 248
};

/* The modes of a position. */
enum {
    XPI_APZ_PLAIN,     /* Near the latest. */
    XPI_APZ_GO_ON,     /* By the next step of the shape that is being copied. */
    XPI_APZ_FORWARDS,  /* The same, after moving the mark to another shape, */
    XPI_APZ_BACKWARDS, /* or to one that is copied in reverse. */
    XPI_APZ_EXACT      /* No residual. In place of its length, one of the next three. */
};

enum {
    XPI_APZ_EARLIER,
    XPI_APZ_AFTER_MARK,
    XPI_APZ_BEFORE_MARK
};

#define XPI_APZ_HANDLE_MODES 6

typedef struct xpi_apz_position {
    xpi_apz_pair at, first_handle, last_handle;
} xpi_apz_position;

/* The positions so far, after one at (0, 0). */
typedef struct xpi_apz_trail {
    xpi_apz_position *positions;
    size_t latest;
    size_t mark, direction; /* The place in the shape that is being copied, and 1 or -1. */
    size_t column;          /* For the symbol of the next position in a row without text. */
    bool has_handle;
    unsigned lattice;
} xpi_apz_trail;

XPI_INLINE xpi_apz_trail xpi_apz_begin_trail(xpi_apz_position *positions)
{
    *positions = (xpi_apz_position){{0, 0}, {0, 0}, {0, 0}};
    return (xpi_apz_trail){.positions = positions, .direction = 1, .column = XPI_APZ_STARTS};
}

/* The latest position, moved as from position `from` to position `to`. */
XPI_INLINE xpi_apz_pair xpi_apz_step(const xpi_apz_trail *trail, size_t from, size_t to)
{
    const xpi_apz_position *all = trail->positions;
    return (xpi_apz_pair){all[trail->latest].at.x + all[to].at.x - all[from].at.x,
                          all[trail->latest].at.y + all[to].at.y - all[from].at.y};
}

XPI_INLINE void xpi_apz_add_position(xpi_apz_trail *trail, xpi_apz_pair at, unsigned mode)
{
    if (mode == XPI_APZ_PLAIN && trail->mark + trail->direction <= trail->latest)
        trail->mark += trail->direction;
    trail->positions[++trail->latest] = (xpi_apz_position){.at = at};
    trail->column = mode == XPI_APZ_PLAIN ? XPI_APZ_VERTICES : XPI_APZ_COPIES;
    trail->has_handle = false;
}

/* Where a control is expected. `sign` is -1 for one that arrives. */
XPI_INLINE xpi_apz_pair xpi_apz_expect_control(const xpi_apz_trail *trail, unsigned mode,
                                               int64_t sign)
{
    const xpi_apz_position *own = &trail->positions[trail->latest];
    const xpi_apz_position *from = mode < 2 ? own : &trail->positions[trail->mark];
    const xpi_apz_pair *handle = mode < 4 ? &from->first_handle : &from->last_handle;
    sign = mode == 0 ? 0 : mode == 3 || mode == 5 ? -sign : sign;
    return (xpi_apz_pair){own->at.x + sign * handle->x, own->at.y + sign * handle->y};
}

XPI_INLINE void xpi_apz_add_control(xpi_apz_trail *trail, xpi_apz_pair at, int64_t sign)
{
    xpi_apz_position *own = &trail->positions[trail->latest];
    own->last_handle = (xpi_apz_pair){sign * (at.x - own->at.x), sign * (at.y - own->at.y)};
    if (!trail->has_handle)
        own->first_handle = own->last_handle;
    trail->has_handle = true;
}

/* To the nearest point of the lattice, half up, and in its units. */
XPI_INLINE xpi_apz_pair xpi_apz_on_lattice(xpi_apz_pair pair, unsigned lattice)
{
    if (lattice == 0)
        return pair;
    /* The bias makes every prediction positive, so that the division rounds down. */
    uint64_t unit = xpi_power10[lattice], bias = xpi_power10[12] + unit / 2;
    int64_t units = (int64_t)xpi_power10[12 - lattice];
    return (xpi_apz_pair){(int64_t)(((uint64_t)pair.x + bias) / unit) - units,
                          (int64_t)(((uint64_t)pair.y + bias) / unit) - units};
}

/* A pair to be coded, as rows.c lists them for pairs.c. */
typedef struct xpi_apz_task {
    xpi_apz_pair pair;
    int8_t sign;    /* 0 for a position; for a control, as above. */
    uint8_t column; /* XPI_APZ_POINTS or XPI_APZ_STARTS, or 0 to go by the trail. */
} xpi_apz_task;

xpsc_status xpi_apz_encode_pairs(const xpi_apz_task *tasks, size_t count, xpi_apz_columns *columns,
                                 xpsc_error *err);

#endif
