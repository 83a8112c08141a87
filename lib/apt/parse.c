/* A row code or a field in any spelling, and what may be wrong with it. */
#include "apt/parse.h"

#include "base/decimal.h"
#include "base/number.h"
#include <math.h>

/* A vertex or fixture further out than this cannot be mirrored within 64 bits. */
#define FURTHEST_POSITION (360 * XPI_DECIMAL_ONE)

static const char *word_end(const char *at)
{
    while (!xpi_apt_ends_word(*at))
        at++;
    return at;
}

int32_t xpi_apt_parse_any_code(const char *line, const char **rest)
{
    const char *at = *rest = xpi_skip_blanks(line), *start = at + (*at == '+');
    uint64_t word = xpi_load64(start);
    unsigned digits = xpi_leading_digits(word);
    if (digits - 1 < 7 && xpi_apt_ends_word(start[digits])) {
        *rest = start + digits;
        return (int32_t)xpi_first_digits_value(word, digits);
    }
    *rest += *at == '#';
    return *at == '#' ? XPSC_APT_COMMENT : xpi_apt_ends_word(*at) ? XPSC_APT_BLANK : 0;
}

void xpi_apt_note_fault(xpi_apt_fault *fault, xpi_apt_fault_kind kind, const xpi_apt_field *field,
                        xpsc_text word)
{
    if (kind > fault->kind)
        *fault = (xpi_apt_fault){kind, field, word, fault->rounded};
}

/* Why a number that was read as far as `stop` is not the whole word. */
static xpi_apt_fault_kind diagnose(xpsc_text word, const char *stop)
{
    if (stop == word.data + word.size)
        return XPI_APT_NO_FAULT;
    return stop && stop[0] == ',' && stop + 1 < word.data + word.size && xpi_is_digit(stop[1])
               ? XPI_APT_DECIMAL_COMMA
               : XPI_APT_BAD_NUMBER;
}

static xpi_apt_fault_kind read_real(xpsc_text word, double *value)
{
    return diagnose(word, xpi_parse_double(word.data, word.data + word.size, value));
}

/* X-Plane's tools cut a fraction off, and so do we. */
static xpi_apt_fault_kind read_integer(xpsc_text word, int32_t *value)
{
    double real = 0;
    xpi_apt_fault_kind kind = read_real(word, &real);
    if (kind != XPI_APT_NO_FAULT)
        return kind;
    if (fabs(real) > INT32_MAX)
        return XPI_APT_TOO_LARGE;
    *value = (int32_t)real;
    return *value == real ? XPI_APT_NO_FAULT : XPI_APT_NOT_WHOLE;
}

static xpi_apt_fault_kind read_pair(xpsc_text word, xpsc_apt_pair *pair)
{
    const char *end = word.data + word.size;
    int64_t named = 0, other = 0;
    const char *stop = xpi_parse_int(word.data, end, &named);
    if (stop && *stop == '.')
        stop = xpi_parse_int(stop + 1, end, &other);
    if (xpi_magnitude(named) > INT32_MAX || xpi_magnitude(other) > INT32_MAX)
        return XPI_APT_TOO_LARGE;
    *pair = (xpsc_apt_pair){(int32_t)named, (int32_t)other};
    return diagnose(word, stop);
}

/* A control may lie anywhere that an exact decimal reaches; everything else is on the map. */
static xpi_apt_fault_kind read_degrees(xpsc_text word, const xpi_apt_field *field,
                                       xpsc_apt_row *row, bool *rounded)
{
    xpsc_degrees *value = xpi_apt_slot(row, field);
    xpi_apt_fault_kind kind =
        diagnose(word, xpi_parse_decimal(word.data, word.data + word.size, value, rounded));
    if (kind != XPI_APT_NO_FAULT)
        return kind;

    uint64_t magnitude = xpi_magnitude(*value);
    bool control = xpi_apt_is_control_field(row->code, field);
    if (magnitude > (control ? XPI_DECIMAL_MAX : FURTHEST_POSITION))
        return XPI_APT_TOO_LARGE;
    return control || magnitude <= xpi_apt_map_edge(field) ? XPI_APT_NO_FAULT : XPI_APT_OFF_THE_MAP;
}

bool xpi_apt_is_present(xpsc_text word, const xpi_apt_field *field)
{
    xpsc_apt_pair value;
    if (word.size == 0)
        return false;
    return (field->type == XPI_APT_PAIR ? read_pair(word, &value)
                                        : read_integer(word, &value.named)) < XPI_APT_MISSING_FIELD;
}

/* Styles run up to the first word that does not start like a number. */
static const char *read_styles(const char *at, const xpi_apt_field *field, xpsc_apt_row *row,
                               xpi_apt_style_list *styles, xpi_apt_fault *fault)
{
    size_t first = styles->count;
    while (xpi_is_digit(at[*at == '-' || *at == '+' || *at == '.'])) {
        xpsc_text word = xpi_text_between(at, word_end(at));
        xpi_apt_fault_kind kind = read_integer(word, &styles->items[styles->count++]);
        xpi_apt_note_fault(fault, kind == XPI_APT_NOT_WHOLE ? XPI_APT_BAD_NUMBER : kind, field,
                           word);
        at = xpi_skip_blanks(at + word.size);
    }
    row->as.node.styles = (xpsc_apt_styles){styles->items + first, styles->count - first};
    return at;
}

