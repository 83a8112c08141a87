/* Parsing what an extraction asks for, and testing things against it. */
#include "edit/selection.h"
#include "dsf/properties.h"

#include "base/number.h"
#include <math.h>

static char capital(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

xpsc_status xpi_capitalise(const xpsc_context *context, xpi_bytes *room, xpsc_text *id,
                           xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, *room, id->size + 1, err));
    for (size_t i = 0; i < id->size; i++)
        room->items[i] = capital(id->data[i]);
    id->data = room->items;
    return XPSC_OK;
}

/* Old tools on Windows wrote paths with backslashes. */
static bool same_character(char a, char b)
{
    return capital(a) == capital(b) || (a == '/' && b == '\\');
}

/* On a mismatch, only the latest `*` needs to take one more character. */
static bool matches(const char *pattern, xpsc_text text)
{
    const char *after_star = NULL;
    size_t at = 0, resume = 0;

    while (at < text.size) {
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = at;
        } else if (*pattern && (*pattern == '?' || same_character(*pattern, text.data[at]))) {
            pattern++;
            at++;
        } else if (after_star) {
            pattern = after_star;
            at = ++resume;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static uint32_t classes_named(const xpi_kinds *kinds, xpsc_text name)
{
    for (const xpi_kind_word *kind = kinds->list; kind->name; kind++)
        if (xpi_text_equal_folded(name, xpsc_text_of(kind->name)) ||
            xpi_text_equal_folded(name, xpsc_text_of(kind->singular)))
            return kind->classes;
    return 0;
}

static xpsc_status add_selector(xpi_selection *selection, const xpi_kinds *kinds, const char *text,
                                bool drops, xpsc_error *err)
{
    size_t size = strcspn(text, ":");
    xpi_selector selector = {text, classes_named(kinds, (xpsc_text){text, size}), NULL, -1, drops,
                             false};

    if (selector.classes && text[size]) {
        const char *detail = text + size + 1, *end = detail + strlen(detail);
        int64_t subtype;
        if (selector.classes == kinds->subtyped && xpi_parse_int(detail, end, &subtype) == end &&
            subtype >= 0)
            selector.subtype = subtype;
        else
            selector.pattern = detail;
        selector.classes &= kinds->patterned;
    } else if (!selector.classes && strpbrk(text, "*?./")) {
        selector.pattern = text;
        selector.classes = kinds->patterned;
    }
    if (!selector.classes && selection->lenient)
        return XPSC_OK;
    if (!selector.classes)
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_in_file(selection->file), "unknown-kind",
                        kinds->remedy, "\"%.48s\" is not a kind of thing in this format", text);
    if (!drops)
        selection->only_classes |= selector.classes;
    return XPI_PUSH(selection->context, selection->selectors, selector, err);
}

static xpsc_status add_airport(xpi_selection *selection, const char *text, xpsc_error *err)
{
    xpsc_text id = xpsc_text_of(text);
    uint32_t number;

    if (id.size == 0)
        return xpi_fail_argument(err, "an airport ID is empty");
    if (strpbrk(text, "*?"))
        return XPI_PUSH(selection->context, selection->id_patterns, (xpi_selector){.text = text},
                        err);
    XPI_TRY(xpi_capitalise(selection->context, &selection->capitals, &id, err));
    XPI_TRY(xpi_text_set_add(selection->context, &selection->ids, id, &number, err));
    if (number < selection->found.count)
        return XPSC_OK;
    return XPI_PUSH(selection->context, selection->found, false, err);
}

xpsc_status xpi_selection_init(xpi_selection *selection, const xpi_kinds *kinds, xpsc_error *err)
{
    const xpsc_extract_options *options = &selection->options;
    xpsc_point low = options->south_west, high = options->north_east;

    if (options->has_box && !(fabs(low.x) <= 180 && fabs(high.x) <= 180 && low.x != high.x &&
                              -90 <= low.y && low.y < high.y && high.y <= 90))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_nowhere(), "bad-box",
                        "give west, south, east and north, in degrees",
                        "the box is empty, upside down or off the map");
    for (size_t i = 0; i < options->airport_count; i++)
        XPI_TRY(add_airport(selection, options->airports[i], err));
    for (size_t i = 0; i < options->only_count; i++)
        XPI_TRY(add_selector(selection, kinds, options->only[i], false, err));
    for (size_t i = 0; i < options->drop_count; i++)
        XPI_TRY(add_selector(selection, kinds, options->drop[i], true, err));
    return XPSC_OK;
}

