/* The reader: rows outside chains, the structure of the file, and chains handed out row by row. */
#include "apt/reader.h"

#include "base/context.h"
#include "base/text.h"

xpsc_status xpi_apt_fragment_reader(xpsc_source *source, xpsc_apt_reader **reader, xpsc_error *err)
{
    xpsc_apt_reader *made = *reader = xpi_alloc_zeroed(xpi_source_context(source), 1, sizeof *made);
    if (!made)
        return xpi_fail_memory(err);
    made->context = xpi_source_context(source);
    made->name = xpsc_source_name(source);
    made->stage = XPI_APT_IN_BODY;
    made->pause_from = UINT64_MAX;
    made->chain.newline = xpsc_text_of("\n");
    xpi_lines_init(&made->lines, source);
    made->parse_fields = xpi_apt_choose_parser(made->lines.simd);
    return XPSC_OK;
}

void xpi_apt_resume(xpsc_apt_reader *part, const xpsc_apt_reader *whole,
                    const xpsc_context *context)
{
    part->context = context;
    part->stage = whole->stage;
    part->version = whole->version;
    part->chain.newline = whole->chain.newline;
    part->origin_repeated = part->in_feature = false;
    part->waiting_header = 0;
    part->failure.status = XPSC_OK;
}

xpsc_status xpsc_apt_reader_new(xpsc_source *source, const xpsc_apt_read_options *options,
                                xpsc_apt_reader **reader, xpsc_error *err)
{
    xpsc_apt_read_options settings;
    xpsc_format format;
    XPI_NEED(reader, err);
    *reader = NULL;
    XPI_NEED(source, err);
    XPI_TRY(xpi_sized_read(&settings, sizeof settings, options, err));
    XPI_TRY(xpsc_source_identify(source, &format, NULL, err));
    if (format != XPSC_FORMAT_APT)
        return xpi_source_refuse(source, "an apt.dat file", err);
    XPI_TRY(xpi_apt_fragment_reader(source, reader, err));
    (*reader)->stage = XPI_APT_IN_HEADER;
    (*reader)->keep_going = settings.keep_going;
    return XPSC_OK;
}

void xpsc_apt_reader_free(xpsc_apt_reader *reader)
{
    if (!reader)
        return;
    const xpsc_context *context = reader->context;
    xpi_apt_chain *chain = &reader->chain;
    xpi_apt_feature_store *feature = &reader->feature;
    void *const blocks[] = {
        chain->rows.items,     chain->nodes.items,    chain->styles.items,  chain->others.items,
        feature->text.items,   feature->paths.items,  feature->exact.items, feature->lines.items,
        feature->styles.items, feature->others.items,
    };
    for (size_t i = 0; i < XPI_COUNT_OF(blocks); i++)
        xpi_free(context, blocks[i]);
    xpi_apt_curves_free(context, &feature->curves);
    xpi_arena_free(context, &feature->arena);
    xpi_lines_free(&reader->lines);
    xpi_free(context, reader);
}

int32_t xpsc_apt_reader_version(const xpsc_apt_reader *reader)
{
    return reader ? reader->version : 0;
}

xpsc_status xpi_apt_warn_of(xpsc_apt_reader *reader, const xpi_apt_fault *fault,
                            const xpsc_apt_row *row)
{
    xpsc_diagnostic warning;
    xpi_apt_describe_fault(fault, row, reader->name, XPSC_OK, &warning);
    return xpi_warn(reader->context, &reader->failure,
                    xpi_at_line(reader->name, warning.line, warning.column), warning.code,
                    warning.remedy, "%s", warning.message);
}

/* Warn if a row code came after the version that the file declares. */
static xpsc_status check_version(xpsc_apt_reader *reader, int32_t code, uint64_t line)
{
    if (reader->version == 0 || reader->version >= xpi_apt_accepted_since(code))
        return XPSC_OK;
    return xpi_warn(reader->context, &reader->failure, xpi_apt_line(reader, line), "row-too-new",
                    "raise the version on line 2",
                    "row %d came with version %d, but the file is version %d", (int)code,
                    xpi_apt_schema_of(code)->since, (int)reader->version);
}

