/* Reading a JSON report back. Its total is not read: it is summed again from its files. */
#include "io/source.h"
#include "stats/store.h"
#include "json/read.h"
#include <math.h>

#ifdef HAVE_JANSSON

typedef struct reader reader;
typedef xpsc_status take_fn(reader *r, const json_t *item, xpsc_error *err);

struct reader {
    const xpsc_context *context;
    const xpsc_stats_options *options;
    xpi_ledger *ledger;
    xpi_json_stream stream;
    xpi_place place; /* Of the value being read. */
    xpi_bytes scratch;
    take_fn *take; /* For the member being read; NULL passes over it. */
    bool marked, has_files;
};

static xpsc_status refuse(const reader *r, const char *key, xpsc_error *err)
{
    return xpi_fail(err, XPSC_E_DATA, r->place, "bad-statistics",
                    "measure the scenery and save them again",
                    "these are not saved statistics: \"%s\" is missing or has a wrong value", key);
}

static xpsc_status get_count(const reader *r, const json_t *value, const char *key, uint64_t *count,
                             xpsc_error *err)
{
    double number = json_number_value(value);
    if (!json_is_number(value) || number < 0 || number >= 0x1p53 || number != floor(number))
        return refuse(r, key, err);
    *count = (uint64_t)number;
    return XPSC_OK;
}

static xpsc_status get_text(const reader *r, const json_t *object, const char *key, xpsc_text *text,
                            xpsc_error *err)
{
    const json_t *value = json_object_get(object, key);
    *text = xpi_json_text(value);
    return json_is_string(value) ? XPSC_OK : refuse(r, key, err);
}

static xpsc_status get_figures(reader *r, const json_t *object, unsigned scope,
                               xpsc_figures *figures, xpsc_error *err)
{
    *figures = (xpsc_figures){0};
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++) {
        const json_t *value = object;
        const char *key = field->keys[0];
        unsigned optional = field->needs & XPI_ON_REQUEST;
        if (!xpi_field_in(field, scope))
            continue;
        for (size_t level = 0; level < XPI_FIELD_DEPTH && field->keys[level]; level++)
            value = json_object_get(value, key = field->keys[level]);
        if (value || !optional)
            XPI_TRY(get_count(r, value, key, xpi_figure_slot(figures, field), err));
        else if (!(optional & r->ledger->lacks)) /* Unless that is why it is absent. */
            r->ledger->lacks |= optional;
    }
    return XPSC_OK;
}

static xpsc_status get_kinds(reader *r, const json_t *list, xpi_tally *tally, xpsc_error *err)
{
    if (!json_is_array(list))
        return refuse(r, "kinds", err);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        xpsc_text name = xpi_json_text(json_object_get(item, "name"));
        size_t kind = 0;
        while (kind < XPI_KINDS && !xpsc_text_is(name, xpi_kind_names[kind]))
            kind++;
        if (kind == XPI_KINDS || !xpi_figures_are_empty(&tally->kinds[kind]))
            return refuse(r, "name", err);
        XPI_TRY(get_figures(r, item, 0, &tally->kinds[kind], err));
    }
    return XPSC_OK;
}

static xpsc_status get_shares(const reader *r, const json_t *storage, xpi_level level,
                              xpi_tally *tally, xpsc_error *err)
{
    const json_t *list = json_object_get(storage, xpi_level_names[level]);
    if (!json_is_array(list))
        return refuse(r, xpi_level_names[level], err);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        xpi_share share;
        XPI_TRY(get_text(r, item, "name", &share.name, err));
        XPI_TRY(get_count(r, json_object_get(item, "count"), "count", &share.count, err));
        XPI_TRY(get_count(r, json_object_get(item, "bytes"), "bytes", &share.bytes, err));
        XPI_TRY(xpi_tally_share(r->context, tally, level, share, err));
    }
    return XPSC_OK;
}

static xpsc_status get_file(reader *r, const json_t *item, xpi_tally *tally, xpsc_error *err)
{
    xpsc_text path;
    XPI_TRY(get_text(r, item, "path", &path, err));
    XPI_TRY(get_figures(r, item, ~0u, &tally->whole, err));
    XPI_TRY(get_kinds(r, json_object_get(item, "kinds"), tally, err));
    for (xpi_level level = 0; level < XPI_LEVELS; level++)
        XPI_TRY(get_shares(r, json_object_get(item, "storage"), level, tally, err));
    return xpi_ledger_add_file(r->context, r->ledger, path, tally, err);
}

static xpsc_status take_file(reader *r, const json_t *item, xpsc_error *err)
{
    xpi_tally tally = {0};
    xpsc_status status = get_file(r, item, &tally, err);
    xpi_tally_free(r->context, &tally);
    return status;
}

