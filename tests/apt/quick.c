/* The quick ways to read a row, portable and vector, against the general one. */
#include "cases.h"

#include "apt/chain.h"
#include <stdio.h>

typedef struct line {
    char text[4096];
    size_t size;
} line;

static void put(line *out, char byte, uint64_t count)
{
    memset(out->text + out->size, byte, count);
    out->size += count;
}

static void put_digits(line *out, test_random *random, uint64_t count)
{
    for (; count > 0; count--)
        put(out, (char)('0' + random_below(random, 10)), 1);
}

/* One time in `rarity` any number below `unusual`, and otherwise one from 1 to `usual`. */
static uint64_t length(test_random *random, uint64_t rarity, uint64_t usual, uint64_t unusual)
{
    return random_below(random, rarity) ? 1 + random_below(random, usual)
                                        : random_below(random, unusual);
}

static void put_number(line *out, test_random *random, xpi_apt_type type)
{
    bool whole = type == XPI_APT_INTEGER || type == XPI_APT_STYLES;
    put(out, random_below(random, 20) ? ' ' : '\t', 1 + length(random, 50, 2, 70));
    put(out, '-', random_below(random, type == XPI_APT_LONGITUDE ? 2 : 10) == 0);
    put_digits(out, random, length(random, 12, 2, type == XPI_APT_WORD ? 80 : 11));
    if (whole == (random_below(random, 30) == 0)) {
        put(out, '.', 1);
        put_digits(out, random, length(random, 12, 8, 11));
    }
}

/* The neighbours of the digits are among these, in both halves of the byte's range. */
static void spoil(line *out, test_random *random)
{
    static const char bytes[] = "/:.-+,e \xb0\xb9\x10";
    out->text[random_below(random, out->size)] = bytes[random_below(random, sizeof bytes)];
}

/* What follows the line end must not matter. */
static xpsc_text finish(line *out)
{
    out->text[out->size] = '\n';
    memset(out->text + out->size + 1, '7', XPI_LINES_PADDING);
    return (xpsc_text){out->text, out->size};
}

typedef struct reading {
    xpsc_apt_row row;
    xpi_apt_fault fault;
    int32_t styles[sizeof(line) / 2];
} reading;

static void parse_slowly(const xpi_apt_schema *schema, xpsc_text rest, xpsc_apt_row *row,
                         xpi_apt_style_list *styles, xpi_apt_fault *fault)
{
    const char *at = rest.data, *end = at + rest.size;
    for (size_t i = 0; i < schema->field_count && !xpi_apt_is_fatal(fault); i++) {
        const xpi_apt_field *field = &schema->fields[i];
        if (field->type == XPI_APT_TEXT) {
            *(xpsc_text *)xpi_apt_slot(row, field) = xpi_text_between(xpi_skip_blanks(at), end);
            return;
        }
        at = xpi_apt_parse_field(at, field, row, styles, fault);
    }
    at = xpi_skip_blanks(at);
    if (at < end)
        xpi_apt_note_fault(fault, XPI_APT_EXTRA_TEXT, NULL, xpi_text_between(at, end));
}

static void read_with(xpi_apt_fields_parser *parse, int32_t code, xpsc_text text, reading *result)
{
    xpi_apt_style_list styles = {.items = result->styles};
    result->row = (xpsc_apt_row){.code = code};
    result->fault = (xpi_apt_fault){0};
    parse(xpi_apt_schema_of(code), text, &result->row, &styles, &result->fault);
}

