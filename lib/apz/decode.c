/* The columns of a body as text. Nothing in them is trusted, whatever the checksum said. */
#include "apz/block.h"

#include "apz/model.h"

typedef struct row_template {
    char literals[3][XPI_APZ_LITERAL];
    uint8_t sizes[3], kinds[3]; /* The last kind is always XPI_APZ_NO_PAIR. */
    uint8_t column, spelling;
} row_template;

/* Memory that serves one block after another. */
struct xpi_apz_decoder {
    XPI_ARRAY(row_template) templates;
    XPI_ARRAY(xpi_apz_position) positions;
};

/* A pair takes at least this many bytes of text: "0.0 0.0". */
#define SHORTEST_PAIR 7
/* Rows of under four bytes have fewer templates than this: one for each column and line end. */
#define FREE_TEMPLATES ((size_t)4 * XPI_APZ_MOST_COLUMNS)

typedef struct decoding {
    xpi_apz_cursor *columns;
    xpi_apz_trail trail;
    const uint8_t *bits;
    size_t bit, bit_count;
    bool damaged;
} decoding;

static bool read_template(xpi_apz_cursor *from, row_template *template)
{
    *template = (row_template){.column = (uint8_t)xpi_apz_byte(from)};
    template->spelling = (uint8_t)xpi_apz_byte(from);
    template->kinds[0] = (uint8_t)xpi_apz_byte(from);
    template->kinds[1] = (uint8_t)xpi_apz_byte(from);
    for (size_t i = 0; i == 0 || template->kinds[i - 1]; i++) {
        size_t size = template->sizes[i] = (uint8_t)xpi_apz_byte(from);
        if (size > XPI_APZ_LITERAL || template->kinds[i] >= XPI_APZ_PAIR_KINDS)
            return false;
        for (size_t j = 0; j < size; j++)
            template->literals[i][j] = (char)xpi_apz_byte(from);
    }
    unsigned decimals = template->spelling & XPI_APZ_DECIMALS;
    return (!template->kinds[0] || (decimals >= 1 && decimals <= 8)) &&
           (!template->column ||
            (template->column >= XPI_APZ_FIRST_TEXT && template->column < XPI_APZ_MOST_COLUMNS));
}

/* At most 56. The slack allows for all the bits of one pair, and the caller checks after each. */
XPI_INLINE uint64_t take_bits(decoding *self, unsigned count)
{
    uint64_t word = xpi_load64(self->bits + self->bit / 8) >> self->bit % 8;
    self->bit += count;
    return word & ((UINT64_C(1) << count) - 1);
}

/* The sign, and then all the bits but the highest. */
XPI_INLINE int64_t take_signed(decoding *self, unsigned length)
{
    uint64_t bits = take_bits(self, length);
    int64_t size = (int64_t)((bits | UINT64_C(1) << length) >> 1), sign = -(int64_t)(bits & 1);
    return (size ^ sign) - sign;
}

XPI_INLINE unsigned take_symbol(decoding *self, size_t column)
{
    unsigned symbol = xpi_apz_byte(&self->columns[column]);
    if (XPI_LIKELY(symbol < XPI_APZ_LATTICE))
        return symbol;
    self->trail.lattice = symbol - XPI_APZ_LATTICE;
    return xpi_apz_byte(&self->columns[column]);
}

XPI_INLINE xpi_apz_pair correct(decoding *self, xpi_apz_pair expected, unsigned symbol)
{
    unsigned length = symbol % XPI_APZ_LENGTHS, lattice = self->trail.lattice;
    xpi_apz_pair pair = xpi_apz_on_lattice(expected, lattice);
    if (length) {
        unsigned shape =
            xpi_apz_byte(&self->columns[symbol < XPI_APZ_LENGTHS ? XPI_APZ_SHAPES : XPI_APZ_FITS]);
        unsigned other = length - (shape + 1) / 2;
        self->damaged |= other > length;
        other = other > length ? 0 : other;
        pair.x += take_signed(self, shape % 2 ? other : length);
        pair.y += take_signed(self, shape % 2 ? length : other);
    }
    /* The largest residual, on the coarsest lattice, is still within 63 bits. */
    pair = (xpi_apz_pair){pair.x * (int64_t)xpi_power10[lattice],
                          pair.y * (int64_t)xpi_power10[lattice]};
    if (XPI_LIKELY(xpi_magnitude(pair.x) < XPI_APZ_EDGE && xpi_magnitude(pair.y) < XPI_APZ_EDGE))
        return pair;
    self->damaged = true;
    return (xpi_apz_pair){0, 0};
}

XPI_INLINE size_t take_mark(decoding *self)
{
    unsigned length = xpi_apz_byte(&self->columns[XPI_APZ_DISTANCES]);
    if (length > 24)
        return SIZE_MAX / 2;
    size_t distance = length ? (size_t)(take_bits(self, length - 1) | 1u << (length - 1)) : 0;
    return self->trail.latest - distance;
}

