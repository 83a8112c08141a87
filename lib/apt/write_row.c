/*
 * Writing one row. A row that was read brings its text, which is parsed again: each field that
 * still has its value keeps its bytes, and each that has changed keeps the blanks before it.
 */
#include "apt/writer.h"

#include "base/text.h"

/* A row's text, parsed again. */
typedef struct original {
    xpsc_apt_row row;
    xpsc_text head, rest; /* Up to the end of its code, and what has yet to be written. */
    xpi_apt_habits habits;
} original;

static bool has_line_break(xpsc_text text)
{
    return xpi_text_contains(text, "\n") || xpi_text_contains(text, "\r");
}

/* Gives `*found` if the text is a well-formed row with the same fields as `row`. */
static xpsc_status parse_again(xpsc_apt_writer *writer, const xpsc_apt_row *row, original *old,
                               bool *found)
{
    const xpi_apt_schema *schema = xpi_apt_fields_of(row);
    size_t size = row->text.size;
    xpi_apt_fault fault;
    const char *rest;
    *found = false;
    if (size == 0 || has_line_break(row->text))
        return XPSC_OK;
    XPI_TRY(
        XPI_RESERVE(writer->context, writer->scratch, size + XPI_LINES_PADDING, &writer->failure));
    XPI_TRY(XPI_RESERVE(writer->context, writer->styles, size / 2, &writer->failure));
    xpsc_text text = {memcpy(writer->scratch.items, row->text.data, size), size};
    memset(writer->scratch.items + size, '\n', XPI_LINES_PADDING);
    writer->styles.count = 0;

    *old = (original){.row = {.code = xpi_apt_parse_code(xpi_text_skip_bom(text).data, &rest)}};
    if (row->code == XPSC_APT_VERSION && old->row.code > 0) {
        old->row.as.version.number = old->row.code;
        old->row.code = XPSC_APT_VERSION;
    }
    const xpi_apt_schema *old_schema = xpi_apt_fields_of(&old->row);
    if (!old_schema || old_schema->fields != schema->fields ||
        (old->row.code < 0) != (row->code < 0))
        return XPSC_OK;
    old->head = xpi_text_between(text.data, rest);
    old->rest = xpi_text_between(rest, text.data + size);
    writer->parse_fields(schema, old->rest, &old->row, &writer->styles, &fault);
    *found = !xpi_apt_is_fatal(&fault);
    return XPSC_OK;
}

/* Take a field's bytes off the front of the old text; none if an older file left it out. */
static xpsc_text take_field(original *old, const xpi_apt_field *field)
{
    xpsc_text before = old->rest, word = xpi_text_trim(xpi_apt_take_spaced(&old->rest));
    if (field->type == XPI_APT_TEXT) {
        old->rest = (xpsc_text){before.data + before.size, 0};
    } else if (field->type == XPI_APT_STYLES) {
        old->rest = before;
        for (size_t i = 0; i < old->row.as.node.styles.count; i++)
            xpi_text_word(&old->rest);
    } else if (field->since && !xpi_apt_is_present(word, field)) {
        old->rest = before;
    }
    return (xpsc_text){before.data, before.size - old->rest.size};
}

/* Put a field with a new value. `model` is its old text, and may be empty. */
static void put_field(xpsc_apt_writer *writer, const xpsc_apt_row *row, const xpi_apt_field *field,
                      xpsc_text model, const xpi_apt_habits *habits)
{
    xpsc_sink *sink = writer->sink;
    if (field->type == XPI_APT_LATITUDE || field->type == XPI_APT_LONGITUDE) {
        unsigned decimals = writer->options.decimals;
        xpsc_degrees value =
            xpi_decimal_round(*(const xpsc_degrees *)xpi_apt_value(row, field), decimals);
        xpi_apt_axis axis = field->type == XPI_APT_LATITUDE ? XPI_APT_LAT : XPI_APT_LON;
        if (habits)
            xpi_apt_put_degrees(sink, value, axis, model, habits);
        else
            xpi_apt_put_standard(sink, value, axis, decimals);
    } else if (field->type == XPI_APT_STYLES) {
        xpi_apt_put_styles(sink, row->as.node.styles);
    } else if (field->type != XPI_APT_TEXT ||
               ((const xpsc_text *)xpi_apt_value(row, field))->size ||
               row->code == XPSC_APT_METADATA) { /* WorldEditor needs the blank after a key. */
        xpsc_text rest = model, blanks = xpi_text_between(model.data, xpi_text_word(&rest).data);
        xpi_put_text(sink, blanks.size ? blanks : xpsc_text_of(" "));
        xpi_apt_put_value(sink, row, field);
    }
}

static int32_t number_of(const xpsc_apt_row *row)
{
    return row->code == XPSC_APT_VERSION ? row->as.version.number : row->code;
}

