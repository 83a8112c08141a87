/* An airport as a group. A row that belongs to another becomes a field of that one's entry. */
#include "diff/load.h"

#include "apt/loadable.h"
#include "base/number.h"
#include "base/text.h"
#include <stdlib.h>

typedef struct xpi_child {
    size_t parent;
    int32_t code;
    bool ordered; /* Among the children of its code. */
    xpi_span span;
    xpsc_text text; /* Set just for sorting, as the group's text may move. */
} child;

static xpi_span put_number(xpi_group *group, double number)
{
    char text[XPI_NUMBER_MAX];
    return xpi_group_put(group, xpi_text_between(text, xpi_format_shortest(text, number)));
}

static xpi_span since(const xpi_group *group, size_t first)
{
    return xpi_span_between(first, group->text.count);
}

static int by_spelling(const void *first, const void *second)
{
    const xpsc_text *a = first, *b = second;
    int order =
        a->size && b->size ? memcmp(a->data, b->data, a->size < b->size ? a->size : b->size) : 0;
    return order ? order : XPI_ORDER(a->size, b->size);
}

/* A list such as "jets|props" means the same in any order. */
static xpi_span put_sorted(xpi_group *group, xpsc_text list, char separator)
{
    xpsc_text words[64];
    size_t count = 0, first = group->text.count;
    for (list = xpi_text_trim(list); list.size && count < XPI_COUNT_OF(words) - 1;) {
        words[count] = separator == ' ' ? xpi_text_word(&list) : xpi_text_until(&list, separator);
        count += words[count].size > 0;
    }
    words[count] = list;
    count += list.size > 0;
    if (count > 1)
        qsort(words, count, sizeof *words, by_spelling);
    for (size_t i = 0; i < count; i++) {
        xpi_group_append(group, &separator, i > 0);
        xpi_group_put(group, words[i]);
    }
    return since(group, first);
}

static xpi_span put_text(xpi_group *group, const xpsc_apt_row *row, const xpi_apt_field *field)
{
    const xpsc_text *text = xpi_apt_value(row, field);
    const xpi_apt_vocabulary *vocabulary =
        field->type == XPI_APT_WORD ? xpi_apt_vocabulary_of(row->code, field) : NULL;
    if (vocabulary && vocabulary->several)
        return put_sorted(group, *text, '|');
    if (row->code == XPSC_APT_ACTIVE_ZONE)
        return put_sorted(group, *text, ',');
    if (row->code == XPSC_APT_START_USE)
        return put_sorted(group, *text, ' ');
    bool path = row->code == XPSC_APT_TRUCK_OBJECT || row->code == XPSC_APT_JETWAY_OBJECT;
    return path ? xpi_group_put_path(group, *text) : xpi_group_put(group, *text);
}

static xpi_field read_field(xpi_group *group, const xpsc_apt_row *row, const xpi_apt_field *field)
{
    const void *value = xpi_apt_value(row, field);
    xpi_field made = {.name = field->name, .type = XPI_VALUE_NUMBER};
    size_t first = group->text.count;
    switch (field->type) {
    case XPI_APT_INTEGER:
        made.as.number = *(const int32_t *)value;
        break;
    case XPI_APT_REAL:
        made.as.number = *(const double *)value;
        made.type = strstr(field->name, "heading") ? XPI_VALUE_HEADING : XPI_VALUE_NUMBER;
        break;
    case XPI_APT_LATITUDE:
    case XPI_APT_LONGITUDE:
        made.as.number = xpsc_degrees_to_double(*(const xpsc_degrees *)value);
        break;
    case XPI_APT_PAIR: {
        const xpsc_apt_pair *pair = value;
        int32_t unstated = pair == &row->as.old_runway.slopes ? 300 : 0;
        put_number(group, pair->named ? pair->named : unstated);
        xpi_group_append(group, " and ", 5);
        put_number(group, pair->other ? pair->other : unstated);
        made = (xpi_field){field->name, XPI_VALUE_TEXT, .as.text = since(group, first)};
        break;
    }
    default:
        made.type = XPI_VALUE_TEXT;
        made.as.text = put_text(group, row, field);
    }
    return made;
}

