/* Reading feature by feature: a header and its chains, gathered as V/C paths. */
#include "apt/reader.h"

#include "base/context.h"

/* A style list shares its tag with an equal one among this many before it. */
#define STYLES_SEARCHED 64

static xpsc_status tag_of(xpsc_apt_reader *reader, xpsc_apt_styles styles, uint32_t *tag)
{
    xpi_apt_feature_store *store = &reader->feature;
    size_t count = store->styles.count;
    *tag = 0;
    if (styles.count == 0)
        return XPSC_OK;
    for (*tag = (uint32_t)count - 1; *tag > 0 && count - *tag <= STYLES_SEARCHED; --*tag)
        if (xpi_apt_styles_equal(styles, store->styles.items[*tag]))
            return XPSC_OK;
    *tag = (uint32_t)count;
    XPI_TRY(xpi_apt_styles_keep(reader->context, &store->arena, &styles, &reader->failure));
    return XPI_PUSH(reader->context, store->styles, styles, &reader->failure);
}

static xpsc_status add_path(xpsc_apt_reader *reader, const xpi_apt_chain *chain)
{
    const xpsc_context *context = reader->context;
    xpi_apt_feature_store *store = &reader->feature;
    xpi_apt_curves *curves = &store->curves;
    xpsc_error *err = &reader->failure;
    XPI_TRY(xpi_apt_knots_of(context, curves, chain, XPI_MERGE_ALTERNATING, err));
    xpi_knot *knots = curves->knots.items;
    xpi_apt_drop_undrawn(knots, curves->knots.count, chain->closed);
    XPI_TRY(XPI_RESERVE(context, curves->points, 3 * curves->knots.count, err));
    size_t count =
        xpi_knots_to_points(knots, curves->knots.count, chain->closed, curves->points.items);

    xpsc_path_point *points = xpi_arena_alloc(context, &store->arena, count, sizeof *points);
    xpsc_apt_position *exact = xpi_arena_alloc(context, &store->arena, count, sizeof *exact);
    uint64_t *lines = xpi_arena_alloc(context, &store->arena, count, sizeof *lines);
    if (!points || !exact || !lines)
        return xpi_fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        const xpi_point *point = &curves->points.items[i];
        const xpi_knot *knot = &knots[point->knot];
        bool arriving = point->role == XPSC_CONTROL && point[-1].role == XPSC_CONTROL;
        points[i] = (xpsc_path_point){.x = xpi_decimal_to_double(point->at.x),
                                      .y = xpi_decimal_to_double(point->at.y),
                                      .role = point->role};
        exact[i] = xpi_apt_position_of(point->at);
        lines[i] = chain->line + chain->rows.items[arriving ? knot->first : knot->last].line;
        if (point->role == XPSC_VERTEX)
            XPI_TRY(tag_of(reader, xpi_apt_styles_of(chain, knot->last), &points[i].tag));
    }
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers */
    XPI_TRY(XPI_PUSH(context, store->exact, exact, err));
    XPI_TRY(XPI_PUSH(context, store->lines, lines, err));
    return XPI_PUSH(context, store->paths, ((xpsc_path){points, count, chain->closed}), err);
}

static xpsc_status add_other(xpsc_apt_reader *reader, xpsc_apt_row row)
{
    xpi_apt_feature_store *store = &reader->feature;
    XPI_TRY(xpi_apt_row_keep(reader->context, &store->arena, &row, &reader->failure));
    return XPI_PUSH(reader->context, store->others, row, &reader->failure);
}