static void put_head(xpsc_apt_writer *writer, const xpsc_apt_row *row)
{
    if (row->code == XPSC_APT_COMMENT)
        xpi_put_string(writer->sink, "#");
    else
        xpi_put_uint(writer->sink, (uint64_t)number_of(row));
}

/* Whether leaving out an optional field would let the text after it be taken for it. */
static bool shields_text(const xpsc_apt_row *row, const xpi_apt_schema *schema, size_t index)
{
    if (index + 1 == schema->field_count)
        return false;
    xpsc_text text = *(const xpsc_text *)xpi_apt_value(row, &schema->fields[index + 1]);
    return xpi_apt_is_present(xpi_text_word(&text), &schema->fields[index]);
}

static void put_new(xpsc_apt_writer *writer, const xpsc_apt_row *row, const xpi_apt_schema *schema)
{
    put_head(writer, row);
    for (size_t i = 0; i < schema->field_count; i++)
        if (!writer->version || schema->fields[i].since <= writer->version ||
            shields_text(row, schema, i))
            put_field(writer, row, &schema->fields[i], xpsc_text_of(""), NULL);
}

static void put_edited(xpsc_apt_writer *writer, const xpsc_apt_row *row,
                       const xpi_apt_schema *schema, original *old)
{
    if (number_of(row) == number_of(&old->row))
        xpi_put_text(writer->sink, old->head);
    else
        put_head(writer, row);
    for (size_t i = 0; i < schema->field_count; i++) {
        const xpi_apt_field *field = &schema->fields[i];
        if (field->type == XPI_APT_LATITUDE)
            xpi_apt_survey_pair(&old->habits, old->rest);
        xpsc_text model = take_field(old, field);
        if (xpi_apt_field_equal(row, &old->row, field) &&
            !(field->since && model.size == 0 && shields_text(row, schema, i)))
            xpi_put_text(writer->sink, model);
        else
            put_field(writer, row, field, model, &old->habits);
    }
    xpi_put_text(writer->sink, old->rest);
}

static xpsc_status put_typed(xpsc_apt_writer *writer, const xpsc_apt_row *row)
{
    const xpi_apt_schema *schema = xpi_apt_fields_of(row);
    original old;
    bool found;
    if (!schema || number_of(row) == 0 || (row->code == XPSC_APT_VERSION && number_of(row) < 0))
        return xpi_fail_argument(&writer->failure, "%d is not a row code or version",
                                 (int)number_of(row));
    XPI_TRY(parse_again(writer, row, &old, &found));
    const xpsc_apt_row *as_read = found && old.row.code == row->code ? &old.row : NULL;
    XPI_TRY(xpi_apt_check_row(writer, row, as_read));
    bool unchanged = found && xpi_apt_rows_equal(row, &old.row);
    XPI_TRY(xpi_apt_vet_row(writer, row, unchanged));
    if (!found)
        put_new(writer, row, schema);
    else if (unchanged)
        xpi_put_text(writer->sink, row->text);
    else
        put_edited(writer, row, schema, &old);
    return XPSC_OK;
}

static xpsc_status put_untyped(xpsc_apt_writer *writer, const xpsc_apt_row *row)
{
    if (has_line_break(row->text))
        return xpi_fail_argument(&writer->failure, "a row's text has a line break");
    XPI_TRY(xpi_apt_vet_row(writer, row, row->line != 0));
    if (row->code == XPSC_APT_ORIGIN && row->text.size == 0)
        xpi_put_string(writer->sink, "I");
    else if (row->code != XPSC_APT_BLANK || xpi_text_trim(xpi_text_skip_bom(row->text)).size == 0)
        xpi_put_text(writer->sink, row->text);
    return XPSC_OK;
}

static void put_ending(xpsc_apt_writer *writer, const xpsc_apt_row *row)
{
    static const char *const endings[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < XPI_COUNT_OF(endings); i++) {
        if (xpsc_text_is(row->ending, endings[i])) {
            xpi_put_string(writer->sink, endings[i]);
            if (!writer->options.crlf)
                writer->newline = xpsc_text_of(endings[i]);
            return;
        }
    }
    writer->line_open = writer->copying && row->line && row->text.size;
    if (!writer->line_open)
        xpi_put_text(writer->sink, writer->newline);
}

xpsc_status xpi_apt_put_row(xpsc_apt_writer *writer, const xpsc_apt_row *row)
{
    bool untyped =
        row->code == XPSC_APT_BLANK || row->code == XPSC_APT_ORIGIN || row->code == XPSC_APT_OPAQUE;
    XPI_TRY(untyped ? put_untyped(writer, row) : put_typed(writer, row));
    put_ending(writer, row);
    return XPSC_OK;
}