/* A row's fields as one text, or its words if it was not understood. */
static xpi_span spell_row(xpi_group *group, const xpsc_apt_row *row)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    size_t first = group->text.count;
    if (schema) {
        put_number(group, row->code);
        for (size_t i = 0; i < schema->field_count; i++) {
            xpi_group_append(group, " ", 1);
            xpi_field field = read_field(group, row, &schema->fields[i]);
            if (field.type != XPI_VALUE_TEXT)
                put_number(group, field.as.number);
        }
    }
    for (xpsc_text rest = xpi_text_trim(row->text); !schema && rest.size;) {
        xpi_group_put(group, xpi_text_word(&rest));
        xpi_group_append(group, " ", rest.size > 0);
    }
    xpi_span span = since(group, first);
    span.count = (uint32_t)xpi_text_trim(xpi_group_text(group, span)).size;
    return span;
}

/* Gives false if the row has no parent, and so stands alone. */
static bool add_child(xpi_airport_loader *loader, xpi_group *group, const xpsc_apt_row *row)
{
    uint64_t parent = xpi_apt_latest_parent(row->code, loader->latest);
    if (parent <= loader->entries_before)
        return false;

    /* An edge's controls and points make one list. */
    int32_t code =
        row->code == XPSC_APT_EDGE_CONTROL ? XPSC_APT_EDGE_POINT : xpi_apt_modern_code(row);
    child made = {.parent = (size_t)(parent - loader->entries_before - 1),
                  .code = code,
                  .ordered = xpi_apt_schema_of(code)->ordered,
                  .span = spell_row(group, row)};
    group->out_of_memory |= XPI_PUSH(group->context, loader->children, made, NULL) != XPSC_OK;
    return true;
}

static int by_parent(const void *first, const void *second)
{
    const child *a = first, *b = second;
    if (a->parent != b->parent || a->code != b->code)
        return a->parent != b->parent ? XPI_ORDER(a->parent, b->parent)
                                      : XPI_ORDER(a->code, b->code);
    if (a->ordered)
        return XPI_ORDER(a->span.first, b->span.first);
    return by_spelling(&a->text, &b->text);
}

/* Copy the parent's fields to the end, followed by one for each code of its children. */
static xpsc_status adopt(xpi_group *group, const child *children, size_t count, xpsc_error *err)
{
    xpi_entry *parent = &group->entries.items[children->parent];
    size_t first_field = group->fields.count;
    for (size_t i = 0; i < parent->fields.count; i++)
        xpi_group_field(group, group->fields.items[parent->fields.first + i]);
    for (size_t i = 0; i < count;) {
        int32_t code = children[i].code;
        size_t first = group->text.count;
        for (; i < count && children[i].code == code; i++) {
            xpi_group_append(group, "; ", group->text.count > first ? 2 : 0);
            xpi_span span = children[i].span;
            XPI_TRY(XPI_RESERVE(group->context, group->text, group->text.count + span.count, err));
            xpi_group_append(group, group->text.items + span.first, span.count);
        }
        xpi_group_span(group, xpsc_apt_code_name(code), since(group, first));
    }
    parent->fields = xpi_span_between(first_field, group->fields.count);
    xpi_group_rehash(group, parent);
    return XPSC_OK;
}

static xpsc_status adopt_children(xpi_airport_loader *loader, xpi_group *group, xpsc_error *err)
{
    child *children = loader->children.items;
    size_t count = loader->children.count;
    if (count == 0)
        return XPSC_OK;
    for (size_t i = 0; i < count; i++)
        children[i].text = xpi_group_text(group, children[i].span);
    qsort(children, count, sizeof *children, by_parent);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && children[end].parent == children[first].parent)
            end++;
        XPI_TRY(adopt(group, &children[first], end - first, err));
    }
    return XPSC_OK;
}

