/*
 * Reading one chain. It ends with its terminating row, and a ring's closing controls if it has any.
 * As in WorldEditor, rows of other kinds may interrupt it; only the start or end of something else
 * leaves it unterminated. Its text stays in the window until the next step.
 */
#include "apt/reader.h"

#include "base/context.h"
#include "base/text.h"

/* How far to look for the rest of a chain or feature, in bytes. */
#define FURTHEST_LOOK ((size_t)4 << 20)
/* How many rows to make room for before each scan. */
#define BATCH 1024
/* A control may be this far from its vertex, so that its mirror image is an exact decimal too. */
#define LONGEST_HANDLE (560 * XPI_DECIMAL_ONE)

static bool is_passed_over(int32_t code, bool past_others)
{
    return code < 0 || (past_others && xpi_apt_role_of(code) == XPI_APT_ROLE_PLAIN);
}

/* Take lines up to the first that is not passed over, and give its code; 0 if there is none. */
static xpsc_status pass_over(xpsc_apt_reader *reader, const char **keep, bool past_others,
                             int32_t *code)
{
    xpi_lines *lines = &reader->lines;
    for (size_t passed = 0; passed <= FURTHEST_LOOK;) {
        const char *rest;
        xpi_line line;
        xpsc_status status =
            lines->next < lines->end ? XPSC_OK : xpi_lines_refill(lines, keep, &reader->failure);
        if (status == XPSC_END)
            break;
        XPI_TRY(status);
        *code = xpi_apt_parse_code(lines->next, &rest);
        if (!is_passed_over(*code, past_others))
            return XPSC_OK;
        XPI_TRY(xpi_lines_take(lines, &line, &reader->failure));
        passed += line.text.size + line.ending;
    }
    *code = 0;
    return XPSC_OK;
}

xpsc_status xpi_apt_peek_code(xpsc_apt_reader *reader, const char **keep, bool past_others,
                              int32_t *code)
{
    xpi_lines *lines = &reader->lines;
    const char *here = lines->next;
    uint64_t number = lines->number;
    keep = keep ? keep : &here;
    size_t kept = (size_t)(lines->next - *keep);

    xpsc_status status = pass_over(reader, keep, past_others, code);
    lines->next = *keep + kept;
    lines->number = number;
    return status;
}

/* An error in the chain, which ends the reading unless the caller wants to hear of them all. */
static xpsc_status complain(xpsc_apt_reader *reader)
{
    if (!reader->keep_going)
        return reader->failure.status;
    xpi_report(reader->context, &reader->failure);
    reader->failure.status = XPSC_OK;
    reader->chain.broken = true;
    return XPSC_OK;
}

static xpsc_status reject(xpsc_apt_reader *reader, size_t index, const char *code,
                          const char *cause, const char *remedy)
{
    const xpi_apt_chain *chain = &reader->chain;
    xpi_describe(&reader->failure, XPSC_E_DATA,
                 xpi_apt_line(reader, chain->line + chain->rows.items[index].line), code, remedy,
                 "%s", cause);
    return complain(reader);
}

/* The end of the word after next. */
static uint32_t after_pair(xpsc_text line, uint32_t from)
{
    xpsc_text rest = {line.data + from, line.size - from};
    xpi_text_word(&rest);
    xpi_text_word(&rest);
    return (uint32_t)(line.size - rest.size);
}

static xpsc_status judge_fault(xpsc_apt_reader *reader, const xpi_apt_fault *fault,
                               const xpsc_apt_row *row)
{
    xpi_apt_chain *chain = &reader->chain;
    bool surplus = row->code == XPSC_APT_CONTROL && fault->kind == XPI_APT_EXTRA_TEXT;
    if (!surplus && !xpi_apt_is_fatal(fault))
        return xpi_apt_warn_of(reader, fault, row);

    chain->rows.items[chain->count - 1].malformed = true;
    if (surplus)
        return reject(reader, chain->count - 1, "control-styles",
                      "a control (row 117) has more than a latitude and a longitude",
                      "put styles on the vertex before it");
    xpi_apt_describe_fault(fault, row, reader->name, XPSC_E_DATA, &reader->failure);
    return complain(reader);
}

