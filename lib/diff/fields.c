/* Saying how two paired entries differ. */
#include "diff/comparison.h"

#include "base/number.h"
#include "base/text.h"
#include <stdio.h>

/* A heading may turn by as much as moves a point this many metres away by the tolerance. */
#define HEADING_ARM 100.0

typedef struct wording {
    char text[320];
    size_t size;
} wording;

static void say(wording *w, xpsc_text text)
{
    size_t room = sizeof w->text - w->size, size = text.size < room ? text.size : room;
    memcpy(w->text + w->size, text.data, size);
    w->size += size;
    if (size < text.size)
        memset(w->text + w->size - 3, '.', 3);
}

static void say_number(wording *w, double number)
{
    char text[XPI_NUMBER_MAX];
    say(w, xpi_text_between(text, xpi_format_shortest(text, number)));
}

static void say_digest(wording *w, uint64_t digest)
{
    w->size = (size_t)snprintf(w->text, sizeof w->text, "#%016" PRIx64, digest);
}

static xpsc_status add_texts(xpi_comparison *c, const char *name, xpsc_text before, xpsc_text after,
                             xpsc_error *err)
{
    XPI_TRY(xpi_arena_keep(c->context, &c->texts, &before, err));
    XPI_TRY(xpi_arena_keep(c->context, &c->texts, &after, err));
    return XPI_PUSH(c->context, c->fields, ((xpsc_field_change){name, before, after}), err);
}

static xpsc_status add_counts(xpi_comparison *c, const char *name, size_t before, size_t after,
                              xpsc_error *err)
{
    return add_texts(c, name, xpsc_text_of(xpi_number((double)before, 0).text),
                     xpsc_text_of(xpi_number((double)after, 0).text), err);
}

static xpsc_text spell(const xpi_group *group, const xpi_field *field, wording *w)
{
    w->size = 0;
    if (field && field->type == XPI_VALUE_TEXT)
        return xpi_group_text(group, field->as.text);
    if (field && field->type == XPI_VALUE_DIGEST)
        say_digest(w, field->as.digest);
    else if (field && field->type == XPI_VALUE_TEXTURE)
        say_digest(w, xpi_mix_text(0, xpi_group_text(group, field->as.text)));
    else if (field && field->type == XPI_VALUE_HEADING)
        say(w, xpsc_text_of(xpi_number(field->as.number, 6).text));
    else if (field)
        say_number(w, field->as.number);
    return (xpsc_text){w->text, w->size};
}

static double double_at(xpsc_text bytes, size_t index)
{
    double number;
    memcpy(&number, bytes.data + index * sizeof number, sizeof number);
    return number;
}

/* Whether the image slides over the ground by no more than the tolerance. */
static bool textures_agree(const xpi_comparison *c, xpsc_text a, xpsc_text b)
{
    double metres = xpi_max(xpi_max(double_at(a, 0), double_at(b, 0)), 1e-3);
    for (size_t i = 1; a.size == b.size && i < a.size / sizeof(double); i++)
        if (fabs(double_at(a, i) - double_at(b, i)) * metres > c->tolerance)
            return false;
    return a.size == b.size;
}

static bool are_equal(const xpi_comparison *c, const xpi_field *a, const xpi_field *b)
{
    if (a->type != b->type)
        return false;
    switch (a->type) {
    case XPI_VALUE_TEXT:
        return xpi_text_equal(xpi_group_text(c->groups[0], a->as.text),
                              xpi_group_text(c->groups[1], b->as.text));
    case XPI_VALUE_TEXTURE:
        return textures_agree(c, xpi_group_text(c->groups[0], a->as.text),
                              xpi_group_text(c->groups[1], b->as.text));
    case XPI_VALUE_DIGEST:
        return a->as.digest == b->as.digest;
    case XPI_VALUE_HEADING:
        return fabs(remainder(a->as.number - b->as.number, 360)) * XPI_RADIANS * HEADING_ARM <=
               c->tolerance;
    default:
        return a->as.number == b->as.number;
    }
}

static const xpi_field *find_field(const xpi_group *group, const xpi_entry *entry, const char *name)
{
    for (size_t i = 0; i < entry->fields.count; i++)
        if (strcmp(group->fields.items[entry->fields.first + i].name, name) == 0)
            return &group->fields.items[entry->fields.first + i];
    return NULL;
}

