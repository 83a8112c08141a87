/* A field's value on its way out: whether it can be written, and its text. */
#include "apt/writer.h"

#include "base/number.h"
#include "base/text.h"
#include <math.h>

static bool has_any_of(xpsc_text text, const char *bytes)
{
    for (size_t i = 0; i < text.size; i++)
        if (strchr(bytes, text.data[i])) /* A NUL matches too. */
            return true;
    return false;
}

static const char *text_fault(xpsc_text text, xpi_apt_type type)
{
    if (text.size && !text.data)
        return "has a size but no data";
    if (has_any_of(text, "\r\n"))
        return "has a line break or a NUL";
    if (type == XPI_APT_WORD && (text.size == 0 || has_any_of(text, " \t")))
        return "must be one word";
    return text.size && xpi_is_blank(*text.data) ? "starts with a blank, which would be lost"
                                                 : NULL;
}

static const char *value_fault(const xpsc_apt_row *row, const xpi_apt_field *field)
{
    const void *value = xpi_apt_value(row, field);
    switch ((xpi_apt_type)field->type) {
    case XPI_APT_INTEGER:
        return *(const int32_t *)value == INT32_MIN ? "is too large" : NULL;
    case XPI_APT_REAL:
        return isfinite(*(const double *)value) ? NULL : "is not finite";
    case XPI_APT_LATITUDE:
    case XPI_APT_LONGITUDE: {
        uint64_t edge = xpi_apt_is_control_field(row->code, field) ? 540 * XPI_DECIMAL_ONE
                                                                   : xpi_apt_map_edge(field);
        return xpi_magnitude(*(const xpsc_degrees *)value) > edge ? "is off the map" : NULL;
    }
    case XPI_APT_PAIR: {
        const xpsc_apt_pair *pair = value;
        return pair->named < 0 || pair->other < 0 ? "is negative" : NULL;
    }
    case XPI_APT_WORD:
    case XPI_APT_TEXT:
        return text_fault(*(const xpsc_text *)value, (xpi_apt_type)field->type);
    case XPI_APT_STYLES: {
        const xpsc_apt_styles *styles = value;
        return styles->count && !styles->values ? "has a count but no values" : NULL;
    }
    }
    return NULL;
}

static xpsc_status too_new(xpsc_apt_writer *writer, const xpsc_apt_row *row, const char *field,
                           int32_t since)
{
    return xpi_fail(&writer->failure, XPSC_E_UNSUPPORTED, xpi_in_file(xpi_sink_name(writer->sink)),
                    "row-too-new", "write a newer version, or leave it out",
                    "%s%s%srow %d (%s) needs version %d, and version %d is being written",
                    field ? "this " : "", field ? field : "", field ? " of " : "", (int)row->code,
                    xpsc_apt_code_name(row->code), (int)since, (int)writer->version);
}

xpsc_status xpi_apt_check_row(xpsc_apt_writer *writer, const xpsc_apt_row *row,
                              const xpsc_apt_row *as_read)
{
    const xpi_apt_schema *schema = xpi_apt_fields_of(row);
    /* What a file already had may stay, unless the caller named the version. */
    bool judged = writer->version && (!as_read || writer->options.version);
    if (judged && schema->since > writer->version)
        return too_new(writer, row, NULL, schema->since);

    for (size_t i = 0; i < schema->field_count; i++) {
        const xpi_apt_field *field = &schema->fields[i];
        bool changed = !as_read || !xpi_apt_field_equal(row, as_read, field);
        const char *fault = changed ? value_fault(row, field) : NULL;
        if (fault)
            return xpi_fail(&writer->failure, XPSC_E_ARGUMENT,
                            xpi_in_file(xpi_sink_name(writer->sink)), "bad-field",
                            "correct the value", "the field %s of the %s row %s", field->name,
                            schema->name, fault);
        /* WorldEditor reads a type of light that is newer than its file. */
        if ((judged || (changed && writer->version)) && row->code != XPSC_APT_FIXTURE &&
            xpi_apt_value_since(row, field) > writer->version)
            return too_new(writer, row, field->name, xpi_apt_value_since(row, field));
    }
    return XPSC_OK;
}

xpsc_status xpi_apt_vet_row(xpsc_apt_writer *writer, const xpsc_apt_row *row, bool unchanged)
{
    xpi_apt_flaw flaw;
    bool misplaced = xpi_apt_follow_row(&writer->history, xpi_apt_written_code(row), &flaw);
    if ((unchanged && writer->copying && !writer->foreign) || writer->ended ||
        !(misplaced || xpi_apt_find_flaw(row, &flaw) ||
          xpi_apt_is_too_new(row, writer->version, &flaw)))
        return XPSC_OK;
    return xpi_warn(writer->context, &writer->failure, xpi_in_file(xpi_sink_name(writer->sink)),
                    flaw.code, flaw.remedy, "%s, so WorldEditor may reject the file", flaw.cause);
}

/* At least `decimals` decimals, and as many more as it takes to read back the same. */
static void put_real(xpsc_sink *sink, double value, unsigned decimals)
{
    char *out = xpi_sink_reserve(sink, XPI_NUMBER_MAX),
         *end = xpi_format_fixed(out, value, decimals);
    double read;
    if (!xpi_parse_double(out, end, &read) || read != value)
        end = xpi_format_shortest(out, value);
    xpi_sink_advance(sink, end);
}

void xpi_apt_put_styles(xpsc_sink *sink, xpsc_apt_styles styles)
{
    for (size_t i = 0; i < styles.count; i++) {
        char *out = xpi_sink_reserve(sink, 1 + XPI_NUMBER_MAX);
        *out = ' ';
        xpi_sink_advance(sink, xpi_format_int(out + 1, styles.values[i]));
    }
}

void xpi_apt_put_value(xpsc_sink *sink, const xpsc_apt_row *row, const xpi_apt_field *field)
{
    const void *value = xpi_apt_value(row, field);
    if (field->type == XPI_APT_INTEGER)
        xpi_put_format(sink, "%0*d", field->digits, (int)*(const int32_t *)value);
    else if (field->type == XPI_APT_REAL)
        put_real(sink, *(const double *)value, field->digits);
    else if (field->type == XPI_APT_PAIR)
        xpi_put_format(sink, "%04d.%04d", (int)((const xpsc_apt_pair *)value)->named,
                       (int)((const xpsc_apt_pair *)value)->other);
    else
        xpi_put_text(sink, *(const xpsc_text *)value);
}