static xpsc_status take_failure(reader *r, const json_t *item, xpsc_error *err)
{
    xpi_measured entry = {0};
    XPI_TRY(get_text(r, item, "path", &entry.name, err));
    XPI_TRY(get_text(r, item, "message", &entry.detail, err));
    XPI_TRY(get_text(r, item, "code", &entry.origin, err));
    return xpi_ledger_add(r->context, r->ledger, XPI_FAILURES, entry, err);
}

/* Only airports have a title. The other groups can be made again from the files. */
static xpsc_status take_group(reader *r, const json_t *item, xpsc_error *err)
{
    xpi_measured entry = {0};
    xpsc_figures figures;
    if (!r->options->airports || !json_object_get(item, "title"))
        return XPSC_OK;
    XPI_TRY(get_text(r, item, "name", &entry.name, err));
    XPI_TRY(get_text(r, item, "title", &entry.detail, err));
    XPI_TRY(get_text(r, item, "path", &entry.origin, err));
    XPI_TRY(get_figures(r, item, 0, &figures, err));
    return xpi_ledger_add_airport(r->context, r->ledger, entry, &figures, &r->scratch, err);
}

static xpsc_status take_version(reader *r, const json_t *item, xpsc_error *err)
{
    r->marked = true;
    if (json_number_value(item) == XPI_SAVED_VERSION)
        return XPSC_OK;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, r->place, "newer-statistics", "upgrade xpsc",
                    "these statistics were saved in a newer form");
}

static xpsc_status read_value(void *user, xpsc_error *err)
{
    reader *r = user;
    json_t *value;
    r->place = xpi_json_place(&r->stream);
    XPI_TRY(xpi_json_value(&r->stream, &value, err));
    xpsc_status status = r->take ? r->take(r, value, err) : XPSC_OK;
    json_decref(value);
    return status;
}

/* Its value, or each item of its array. */
static xpsc_status read_member(void *user, xpsc_text key, xpsc_error *err)
{
    reader *r = user;
    int next;
    r->take = xpsc_text_is(key, XPI_SAVED_KEY) ? take_version
              : xpsc_text_is(key, "files")     ? take_file
              : xpsc_text_is(key, "failed")    ? take_failure
              : xpsc_text_is(key, "groups")    ? take_group
                                               : NULL;
    r->has_files |= r->take == take_file;
    XPI_TRY(xpi_json_peek(&r->stream, &next, err));
    return next == '[' ? xpi_json_each_item(&r->stream, read_value, r, err) : read_value(r, err);
}

static xpsc_status read_report(reader *r, xpsc_error *err)
{
    const char *name = xpsc_source_name(r->stream.source);
    int next;
    XPI_TRY(xpi_json_each_member(&r->stream, read_member, r, err));
    if (!r->marked || !r->has_files)
        return xpi_fail(err, XPSC_E_FORMAT, xpi_in_file(name), "wrong-format",
                        "name scenery, or statistics that were saved as JSON",
                        "this JSON is not saved statistics");
    XPI_TRY(xpi_json_peek(&r->stream, &next, err));
    if (next != XPI_JSON_END)
        return xpi_fail(err, XPSC_E_DATA, xpi_json_place(&r->stream), "bad-statistics",
                        "keep each result in a file of its own", "more follows the statistics");

    unsigned missing = xpi_scope_asked(r->options) & r->ledger->lacks;
    const char *lacking = missing & XPI_COMPRESSED ? "compressed"
                          : missing & XPI_PACKED   ? "packed"
                                                   : "optimized";
    if (missing)
        return xpi_warn(r->context, err, xpi_in_file(name), "sizes-not-saved",
                        "measure and save every part with the same options",
                        "it has no %s sizes, so the report will have none", lacking);
    return XPSC_OK;
}

xpsc_status xpi_stats_read_saved(xpsc_source *source, const xpsc_stats_options *options,
                                 xpi_ledger *ledger, xpsc_error *err)
{
    reader r = {
        .context = xpi_source_context(source),
        .options = options,
        .ledger = ledger,
        .stream = {.source = source},
    };
    xpsc_status status = read_report(&r, err);
    xpi_json_close(&r.stream);
    xpi_free(r.context, r.scratch.items);
    return status;
}

#else

xpsc_status xpi_stats_read_saved(xpsc_source *source, const xpsc_stats_options *options,
                                 xpi_ledger *ledger, xpsc_error *err)
{
    (void)options;
    (void)ledger;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(xpsc_source_name(source)), "no-json",
                    "use a build that has jansson", "this build cannot read JSON");
}

#endif
