/* Filling a group. */
#include "diff/group.h"

#include "base/context.h"
#include "base/text.h"

/* Append, or note the failure. */
#define ADD(group, array, item)                                                                    \
    ((group)->out_of_memory |= XPI_PUSH((group)->context, (group)->array, item, NULL) != XPSC_OK)

uint64_t xpi_mix_text(uint64_t hash, xpsc_text text)
{
    char rest[8] = {0};
    size_t whole = text.size - text.size % 8;
    for (size_t i = 0; i < whole; i += 8)
        hash = xpi_mix(hash, xpi_load64(text.data + i));
    if (whole < text.size)
        memcpy(rest, text.data + whole, text.size - whole);
    return xpi_mix(xpi_mix(hash, xpi_load64(rest)), text.size);
}

void xpi_group_append(xpi_group *group, const void *data, size_t size)
{
    group->out_of_memory |=
        xpi_bytes_append(group->context, &group->text, data, size, NULL) != XPSC_OK;
}

xpi_span xpi_group_put(xpi_group *group, xpsc_text text)
{
    size_t first = group->text.count;
    for (text = xpi_text_trim(text); text.size;) {
        size_t ascii = 0;
        while (ascii < text.size && (unsigned char)text.data[ascii] < 0x80)
            ascii++;
        xpi_group_append(group, text.data, ascii);
        text = (xpsc_text){text.data + ascii, text.size - ascii};
        if (text.size) {
            char character[XPI_ESCAPED_MAX];
            char *end = xpi_escape_next(&text, XPSC_ESCAPE_TERMINAL, character);
            xpi_group_append(group, character, (size_t)(end - character));
        }
    }
    return xpi_span_between(first, group->text.count);
}

xpi_span xpi_group_put_path(xpi_group *group, xpsc_text path)
{
    xpi_span span = xpi_group_put(group, path);
    for (size_t i = span.first; i < group->text.count; i++)
        if (group->text.items[i] == '\\')
            group->text.items[i] = '/';
    return span;
}

xpi_entry xpi_group_begin(xpi_group *group, const char *item, xpsc_feature_kind kind,
                          uint64_t place)
{
    return (xpi_entry){.item = item,
                       .kind = (uint8_t)kind,
                       .place = place,
                       .fields.first = (uint32_t)group->fields.count,
                       .paths.first = (uint32_t)group->paths.count};
}

void xpi_group_field(xpi_group *group, xpi_field field)
{
    ADD(group, fields, field);
}

void xpi_group_span(xpi_group *group, const char *name, xpi_span text)
{
    xpi_group_field(group, (xpi_field){name, XPI_VALUE_TEXT, .as.text = text});
}

void xpi_group_number(xpi_group *group, const char *name, double number)
{
    xpi_group_field(group, (xpi_field){name, XPI_VALUE_NUMBER, .as.number = number});
}

void xpi_group_digest(xpi_group *group, const char *name, uint64_t digest)
{
    xpi_group_field(group, (xpi_field){name, XPI_VALUE_DIGEST, .as.digest = digest});
}

static bool coincide(const xpsc_path_point *a, const xpsc_path_point *b)
{
    return a->x == b->x && a->y == b->y && a->z == b->z;
}

/* Leave out, in place, controls that lie on their vertices and segments that are not drawn. */
static size_t simplify(xpsc_path_point *points, size_t count, bool closed)
{
    const xpsc_path_point start = points[0];
    size_t kept = 0, next;
    for (size_t i = 0; i < count; i = next) {
        bool controls = i + 2 < count && points[i + 1].role == XPSC_CONTROL;
        next = i + (controls ? 3 : 1);
        const xpsc_path_point *to = next < count ? &points[next] : &start;
        bool leaves = controls && !coincide(&points[i], &points[i + 1]);
        bool arrives = controls && !coincide(to, &points[i + 2]);
        if (next == count && !closed) {
            points[kept] = points[i];
            points[kept++].tag = 0;
        } else if (!coincide(&points[i], to) || (leaves && arrives)) {
            size_t size = leaves || arrives ? 3 : 1;
            memmove(&points[kept], &points[i], size * sizeof *points);
            kept += size;
        }
    }
    points[0].tag = kept ? points[0].tag : 0;
    return kept ? kept : 1;
}

static uint64_t hash_point(const xpsc_path_point *point)
{
    uint64_t hash = xpi_mix((uint64_t)point->tag << 1 | point->role, 0);
    hash = xpi_mix_number(xpi_mix_number(hash, point->x), point->y);
    return point->z == 0 ? hash : xpi_mix_number(hash, point->z);
}

/* A sum over pairs of neighbours, so that a ring's is the same wherever it starts. */
static uint64_t hash_path(xpsc_path path, bool fixed_start)
{
    uint64_t previous = hash_point(&path.points[path.count - 1]), sum = path.closed;
    if (fixed_start || !path.closed)
        sum += previous;
    for (size_t i = 0; i < path.count; i++) {
        uint64_t hash = hash_point(&path.points[i]);
        sum += xpi_mix(3 * previous, hash);
        previous = hash;
    }
    return sum;
}

