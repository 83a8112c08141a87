/*
 * Taking rows apart. A row is a template, its pairs of coordinates, and perhaps some text. A pair
 * that would not be printed back exactly stays in the text, so any bytes can be packed.
 */
#include "apz/block.h"

#include "apt/raw.h"
#include "apz/model.h"
#include "base/hash.h"

#define LEVEL 16
#define QUICK_LEVEL 1

/* A line, cut around its pairs. The last piece lacks the line's end. */
typedef struct cut_row {
    xpi_apt_raw_line line;
    size_t count;
    xpi_apz_pair pairs[2];
    xpsc_text pieces[3];
    unsigned spelling;
} cut_row;

typedef struct encoder {
    xpi_apz_columns columns;
    xpi_text_set templates;
    XPI_ARRAY(xpi_apz_task) tasks;
    uint8_t column_of[XPI_APT_LAST_CODE + 1]; /* The text column of each row code, or 0. */
    size_t text_columns;

    unsigned flags;                  /* Of the latest spelling, which is tried first. */
    xpi_apz_pair latest, start;      /* The latest position, and the first of its chain. */
    bool in_chain, closed, arriving; /* After the latest node row, and for the next control. */
    bool after_text;
} encoder;

/* Digits, a point and up to eight decimals. Gives their number, or 0. */
static unsigned read_degrees(xpsc_text word, int64_t *value)
{
    size_t i = word.size && *word.data == '-', start = i, point = 0;
    for (*value = 0; i < word.size && i < 13; i++) {
        if (word.data[i] == '.' && !point)
            point = i;
        else if (xpi_is_digit(word.data[i]))
            *value = *value * 10 + (word.data[i] - '0');
        else
            return 0;
    }
    size_t decimals = word.size - point - 1;
    if (point - start - 1 > 2 || decimals - 1 > 7)
        return 0;
    *value *= (start ? -1 : 1) * (int64_t)xpi_power10[8 - decimals];
    return (unsigned)decimals;
}

/* Whether each pair, in this spelling, is what stands before its end. */
static bool cut_around(cut_row *row, const char *const *ends, unsigned spelling)
{
    const char *from = row->line.text.data;
    for (size_t i = 0; i < row->count; from = ends[i++]) {
        char text[XPI_APZ_PAIR_ROOM];
        ptrdiff_t size = xpi_apz_print(text, row->pairs[i], spelling) - text;
        if (size > ends[i] - from || memcmp(ends[i] - size, text, (size_t)size) != 0)
            return false;
        row->pieces[i] = xpi_text_between(from, ends[i] - size);
    }
    row->pieces[row->count] = xpi_text_between(from, xpi_end_of(row->line.text));
    row->spelling = spelling;
    return true;
}

static cut_row take_row(const encoder *self, xpsc_text *text)
{
    cut_row row = {.line = xpi_apt_take_line(text)};
    const xpi_apt_schema *schema = xpi_apt_schema_of(row.line.code);
    xpsc_text fields = row.line.fields;
    const char *ends[2];
    unsigned decimals = 0;
    for (size_t i = 0; schema && i < schema->field_count && row.count < 2; i++) {
        xpsc_text word = xpi_text_word(&fields);
        if (schema->fields[i].type != XPI_APT_LATITUDE)
            continue;
        xpi_apz_pair *pair = &row.pairs[row.count];
        unsigned found = read_degrees(word, &pair->y);
        word = xpi_text_word(&fields);
        if (!found || !read_degrees(word, &pair->x))
            break;
        decimals = found;
        ends[row.count++] = xpi_end_of(word);
        i++;
    }
    const unsigned flags[] = {self->flags, XPI_APZ_ZEROS | XPI_APZ_BLANK, 0, XPI_APZ_ZEROS,
                              XPI_APZ_BLANK};
    for (size_t i = 0; row.count && i < XPI_COUNT_OF(flags); i++)
        if (cut_around(&row, ends, flags[i] | decimals))
            return row;
    row.count = 0;
    cut_around(&row, ends, 0);
    return row;
}

static bool is_node(const cut_row *row)
{
    return row->count && xpi_apt_role_of(row->line.code) == XPI_APT_ROLE_NODE;
}

/* Rows of one code are much alike, so they share a column. */
static size_t choose_column(encoder *self, const cut_row *row, xpsc_text ending)
{
    bool fits = is_node(row);
    for (size_t i = 0; i <= row->count; i++)
        fits &= row->pieces[i].size + ending.size <= XPI_APZ_LITERAL;
    if (fits)
        return 0;
    uint8_t *column = &self->column_of[xpi_apt_schema_of(row->line.code) ? row->line.code : 0];
    if (!*column && XPI_APZ_FIRST_TEXT + self->text_columns < XPI_APZ_MOST_COLUMNS)
        self->text_columns++;
    if (!*column)
        *column = (uint8_t)(XPI_APZ_FIRST_TEXT + self->text_columns - 1);
    return *column;
}

static void add_position(encoder *self, xpi_apz_pair pair, bool has_text)
{
    uint8_t column = has_text ? XPI_APZ_POINTS : self->after_text ? XPI_APZ_STARTS : 0;
    self->tasks.items[self->tasks.count++] = (xpi_apz_task){pair, 0, column};
    self->latest = pair;
    self->after_text = false;
}

static uint8_t add_control(encoder *self, xpi_apz_pair pair, int8_t sign)
{
    self->tasks.items[self->tasks.count++] = (xpi_apz_task){pair, sign, 0};
    return sign > 0 ? XPI_APZ_LEAVING : XPI_APZ_ARRIVING;
}