/* Take the next line, a node row of any spelling. */
static xpsc_status take_unusual_node(xpsc_apt_reader *reader)
{
    xpi_apt_chain *chain = &reader->chain;
    xpi_apt_fault fault;
    xpi_line line;
    const char *rest;
    XPI_TRY(xpi_lines_take(&reader->lines, &line, &reader->failure));
    if (chain->styles.count > UINT32_MAX / 2)
        return xpi_fail_limit(reader->context, XPSC_LIMIT_CHAIN, xpi_apt_line(reader, chain->line),
                              &reader->failure);
    XPI_TRY(XPI_RESERVE(reader->context, chain->styles, chain->styles.count + line.text.size / 2,
                        &reader->failure));

    xpsc_apt_row row = {.line = reader->lines.number, .text = line.text};
    size_t first_style = chain->styles.count;
    row.code = xpi_apt_parse_code(xpi_text_skip_bom(line.text).data, &rest);
    reader->parse_fields(xpi_apt_schema_of(row.code),
                         xpi_text_between(rest, line.text.data + line.text.size), &row,
                         &chain->styles, &fault);

    bool bezier = xpi_apt_is_bezier(row.code);
    const xpsc_apt_node *node = &row.as.node;
    xpsc_apt_position control = bezier ? node->control : node->at;
    xpi_apt_node_row *stored = &chain->rows.items[chain->count];
    *stored = (xpi_apt_node_row){
        .start = (size_t)(line.text.data - chain->text.data),
        .pair = (uint32_t)(rest - line.text.data),
        .size = (uint32_t)line.text.size,
        .line = (uint32_t)(row.line - chain->line),
        .first_style = (uint32_t)first_style,
        .style_count = (uint32_t)(chain->styles.count - first_style),
        .code = (uint8_t)row.code,
        .ending = (uint8_t)line.ending,
    };
    stored->second = after_pair(line.text, stored->pair);
    stored->tail = bezier ? after_pair(line.text, stored->second) : stored->second;
    chain->nodes.items[chain->count++] = (xpi_node){
        .at = {node->at.lon, node->at.lat},
        .control = {control.lon, control.lat},
        .points = bezier ? 2 : 1,
        .marked = stored->style_count || fault.kind == XPI_APT_EXTRA_TEXT,
    };
    chain->codes |= XPI_APT_CODE_BIT(row.code);
    chain->rounded |= fault.rounded;
    chain->uniform = false;
    return fault.kind == XPI_APT_NO_FAULT ? XPSC_OK : judge_fault(reader, &fault, &row);
}

/* Take the next line, which is a node row, and up to `most` in all. */
static xpsc_status take_nodes(xpsc_apt_reader *reader, size_t most)
{
    const xpsc_context *context = reader->context;
    xpi_apt_chain *chain = &reader->chain;
    xpi_lines *lines = &reader->lines;
    xpsc_error *err = &reader->failure;
    XPI_TRY(XPI_RESERVE(context, chain->rows, chain->count + most, err));
    XPI_TRY(XPI_RESERVE(context, chain->nodes, chain->count + most, err));
    XPI_TRY(XPI_RESERVE(context, chain->styles, chain->styles.count + most * XPI_APT_QUICK_STYLES,
                        err));

    if (XPI_UNLIKELY(xpi_apt_scan_nodes(chain, lines, most) == 0)) {
        chain->uniform &= chain->count == 0;
        if (!xpi_apt_learn_pattern(&chain->pattern, lines->next + 3) ||
            xpi_apt_scan_nodes(chain, lines, most) == 0)
            XPI_TRY(take_unusual_node(reader));
    }
    if (XPI_UNLIKELY(lines->number - chain->line >= context->limits[XPSC_LIMIT_CHAIN]))
        return xpi_fail_limit(context, XPSC_LIMIT_CHAIN, xpi_apt_line(reader, chain->line), err);
    return XPSC_OK;
}

/* Move up to the next row of the chain, if it has one. After its terminator that is a control. */
static xpsc_status find_more(xpsc_apt_reader *reader, bool *found)
{
    xpi_apt_chain *chain = &reader->chain;
    int32_t code;
    XPI_TRY(xpi_apt_peek_code(reader, &chain->text.data, !chain->terminated, &code));
    *found =
        chain->terminated ? code == XPSC_APT_CONTROL : xpi_apt_role_of(code) == XPI_APT_ROLE_NODE;
    return *found ? pass_over(reader, &chain->text.data, true, &code) : XPSC_OK;
}

static xpsc_status take_rows(xpsc_apt_reader *reader)
{
    xpi_apt_chain *chain = &reader->chain;
    for (bool more = true; more;) {
        XPI_TRY(take_nodes(reader, chain->terminated ? 1 : BATCH));
        int32_t last = chain->rows.items[chain->count - 1].code;
        chain->terminated |= xpi_apt_terminates(last);
        chain->closed = last != XPSC_APT_STRING_END && last != XPSC_APT_BEZIER_STRING_END;
        if (!chain->closed)
            break;
        XPI_TRY(find_more(reader, &more));
    }
    chain->text.size = (size_t)(reader->lines.next - chain->text.data);
    return XPSC_OK;
}

/* Warn if a row that has nothing to do with the feature has come since its last node. */
static xpsc_status resume_feature(xpsc_apt_reader *reader, uint64_t line)
{
    uint64_t intruder = reader->intruder;
    reader->intruder = reader->waiting_header = 0;
    if (XPI_LIKELY(intruder == 0) || !reader->in_feature)
        return XPSC_OK;
    return xpi_warn(reader->context, &reader->failure, xpi_apt_line(reader, line),
                    "interrupted-feature", "keep a feature's header and nodes together",
                    "this node continues a feature that line %" PRIu64 " interrupted", intruder);
}

