/* Reading an airport whole, and giving each row to its parent. */
#include "apt/airport.h"

#include "apt/listing.h"
#include "apt/reader.h"

typedef struct child {
    xpsc_apt_row row;
    size_t parent;
} child;

typedef struct gathering {
    xpi_airport *airport;
    xpi_apt_locator locator;
    XPI_ARRAY(child) children;
    uint64_t latest[XPI_APT_LAST_CODE + 1]; /* For each code, its latest row's place plus 1. */
} gathering;

/* A malformed parent keeps its children, which would otherwise pass to its neighbour. */
static xpsc_status add_row(gathering *work, xpsc_apt_row row, xpsc_error *err)
{
    xpi_airport *airport = work->airport;
    int32_t code = xpi_apt_written_code(&row);
    size_t parent = (size_t)xpi_apt_latest_parent(code, work->latest);
    if (code == XPSC_APT_BLANK)
        return XPSC_OK;
    xpi_apt_locate_row(&work->locator, &row);
    XPI_TRY(xpi_apt_row_keep(airport->context, &airport->arena, &row, err));
    if (parent) {
        airport->rows.items[parent - 1].child_count++;
        return XPI_PUSH(airport->context, work->children, ((child){row, parent - 1}), err);
    }
    if (xpi_apt_schema_of(code))
        work->latest[code] = airport->rows.count + 1;
    return XPI_PUSH(airport->context, airport->rows, (xpsc_airport_row){.row = row}, err);
}

static xpsc_status add_feature(gathering *work, xpsc_apt_feature feature, xpsc_error *err)
{
    xpi_airport *airport = work->airport;
    xpi_apt_locate_lines(&work->locator, feature.text);
    for (size_t i = 0; i < feature.other_count; i++)
        XPI_TRY(add_row(work, feature.others[i], err));
    XPI_TRY(xpi_apt_feature_keep(airport->context, &airport->arena, &feature, NULL, err));
    return XPI_PUSH(airport->context, airport->features, feature, err);
}

static xpsc_status give_out_children(gathering *work, xpsc_error *err)
{
    xpi_airport *airport = work->airport;
    xpsc_apt_row *all =
        xpi_arena_alloc(airport->context, &airport->arena, work->children.count, sizeof *all);
    if (!all)
        return xpi_fail_memory(err);
    for (size_t i = 0, used = 0; i < airport->rows.count; i++) {
        xpsc_airport_row *parent = &airport->rows.items[i];
        parent->children = all + used;
        used += parent->child_count;
        parent->child_count = 0;
    }
    for (size_t i = 0; i < work->children.count; i++) {
        xpsc_airport_row *parent = &airport->rows.items[work->children.items[i].parent];
        all[(size_t)(parent->children - all) + parent->child_count++] = work->children.items[i].row;
    }
    return XPSC_OK;
}

static xpsc_status gather(gathering *work, xpsc_apt_reader *reader, xpsc_error *err)
{
    xpi_airport *airport = work->airport;
    uint64_t offset = xpi_apt_offset(reader);
    const xpsc_apt_feature *feature;
    const xpsc_apt_row *row;
    xpsc_apt_listing listing;
    XPI_TRY(xpsc_apt_next(reader, &row, err));
    XPI_TRY(xpi_apt_begin_listing(airport->context, &airport->arena, row, &listing, &work->locator,
                                  err));

    xpsc_status status = add_row(work, *row, err);
    while (status == XPSC_OK &&
           (status = xpi_apt_next_in_airport(reader, &feature, &row, err)) == XPSC_OK)
        status = feature ? add_feature(work, *feature, err) : add_row(work, *row, err);
    XPI_TRY(status == XPSC_END ? give_out_children(work, err) : status);

    airport->view = (xpsc_airport){
        .size = sizeof airport->view,
        .code = listing.code,
        .elevation_ft = listing.elevation_ft,
        .id = listing.id,
        .name = listing.name,
        .position = xpi_apt_located(&work->locator),
        .offset = offset,
        .line = listing.line,
        .features = airport->features.items,
        .feature_count = airport->features.count,
        .rows = airport->rows.items,
        .row_count = airport->rows.count,
    };
    return xpi_airport_list(airport, reader->name, err);
}

xpsc_status xpsc_airport_read(xpsc_apt_reader *reader, xpsc_airport **airport, xpsc_error *err)
{
    XPI_NEED(airport, err);
    *airport = NULL;
    XPI_NEED(reader, err);
    if (xpi_apt_reach_airport(reader, NULL) == XPSC_END)
        return XPSC_END;
    XPI_TRY(xpi_rethrow(&reader->failure, err));

    gathering work = {.airport = xpi_alloc_zeroed(reader->context, 1, sizeof *work.airport)};
    if (!work.airport)
        return xpi_fail_memory(err);
    work.airport->context = reader->context;
    xpsc_status status = gather(&work, reader, &reader->failure);
    xpi_free(reader->context, work.children.items);
    if (status == XPSC_OK)
        *airport = &work.airport->view;
    else
        xpsc_airport_free(&work.airport->view);
    return xpi_rethrow(&reader->failure, err);
}

void xpsc_airport_free(xpsc_airport *airport)
{
    xpi_airport *whole = (xpi_airport *)airport;
    if (!whole)
        return;
    xpi_arena_free(whole->context, &whole->arena);
    xpi_free(whole->context, whole->features.items);
    xpi_free(whole->context, whole->rows.items);
    xpi_free(whole->context, whole);
}

const char *xpsc_airport_metadata(const xpsc_airport *airport, const char *key)
{
    for (size_t i = 0; airport && key && i < airport->metadata_count; i++)
        if (xpsc_text_is(airport->metadata[i].key, key))
            return airport->metadata[i].value.data;
    return NULL;
}
