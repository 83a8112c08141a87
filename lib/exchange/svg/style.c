/*
 * As much of CSS as says whether a shape is shown and filled. Drawing programs select by one
 * element name, class or ID; rules with any other selector are counted.
 */
#include "exchange/svg/document.h"

#include <stdlib.h>

static const char *const property_names[XPI_SVG_PROPERTIES] = {
    "fill", "fill-rule", "display", "visibility", "clip-path", "mask", "transform",
};

/* Gives whether any of the declarations matter. */
static bool declare(xpi_svg_style *style, xpsc_text declarations)
{
    bool found = false;
    while (declarations.size) {
        xpsc_text value = xpi_svg_until(&declarations, ';'), name = xpi_svg_until(&value, ':');
        for (size_t i = 0; i < XPI_SVG_PROPERTIES; i++) {
            if (xpsc_text_is(name, property_names[i])) {
                style->values[i] = xpi_svg_until(&value, '!');
                found = true;
            }
        }
    }
    return found;
}

static void overlay(xpi_svg_style *style, const xpi_svg_style *later)
{
    for (size_t i = 0; i < XPI_SVG_PROPERTIES; i++)
        if (later->values[i].size)
            style->values[i] = later->values[i];
}

static void blank_comments(char *text, size_t size)
{
    for (size_t i = 0; i + 1 < size; i++) {
        if (text[i] != '/' || text[i + 1] != '*')
            continue;
        size_t end = i + 3;
        while (end < size && (text[end - 1] != '*' || text[end] != '/'))
            end++;
        memset(text + i, ' ', (end < size ? end + 1 : size) - i);
    }
}

/* Take a block whose opening brace has been read, with any blocks inside it. */
static xpsc_text take_block(xpsc_text *sheet)
{
    xpsc_text block = {sheet->data, 0};
    for (size_t depth = 1; sheet->size; block.size++) {
        char c = *sheet->data++;
        sheet->size--;
        depth += c == '{';
        if (c == '}' && --depth == 0)
            break;
    }
    return block;
}

static bool is_simple(xpsc_text selector)
{
    for (size_t i = 0; i < selector.size; i++) {
        char c = selector.data[i];
        if (xpi_svg_is_space(c) || strchr(">+~:[@", c) || (i > 0 && strchr(".#*", c)))
            return false;
    }
    return selector.size > 0;
}

static int by_selector(const void *a, const void *b)
{
    return xpi_svg_compare(((const xpi_svg_rule *)a)->selector,
                           ((const xpi_svg_rule *)b)->selector);
}

static int by_selector_and_order(const void *a, const void *b)
{
    size_t first = ((const xpi_svg_rule *)a)->order, second = ((const xpi_svg_rule *)b)->order;
    int order = by_selector(a, b);
    return order ? order : (first > second) - (first < second);
}

static void merge_rules(xpi_svg_document *document)
{
    xpi_svg_rule *rules = document->rules.items;
    size_t kept = 0;
    if (document->rules.count)
        qsort(rules, document->rules.count, sizeof *rules, by_selector_and_order);
    for (size_t i = 0; i < document->rules.count; i++) {
        if (kept && by_selector(&rules[kept - 1], &rules[i]) == 0) {
            overlay(&rules[kept - 1].style, &rules[i].style);
            rules[kept - 1].order = rules[i].order;
        } else {
            rules[kept++] = rules[i];
        }
    }
    document->rules.count = kept;
}

#define MOST_RULES 65536

xpsc_status xpi_svg_read_sheets(xpi_svg_document *document, xpsc_error *err)
{
    xpsc_text sheet = {document->sheets.items, document->sheets.count};
    blank_comments(document->sheets.items, sheet.size);
    while (sheet.size) {
        xpsc_text selectors = xpi_svg_until(&sheet, '{');
        xpi_svg_rule rule = {.order = document->rules.count + 1};
        if (!declare(&rule.style, take_block(&sheet)))
            continue;
        while (selectors.size) {
            rule.selector = xpi_svg_until(&selectors, ',');
            if (is_simple(rule.selector) && document->rules.count < MOST_RULES)
                XPI_TRY(XPI_PUSH(document->context, document->rules, rule, err));
            else
                document->other_rules++;
        }
    }
    merge_rules(document);
    return XPSC_OK;
}

/* Selectors of one kind: of those that set a property, the last in the sheets wins. */
static void apply_rules(const xpi_svg_document *document, const char *prefix, xpsc_text names,
                        xpi_svg_style *style)
{
    size_t orders[XPI_SVG_PROPERTIES] = {0};
    for (xpsc_text name = xpi_text_word(&names); name.size; name = xpi_text_word(&names)) {
        char selector[128];
        if (name.size + 2 > sizeof selector)
            continue;
        snprintf(selector, sizeof selector, "%s%.*s", prefix, (int)name.size, name.data);
        xpi_svg_rule key = {.selector = xpsc_text_of(selector)};
        const xpi_svg_rule *rule =
            bsearch(&key, document->rules.items, document->rules.count, sizeof key, by_selector);
        for (size_t i = 0; rule && i < XPI_SVG_PROPERTIES; i++) {
            if (rule->style.values[i].size && rule->order > orders[i]) {
                style->values[i] = rule->style.values[i];
                orders[i] = rule->order;
            }
        }
    }
}

xpi_svg_style xpi_svg_style_of(const xpi_svg_document *document, const xpi_svg_element *element)
{
    xpi_svg_style style = {0};
    for (size_t i = 0; i < XPI_SVG_CSS_TRANSFORM; i++)
        style.values[i] = xpi_svg_trim(xpi_svg_get(element, property_names[i]));
    if (document->rules.count) {
        apply_rules(document, "", xpsc_text_of("*"), &style);
        apply_rules(document, "", xpsc_text_of(element->name), &style);
        apply_rules(document, ".", xpi_svg_get(element, "class"), &style);
        apply_rules(document, "#", xpi_svg_get(element, "id"), &style);
    }
    declare(&style, xpi_svg_get(element, "style"));
    return style;
}
