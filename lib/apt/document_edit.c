/* Changing a document's entries, in steps that can be undone. */
#include "apt/document.h"

#include "apt/loadable.h"

static void swap(xpsc_apt_document *document, size_t index, xpi_apt_entry out, xpi_apt_entry in)
{
    xpi_apt_entry *at = document->entries.items + index;
    size_t removed = out.row != NULL, added = in.row != NULL;
    if (added != removed)
        memmove(at + added, at + removed, (document->entries.count - index - removed) * sizeof *at);
    document->entries.count += added - removed;
    if (added)
        *at = in;
}

/* Make room for a step of up to `most` changes, so that it cannot fail half way. */
static xpsc_status begin_step(xpsc_apt_document *document, size_t most, xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(document->context, document->entries, document->entries.count + most, err));
    return XPI_RESERVE(document->context, document->changes, document->applied + most, err);
}

/* Put `made` in place of entry `index`, or before it. An entry with no row only removes. */
static void change(xpsc_apt_document *document, size_t index, bool replaces, xpi_apt_entry made,
                   bool begins_step)
{
    xpi_apt_entry old = replaces ? document->entries.items[index] : (xpi_apt_entry){0};
    document->changes.items[document->applied++] = (xpi_apt_change){index, old, made, begins_step};
    document->changes.count = document->applied;
    swap(document, index, old, made);
}

bool xpsc_apt_document_undo(xpsc_apt_document *document)
{
    if (!document || document->applied == 0)
        return false;
    const xpi_apt_change *last;
    do {
        last = &document->changes.items[--document->applied];
        swap(document, last->index, last->after, last->before);
    } while (!last->begins_step);
    return true;
}

bool xpsc_apt_document_redo(xpsc_apt_document *document)
{
    if (!document || document->applied == document->changes.count)
        return false;
    do {
        const xpi_apt_change *next = &document->changes.items[document->applied++];
        swap(document, next->index, next->before, next->after);
    } while (document->applied < document->changes.count &&
             !document->changes.items[document->applied].begins_step);
    return true;
}

void xpsc_apt_document_join_steps(xpsc_apt_document *document)
{
    for (size_t i = document ? document->applied : 0; i-- > 1;) {
        if (document->changes.items[i].begins_step) {
            document->changes.items[i].begins_step = false;
            return;
        }
    }
}

static int32_t code_at(const xpsc_apt_document *document, size_t index)
{
    return xpi_apt_written_code(document->entries.items[index].row);
}

/* The entry that a row of this code would belong to at `index`, or 0. */
static size_t parent_before(const xpsc_apt_document *document, int32_t code, size_t index)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    while (schema && schema->parents[0] && index-- > 0)
        if (xpi_apt_is_child_of(code, code_at(document, index)))
            return index;
    return 0;
}

size_t xpsc_apt_document_parent(const xpsc_apt_document *document, size_t index)
{
    return index < xpsc_apt_document_count(document)
               ? parent_before(document, code_at(document, index), index)
               : 0;
}

static xpsc_status check_index(size_t index, size_t least, size_t end, xpsc_error *err)
{
    if (index >= end)
        return xpi_fail_argument(err, "the airport has no entry %zu", index);
    return index < least ? xpi_fail_argument(err, "entry 0 must stay the airport's own row")
                         : XPSC_OK;
}

static xpsc_status check_role(const xpsc_apt_row *row, xpi_apt_role role, xpsc_error *err)
{
    if (xpi_apt_row_role(row) == role && row->code != XPSC_APT_ORIGIN &&
        row->code != XPSC_APT_VERSION)
        return XPSC_OK;
    return xpi_fail_argument(
        err, "row %d cannot stand there; nodes and their headers go in features", (int)row->code);
}

/* Fill in what an entry of the caller's has from its place, and from the one that it replaces. */
static void settle(const xpsc_apt_document *document, size_t index, const xpi_apt_entry *old,
                   xpi_apt_entry *made)
{
    size_t parent = parent_before(document, xpi_apt_written_code(made->row), index);
    made->tie.parent = parent ? document->entries.items[parent].tie.id : 0;
    made->needs = xpi_apt_version_needed(made->row);
    made->foreign = true;
    if (!old || old->row->code != made->row->code)
        return;
    made->tie.id = old->tie.id;
    made->foreign = old->foreign;
    if (made->needs == xpi_apt_version_needed(old->row))
        made->needs = old->needs;
}

/* Replace an entry, or remove it. The other rows of a feature that goes stay behind. */
static xpsc_status replace(xpsc_apt_document *document, size_t index, xpi_apt_entry made,
                           xpsc_error *err)
{
    xpi_apt_entry old = document->entries.items[index];
    bool carried = made.feature && (made.feature->text.size || made.feature->other_count);
    size_t others = old.feature && !carried ? old.feature->other_count : 0;
    XPI_TRY(begin_step(document, 1 + others, err));
    if (made.row)
        settle(document, index, &old, &made);
    if (carried && old.feature && made.feature->others == old.feature->others)
        made.other_ties = old.other_ties;

    change(document, index, true, made, true);
    for (size_t i = 0; i < others; i++) {
        xpi_apt_tie tie =
            old.other_ties ? old.other_ties[i] : (xpi_apt_tie){++document->last_id, 0};
        change(document, index + (made.row != NULL) + i, false,
               (xpi_apt_entry){.row = &old.feature->others[i], .tie = tie, .foreign = old.foreign},
               false);
    }
    return XPSC_OK;
}

