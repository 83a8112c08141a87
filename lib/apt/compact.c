/* Dropping what carries nothing: redundant rows, blank lines, padding and spare zeros. */
#include "apt/rewrite.h"

#include "apt/reader.h"
#include "apt/writer.h"
#include "base/text.h"

/* Put a number without the zeros that pad it. Its other digits stay, however many there are. */
static void put_unpadded(xpsc_sink *sink, xpsc_text number)
{
    const char *at = number.data, *end = at + number.size;
    xpi_put(sink, at, *at == '-');
    at += *at == '-' || *at == '+';
    while (at + 1 < end && at[0] == '0' && xpi_is_digit(at[1]))
        at++;
    bool exponent = memchr(at, 'e', (size_t)(end - at)) || memchr(at, 'E', (size_t)(end - at));
    if (*at != '.' && !exponent && memchr(at, '.', (size_t)(end - at))) {
        while (end[-1] == '0')
            end--;
        end -= end[-1] == '.';
    }
    xpi_put_text(sink, xpi_text_between(at, end));
}

/* Pairs, and integers that are really strings of digits, keep their zeros. */
static bool is_plain_number(const xpi_apt_field *field)
{
    return field->type != XPI_APT_PAIR && field->type != XPI_APT_WORD &&
           (field->type != XPI_APT_INTEGER || field->digits == 0);
}

static void put_fields(xpsc_sink *sink, const xpi_apt_schema *schema, int32_t code, xpsc_text rest)
{
    xpi_text_word(&rest);
    xpi_put_uint(sink, (uint64_t)code);
    for (size_t i = 0; i < schema->field_count; i++) {
        const xpi_apt_field *field = &schema->fields[i];
        xpsc_text after = rest, word = xpi_text_word(&after);
        if (field->type == XPI_APT_TEXT || field->type == XPI_APT_STYLES)
            break;
        if (field->since && !xpi_apt_is_present(word, field))
            continue;
        xpi_put_string(sink, " ");
        if (is_plain_number(field))
            put_unpadded(sink, word);
        else
            xpi_put_text(sink, word);
        rest = after;
    }

    /* A last text keeps its trailing blanks, and WorldEditor needs the one after a key. */
    xpsc_text tail = xpi_text_trim(rest);
    bool text = schema->field_count && schema->fields[schema->field_count - 1].type == XPI_APT_TEXT;
    if (tail.size || (code == XPSC_APT_METADATA && rest.size))
        xpi_put_string(sink, " ");
    xpi_put_text(sink,
                 text && tail.size ? xpi_text_between(tail.data, rest.data + rest.size) : tail);
}

static void put_row(xpsc_sink *sink, const xpsc_apt_row *row)
{
    /* A first line stays, since some bytes mean more at the start of a file: a BOM, or gzip's. */
    if (row->code == XPSC_APT_BLANK && row->line > 1)
        return;
    if (row->code > 0)
        put_fields(sink, xpi_apt_schema_of(row->code), row->code, xpi_text_skip_bom(row->text));
    else
        xpi_put_text(sink, row->text);
    xpi_put_text(sink, row->ending);
}

/* Whether merging would drop anything at all: a style or a comment inside a run, or stray text. */
static bool is_delicate(const xpi_apt_chain *chain, const xpi_apt_curves *curves)
{
    if (chain->ignored || chain->rounded || !chain->terminated)
        return true;
    for (size_t i = 0; i < chain->others.count; i++)
        if (chain->others.items[i].code != XPSC_APT_BLANK)
            return true;
    for (size_t i = 0; i < curves->knots.count; i++)
        for (size_t row = curves->knots.items[i].first; row < curves->knots.items[i].last; row++)
            if (chain->rows.items[row].style_count)
                return true;
    for (size_t i = 0; !chain->uniform && i < chain->count; i++) {
        const xpi_apt_node_row *row = &chain->rows.items[i];
        xpsc_text tail = xpi_apt_span(chain, row, row->tail, row->size);
        for (size_t style = 0; style < row->style_count; style++)
            xpi_text_word(&tail);
        if (xpi_text_trim(tail).size)
            return true;
    }
    return false;
}

static void put_chain(xpsc_sink *sink, const xpi_apt_chain *chain, const xpi_apt_curves *curves)
{
    for (size_t i = 0; i < curves->knots.count; i++) {
        const xpi_knot *knot = &curves->knots.items[i];
        xpi_apt_planned_row planned[3];
        size_t rows = xpi_apt_plan_rows(curves->knots.items, curves->knots.count, chain->closed, i,
                                        xpi_apt_encoding_of(chain), planned);
        for (size_t j = 0; j < rows; j++) {
            xpi_put_uint(sink, (uint64_t)planned[j].code);
            if (planned[j].code != XPSC_APT_CONTROL)
                xpi_apt_put_shortest(sink, knot->at);
            if (planned[j].handle != XPI_APT_NO_HANDLE)
                xpi_apt_put_shortest(sink, planned[j].control);
            if (planned[j].styled)
                xpi_apt_put_styles(sink, xpi_apt_styles_of(chain, knot->last));
            xpi_put_text(sink, xpi_apt_ending_of(chain, &chain->rows.items[knot->last]));
        }
    }
}

static xpsc_status compact_all(xpsc_apt_reader *reader, xpsc_sink *sink, xpi_apt_curves *curves,
                               xpsc_error *err)
{
    for (;;) {
        const xpsc_apt_row *row;
        const xpi_apt_chain *chain;
        XPI_TRY(xpi_apt_step(reader, &row, &chain, err));
        if (chain && !chain->ignored)
            XPI_TRY(xpi_apt_knots_of(reader->context, curves, chain, XPI_MERGE_ALTERNATING, err));
        if (!chain)
            put_row(sink, row);
        else if (is_delicate(chain, curves))
            xpi_put_text(sink, chain->text);
        else
            put_chain(sink, chain, curves);
        XPI_TRY(xpi_sink_status(sink, err));
    }
}

xpsc_status xpi_apt_compact(xpsc_source *source, xpsc_sink *sink, xpsc_error *err)
{
    xpi_apt_curves curves = {0};
    xpsc_apt_reader *reader;
    XPI_TRY(xpsc_apt_reader_new(source, NULL, &reader, err));
    xpsc_status status = compact_all(reader, sink, &curves, err);
    xpi_apt_curves_free(reader->context, &curves);
    xpsc_apt_reader_free(reader);
    return status == XPSC_END ? XPSC_OK : status;
}