void xpi_selection_free(xpi_selection *selection)
{
    xpi_free(selection->context, selection->selectors.items);
    xpi_free(selection->context, selection->found.items);
    xpi_free(selection->context, selection->id_patterns.items);
    xpi_free(selection->context, selection->capitals.items);
    xpi_text_set_free(selection->context, &selection->ids);
}

bool xpi_selects_kind(xpi_selection *selection, uint32_t class_bit, uint32_t among,
                      xpsc_text definition, uint32_t subtype)
{
    bool wanted = !(selection->only_classes & among), dropped = false;

    for (size_t i = 0; i < selection->selectors.count; i++) {
        xpi_selector *selector = &selection->selectors.items[i];
        if ((selector->classes & class_bit) &&
            (selector->subtype < 0 || selector->subtype == subtype) &&
            (!selector->pattern || matches(selector->pattern, definition))) {
            selector->matched = true;
            *(selector->drops ? &dropped : &wanted) = true;
        }
    }
    return wanted && !dropped;
}

/* The edges of the map belong to the boxes that reach them, and so does anything beyond. */
bool xpi_selects_point(const xpi_selection *selection, xpsc_point point)
{
    xpsc_point low = selection->options.south_west, high = selection->options.north_east;
    bool east_of = point.x >= low.x || low.x == -180, west_of = point.x < high.x || high.x == 180;

    return !selection->options.has_box ||
           ((low.x < high.x ? east_of && west_of : east_of || west_of) &&
            (point.y >= low.y || low.y == -90) && (point.y < high.y || high.y == 90));
}

xpsc_status xpi_selects_airport(xpi_selection *selection, xpsc_text id, bool once, bool *selected,
                                xpsc_error *err)
{
    uint32_t number;

    *selected = selection->options.airport_count == 0;
    if (*selected)
        return XPSC_OK;
    XPI_TRY(xpi_capitalise(selection->context, &selection->capitals, &id, err));
    if (xpi_text_set_find(&selection->ids, id, &number)) {
        *selected = !(once && selection->found.items[number]);
        selection->found_count += !selection->found.items[number];
        selection->found.items[number] = true;
    }
    for (size_t i = 0; i < selection->id_patterns.count; i++)
        if (matches(selection->id_patterns.items[i].text, id))
            *selected = selection->id_patterns.items[i].matched = true;
    return XPSC_OK;
}

bool xpi_selection_is_spent(const xpi_selection *selection)
{
    return selection->found.count > 0 && selection->found_count == selection->found.count &&
           selection->id_patterns.count == 0;
}

static xpsc_status refuse_airport(const xpi_selection *selection, const char *id, xpsc_error *err)
{
    return xpi_fail(err, XPSC_E_NOT_FOUND, xpi_in_file(selection->file), "no-such-airport",
                    "give the ID on the airport's first row, or in a tile's " XPI_DSF_FILTER_NAME,
                    "there is no airport %.48s", id);
}

xpsc_status xpi_selection_finish(xpi_selection *selection, xpsc_error *err)
{
    if (selection->lenient)
        return XPSC_OK;
    for (size_t i = 0; i < selection->found.count; i++)
        if (!selection->found.items[i])
            return refuse_airport(selection, selection->ids.texts.items[i].data, err);
    for (size_t i = 0; i < selection->id_patterns.count; i++)
        if (!selection->id_patterns.items[i].matched)
            return refuse_airport(selection, selection->id_patterns.items[i].text, err);
    for (size_t i = 0; i < selection->selectors.count; i++) {
        const xpi_selector *selector = &selection->selectors.items[i];
        if (!selector->matched && (selector->pattern || selector->subtype >= 0))
            XPI_TRY(xpi_warn(selection->context, err, xpi_in_file(selection->file), "no-match",
                             "match the whole path, with * for any part of it",
                             "\"%.48s\" matches nothing", selector->text));
    }
    return XPSC_OK;
}