/* Parse the lines between the rows. A node that they follow cannot be merged into the next. */
static xpsc_status read_others(xpsc_apt_reader *reader)
{
    xpi_apt_chain *chain = &reader->chain;
    for (size_t i = 1; i < chain->count; i++) {
        xpsc_text gap = xpi_apt_gap_before(chain, i);
        xpi_lines between = reader->lines;
        between.next = gap.data;
        between.end = gap.data + gap.size;
        between.number = chain->line + chain->rows.items[i - 1].line;
        chain->nodes.items[i - 1].marked |= gap.size > 0;

        while (between.next < between.end) {
            const char *rest;
            xpi_line line;
            int32_t code = xpi_apt_parse_code(between.next, &rest);
            XPI_TRY(xpi_lines_take(&between, &line, &reader->failure));
            XPI_TRY(XPI_RESERVE(reader->context, chain->others, chain->others.count + 1,
                                &reader->failure));
            XPI_TRY(xpi_apt_read_row(reader, line, between.number, code, rest,
                                     &chain->others.items[chain->others.count++]));
        }
        XPI_TRY(resume_feature(reader, between.number + 1));
    }
    return XPSC_OK;
}

static xpsc_status check_controls(xpsc_apt_reader *reader)
{
    const xpi_apt_chain *chain = &reader->chain;
    xpi_apt_curves *curves = &reader->feature.curves;
    size_t controls, fault = 0;
    if (xpi_apt_has_beziers(chain)) {
        bool vc = false, legacy = false;
        for (; !(vc && legacy); fault++) {
            vc |= chain->rows.items[fault].code == XPSC_APT_CONTROL;
            legacy |= xpi_apt_is_bezier(chain->rows.items[fault].code);
        }
        return reject(reader, fault - 1, "mixed-chain",
                      "the chain has both controls (row 117) and Bezier nodes (112, 114 or 116)",
                      "write the whole chain in one encoding");
    }

    XPI_TRY(xpi_apt_points_of(reader->context, curves, chain, &reader->failure));
    fault = xpi_points_fault(curves->points.items, chain->count, chain->closed, &controls);
    if (fault == chain->count)
        return XPSC_OK;
    if (fault == 0)
        return reject(reader, 0, "stray-control", "a control (row 117) has no vertex before it",
                      "start each chain with a vertex; controls follow a 113 but never a 115");
    char cause[96];
    snprintf(cause, sizeof cause, "%zu control%s (row 117) between two vertices", controls,
             controls == 1 ? " stands" : "s stand");
    return reject(reader, fault, "control-count", cause,
                  controls == 1 ? "add a second, on the vertex if that end has no handle"
                                : "leave exactly two, or none for a straight segment");
}

static bool is_too_far(xpi_xy control, xpi_xy vertex)
{
    uint64_t x = (uint64_t)control.x - (uint64_t)vertex.x,
             y = (uint64_t)control.y - (uint64_t)vertex.y;
    return (control.x < vertex.x ? -x : x) > LONGEST_HANDLE ||
           (control.y < vertex.y ? -y : y) > LONGEST_HANDLE;
}

/* Only a chain with an unusual row can have a control that is far off the map. */
static xpsc_status check_handles(xpsc_apt_reader *reader)
{
    const xpi_apt_chain *chain = &reader->chain;
    const xpi_node *nodes = chain->nodes.items;
    for (size_t i = 0; i < chain->count; i++) {
        size_t vertex = i;
        if (chain->rows.items[i].code == XPSC_APT_CONTROL)
            vertex =
                chain->rows.items[i - 1].code == XPSC_APT_CONTROL ? (i + 1) % chain->count : i - 1;
        if (is_too_far(nodes[i].control, nodes[vertex].at))
            return reject(reader, i, "bad-number", "a control is over 560 degrees from its vertex",
                          "correct it; positions are in degrees");
    }
    return XPSC_OK;
}

xpsc_status xpi_apt_read_chain(xpsc_apt_reader *reader)
{
    xpi_apt_chain *chain = &reader->chain;
    chain->text.data = reader->lines.next;
    chain->line = reader->lines.number + 1;
    chain->count = chain->styles.count = chain->others.count = chain->codes = 0;
    chain->terminated = chain->broken = chain->rounded = false;
    chain->uniform = true;

    if (XPI_UNLIKELY(!reader->in_feature)) {
        XPI_TRY(xpi_apt_leave_header(reader, chain->line));
        XPI_TRY(xpi_warn(reader->context, &reader->failure, xpi_apt_line(reader, chain->line),
                         "orphan-node", "put a row 110, 120 or 130 before it",
                         "this node belongs to no pavement, line or boundary"));
    }
    XPI_TRY(resume_feature(reader, chain->line));
    XPI_TRY(take_rows(reader));

    if (XPI_UNLIKELY(reader->lines.number + 1 - chain->line != chain->count))
        XPI_TRY(read_others(reader));
    if (xpi_apt_has_controls(chain))
        XPI_TRY(check_controls(reader));
    if (XPI_UNLIKELY(!chain->uniform) && !chain->broken)
        XPI_TRY(check_handles(reader));
    if (XPI_LIKELY(chain->terminated))
        return XPSC_OK;
    return xpi_warn(reader->context, &reader->failure, xpi_apt_line(reader, reader->lines.number),
                    "unclosed-chain", "make its last vertex a row 113 or 114, or 115 or 116",
                    "the chain has no closing row, so it is read as a ring");
}
