/* Checking the packs of a root: first each file by itself, then the packs together. */
#include "check/packs/audit.h"

#include <stdlib.h>
#include <xpsc/walk.h>

/* X-Plane's own scenery is not the user's to mend, and a disabled pack does no harm. */
bool xpi_audit_covers(const xpi_audit *audit, const xpi_pack *pack)
{
    return pack->in_root && pack->view.enabled &&
           (pack->view.kind == XPSC_PACK_CUSTOM ||
            audit->installation->root.kind != XPI_ROOT_INSTALLATION);
}

/* NULL for no pack, and if there is no memory. */
static xpsc_pack_verdict *verdict_of(xpi_audit *audit, const xpsc_pack *pack)
{
    xpi_pack_tally fresh = {pack, {.size = sizeof fresh.verdict}};
    uint32_t number;
    if (!pack || audit->out_of_memory)
        return NULL;
    audit->out_of_memory = xpi_text_set_add(audit->context, &audit->pack_paths,
                                            xpsc_text_of(pack->path), &number, NULL) != XPSC_OK ||
                           (number == audit->tallies.count &&
                            XPI_PUSH(audit->context, audit->tallies, fresh, NULL) != XPSC_OK);
    return audit->out_of_memory ? NULL : &audit->tallies.items[number].verdict;
}

static void count_finding(xpsc_pack_verdict *verdict, const xpsc_diagnostic *finding)
{
    bool error = finding->status != XPSC_OK;
    if (!verdict->code || (error && !verdict->errors))
        verdict->code = finding->code;
    verdict->errors += error;
    verdict->warnings += !error;
}

void xpi_audit_take(xpi_audit *audit, const xpsc_pack *pack, const xpsc_diagnostic *finding)
{
    xpsc_pack_verdict *verdict = verdict_of(audit, pack);
    xpsc_diagnostic given = *finding;
    if (given.status == XPSC_OK && audit->context->strict)
        given.status = XPSC_E_STRICT;
    count_finding(&audit->total, &given);
    if (verdict)
        count_finding(verdict, &given);
    if (audit->options.on_finding)
        audit->options.on_finding(audit->options.user, pack, &given);
    else
        xpi_report(audit->context, &given);
}

static void hear_of_pack(void *user, const xpsc_diagnostic *finding)
{
    xpi_audit *audit = user;
    const xpi_pack *pack = audit->installation->speaking_of;
    uint32_t number;
    bool elsewhere = pack && pack->view.rank != XPI_UNRANKED && !xpi_audit_covers(audit, pack);
    if (!elsewhere &&
        !xpi_text_set_find(&audit->faulty_files, xpsc_text_of(finding->file), &number))
        xpi_audit_take(audit, pack ? &pack->view : NULL, finding);
}

static void hear_of_file(void *user, const xpsc_diagnostic *finding)
{
    xpi_audit *audit = user;
    uint32_t number;
    if (finding->status != XPSC_OK)
        audit->out_of_memory |=
            xpi_text_set_add(audit->context, &audit->faulty_files, xpsc_text_of(finding->file),
                             &number, NULL) != XPSC_OK;
    xpi_audit_take(audit, xpsc_installation_pack_of(audit->installation, finding->file), finding);
}

static bool walks_each_pack(const xpi_audit *audit)
{
    const xpi_pack_root *root = &audit->installation->root;
    return root->kind == XPI_ROOT_INSTALLATION && !root->volume;
}

/* A pack that the ini lists inside another is met twice, and counts when it is walked itself. */
static bool is_left_out(const xpi_audit *audit, const xpsc_walk_file *file)
{
    const xpsc_pack *pack = xpsc_installation_pack_of(audit->installation, file->path);
    return pack && (!xpi_audit_covers(audit, xpi_pack_of(pack)) ||
                    (walks_each_pack(audit) && file->relative &&
                     strlen(file->path) - strlen(file->relative) < strlen(pack->path)));
}

static xpsc_status check_file(void *user, const xpsc_walk_file *file, const xpsc_context *context,
                              xpsc_source *source, xpsc_error *err)
{
    const xpi_audit *audit = user;
    (void)context;
    if (is_left_out(audit, file))
        return XPSC_OK;
    return xpsc_check(source, audit->options.files, NULL, err);
}

static xpsc_status count_file(void *user, const xpsc_walk_file *file, const xpsc_error *failure,
                              xpsc_error *err)
{
    xpi_audit *audit = user;
    const xpsc_pack *pack = xpsc_installation_pack_of(audit->installation, file->path);
    (void)failure;
    if (is_left_out(audit, file))
        return XPSC_OK;
    xpsc_pack_verdict *verdict = verdict_of(audit, pack);
    if (verdict)
        verdict->files++;
    audit->total.files++;
    return audit->out_of_memory ? xpi_fail_memory(err) : XPSC_OK;
}

typedef XPI_ARRAY(const char *) path_list;