/* A caller's feature may have `exact` and `lines` that no longer match its paths. */
static xpsc_status callers_feature(xpsc_apt_document *document, const xpsc_apt_feature *feature,
                                   const xpsc_apt_feature *old, xpi_apt_entry *made,
                                   xpsc_error *err)
{
    return xpi_apt_feature_entry(document, feature, old ? old : &(xpsc_apt_feature){0}, made, err);
}

xpsc_status xpsc_apt_document_set_feature(xpsc_apt_document *document, size_t index,
                                          const xpsc_apt_feature *feature, xpsc_error *err)
{
    xpi_apt_entry made;
    XPI_NEED(document && feature, err);
    XPI_TRY(check_index(index, 1, document->entries.count, err));
    XPI_TRY(callers_feature(document, feature, document->entries.items[index].feature, &made, err));
    return replace(document, index, made, err);
}

xpsc_status xpsc_apt_document_set_row(xpsc_apt_document *document, size_t index,
                                      const xpsc_apt_row *row, xpsc_error *err)
{
    xpi_apt_entry made;
    XPI_NEED(document && row, err);
    XPI_TRY(check_index(index, 0, document->entries.count, err));
    const xpsc_apt_feature *old = document->entries.items[index].feature;
    if (old) {
        xpsc_apt_feature feature = *old;
        feature.header = *row;
        XPI_TRY(check_role(row, XPI_APT_ROLE_FEATURE, err));
        return xpsc_apt_document_set_feature(document, index, &feature, err);
    }
    XPI_TRY(check_role(row, index ? XPI_APT_ROLE_PLAIN : XPI_APT_ROLE_AIRPORT, err));
    XPI_TRY(xpi_apt_row_entry(document, row, &made, err));
    return replace(document, index, made, err);
}

static xpsc_status insert(xpsc_apt_document *document, size_t index, xpi_apt_entry made,
                          xpsc_error *err)
{
    XPI_TRY(check_index(index, 1, document->entries.count + 1, err));
    XPI_TRY(begin_step(document, 1, err));
    settle(document, index, NULL, &made);
    change(document, index, false, made, true);
    return XPSC_OK;
}

xpsc_status xpsc_apt_document_insert_row(xpsc_apt_document *document, size_t index,
                                         const xpsc_apt_row *row, xpsc_error *err)
{
    xpi_apt_entry made;
    XPI_NEED(document && row, err);
    XPI_TRY(check_role(row, XPI_APT_ROLE_PLAIN, err));
    XPI_TRY(xpi_apt_row_entry(document, row, &made, err));
    return insert(document, index, made, err);
}

xpsc_status xpsc_apt_document_insert_feature(xpsc_apt_document *document, size_t index,
                                             const xpsc_apt_feature *feature, xpsc_error *err)
{
    xpi_apt_entry made;
    XPI_NEED(document && feature, err);
    XPI_TRY(callers_feature(document, feature, NULL, &made, err));
    return insert(document, index, made, err);
}

xpsc_status xpsc_apt_document_remove(xpsc_apt_document *document, size_t index, xpsc_error *err)
{
    XPI_NEED(document, err);
    XPI_TRY(check_index(index, 1, document->entries.count, err));
    return replace(document, index, (xpi_apt_entry){0}, err);
}

static bool is_edge_of(const xpsc_apt_row *row, const xpsc_apt_row *node)
{
    return node->code == XPSC_APT_ROUTE_NODE &&
           (row->code == XPSC_APT_ROUTE_EDGE || row->code == XPSC_APT_TRUCK_EDGE) &&
           (row->as.edge.from == node->as.route_node.id ||
            row->as.edge.to == node->as.route_node.id);
}

/* Mark entry `index` and all that depends on it. Gives how many. */
static size_t mark_family(const xpsc_apt_document *document, size_t index, bool *marked)
{
    const xpi_apt_entry *entries = document->entries.items;
    uint64_t latest[XPI_APT_LAST_CODE + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < document->entries.count; i++) {
        int32_t code = code_at(document, i);
        size_t parent = (size_t)xpi_apt_latest_parent(code, latest);
        marked[i] = i == index || (parent && marked[parent]) ||
                    is_edge_of(entries[i].row, entries[index].row);
        count += marked[i];
        if (xpi_apt_schema_of(code))
            latest[code] = i;
    }
    return count;
}

xpsc_status xpsc_apt_document_remove_with_children(xpsc_apt_document *document, size_t index,
                                                   xpsc_error *err)
{
    XPI_NEED(document, err);
    XPI_TRY(check_index(index, 1, document->entries.count, err));
    if (document->entries.items[index].feature)
        return replace(document, index, (xpi_apt_entry){0}, err);
    bool *marked = xpi_alloc(document->context, document->entries.count, sizeof *marked);
    if (!marked)
        return xpi_fail_memory(err);
    xpsc_status status = begin_step(document, mark_family(document, index, marked), err);
    for (size_t i = document->entries.count, first = document->applied;
         status == XPSC_OK && i-- > 0;)
        if (marked[i])
            change(document, i, true, (xpi_apt_entry){0}, document->applied == first);
    xpi_free(document->context, marked);
    return status;
}