/* Add what one step gave. */
static xpsc_status add_step(xpsc_apt_reader *reader, const xpsc_apt_row *row,
                            const xpi_apt_chain *chain)
{
    xpi_apt_feature_store *store = &reader->feature;
    xpsc_text text = xpi_apt_step_text(row, chain);
    store->records += chain ? chain->count + chain->others.count : 1;
    if (store->records > reader->context->limits[XPSC_LIMIT_CHAIN])
        return xpi_fail_limit(reader->context, XPSC_LIMIT_CHAIN,
                              xpi_apt_line(reader, reader->lines.number), &reader->failure);
    XPI_TRY(
        xpi_bytes_append(reader->context, &store->text, text.data, text.size, &reader->failure));
    if (!chain)
        return add_other(reader, *row);

    for (size_t i = 0; i < chain->others.count; i++)
        XPI_TRY(add_other(reader, chain->others.items[i]));
    if (xpi_apt_has_controls(chain))
        store->view.encoding = XPSC_ENCODING_VC;
    return chain->broken ? XPSC_OK : add_path(reader, chain);
}

/* Gather the feature that starts with `header`, or with `chain` if it has none. */
static xpsc_status gather(xpsc_apt_reader *reader, const xpsc_apt_row *header,
                          const xpi_apt_chain *chain)
{
    xpi_apt_feature_store *store = &reader->feature;
    xpsc_apt_feature *view = &store->view;
    xpi_arena_reset(reader->context, &store->arena);
    store->text.count = store->paths.count = store->exact.count = store->lines.count = 0;
    store->styles.count = store->others.count = store->records = 0;
    XPI_TRY(XPI_PUSH(reader->context, store->styles, (xpsc_apt_styles){0}, &reader->failure));

    view->encoding = XPSC_ENCODING_LEGACY;
    view->header = header ? *header : (xpsc_apt_row){.code = XPSC_APT_NONE};
    XPI_TRY(xpi_apt_row_keep(reader->context, &store->arena, &view->header, &reader->failure));
    if (chain)
        XPI_TRY(add_step(reader, NULL, chain));

    for (;;) {
        const xpsc_apt_row *row;
        int32_t code;
        XPI_TRY(xpi_apt_peek_code(reader, NULL, true, &code));
        if (xpi_apt_role_of(code) != XPI_APT_ROLE_NODE)
            break;
        do {
            XPI_TRY(xpi_apt_step(reader, &row, &chain, NULL));
            XPI_TRY(add_step(reader, row, chain));
        } while (!chain);
    }

    view->size = sizeof *view;
    view->paths = store->paths.items;
    view->path_count = store->paths.count;
    view->styles = store->styles.items;
    view->style_count = store->styles.count;
    view->exact = store->exact.items;
    view->lines = store->lines.items;
    view->others = store->others.items;
    view->other_count = store->others.count;
    view->text = (xpsc_text){store->text.items, store->text.count};
    return XPSC_OK;
}

xpsc_status xpsc_apt_next_feature(xpsc_apt_reader *reader, const xpsc_apt_feature **feature,
                                  const xpsc_apt_row **row, xpsc_error *err)
{
    const xpsc_apt_row *first;
    const xpi_apt_chain *chain;
    XPI_NEED(reader && feature, err);
    *feature = NULL;
    if (row)
        *row = NULL;
    if (reader->stage >= XPI_APT_AFTER_END && row)
        return xpsc_apt_next(reader, row, err);
    if (reader->stage < XPI_APT_AFTER_END && xpi_apt_inside_chain(reader))
        return xpi_fail_argument(err, "a feature was asked for in the middle of a chain's rows");

    for (;;) {
        XPI_TRY(xpi_apt_step(reader, &first, &chain, err));
        if (chain ? !chain->ignored : xpi_apt_row_role(first) == XPI_APT_ROLE_FEATURE)
            break;
        if (row) {
            *row = first;
            return XPSC_OK;
        }
    }
    if (gather(reader, first, chain) == XPSC_OK)
        *feature = &reader->feature.view;
    return xpi_rethrow(&reader->failure, err);
}

xpsc_status xpi_apt_next_in_airport(xpsc_apt_reader *reader, const xpsc_apt_feature **feature,
                                    const xpsc_apt_row **row, xpsc_error *err)
{
    reader->pause_from = 0;
    xpsc_status status = xpsc_apt_next_feature(reader, feature, row, err);
    reader->pause_from = UINT64_MAX;
    return status == XPSC_OK && *row && (*row)->code == XPSC_APT_END ? XPSC_END : status;
}