/* The second row 117 of a curve belongs to the vertex that follows it, or to its ring's first. */
static uint8_t add_vc_control(encoder *self, const cut_row *row, xpsc_text rest, bool has_text)
{
    self->arriving = !self->arriving;
    if (self->arriving)
        return add_control(self, row->pairs[0], 1);
    cut_row next = take_row(self, &rest);
    add_position(self, self->closed || !is_node(&next) ? self->start : next.pairs[0], has_text);
    return add_control(self, row->pairs[0], -1);
}

/* List the tasks for a row's pairs, and say what each pair is. */
static void add_pairs(encoder *self, const cut_row *row, xpsc_text rest, bool has_text,
                      uint8_t kinds[2])
{
    int64_t code = row->line.code;
    bool node = is_node(row);
    if (node && code == XPSC_APT_CONTROL) {
        kinds[0] = add_vc_control(self, row, rest, has_text);
        return;
    }
    for (size_t i = 0; i < row->count; i++) {
        xpi_apz_pair pair = row->pairs[i];
        bool same = node && self->in_chain && pair.x == self->latest.x && pair.y == self->latest.y;
        kinds[i] = node && i ? add_control(self, pair, 1) : same ? XPI_APZ_SAME : XPI_APZ_NEW;
        if (kinds[i] == XPI_APZ_NEW)
            add_position(self, pair, has_text);
    }
    if (node && !self->in_chain)
        self->start = row->pairs[0];
    self->in_chain = node && code <= XPSC_APT_NODE + 1;
    self->closed = node && !self->in_chain;
    self->arriving = false;
}

static xpsc_status put_row(encoder *self, const cut_row *row, xpsc_text rest, xpsc_error *err)
{
    xpi_apz_columns *columns = &self->columns;
    xpsc_text ending = xpi_text_between(xpi_end_of(row->line.text), xpi_end_of(row->line.whole));
    size_t column = choose_column(self, row, ending), size = 4;
    uint8_t template[4 + 3 * (1 + XPI_APZ_LITERAL)] = {(uint8_t)column, (uint8_t)row->spelling};
    XPI_TRY(XPI_RESERVE(columns->context, self->tasks, self->tasks.count + 2, err));
    add_pairs(self, row, rest, column, template + 2);
    self->after_text |= column != 0;
    if (row->count)
        self->flags = row->spelling & ~(unsigned)XPI_APZ_DECIMALS;

    for (size_t i = 0; i <= row->count; i++) {
        xpsc_text literal = row->pieces[i];
        if (column) {
            xpi_apz_put(columns, column, literal.data, literal.size);
            xpi_apz_put_byte(columns, column, '\n');
            literal = (xpsc_text){xpi_end_of(literal), 0};
        }
        literal.size += i == row->count ? ending.size : 0;
        template[size++] = (uint8_t)literal.size;
        memcpy(template + size, literal.data, literal.size);
        size += literal.size;
    }
    uint32_t number;
    size_t known = self->templates.texts.count;
    XPI_TRY(xpi_text_set_add(columns->context, &self->templates,
                             (xpsc_text){(const char *)template, size}, &number, err));
    if (number == known)
        xpi_apz_put(columns, XPI_APZ_TEMPLATES, template, size);
    xpi_apz_put_number(columns, XPI_APZ_ROWS, number);
    return XPSC_OK;
}

static xpsc_status encode_rows(const xpsc_context *context, xpsc_text text, xpi_bytes *out,
                               xpsc_error *err)
{
    encoder self = {.columns = {.context = context}, .after_text = true};
    xpsc_status status = XPSC_OK;
    while (status == XPSC_OK && text.size) {
        cut_row row = take_row(&self, &text);
        status = put_row(&self, &row, text, err);
    }
    xpi_text_set_free(context, &self.templates);
    if (status == XPSC_OK)
        status = xpi_apz_encode_pairs(self.tasks.items, self.tasks.count, &self.columns, err);
    xpi_free(context, self.tasks.items);
    if (status == XPSC_OK)
        status = xpi_apz_pack_columns(&self.columns, XPI_APZ_TEMPLATES, LEVEL, out, err);
    xpi_apz_columns_free(&self.columns);
    return status;
}

/* A body of one column is the text itself. */
static xpsc_status encode_plainly(const xpsc_context *context, xpsc_text text, int level,
                                  xpi_bytes *out, xpsc_error *err)
{
    xpi_apz_columns one = {.context = context, .count = 1};
    one.list->items = (char *)text.data;
    one.list->count = text.size;
    return xpi_apz_pack_columns(&one, 0, level, out, err);
}

/* Text that repeats itself, or is no apt.dat, is smaller in plain zstd. A quick try tells. */
xpsc_status xpi_apz_encode(const xpsc_context *context, xpsc_text text, xpi_bytes *out,
                           xpsc_error *err)
{
    size_t start = out->count;
    XPI_TRY(encode_rows(context, text, out, err));
    size_t end = out->count, size = end - start;
    XPI_TRY(encode_plainly(context, text, QUICK_LEVEL, out, err));
    size_t plain = out->count - end;
    out->count = end;
    if (plain > size + size / 2)
        return XPSC_OK;
    XPI_TRY(encode_plainly(context, text, LEVEL, out, err));
    plain = out->count - end;
    if (plain < size)
        memmove(out->items + start, out->items + end, plain);
    out->count = start + (plain < size ? plain : size);
    return XPSC_OK;
}