XPI_COLD static xpsc_status read_unknown(xpsc_apt_reader *reader, xpsc_apt_row *row)
{
    xpsc_text rest = row->text, word = xpi_text_word(&rest);
    xpi_apt_make_opaque(row, row->code);
    return xpi_warn(reader->context, &reader->failure, xpi_apt_line(reader, row->line),
                    "unknown-row",
                    xpi_apt_remedy_for(word, "correct the row's code, or remove the line"),
                    "'%.*s' is not a row code, so the line is kept but not read", XPI_QUOTE(word));
}

XPI_COLD static xpsc_status warn_after_end(xpsc_apt_reader *reader, uint64_t line)
{
    if (reader->stage == XPI_APT_AFTER_END_WARNED)
        return XPSC_OK;
    reader->stage = XPI_APT_AFTER_END_WARNED;
    return xpi_warn(reader->context, &reader->failure, xpi_apt_line(reader, line), "after-end",
                    "remove them, or move the 99 to the last line",
                    "the lines from here on follow the 99, so X-Plane ignores them");
}

/* Nothing after the 99 can be wrong, so a fault there only marks the chain as broken. */
XPI_COLD static xpsc_status read_ignored_chain(xpsc_apt_reader *reader)
{
    const xpsc_context *context = reader->context, quiet = xpi_quiet_context(context);
    bool keep_going = reader->keep_going;
    XPI_TRY(warn_after_end(reader, reader->lines.number + 1));
    reader->context = &quiet;
    reader->keep_going = true;
    xpsc_status status = xpi_apt_read_chain(reader);
    reader->context = context;
    reader->keep_going = keep_going;
    return status;
}

XPI_INLINE xpsc_status end_feature(xpsc_apt_reader *reader)
{
    uint64_t header = reader->waiting_header;
    reader->waiting_header = reader->intruder = 0;
    reader->in_feature = false;
    if (XPI_LIKELY(header == 0))
        return XPSC_OK;
    return xpi_warn(reader->context, &reader->failure, xpi_apt_line(reader, header),
                    "empty-feature", "add its nodes, or remove it",
                    "this pavement, line or boundary has no nodes");
}

XPI_INLINE xpsc_status follow_structure(xpsc_apt_reader *reader, xpi_apt_role role, uint64_t line)
{
    if (role == XPI_APT_ROLE_PLAIN) {
        reader->intruder = reader->intruder ? reader->intruder : line;
        return XPSC_OK;
    }
    XPI_TRY(end_feature(reader));
    if (role == XPI_APT_ROLE_FEATURE) {
        reader->in_feature = true;
        reader->waiting_header = line;
    } else if (role == XPI_APT_ROLE_END) {
        reader->stage = XPI_APT_AFTER_END;
    }
    return XPSC_OK;
}

XPI_INLINE xpsc_status read_row(xpsc_apt_reader *reader, xpi_line line, uint64_t number,
                                int32_t code, const char *rest, xpsc_apt_row *row)
{
    const char *end = line.text.data + line.text.size;
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    xpi_apt_fault fault;
    row->code = code;
    row->line = number;
    row->text = line.text;
    row->ending = (xpsc_text){end, line.ending};

    if (code == XPSC_APT_COMMENT)
        reader->parse_fields(xpi_apt_comment_schema, xpi_text_between(rest, end), row, NULL,
                             &fault);
    if (code < 0)
        return XPSC_OK;
    if (XPI_UNLIKELY(reader->stage != XPI_APT_IN_BODY || !schema || reader->origin_repeated)) {
        bool taken;
        if (reader->stage >= XPI_APT_AFTER_END) {
            xpi_apt_make_opaque(row, 0);
            return warn_after_end(reader, number);
        }
        XPI_TRY(xpi_apt_read_header(reader, row, &taken));
        if (taken || !schema)
            return taken ? XPSC_OK : read_unknown(reader, row);
    }

    XPI_TRY(follow_structure(reader, (xpi_apt_role)schema->role, number));
    if (code == XPSC_APT_TRUCK_EDGE)
        row->as.edge.kind = xpsc_text_of("");
    else if (code == XPSC_APT_JETWAY_OBJECT)
        row->as.object.more = xpsc_text_of("");
    reader->parse_fields(schema, xpi_text_between(rest, end), row, NULL, &fault);
    if (XPI_UNLIKELY(fault.kind != XPI_APT_NO_FAULT)) {
        if (xpi_apt_is_fatal(&fault))
            xpi_apt_make_opaque(row, code);
        return xpi_apt_warn_of(reader, &fault, row);
    }
    return XPI_LIKELY(schema->since <= reader->version) ? XPSC_OK
                                                        : check_version(reader, code, number);
}