static xpi_apt_fault_kind read_value(xpsc_text word, const xpi_apt_field *field, xpsc_apt_row *row,
                                     bool *rounded)
{
    void *slot = xpi_apt_slot(row, field);
    switch (field->type) {
    case XPI_APT_INTEGER:
        return read_integer(word, slot);
    case XPI_APT_REAL:
        return read_real(word, slot);
    case XPI_APT_PAIR:
        return read_pair(word, slot);
    case XPI_APT_WORD:
        *(xpsc_text *)slot = word;
        return XPI_APT_NO_FAULT;
    default:
        return read_degrees(word, field, row, rounded);
    }
}

const char *xpi_apt_parse_field(const char *at, const xpi_apt_field *field, xpsc_apt_row *row,
                                xpi_apt_style_list *styles, xpi_apt_fault *fault)
{
    at = xpi_skip_blanks(at);
    if (field->type == XPI_APT_STYLES)
        return read_styles(at, field, row, styles, fault);

    xpsc_text word = xpi_text_between(at, word_end(at));
    if (field->since && !xpi_apt_is_present(word, field)) {
        memset(xpi_apt_slot(row, field), 0,
               field->type == XPI_APT_PAIR ? sizeof(xpsc_apt_pair) : sizeof(int32_t));
        return at;
    }
    xpi_apt_fault_kind kind =
        word.size ? read_value(word, field, row, &fault->rounded) : XPI_APT_MISSING_FIELD;
    xpi_apt_note_fault(fault, kind, field, word);
    return at + word.size;
}

const char *xpi_apt_remedy_for(xpsc_text word, const char *otherwise)
{
    static const struct {
        const char *mark, *remedy;
    } marks[] = {
        {"<<<<<<<", "resolve the version control conflict"},
        {"=======", "resolve the version control conflict"},
        {">>>>>>>", "resolve the version control conflict"},
        {"\302\240", "replace the no-break space in it with an ordinary space"},
        {"\357\273\277", "remove the byte-order mark in it, and do not join files as text"},
        {"\342\210\222", "replace the typographic minus in it with a hyphen"},
        {"\342\200\223", "replace the dash in it with a hyphen"},
        {"\302\260", "write decimal degrees, with no degree sign"},
        {",", "separate fields with blanks, not commas"},
        {";", "separate fields with blanks, not semicolons"},
    };
    for (size_t i = 0; i < XPI_COUNT_OF(marks); i++)
        if (xpi_text_contains(word, marks[i].mark))
            return marks[i].remedy;
    return otherwise;
}

void xpi_apt_describe_fault(const xpi_apt_fault *fault, const xpsc_apt_row *row, const char *file,
                            xpsc_status status, xpsc_diagnostic *diagnostic)
{
    static const struct {
        const char *code, *cause, *remedy;
    } faults[] = {
        [XPI_APT_NOT_WHOLE] = {"not-whole-number",
                               "is not a whole number, so its fraction is ignored",
                               "write a whole number"},
        [XPI_APT_OFF_THE_MAP] = {"off-the-map", "is off the map",
                                 "give latitude (-90 to 90), then longitude (-180 to 180)"},
        [XPI_APT_BAD_NUMBER] = {"bad-number", "is not a number of the kind that belongs there",
                                "correct it, and check the row's code and the order of its fields"},
        [XPI_APT_TOO_LARGE] = {"bad-number", "is too large",
                               "correct it; positions are in degrees"},
        [XPI_APT_DECIMAL_COMMA] = {"decimal-comma", "has a decimal comma",
                                   "write numbers with a dot, and separate them with blanks"},
    };
    int code = (int)xpi_apt_written_code(row);
    const char *remedy = faults[fault->kind].remedy;
    if (fault->kind == XPI_APT_BAD_NUMBER)
        remedy = xpi_apt_remedy_for(fault->word, remedy);
    xpi_place place = xpi_at_line(file, row->line, (size_t)(fault->word.data - row->text.data) + 1);

    if (fault->kind == XPI_APT_EXTRA_TEXT)
        xpi_describe(diagnostic, status, place, "extra-text", "remove it",
                     "row %d has '%.*s' after its last field, which is ignored", code,
                     XPI_QUOTE(fault->word));
    else if (fault->kind == XPI_APT_MISSING_FIELD)
        xpi_describe(diagnostic, status, place, "missing-field", "complete the row, or remove it",
                     "row %d (%s) ends before its field %s", code, xpsc_apt_code_name(code),
                     fault->field->name);
    else
        xpi_describe(diagnostic, status, place, faults[fault->kind].code, remedy,
                     "'%.*s', in the field %s of row %d, %s", XPI_QUOTE(fault->word),
                     fault->field->name, code, faults[fault->kind].cause);
}