/* Paint comes before lights wherever it was written, and 0 is no style. */
static xpsc_status number_styles(xpi_airport_loader *loader, const xpsc_context *context,
                                 xpsc_apt_styles styles, uint32_t *number, xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, loader->scratch, (styles.count + 1) * XPI_NUMBER_MAX, err));
    char *start = loader->scratch.items, *end = start;
    for (int lights = 0; lights < 2; lights++) {
        for (size_t i = 0; i < styles.count; i++) {
            if (styles.values[i] == 0 || XPSC_APT_STYLE_IS_LIGHT(styles.values[i]) != lights)
                continue;
            if (end > start)
                *end++ = ' ';
            end = xpi_format_int(end, styles.values[i]);
        }
    }
    *number = 0;
    return end == start ? XPSC_OK
                        : xpi_text_set_add(context, loader->styles, xpi_text_between(start, end),
                                           number, err);
}

/* A route node's number is only spelling, unless nothing else tells it from another node. */
static xpsc_status note_node(xpi_airport_loader *loader, const xpsc_context *context,
                             const xpsc_apt_route_node *node, xpsc_error *err)
{
    size_t known = loader->node_places.texts.count;
    uint32_t number;
    XPI_TRY(xpi_text_set_add(context, &loader->node_places,
                             (xpsc_text){(const char *)&node->at, sizeof node->at}, &number, err));
    return number == known ? XPSC_OK
                           : xpi_text_set_add(context, &loader->twin_nodes,
                                              (xpsc_text){(const char *)&node->id, sizeof node->id},
                                              &number, err);
}

static bool is_in_the_shape(const xpi_airport_loader *loader, const xpsc_feature *feature,
                            const xpi_apt_field *field)
{
    uint32_t number;
    if (field->type == XPI_APT_LATITUDE || field->type == XPI_APT_LONGITUDE)
        return feature->path_count > 0;
    bool node_number =
        field->type == XPI_APT_INTEGER &&
        (feature->kind == XPSC_FEATURE_ROUTE || feature->row->code == XPSC_APT_ROUTE_NODE);
    return node_number &&
           !xpi_text_set_find(&loader->twin_nodes,
                              (xpsc_text){xpi_apt_value(feature->row, field), sizeof(int32_t)},
                              &number);
}

static xpi_entry begin_row(xpi_airport_loader *loader, xpi_group *group,
                           const xpsc_feature *feature)
{
    const xpsc_apt_row *row = feature->row;
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    bool headless = feature->apt && row->code == XPSC_APT_NONE;
    const char *item = feature->kind == XPSC_FEATURE_AIRPORT ? "airport"
                       : schema                              ? schema->name
                       : feature->apt                        ? xpsc_feature_kind_name(feature->kind)
                                                             : "unknown_row";
    xpi_entry entry =
        xpi_group_begin(group, item, feature->kind,
                        headless && feature->path_count ? feature->apt->lines[0][0] : row->line);
    entry.airport = xpi_group_put(group, feature->airport);
    entry.family =
        schema && feature->kind != XPSC_FEATURE_AIRPORT ? (uint16_t)xpi_apt_modern_code(row) : 0;
    entry.keyed =
        row->code == XPSC_APT_METADATA || (!schema && feature->kind == XPSC_FEATURE_OTHER);
    entry.tags = feature->apt ? XPI_TAGS_STYLES : XPI_TAGS_NONE;
    entry.fixed_start = !feature->apt;
    entry.sequence = feature->kind == XPSC_FEATURE_PAVEMENT ? XPI_SEQUENCE_LAYERS
                     : row->code == XPSC_APT_FLOW           ? XPI_SEQUENCE_FLOWS
                                                            : XPI_UNORDERED;
    if (!schema) {
        entry.name = spell_row(group, row);
        xpi_group_span(group, "text", entry.name);
        return entry;
    }
    entry.name = xpi_group_put(group, entry.keyed ? row->as.metadata.key : feature->name);
    xpi_group_number(group, "code", row->code);
    for (size_t i = 0; i < schema->field_count; i++)
        if (!is_in_the_shape(loader, feature, &schema->fields[i]))
            xpi_group_field(group, read_field(group, row, &schema->fields[i]));
    loader->latest[row->code] = loader->entries_before + group->entries.count + 1;
    return entry;
}

