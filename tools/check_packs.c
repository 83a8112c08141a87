/* xpsc check on packs and installations, and the summary that it ends with. */
#include "check_packs.h"

#include <stdlib.h>
#include <string.h>

typedef struct cli_verdict {
    char *name, *path;
    xpsc_pack_verdict of;
    size_t number;
} cli_verdict;

bool cli_may_hold_packs(const char *path)
{
    return strcmp(path, "-") != 0 &&
           (xpsc_is_folder(path) || cli_ends_with(path, ".zip") || cli_ends_with(path, ".ini"));
}

static void keep_verdict(void *user, const xpsc_pack *pack, const xpsc_pack_verdict *verdict)
{
    cli_checking *self = user;
    size_t count = self->verdict_count;
    bool full = (count & (count - 1)) == 0;
    cli_verdict *all =
        full ? realloc(self->verdicts, (2 * count + 1) * sizeof *all) : self->verdicts;
    self->out_of_memory |= !all;
    if (!all)
        return;
    self->verdicts = all;
    all[count] = (cli_verdict){strdup(pack->name), strdup(pack->path), *verdict, count};
    self->out_of_memory |= !all[count].name || !all[count].path;
    self->verdict_count++;
}

xpsc_status cli_check_packs(cli_checking *self, const char *root, xpsc_pack_finding_fn *take,
                            xpsc_error *err)
{
    cli_installation_options installation;
    cli_read_installation_options(self->run, &installation);
    xpsc_pack_verdict total = {.size = sizeof total};
    xpsc_check_packs_options options = {.size = sizeof options,
                                        .installation = &installation.given,
                                        .files = &self->options,
                                        .on_finding = take,
                                        .on_verdict = keep_verdict,
                                        .user = self,
                                        .unused = cli_flag(self->run, "unused")};
    xpsc_status status = xpsc_check_packs(self->run->context, root, &options, &total, err);
    self->files += total.files;
    return status == XPSC_OK && self->out_of_memory ? cli_no_memory(err) : status;
}

/* Each root's come in order already; this merges them. */
static int compare_verdicts(const void *a, const void *b)
{
    const cli_verdict *one = a, *other = b;
    if (one->of.errors != other->of.errors)
        return one->of.errors > other->of.errors ? -1 : 1;
    if (one->of.warnings != other->of.warnings)
        return one->of.warnings > other->of.warnings ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

static void print_json(const cli_checking *self)
{
    xpsc_json *json = self->json;
    xpsc_json_array(json, "packs", XPSC_JSON_LINES);
    for (size_t i = 0; i < self->verdict_count; i++) {
        const cli_verdict *verdict = &self->verdicts[i];
        xpsc_json_object(json, NULL, XPSC_JSON_LINES);
        xpsc_json_string(json, "name", verdict->name);
        xpsc_json_string(json, "path", verdict->path);
        xpsc_json_count(json, "files", verdict->of.files);
        xpsc_json_count(json, "errors", verdict->of.errors);
        xpsc_json_count(json, "warnings", verdict->of.warnings);
        xpsc_json_end(json);
    }
    xpsc_json_end(json);
}

static void print_table(const cli_checking *self)
{
    size_t faulty = 0;
    for (; faulty < self->verdict_count && self->verdicts[faulty].of.code; faulty++) {
        const cli_verdict *verdict = &self->verdicts[faulty];
        if (faulty == 0)
            printf("%8s %9s  %-20s pack\n", "errors", "warnings", "first");
        printf("%8s %9s  %-20s ", xpsc_digits_grouped(verdict->of.errors).text,
               xpsc_digits_grouped(verdict->of.warnings).text, verdict->of.code);
        cli_print_text(stdout, xpsc_text_of(verdict->name), XPSC_ESCAPE_TERMINAL);
        putchar('\n');
    }
    size_t sound = self->verdict_count - faulty;
    if (sound)
        printf("%s %spack%s with no findings\n", xpsc_digits_grouped(sound).text,
               faulty ? "other " : "", cli_plural(sound));
}

void cli_give_verdicts(cli_checking *self)
{
    if (self->verdict_count)
        qsort(self->verdicts, self->verdict_count, sizeof *self->verdicts, compare_verdicts);
    if (self->json && self->verdict_count)
        print_json(self);
    else if (!self->json && !cli_flag(self->run, "quiet"))
        print_table(self);
    for (size_t i = 0; i < self->verdict_count; i++) {
        free(self->verdicts[i].name);
        free(self->verdicts[i].path);
    }
    free(self->verdicts);
}
