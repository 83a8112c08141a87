/* Working out the density levels in GeoJSON that release 1.0 wrote. */
#include "build/levels.h"

#include "base/number.h"

/* WorldEditor numbers all other polygons first, and gives them this level. */
#define LEVEL_OF_OTHER_POLYGONS 6
#define MOST_REQUIREMENTS 64

static bool read_whole(xpsc_text text, int64_t most, int64_t *value)
{
    text = xpi_text_trim(text);
    return text.size && xpi_parse_int(text.data, xpi_end_of(text), value) == xpi_end_of(text) &&
           *value >= 0 && *value <= most;
}

xpsc_status xpi_old_levels_note(const xpsc_context *context, xpi_old_levels *old, xpsc_text name,
                                xpsc_text value, xpsc_error *err)
{
    xpi_dsf_key key = xpi_dsf_key_of(name);
    old->has_bounds |= key == XPI_DSF_EAST;
    old->world_editor |= key == XPI_DSF_AUTHORSHIP && xpi_text_starts_with(value, "WorldEditor");
    int64_t level, first;
    if (!xpi_dsf_is_requirement(key) || old->requirements.count == MOST_REQUIREMENTS ||
        !read_whole(xpi_text_until(&value, '/'), INT32_MAX, &level) ||
        !read_whole(value, UINT32_MAX, &first))
        return XPSC_OK;
    old->guessed |= old->defaulted;
    xpi_old_requirement added = {key, (int32_t)level, (uint32_t)first};
    return XPI_PUSH(context, old->requirements, added, err);
}

bool xpi_old_levels_apply(const xpi_old_levels *old)
{
    return old->requirements.count || (old->has_bounds && !old->newer);
}

static int32_t level_of(const xpi_old_levels *old, xpi_dsf_key key, uint32_t number)
{
    int32_t level = XPSC_NO_DENSITY_LEVEL;
    for (size_t i = 0; i < old->requirements.count; i++) {
        const xpi_old_requirement *found = &old->requirements.items[i];
        if (found->key == key && found->first <= number && (level < 0 || found->level < level))
            level = found->level;
    }
    return level;
}

static uint32_t first_facade(const xpi_old_levels *old)
{
    uint32_t first = UINT32_MAX;
    if (level_of(old, XPI_DSF_REQUIRE_FACADE, 0) != LEVEL_OF_OTHER_POLYGONS)
        return 0;
    for (size_t i = 0; i < old->requirements.count; i++) {
        const xpi_old_requirement *found = &old->requirements.items[i];
        if (found->key == XPI_DSF_REQUIRE_FACADE && found->first && found->first < first)
            first = found->first;
    }
    return first == UINT32_MAX ? 0 : first;
}

/* In the first group of items, a name that comes again is a second definition. */
static xpsc_status find_number(const xpsc_context *context, xpi_old_numbering *old,
                               xpsc_text definition, const char *airport, xpsc_dsf_height height,
                               uint32_t *number, xpsc_error *err)
{
    uint32_t name;
    XPI_TRY(xpi_text_set_add(context, &old->names, definition, &name, err));
    old->regrouped |= old->count && (airport != old->last_airport || height != old->last_height);
    if (name == old->numbers.count)
        XPI_TRY(XPI_PUSH(context, old->numbers, old->count++, err));
    else if (name != old->last_name && !old->regrouped)
        old->numbers.items[name] = old->count++;
    old->last_name = name;
    old->last_airport = airport;
    old->last_height = height;
    *number = old->numbers.items[name];
    return XPSC_OK;
}

xpsc_status xpi_old_level(const xpsc_context *context, xpi_old_levels *old, xpsc_feature_kind kind,
                          xpsc_text definition, const char *airport, xpsc_dsf_height height,
                          int32_t *level, xpsc_error *err)
{
    if (kind != XPSC_FEATURE_OBJECT && kind != XPSC_FEATURE_POLYGON)
        return XPSC_OK;
    old->defaulted |= !xpi_old_levels_apply(old);
    if (!xpi_old_levels_apply(old))
        return XPSC_OK;
    xpi_dsf_key key = kind == XPSC_FEATURE_POLYGON                 ? XPI_DSF_REQUIRE_FACADE
                      : xpi_text_has_extension(definition, ".agp") ? XPI_DSF_REQUIRE_AGPOINT
                                                                   : XPI_DSF_REQUIRE_OBJECT;
    uint32_t number, first = 0;
    if (kind == XPSC_FEATURE_OBJECT) {
        XPI_TRY(find_number(context, &old->objects, definition, airport, height, &number, err));
    } else if (xpi_text_has_extension(definition, ".fac")) {
        XPI_TRY(find_number(context, &old->facades, definition, airport, height, &number, err));
        first = old->world_editor ? first_facade(old) : 0;
    } else {
        return xpi_text_set_add(context, &old->other_polygons, definition, &number, err);
    }
    /* Of another program's tile nothing is known, so the level that hides least is taken. */
    int32_t lowest = level_of(old, key, UINT32_MAX);
    *level = old->world_editor ? level_of(old, key, first + number) : lowest;
    old->guessed |= level_of(old, key, first) != lowest;
    return XPSC_OK;
}

xpsc_status xpi_old_levels_report(const xpsc_context *context, const xpi_old_levels *old,
                                  const char *file, xpsc_error *err)
{
    uint32_t first = old->world_editor && old->facades.count ? first_facade(old) : 0;
    if (!old->guessed && (!first || first == old->other_polygons.texts.count))
        return XPSC_OK;
    return xpi_warn(context, err, xpi_in_file(file), "guessed-density",
                    "export the tile again, or give the features the property density_level",
                    "the file does not say which objects and facades its density requirements "
                    "are for, so their levels are guessed");
}

void xpi_old_levels_clear(const xpsc_context *context, xpi_old_levels *old)
{
    xpi_free(context, old->requirements.items);
    xpi_free(context, old->objects.numbers.items);
    xpi_free(context, old->facades.numbers.items);
    xpi_text_set_free(context, &old->objects.names);
    xpi_text_set_free(context, &old->facades.names);
    xpi_text_set_free(context, &old->other_polygons);
    *old = (xpi_old_levels){0};
}