/* The header, a title above it and whatever follows the 99 are no part of the scenery. */
static bool is_outside(const xpsc_feature *feature)
{
    return !feature->airport.size && !feature->apt &&
           !xpi_apt_schema_of(xpi_apt_written_code(feature->row));
}

static xpsc_status add_feature(xpi_airport_loader *loader, xpi_group *group,
                               const xpsc_feature *feature, xpsc_error *err)
{
    const xpsc_apt_row *row = feature->row;
    if (row->code == XPSC_APT_VERSION || is_outside(feature) || add_child(loader, group, row))
        return XPSC_OK;
    if (row->code == XPSC_APT_ROUTE_NODE)
        XPI_TRY(note_node(loader, group->context, &row->as.route_node, err));
    size_t styles = feature->apt ? feature->apt->style_count : 0;
    XPI_TRY(XPI_RESERVE(group->context, loader->tags, styles + 1, err));
    loader->tags.items[0] = 0;
    for (size_t i = 0; i < styles; i++)
        XPI_TRY(number_styles(loader, group->context, feature->apt->styles[i],
                              &loader->tags.items[i], err));

    /* Lines are the same under one header as under one each. */
    bool apart = feature->kind == XPSC_FEATURE_LINE && feature->path_count > 1;
    for (size_t i = 0; i < (apart ? feature->path_count : 1); i++) {
        xpsc_feature part = *feature;
        if (apart) {
            part.paths = &feature->paths[i];
            part.path_count = 1;
        }
        xpi_group_add_shaped(group, begin_row(loader, group, &part), &part, loader->tags.items);
        XPI_TRY(xpi_group_status(group, loader->file, err));
    }
    return XPSC_OK;
}

static void forget_nodes(const xpsc_context *context, xpi_airport_loader *loader)
{
    xpi_text_set_free(context, &loader->node_places);
    xpi_text_set_free(context, &loader->twin_nodes);
    loader->node_places = loader->twin_nodes = (xpi_text_set){0};
}

xpsc_status xpi_load_airport(xpi_airport_loader *loader, xpi_group *group, xpsc_error *err)
{
    const xpsc_feature *feature = loader->next_airport;
    xpi_group_clear(group);
    forget_nodes(group->context, loader);
    loader->children.count = 0;
    loader->next_airport = NULL;
    for (; loader->reader && !loader->ended; feature = NULL) {
        xpsc_status status = feature ? XPSC_OK : xpsc_feature_next(loader->reader, &feature, err);
        loader->ended = status == XPSC_END;
        if (loader->ended)
            break;
        XPI_TRY(status);
        if (feature->kind == XPSC_FEATURE_AIRPORT && group->entries.count) {
            loader->next_airport = feature;
            break;
        }
        XPI_TRY(add_feature(loader, group, feature, err));
        XPI_TRY(xpi_group_status(group, loader->file, err));
    }
    loader->entries_before += group->entries.count;
    XPI_TRY(adopt_children(loader, group, err));
    return xpi_group_status(group, loader->file, err);
}

void xpi_airport_loader_free(const xpsc_context *context, xpi_airport_loader *loader)
{
    forget_nodes(context, loader);
    xpi_free(context, loader->children.items);
    xpi_free(context, loader->tags.items);
    xpi_free(context, loader->scratch.items);
}