static xpsc_status compare_fields(xpi_comparison *c, const xpi_entry *const pair[2],
                                  xpsc_error *err)
{
    if (pair[0]->attributes == pair[1]->attributes && pair[0]->inexact == pair[1]->inexact)
        return XPSC_OK;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < pair[side]->fields.count; i++) {
            const xpi_field *fields[2];
            wording words[2];
            fields[side] = &c->groups[side]->fields.items[pair[side]->fields.first + i];
            const char *name = fields[side]->name;
            fields[1 - side] = find_field(c->groups[1 - side], pair[1 - side], name);
            if (fields[1 - side] && (side == 1 || are_equal(c, fields[0], fields[1])))
                continue;
            XPI_TRY(add_texts(c, name, spell(c->groups[0], fields[0], &words[0]),
                              spell(c->groups[1], fields[1], &words[1]), err));
        }
    }
    return XPSC_OK;
}

static void say_tag(const xpi_comparison *c, const xpi_entry *entry, uint32_t tag, wording *w)
{
    if (entry->tags == XPI_TAGS_STYLES)
        say(w, c->styles.texts.items[tag]);
    else
        say_number(w, tag);
}

/* Such as "1, 2 102 from vertex 5; none", with a semicolon between paths. */
static xpsc_status say_tags(xpi_comparison *c, int side, const xpi_entry *entry, wording *w,
                            xpsc_error *err)
{
    for (size_t i = 0; i < entry->paths.count; i++) {
        xpsc_path path = xpi_group_path(c->groups[side], entry->paths.first + i);
        XPI_TRY(xpi_find_tag_changes(c, side, path, err));
        say(w, xpsc_text_of(i ? "; " : ""));
        say_tag(c, entry, path.points[0].tag, w);
        for (size_t k = 0, point = 0, vertex = 1; k < c->indices[side].count; k++) {
            for (; point < c->indices[side].items[k]; point++)
                vertex += path.points[point].role == XPSC_VERTEX;
            if (point == 0)
                continue;
            say(w, xpsc_text_of(", "));
            say_tag(c, entry, path.points[point].tag, w);
            say(w, xpsc_text_of(" from vertex "));
            say_number(w, (double)vertex);
        }
    }
    return XPSC_OK;
}

/* Other paths, or a ring for an open path, are a change whatever the tolerance. */
static xpsc_status compare_structure(xpi_comparison *c, const xpi_entry *const pair[2], bool moved,
                                     xpsc_error *err)
{
    size_t vertices[2] = {0, 0}, rings[2] = {0, 0};
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < pair[side]->paths.count; i++) {
            xpsc_path path = xpi_group_path(c->groups[side], pair[side]->paths.first + i);
            rings[side] += path.closed;
            for (size_t k = 0; moved && k < path.count; k++)
                vertices[side] += path.points[k].role == XPSC_VERTEX;
        }
    }
    if (rings[0] != rings[1])
        XPI_TRY(add_counts(c, "rings", rings[0], rings[1], err));
    else if (pair[0]->paths.count != pair[1]->paths.count)
        XPI_TRY(add_counts(c, "paths", pair[0]->paths.count, pair[1]->paths.count, err));
    return vertices[0] == vertices[1] ? XPSC_OK
                                      : add_counts(c, "vertices", vertices[0], vertices[1], err);
}

xpsc_status xpi_describe_change(xpi_comparison *c, const size_t pair[2], xpsc_change *change,
                                xpsc_error *err)
{
    const xpi_entry *const entries[2] = {xpi_entry_of(c, 0, pair[0]), xpi_entry_of(c, 1, pair[1])};
    const xpi_fate *before = &c->fates[0].items[pair[0]], *after = &c->fates[1].items[pair[1]];
    xpi_shape_change shape = {0};
    c->fields.count = 0;
    xpi_arena_reset(c->context, &c->texts);
    if (!after->equal) {
        XPI_TRY(compare_fields(c, entries, err));
        XPI_TRY(xpi_compare_shapes(c, entries, &shape, err));
        XPI_TRY(compare_structure(c, entries, shape.moved, err));
    }
    if (shape.reversed)
        XPI_TRY(add_texts(c, "direction", xpsc_text_of("forward"), xpsc_text_of("reversed"), err));
    if (shape.retagged) {
        wording words[2] = {{.size = 0}, {.size = 0}};
        XPI_TRY(say_tags(c, 0, entries[0], &words[0], err));
        XPI_TRY(say_tags(c, 1, entries[1], &words[1], err));
        XPI_TRY(add_texts(c, entries[0]->tags == XPI_TAGS_STYLES ? "styles" : "walls",
                          (xpsc_text){words[0].text, words[0].size},
                          (xpsc_text){words[1].text, words[1].size}, err));
    }
    if (after->reordered)
        XPI_TRY(add_counts(c, "order", before->rank, after->rank, err));
    change->moved = shape.moved;
    change->metres = shape.metres;
    change->fields = c->fields.items;
    change->field_count = c->fields.count;
    return XPSC_OK;
}