START_TEST(fields_read_as_in_the_general_way)
{
    xpi_apt_fields_parser *parse = xpi_apt_choose_parser(_i ? xpi_cpu_simd() : XPI_SIMD_NONE);
    test_random random = {1};
    size_t understood = 0, refused = 0;
    for (int32_t code = 1; code <= XPI_APT_LAST_CODE; code++) {
        const xpi_apt_schema *schema = xpi_apt_schema_of(code);
        for (int round = 0; schema && round < 1000; round++) {
            line made;
            reading quick, slow;
            made.size = 0;
            size_t count =
                schema->field_count + (round % 10 == 1) - (round % 10 == 2 && code != 99);
            for (size_t i = 0; i < count; i++)
                put_number(&made, &random,
                           i < schema->field_count ? schema->fields[i].type : XPI_APT_INTEGER);
            if (made.size && round % 4 == 0)
                spoil(&made, &random);

            read_with(parse, code, finish(&made), &quick);
            read_with(parse_slowly, code, finish(&made), &slow);
            REQUIRE(quick.fault.kind == slow.fault.kind && quick.fault.field == slow.fault.field);
            REQUIRE(xpi_text_equal(quick.fault.word, slow.fault.word));
            REQUIRE(xpi_apt_is_fatal(&slow.fault) || xpi_apt_rows_equal(&quick.row, &slow.row));
            ++*(xpi_apt_is_fatal(&slow.fault) ? &refused : &understood);
        }
    }
    ck_assert(understood > 30000 && refused > 5000);
}
END_TEST

/* Scan one row 112 by the pattern, and give whether it was taken. */
static bool scan_row(const xpi_apt_pattern *pattern, xpsc_text row, xpi_simd simd, xpi_node *node)
{
    xpi_apt_node_row stored;
    int32_t styles[XPI_APT_QUICK_STYLES];
    xpi_lines lines = {
        .next = row.data, .end = row.data + row.size + 2, .simd = simd, .longest = UINT64_MAX};
    xpi_apt_chain chain = {
        .text = row,
        .rows.items = &stored,
        .nodes.items = node,
        .styles.items = styles,
        .pattern = *pattern,
    };
    return xpi_apt_scan_nodes(&chain, &lines, 1) == 1;
}

START_TEST(nodes_read_as_in_the_general_way)
{
    test_random random = {2};
    size_t taken = 0, left = 0;
    for (int round = 0; round < 50000; round++) {
        line made;
        xpi_apt_pattern pattern;
        made.size = (size_t)sprintf(made.text, "112");
        put_number(&made, &random, XPI_APT_LONGITUDE);
        put_number(&made, &random, XPI_APT_LONGITUDE);
        if (!xpi_apt_learn_pattern(&pattern, finish(&made).data + 3))
            continue;
        for (size_t i = 3, end = made.size; i < end; i++) {
            if (xpi_is_digit(made.text[i]))
                put_digits(&made, &random, 1);
            else
                put(&made, made.text[i], 1);
        }
        if (round % 3 == 0)
            spoil(&made, &random);

        xpsc_text row = finish(&made);
        xpi_node node;
        reading slow;
        bool scanned = scan_row(&pattern, row, XPI_SIMD_NONE, &node);
        REQUIRE(scan_row(&pattern, row, _i ? xpi_cpu_simd() : XPI_SIMD_NONE, &node) == scanned);
        ++*(scanned ? &taken : &left);
        if (!scanned)
            continue;
        read_with(parse_slowly, 112, (xpsc_text){row.data + 3, row.size - 3}, &slow);
        const xpsc_apt_node *wanted = &slow.row.as.node;
        REQUIRE(slow.fault.kind == XPI_APT_NO_FAULT);
        REQUIRE(node.at.x == wanted->at.lon && node.at.y == wanted->at.lat);
        REQUIRE(node.control.x == wanted->control.lon && node.control.y == wanted->control.lat);
    }
    ck_assert(taken > 10000 && left > 10000);
}
END_TEST

TCase *quick_case(void)
{
    TCase *tests = tcase_create("quick");
    tcase_add_loop_test(tests, fields_read_as_in_the_general_way, 0, 2);
    tcase_add_loop_test(tests, nodes_read_as_in_the_general_way, 0, 2);
    return tests;
}
