/* One chain of node rows as it stands in a file, in either encoding. */
#ifndef XPI_APT_CHAIN_H
#define XPI_APT_CHAIN_H

#include "apt/parse.h"
#include "apt/pattern.h"
#include "io/lines.h"

/*
 * Where the parts of a node row are.
 *
 *     112  47.1 -008.1  47.2 -008.2 3 102
 *     |  |            |            |     |
 *  start pair         second       tail  size
 */
typedef struct xpi_apt_node_row {
    size_t start;                      /* In the chain's text. */
    uint32_t pair, second, tail, size; /* From `start`. A plain row has second == tail. */
    uint32_t line;                     /* From the chain's first. */
    uint32_t first_style, style_count;
    uint8_t code, ending;
    bool malformed;
} xpi_apt_node_row;

/* The most styles on a row that xpi_apt_scan_nodes() takes. */
#define XPI_APT_QUICK_STYLES 4

/*
 * What follows a row's coordinates, line end included, remembered since the next row may repeat it.
 */
typedef struct xpi_apt_tail {
    uint64_t bytes[2], mask[2];
    int32_t styles[XPI_APT_QUICK_STYLES];
    uint32_t style_count;
    uint32_t size, ending; /* A size of 0 is no tail at all. */
} xpi_apt_tail;

typedef struct xpi_apt_chain {
    xpsc_text text; /* From its first node row to the line end of its last. */
    uint64_t line;
    size_t count;
    XPI_ARRAY(xpi_apt_node_row) rows;
    XPI_ARRAY(xpi_node) nodes; /* One for each row. That of a 117 is at the control. */
    xpi_apt_style_list styles;
    XPI_ARRAY(xpsc_apt_row) others; /* Lines of other kinds between its rows. */

    unsigned codes; /* Bit n is set if it has a row 110 + n. */
    bool closed;    /* A chain with no terminating row is a ring too. */
    bool terminated;
    bool broken;  /* An error in it has been reported, and reading has gone on. */
    bool ignored; /* It follows the 99: it takes space and migrates, but is not scenery. */
    bool rounded; /* A coordinate has more than 16 decimals. */
    bool uniform; /* Every pair matches `pattern`. */
    xpi_apt_pattern pattern;
    xpi_apt_tail tails[2]; /* The last without styles, and the last with. */
    xpsc_text newline;     /* The file's, for a last line that has none. */
} xpi_apt_chain;

#define XPI_APT_CODE_BIT(code) (1u << ((code)-XPSC_APT_PAVEMENT))

static inline bool xpi_apt_has_beziers(const xpi_apt_chain *chain)
{
    return chain->codes & (XPI_APT_CODE_BIT(112) | XPI_APT_CODE_BIT(114) | XPI_APT_CODE_BIT(116));
}

static inline bool xpi_apt_has_controls(const xpi_apt_chain *chain)
{
    return chain->codes & XPI_APT_CODE_BIT(XPSC_APT_CONTROL);
}

static inline xpsc_encoding xpi_apt_encoding_of(const xpi_apt_chain *chain)
{
    return xpi_apt_has_controls(chain) ? XPSC_ENCODING_VC : XPSC_ENCODING_LEGACY;
}

/* Whether a node row's code is one of 113 to 116. */
static inline bool xpi_apt_terminates(int32_t code)
{
    return code >= XPSC_APT_RING_END && code <= XPSC_APT_BEZIER_STRING_END;
}

static inline xpsc_apt_position xpi_apt_position_of(xpi_xy at)
{
    return (xpsc_apt_position){.lat = at.y, .lon = at.x};
}

/* The bytes of a row between two of its offsets. */
static inline xpsc_text xpi_apt_span(const xpi_apt_chain *chain, const xpi_apt_node_row *row,
                                     uint32_t from, uint32_t to)
{
    return (xpsc_text){chain->text.data + row->start + from, to - from};
}

/* The lines of other kinds that stand before row `index`. */
static inline xpsc_text xpi_apt_gap_before(const xpi_apt_chain *chain, size_t index)
{
    const xpi_apt_node_row *row = &chain->rows.items[index];
    size_t from = index ? row[-1].start + row[-1].size + row[-1].ending : 0;
    return (xpsc_text){chain->text.data + from, row->start - from};
}

static inline xpsc_apt_styles xpi_apt_styles_of(const xpi_apt_chain *chain, size_t index)
{
    const xpi_apt_node_row *row = &chain->rows.items[index];
    return (xpsc_apt_styles){chain->styles.items + row->first_style, row->style_count};
}

/*
 * Take up to `most` node rows from the window, for as long as they are of the usual sort and match
 * the pattern, and no further than a terminating row. The arrays must have room. Gives how many.
 */
size_t xpi_apt_scan_nodes(xpi_apt_chain *chain, xpi_lines *lines, size_t most);

#endif
