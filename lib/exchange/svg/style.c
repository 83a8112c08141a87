/*
 * As much of CSS as says whether a shape is shown and filled. Drawing programs select by one
 * element name, class or ID. Whatever else a style holds is not guessed at, but reported.
 */
#include "exchange/svg/document.h"

#define MOST_RULES 65536
#define LONGEST_SELECTOR 126

/* The rank of a declaration: importance, then how it is selected, then its place in the sheets. */
#define RANK(specificity, order) ((uint64_t)(specificity) << 40 | (order))
#define INLINE RANK(5, 0)
#define IMPORTANT RANK(8, 0)

static const char *const property_names[XPI_SVG_PROPERTIES] = {
    "fill",         "fill-rule", "display",          "visibility",
    "fill-opacity", "opacity",   "transform-origin", "transform-box",
    "clip-path",    "mask",      "transform",
};

static bool has_any(xpsc_text text, const char *characters)
{
    while (*characters && !(text.size && memchr(text.data, *characters, text.size)))
        characters++;
    return *characters;
}

static void offer(xpi_svg_style *style, size_t property, xpsc_text value, uint64_t rank)
{
    if (value.size && rank >= style->ranks[property]) {
        style->values[property] = value;
        style->ranks[property] = rank;
    }
}

/* Newer CSS can move or reshape an element with these. */
static bool is_geometry(xpsc_text name)
{
    for (xpsc_text rest = xpsc_text_of("d x y cx cy r rx ry translate rotate scale"); rest.size;)
        if (xpi_text_equal_folded(xpi_text_word(&rest), name))
            return true;
    return false;
}

/* Gives whether any of the declarations may matter. */
static bool declare(xpi_svg_style *style, xpsc_text declarations, uint64_t rank)
{
    bool found = false;
    while (declarations.size) {
        xpsc_text whole = xpi_svg_until(&declarations, ';'), rest = whole;
        xpsc_text name = xpi_svg_until(&rest, ':'), value = xpi_svg_until(&rest, '!');
        size_t i = 0;
        while (i < XPI_SVG_PROPERTIES && !xpi_svg_says(name, property_names[i]))
            i++;
        if (i < XPI_SVG_PROPERTIES && !has_any(value, "*\\") && !xpi_text_contains(value, "var(")) {
            offer(style, i, value, rank + (rest.size ? IMPORTANT : 0));
            found = true;
        } else if (i < XPI_SVG_PROPERTIES || has_any(name, "*\\{") || is_geometry(name)) {
            style->unread = whole;
        }
    }
    return found || style->unread.size;
}

static void overlay(xpi_svg_style *style, const xpi_svg_style *other, uint64_t raise)
{
    for (size_t i = 0; i < XPI_SVG_PROPERTIES; i++)
        offer(style, i, other->values[i], other->ranks[i] + raise);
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

static xpsc_status add_rule(xpi_svg_document *document, xpsc_text selector,
                            const xpi_svg_style *style, xpsc_error *err)
{
    uint32_t number;
    if (!selector.size || has_any(selector, " \t\r\n\f>+~:[@|\\") || style->unread.size ||
        has_any((xpsc_text){selector.data + 1, selector.size - 1}, ".#*") ||
        selector.size > LONGEST_SELECTOR || document->rules.count == MOST_RULES) {
        document->other_rules++;
        return XPSC_OK;
    }
    XPI_TRY(xpi_text_set_add(document->context, &document->selectors, selector, &number, err));
    if (number == document->rules.count)
        return XPI_PUSH(document->context, document->rules, *style, err);
    overlay(&document->rules.items[number], style, 0);
    return XPSC_OK;
}

xpsc_status xpi_svg_read_sheets(xpi_svg_document *document, xpsc_error *err)
{
    xpsc_text sheet = {document->sheets.items, document->sheets.count};
    blank_comments(document->sheets.items, sheet.size);
    for (uint64_t order = 0; sheet.size; order++) {
        xpsc_text selectors = xpi_svg_until(&sheet, '{');
        xpi_svg_style style = {0};
        while (has_any(selectors, ";")) /* A statement, which has no block. */
            document->other_rules +=
                !xpi_text_starts_with(xpi_svg_until(&selectors, ';'), "@charset");
        bool matters = declare(&style, take_block(&sheet), order);
        while (matters && selectors.size)
            XPI_TRY(add_rule(document, xpi_svg_until(&selectors, ','), &style, err));
    }
    return XPSC_OK;
}

static void apply_rules(const xpi_svg_document *document, const char *prefix, xpsc_text names,
                        unsigned specificity, xpi_svg_style *style)
{
    for (xpsc_text name; document->rules.count && (name = xpi_text_word(&names)).size;) {
        char selector[LONGEST_SELECTOR + 2];
        uint32_t number;
        snprintf(selector, sizeof selector, "%s%.*s", prefix, (int)name.size, name.data);
        if (xpi_text_set_find(&document->selectors, xpsc_text_of(selector), &number))
            overlay(style, &document->rules.items[number], RANK(specificity, 0));
    }
}

xpi_svg_style xpi_svg_style_of(const xpi_svg_document *document, const xpi_svg_element *element)
{
    xpi_svg_style style = {0};
    for (size_t i = 0; i < XPI_SVG_CSS_TRANSFORM; i++)
        style.values[i] = xpi_svg_trim(xpi_svg_get(element, property_names[i]));
    apply_rules(document, "", xpsc_text_of("*"), 1, &style);
    apply_rules(document, "", xpsc_text_of(element->name), 2, &style);
    apply_rules(document, ".", xpi_svg_get(element, "class"), 3, &style);
    apply_rules(document, "#", xpi_svg_get(element, "id"), 4, &style);
    declare(&style, xpi_svg_get(element, "style"), INLINE);
    return style;
}
