/* Gathering doubtful names into warnings. */
#include "check/packs/doubts.h"

typedef struct xpi_doubt_group {
    xpi_doubt doubt;
    uint64_t count;
    const xpi_pack *asker; /* NULL once there are several. */
    xpsc_text example;
    xpi_place place;          /* Of the example. */
    const xpi_pack *supplier; /* Of the example; may be NULL. */
} xpi_doubt_group;

static const struct {
    const char *code, *cause, *remedy;
} wordings[] = {
    [XPI_DOUBT_LIBRARY] = {"missing-library", "only a library or another pack can supply",
                           "name an installation to look in"},
    [XPI_DOUBT_DEFAULT_LIBRARY] = {"missing-library",
                                   "X-Plane's default library is not at hand, so nothing confirms",
                                   "name a whole installation to look in"},
    [XPI_DOUBT_BACKUP] = {"missing-library",
                          "the library is missing, and a stand-in is all there is for",
                          "install the library"},
    [XPI_DOUBT_SHADOWED] = {"shadowed-resource", "both the pack and a library have",
                            "rename what is the pack's own, as X-Plane may take either"},
};

xpsc_text xpi_first_folder(xpsc_text name)
{
    xpsc_text folder = {0};
    while (name.size && (!folder.size || xpsc_text_is(folder, ".")))
        folder = xpi_take_path_part(&name);
    return name.size ? folder : xpsc_text_of("");
}

xpsc_status xpi_doubts_add(const xpsc_context *context, xpi_doubts *doubts, xpi_doubt doubt,
                           const xpi_resource *resource, xpi_place place, xpsc_error *err)
{
    xpsc_text folder = xpi_first_folder(resource->view.name);
    xpi_bytes *key = &doubts->key;
    size_t known = doubts->names.texts.count;
    uint32_t name, number;
    key->count = 0;
    XPI_TRY(xpi_bytes_append(context, key, &doubt, sizeof doubt, err));
    XPI_TRY(xpi_bytes_append(context, key, folder.data, folder.size, err));
    XPI_TRY(xpi_text_set_add(context, &doubts->names, resource->view.name, &name, err));
    XPI_TRY(xpi_text_set_add(context, &doubts->keys, (xpsc_text){key->items, key->count}, &number,
                             err));
    if (number == doubts->groups.count) {
        xpi_doubt_group first = {.doubt = doubt,
                                 .count = 1,
                                 .asker = resource->asker,
                                 .example = doubts->names.texts.items[name],
                                 .place = place,
                                 .supplier = resource->entry ? resource->entry->pack : NULL};
        return XPI_PUSH(context, doubts->groups, first, err);
    }
    xpi_doubt_group *group = &doubts->groups.items[number];
    group->count += name == known;
    if (doubt == XPI_DOUBT_DEFAULT_LIBRARY && group->asker != resource->asker)
        group->asker = NULL;
    return XPSC_OK;
}

static void report_group(xpi_audit *audit, const xpi_doubt_group *group)
{
    xpsc_text folder = xpi_first_folder(group->example);
    char many[128] = "", where[128] = "";
    if (group->count > 1)
        snprintf(many, sizeof many, "%s paths in '%.*s/', such as ",
                 xpsc_digits_grouped(group->count).text, XPI_QUOTE(folder));
    if (group->supplier && group->doubt == XPI_DOUBT_SHADOWED)
        snprintf(where, sizeof where, " (the library is '%.80s')", group->supplier->view.name);
    xpi_audit_find(audit, group->asker ? &group->asker->view : NULL, XPSC_OK, group->place,
                   wordings[group->doubt].code, wordings[group->doubt].remedy, "%s %s'%.*s'%s",
                   wordings[group->doubt].cause, many, XPI_QUOTE_PATH(group->example), where);
}

void xpi_doubts_report(xpi_audit *audit, xpi_doubts *doubts)
{
    for (size_t i = 0; i < doubts->groups.count; i++)
        report_group(audit, &doubts->groups.items[i]);
    xpi_doubts_free(audit->context, doubts);
}

void xpi_doubts_free(const xpsc_context *context, xpi_doubts *doubts)
{
    xpi_text_set_free(context, &doubts->keys);
    xpi_text_set_free(context, &doubts->names);
    xpi_free(context, doubts->groups.items);
    xpi_free(context, doubts->key.items);
    *doubts = (xpi_doubts){0};
}