xpsc_status xpi_apt_read_row(xpsc_apt_reader *reader, xpi_line line, uint64_t number, int32_t code,
                             const char *rest, xpsc_apt_row *row)
{
    return read_row(reader, line, number, code, rest, row);
}

static xpsc_status step(xpsc_apt_reader *reader, const xpsc_apt_row **row,
                        const xpi_apt_chain **chain)
{
    xpi_lines *lines = &reader->lines;
    const char *rest;
    xpi_line line;
    if (XPI_UNLIKELY(lines->next == lines->end)) {
        xpsc_status status = xpi_lines_refill(lines, NULL, &reader->failure);
        if (status == XPSC_END)
            XPI_TRY(end_feature(reader));
        XPI_TRY(status);
    }

    int32_t code = xpi_apt_next_code(reader, &rest);
    xpi_apt_role role = xpi_apt_role_of(code);
    if (role == XPI_APT_ROLE_NODE) {
        reader->chain.ignored = reader->stage >= XPI_APT_AFTER_END;
        XPI_TRY(reader->chain.ignored ? read_ignored_chain(reader) : xpi_apt_read_chain(reader));
        *chain = &reader->chain;
        return XPSC_OK;
    }
    if (XPI_UNLIKELY(role == XPI_APT_ROLE_AIRPORT &&
                     xpi_apt_offset(reader) >= reader->pause_from) &&
        reader->stage == XPI_APT_IN_BODY) {
        XPI_TRY(end_feature(reader));
        return XPSC_END;
    }
    XPI_TRY(xpi_lines_take(lines, &line, &reader->failure));
    if (XPI_UNLIKELY(reader->stage == XPI_APT_IN_HEADER && lines->number == 1))
        reader->chain.newline = xpi_lines_newline(line);
    XPI_TRY(read_row(reader, line, lines->number, code, rest, &reader->row));
    *row = &reader->row;
    return XPSC_OK;
}

xpsc_status xpi_apt_step(xpsc_apt_reader *reader, const xpsc_apt_row **row,
                         const xpi_apt_chain **chain, xpsc_error *err)
{
    *row = NULL;
    *chain = NULL;
    reader->chain.count = reader->next_node = 0;
    XPI_TRY(xpi_rethrow(&reader->failure, err));
    xpsc_status status = step(reader, row, chain);
    reader->next_node = reader->chain.count;
    if (status > XPSC_END)
        xpi_rethrow(&reader->failure, err);
    return status;
}

static const xpsc_apt_row *next_in_chain(xpsc_apt_reader *reader)
{
    const xpi_apt_chain *chain = &reader->chain;
    const xpi_apt_node_row *stored = &chain->rows.items[reader->next_node];
    const xpi_node *node = &chain->nodes.items[reader->next_node];
    xpsc_apt_row *row = &reader->row;
    uint64_t line = chain->line + stored->line;
    if (reader->next_other < chain->others.count &&
        chain->others.items[reader->next_other].line < line)
        return &chain->others.items[reader->next_other++];

    row->code = stored->code;
    row->line = line;
    row->text = xpi_apt_span(chain, stored, 0, stored->size);
    row->ending = xpi_apt_span(chain, stored, stored->size, stored->size + stored->ending);
    row->as.node =
        (xpsc_apt_node){xpi_apt_position_of(node->at), xpi_apt_position_of(node->control),
                        xpi_apt_styles_of(chain, reader->next_node++)};
    if (stored->malformed || chain->ignored)
        xpi_apt_make_opaque(row, chain->ignored ? 0 : stored->code);
    return row;
}

xpsc_status xpsc_apt_next(xpsc_apt_reader *reader, const xpsc_apt_row **row, xpsc_error *err)
{
    XPI_NEED(reader && row, err);
    if (!xpi_apt_inside_chain(reader)) {
        const xpi_apt_chain *chain;
        XPI_TRY(xpi_apt_step(reader, row, &chain, err));
        if (!chain)
            return XPSC_OK;
        reader->next_node = reader->next_other = 0;
    }
    *row = next_in_chain(reader);
    return XPSC_OK;
}