XPI_INLINE xpi_apz_pair take_position(decoding *self, size_t column)
{
    xpi_apz_trail *trail = &self->trail;
    unsigned symbol = take_symbol(self, column), mode = symbol / XPI_APZ_LENGTHS;
    xpi_apz_pair at = trail->positions[trail->latest].at;
    if (mode != XPI_APZ_PLAIN) {
        unsigned exact = symbol - XPI_APZ_EXACT * XPI_APZ_LENGTHS;
        size_t from = trail->mark;
        if (mode == XPI_APZ_FORWARDS || mode == XPI_APZ_BACKWARDS || exact == XPI_APZ_EARLIER)
            from = take_mark(self);
        if (mode == XPI_APZ_FORWARDS || exact == XPI_APZ_AFTER_MARK)
            trail->direction = 1;
        if (mode == XPI_APZ_BACKWARDS || exact == XPI_APZ_BEFORE_MARK)
            trail->direction = SIZE_MAX;
        size_t to = exact == XPI_APZ_EARLIER ? from : from + trail->direction;
        if (XPI_UNLIKELY(from > trail->latest || to > trail->latest ||
                         symbol > XPI_APZ_EXACT * XPI_APZ_LENGTHS + XPI_APZ_BEFORE_MARK)) {
            self->damaged = true;
            return at;
        }
        trail->mark = to;
        at = mode == XPI_APZ_EXACT ? trail->positions[to].at : xpi_apz_step(trail, from, to);
    }
    if (mode != XPI_APZ_EXACT)
        at = correct(self, at, symbol);
    xpi_apz_add_position(trail, at, mode);
    return at;
}

XPI_INLINE xpi_apz_pair take_pair(decoding *self, unsigned kind, bool has_text)
{
    xpi_apz_trail *trail = &self->trail;
    if (kind == XPI_APZ_NEW || kind == XPI_APZ_ARRIVING)
        take_position(self, has_text ? XPI_APZ_POINTS : trail->column);
    if (kind <= XPI_APZ_SAME)
        return trail->positions[trail->latest].at;
    int64_t sign = kind == XPI_APZ_LEAVING ? 1 : -1;
    unsigned symbol = take_symbol(self, XPI_APZ_HANDLES), mode = symbol / XPI_APZ_LENGTHS;
    self->damaged |= mode >= XPI_APZ_HANDLE_MODES;
    xpi_apz_pair at = correct(self, xpi_apz_expect_control(trail, mode, sign), symbol);
    xpi_apz_add_control(trail, at, sign);
    return at;
}

/* Gives the end of the row, or NULL. */
XPI_INLINE char *print_row(decoding *self, const row_template *template, char *out, const char *end)
{
    for (size_t i = 0;; i++) {
        if (template->column) {
            xpsc_text piece = xpi_apz_piece(&self->columns[template->column]);
            if (piece.size > (size_t)(end - out))
                return NULL;
            memcpy(out, piece.data, piece.size);
            out += piece.size;
        }
        memcpy(out, template->literals[i], XPI_APZ_LITERAL);
        out += template->sizes[i];
        if (!template->kinds[i])
            break;
        out = xpi_apz_print(out, take_pair(self, template->kinds[i], template->column),
                            template->spelling);
        if (XPI_UNLIKELY(out > end || self->bit > self->bit_count || self->damaged))
            return NULL;
    }
    if (template->column)
        self->trail.column = XPI_APZ_STARTS;
    return out <= end ? out : NULL;
}

static bool print_rows(const xpi_apz_decoder *decoder, xpi_apz_cursor *columns, char *out,
                       const char *end)
{
    xpi_apz_cursor rows = columns[XPI_APZ_ROWS], *bits = &columns[XPI_APZ_BITS];
    decoding self = {.columns = columns,
                     .trail = xpi_apz_begin_trail(decoder->positions.items),
                     .bits = bits->next,
                     .bit_count = 8 * (size_t)(bits->end - bits->next)};
    const row_template *templates = decoder->templates.items;
    for (size_t count = decoder->templates.count; out && rows.next < rows.end;) {
        uint32_t number = xpi_apz_number(&rows);
        out = number < count ? print_row(&self, &templates[number], out, end) : NULL;
    }
    columns[XPI_APZ_ROWS] = rows;
    bits->next += (self.bit + 7) / 8;
    return out == end;
}

xpsc_status xpi_apz_decode(const xpsc_context *context, xpi_apz_decoder **decoder,
                           xpi_apz_cursors *body, char *text, size_t size, xpsc_error *err)
{
    if (body->count == 1) {
        if ((size_t)(body->list->end - body->list->next) != size)
            return XPSC_E_DATA;
        memcpy(text, body->list->next, size);
        return XPSC_OK;
    }
    if (!*decoder)
        *decoder = xpi_alloc_zeroed(context, 1, sizeof **decoder);
    xpi_apz_decoder *self = *decoder;
    if (!self)
        return xpi_fail_memory(err);
    XPI_TRY(XPI_RESERVE(context, self->positions, size / SHORTEST_PAIR + 2, err));
    self->templates.count = 0;
    for (xpi_apz_cursor *from = &body->list[XPI_APZ_TEMPLATES]; from->next < from->end;) {
        row_template template;
        if (self->templates.count > size / 4 + FREE_TEMPLATES || !read_template(from, &template))
            return XPSC_E_DATA;
        XPI_TRY(XPI_PUSH(context, self->templates, template, err));
    }
    return print_rows(self, body->list, text, text + size) && xpi_apz_all_read(body) ? XPSC_OK
                                                                                     : XPSC_E_DATA;
}

void xpi_apz_decoder_free(const xpsc_context *context, xpi_apz_decoder *decoder)
{
    if (!decoder)
        return;
    xpi_free(context, decoder->templates.items);
    xpi_free(context, decoder->positions.items);
    xpi_free(context, decoder);
}