void xpi_group_add_path(xpi_group *group, xpi_entry *entry, xpsc_path path, const uint32_t *tags)
{
    size_t first = group->points.count;
    if (path.count == 0)
        return;
    if (XPI_RESERVE(group->context, group->scratch, path.count, NULL) != XPSC_OK ||
        XPI_RESERVE(group->context, group->points, first + 2 * path.count, NULL) != XPSC_OK) {
        group->out_of_memory = true;
        return;
    }
    xpsc_path_point *points = group->scratch.items;
    bool plain = true;
    for (size_t i = 0; i < path.count; i++) {
        xpsc_path_point point = path.points[i];
        bool tagged = entry->tags != XPI_TAGS_NONE && point.role == XPSC_VERTEX;
        point.tag = !tagged ? 0 : tags ? tags[point.tag] : point.tag;
        point.z = entry->flat ? 0 : point.z;
        plain &= point.role == XPSC_VERTEX && point.z == 0 && point.tag == 0;
        points[i] = point;
    }
    size_t count = entry->geometry == XPSC_GEOMETRY_POINTS
                       ? path.count
                       : simplify(points, path.count, path.closed);
    entry->shape = xpi_mix(entry->shape,
                           hash_path((xpsc_path){points, count, path.closed}, entry->fixed_start));

    _Static_assert(sizeof *points == 2 * sizeof(xpsc_point), "a point takes two places");
    for (size_t i = 0; plain && i < count; i++)
        group->points.items[first + i] = xpi_place_of(&points[i]);
    if (!plain)
        memcpy(group->points.items + first, points, count * sizeof *points);
    group->points.count += plain ? count : 2 * count;
    group->scratch.count = count > group->scratch.count ? count : group->scratch.count;
    ADD(group, paths,
        ((xpi_stored_path){(uint32_t)first, count & XPI_MOST_IN_GROUP, path.closed, plain}));
}

xpsc_path xpi_group_path(const xpi_group *group, size_t index)
{
    const xpi_stored_path *path = &group->paths.items[index];
    const xpsc_point *stored = group->points.items + path->first;
    for (size_t i = 0; path->plain && i < path->count; i++)
        group->scratch.items[i] = xpi_vertex_at(stored[i], 0, 0);
    if (!path->plain)
        memcpy(group->scratch.items, stored, path->count * sizeof *group->scratch.items);
    return (xpsc_path){group->scratch.items, path->count, path->closed};
}

void xpi_group_rehash(const xpi_group *group, xpi_entry *entry)
{
    uint64_t hash = xpi_mix_text(0, xpsc_text_of(entry->item));
    entry->inexact = 0;
    for (size_t i = 0; i < entry->fields.count; i++) {
        const xpi_field *field = &group->fields.items[entry->fields.first + i];
        hash = xpi_mix_text(hash, xpsc_text_of(field->name));
        if (field->type == XPI_VALUE_HEADING)
            entry->inexact = xpi_mix_number(entry->inexact, field->as.number);
        else if (field->type == XPI_VALUE_TEXTURE)
            entry->inexact = xpi_mix_text(entry->inexact, xpi_group_text(group, field->as.text));
        else if (field->type == XPI_VALUE_NUMBER)
            hash = xpi_mix_number(hash, field->as.number);
        else if (field->type == XPI_VALUE_DIGEST)
            hash = xpi_mix(hash, field->as.digest);
        else
            hash = xpi_mix_text(hash, xpi_group_text(group, field->as.text));
    }
    entry->attributes = hash;
}

void xpi_group_add(xpi_group *group, xpi_entry entry)
{
    entry.fields = xpi_span_between(entry.fields.first, group->fields.count);
    entry.paths = xpi_span_between(entry.paths.first, group->paths.count);
    if (entry.paths.count == 0)
        entry.geometry = XPSC_GEOMETRY_NONE;
    xpi_group_rehash(group, &entry);
    ADD(group, entries, entry);
}

void xpi_group_add_shaped(xpi_group *group, xpi_entry entry, const xpsc_feature *feature,
                          const uint32_t *tags)
{
    entry.geometry = (uint8_t)feature->geometry;
    for (size_t i = 0; i < feature->path_count; i++)
        xpi_group_add_path(group, &entry, feature->paths[i], tags);
    xpi_group_add(group, entry);
}

size_t xpi_group_bytes(const xpi_group *group)
{
    return group->entries.count * sizeof(xpi_entry) + group->fields.count * sizeof(xpi_field) +
           group->paths.count * sizeof(xpi_stored_path) + group->points.count * sizeof(xpsc_point) +
           group->text.count;
}

xpsc_status xpi_group_status(const xpi_group *group, const char *file, xpsc_error *err)
{
    if (group->out_of_memory || (group->entries.count | group->fields.count | group->points.count |
                                 group->text.count) > XPI_MOST_IN_GROUP)
        return xpi_fail_memory(err);
    if (xpi_group_bytes(group) > xpi_limit(group->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(group->context, XPSC_LIMIT_UNPACKED, xpi_in_file(file), err);
    return XPSC_OK;
}

void xpi_group_clear(xpi_group *group)
{
    group->entries.count = group->fields.count = group->paths.count = 0;
    group->points.count = group->text.count = group->scratch.count = 0;
}

void xpi_group_free(xpi_group *group)
{
    xpi_free(group->context, group->entries.items);
    xpi_free(group->context, group->fields.items);
    xpi_free(group->context, group->paths.items);
    xpi_free(group->context, group->points.items);
    xpi_free(group->context, group->text.items);
    xpi_free(group->context, group->scratch.items);
}