/* Of an installation on a disk, its packs and any scenery that was dropped beside them. */
static xpsc_status list_paths(xpi_audit *audit, path_list *paths, xpsc_error *err)
{
    const xpi_pack_root *root = &audit->installation->root;
    if (!walks_each_pack(audit))
        return XPI_PUSH(audit->context, *paths, root->folder->path, err);
    for (size_t i = 0; i < audit->packs.count; i++)
        XPI_TRY(XPI_PUSH(audit->context, *paths, audit->packs.items[i]->view.path, err));
    for (size_t i = 0; root->custom && i < root->custom->child_count; i++) {
        xpi_file *file = &root->custom->children[i];
        if ((xpi_file_is_named(file, XPI_APT_NAME) || xpi_text_has_extension(file->name, ".dsf")) &&
            !xpi_file_is_litter(file) && xpi_file_is(file, XPI_PATH_FILE))
            XPI_TRY(XPI_PUSH(audit->context, *paths, file->path, err));
    }
    return XPSC_OK;
}

static xpsc_status check_files(xpi_audit *audit, xpsc_error *err)
{
    xpsc_walk_visitor visitor = {
        .size = sizeof visitor, .user = audit, .work = check_file, .done = count_file};
    xpsc_context context = audit->listening;
    context.on_diagnostic = hear_of_file;
    path_list paths = {0};
    xpsc_status status = list_paths(audit, &paths, err);
    if (status == XPSC_OK)
        status = xpsc_walk(&context, paths.items, paths.count, &visitor, NULL, err);
    xpi_free(audit->context, paths.items);
    return status;
}

static xpsc_status choose_packs(xpi_audit *audit, xpsc_error *err)
{
    const xpsc_installation *installation = audit->installation;
    audit->in_installation =
        installation->root.kind == XPI_ROOT_INSTALLATION || installation->around.folder;
    for (size_t i = 0; i < installation->packs.count; i++) {
        xpi_pack *pack = installation->packs.items[i];
        if (!xpi_audit_covers(audit, pack))
            continue;
        XPI_TRY(XPI_PUSH(audit->context, audit->packs, pack, err));
        if (!verdict_of(audit, &pack->view))
            return xpi_fail_memory(err);
    }
    return XPSC_OK;
}

static int compare_tallies(const void *a, const void *b)
{
    const xpi_pack_tally *one = a, *other = b;
    if (one->verdict.errors != other->verdict.errors)
        return one->verdict.errors > other->verdict.errors ? -1 : 1;
    if (one->verdict.warnings != other->verdict.warnings)
        return one->verdict.warnings > other->verdict.warnings ? -1 : 1;
    if (one->pack->rank != other->pack->rank)
        return one->pack->rank < other->pack->rank ? -1 : 1;
    return strcmp(one->pack->path, other->pack->path);
}

static void give_verdicts(xpi_audit *audit)
{
    xpi_pack_tally *tallies = audit->tallies.items;
    if (audit->tallies.count > 1)
        qsort(tallies, audit->tallies.count, sizeof *tallies, compare_tallies);
    for (size_t i = 0; i < audit->tallies.count && audit->options.on_verdict; i++)
        audit->options.on_verdict(audit->options.user, tallies[i].pack, &tallies[i].verdict);
}

static xpsc_status check_root(xpi_audit *audit, const char *root, xpsc_error *err)
{
    XPI_TRY(xpi_installation_new(&audit->listening, &audit->installation, err));
    XPI_TRY(xpi_installation_find(audit->installation, root, audit->options.installation, err));
    XPI_TRY(choose_packs(audit, err));
    XPI_TRY(check_files(audit, err));
    for (size_t i = 0; i < audit->packs.count; i++) {
        XPI_TRY(xpi_audit_layout(audit, audit->packs.items[i], err));
        if (audit->in_installation)
            XPI_TRY(xpi_audit_order(audit, audit->packs.items[i], err));
    }
    if (audit->packs.count)
        XPI_TRY(xpi_audit_resources(audit, err));
    if (audit->options.unused)
        XPI_TRY(xpi_audit_unused(audit, err));
    if (audit->out_of_memory)
        return xpi_fail_memory(err);
    give_verdicts(audit);
    return XPSC_OK;
}

xpsc_status xpsc_check_packs(const xpsc_context *context, const char *root,
                             const xpsc_check_packs_options *options, xpsc_pack_verdict *total,
                             xpsc_error *err)
{
    XPI_NEED(root, err);
    XPI_TRY(xpi_sized_check(total, err));
    xpi_audit audit = {.context = xpi_context(context), .listening = xpi_quiet_context(context)};
    XPI_TRY(xpi_sized_read(&audit.options, sizeof audit.options, options, err));
    audit.listening.on_diagnostic = hear_of_pack;
    audit.listening.diagnostic_user = &audit;

    xpsc_status status = check_root(&audit, root, err);
    xpi_sized_write(total, &audit.total, sizeof audit.total);
    xpsc_installation_free(audit.installation);
    xpi_text_set_free(context, &audit.pack_paths);
    xpi_text_set_free(context, &audit.faulty_files);
    xpi_free(context, audit.packs.items);
    xpi_free(context, audit.tallies.items);
    return status;
}
