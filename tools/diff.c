/* xpsc diff: compare two files by what they mean. */
#include "cli.h"
#include "spool.h"

#include <math.h>
#include <string.h>

/* What git passes to a diff driver: a path; file, hash and mode twice; two more for a rename. */
enum {
    GIT_OLD_FILE = 1,
    GIT_NEW_FILE = 4,
    GIT_OPERANDS = 7,
    GIT_NEW_PATH = 7,
    GIT_RENAME_OPERANDS = 9
};

enum {
    METRE_DECIMALS = 9
};

static const char *const verbs[] = {
    [XPSC_ADDED] = "added", [XPSC_REMOVED] = "removed", [XPSC_CHANGED] = "changed"};

typedef struct printer {
    cli *run;
    bool silent;     /* The drawing has standard output. */
    xpsc_json *json; /* NULL for text. */
} printer;

static void print_safely(xpsc_text text)
{
    cli_print_text(stdout, text, XPSC_ESCAPE_TERMINAL);
}

static void print_quoted(xpsc_text text)
{
    putchar('"');
    print_safely(text);
    putchar('"');
}

/* Millimetres, and more for what is less than that. */
static void print_metres(double metres)
{
    int decimals = metres > 0 && metres < 0.01 ? 1 - (int)floor(log10(metres)) : 3;
    if (metres < 1e-6)
        fputs("less than 0.000001 m", stdout);
    else
        printf("%.*f m", decimals, metres);
}

static void print_place(const xpsc_change *change, const xpsc_change_side *side)
{
    if (side->line) {
        printf(" (line %" PRIu64, side->line);
        if (change->before && change->before->line != side->line)
            printf(", was %" PRIu64, change->before->line);
        putchar(')');
    } else if (side->path_count) {
        printf(" (at %.6f %.6f)", side->paths->points->y, side->paths->points->x);
    }
}

static void print_order(const xpsc_change *change)
{
    bool later = change->order == XPSC_ORDER_LATER;
    if (change->followers)
        printf("with the next %s, ", xpsc_digits_grouped(change->followers).text);
    if (!change->passed.size) {
        printf("now comes %s in the order", later ? "later" : "earlier");
        return;
    }
    printf("now comes %s ", later ? "after" : "before");
    print_quoted(change->passed);
    fputs(", which it overlaps", stdout);
}

static void print_line(const xpsc_change *change, const xpsc_change_side *side)
{
    const char *separator = ": ";
    if (change->file && strcmp(change->item, "file") != 0) {
        print_safely(xpsc_text_of(change->file));
        fputs(": ", stdout);
    }
    if (change->airport.size) {
        print_safely(change->airport);
        fputs(": ", stdout);
    }
    printf("%s %s", verbs[change->type], change->item);
    if (side->name.size) {
        putchar(' ');
        print_quoted(side->name);
    }
    print_place(change, side);
    if (change->moved && (change->metres > 0 || !change->field_count)) {
        fputs(": moved ", stdout);
        print_metres(change->metres);
        separator = "; ";
    }
    for (size_t i = 0; i < change->field_count; i++, separator = "; ") {
        fputs(separator, stdout);
        if (strcmp(change->fields[i].name, "order") == 0) {
            print_order(change);
            continue;
        }
        printf("%s ", change->fields[i].name);
        print_quoted(change->fields[i].before);
        fputs(" -> ", stdout);
        print_quoted(change->fields[i].after);
    }
    putchar('\n');
}

static void print_json_side(xpsc_json *json, const char *key, const xpsc_change_side *side)
{
    if (!side)
        return;
    xpsc_json_object(json, key, XPSC_JSON_LINES);
    if (side->line || side->offset >= 0)
        xpsc_json_count(json, side->line ? "line" : "offset",
                        side->line ? side->line : (uint64_t)side->offset);
    if (side->path_count) {
        xpsc_json_number(json, "lat", side->paths->points->y, 8);
        xpsc_json_number(json, "lon", side->paths->points->x, 8);
    }
    xpsc_json_end(json);
}

static void print_json(xpsc_json *json, const xpsc_change *change, const xpsc_change_side *side)
{
    xpsc_json_object(json, NULL, XPSC_JSON_LINES);
    xpsc_json_string(json, "change", verbs[change->type]);
    if (change->file)
        xpsc_json_string(json, "file", change->file);
    xpsc_json_text(json, "airport", change->airport);
    xpsc_json_string(json, "kind", xpsc_feature_kind_name(change->kind));
    xpsc_json_string(json, "item", change->item);
    xpsc_json_text(json, "name", side->name);
    print_json_side(json, "before", change->before);
    print_json_side(json, "after", change->after);
    if (change->moved)
        xpsc_json_number(json, "moved_m", change->metres, METRE_DECIMALS);
    if (change->passed.size)
        xpsc_json_text(json, "passed", change->passed);
    if (change->followers)
        xpsc_json_count(json, "followers", change->followers);
    xpsc_json_array(json, "fields", XPSC_JSON_LINES);
    for (size_t i = 0; i < change->field_count; i++) {
        xpsc_json_object(json, NULL, XPSC_JSON_LINES);
        xpsc_json_string(json, "name", change->fields[i].name);
        xpsc_json_text(json, "before", change->fields[i].before);
        xpsc_json_text(json, "after", change->fields[i].after);
        xpsc_json_end(json);
    }
    xpsc_json_end(json);
    xpsc_json_end(json);
}

static bool print_change(void *user, const xpsc_change *change)
{
    printer *self = user;
    const xpsc_change_side *side = change->after ? change->after : change->before;
    cli_console_clear(self->run);
    if (self->json)
        print_json(self->json, change, side);
    else
        print_line(change, side);
    return !ferror(stdout);
}

static void print_total(printer *self, const xpsc_diff_summary *total)
{
    xpsc_json *json = self->json;
    cli_console_clear(self->run);
    if (self->json) {
        xpsc_json_end(json);
        xpsc_json_object(json, "total", XPSC_JSON_LINES);
        xpsc_json_count(json, "added", total->added);
        xpsc_json_count(json, "removed", total->removed);
        xpsc_json_count(json, "changed", total->changed);
        xpsc_json_number(json, "moved_m", total->greatest_metres, METRE_DECIMALS);
        xpsc_json_end(json);
        cli_json_end(self->run);
    } else if (total->added || total->removed || total->changed) {
        printf("%s added, %s removed, %s changed", xpsc_digits_grouped(total->added).text,
               xpsc_digits_grouped(total->removed).text, xpsc_digits_grouped(total->changed).text);
        if (total->greatest_metres > 0) {
            fputs("; the greatest movement is ", stdout);
            print_metres(total->greatest_metres);
        }
        putchar('\n');
    }
}

static bool draws_to_output(const cli *run)
{
    return cli_value(run, "svg") && strcmp(cli_value(run, "svg"), "-") == 0;
}

static xpsc_status find_changes(printer *self, xpsc_source *sources[2],
                                const xpsc_diff_options *options, xpsc_diff_summary *total,
                                xpsc_error *err)
{
    const char *drawing = cli_value(self->run, "svg");
    if (!drawing)
        return xpsc_diff(sources[0], sources[1], options, print_change, self, total, err);
    xpsc_sink *sink = NULL;
    xpsc_status status = cli_create(self->run, drawing, &sink, err);
    if (status == XPSC_OK)
        status = xpsc_diff_svg(sources[0], sources[1], sink, options,
                               self->silent ? NULL : print_change, self, total, err);
    if (status == XPSC_OK && !ferror(stdout))
        status = xpsc_sink_commit(sink, err);
    xpsc_sink_free(sink);
    return status;
}

static bool are_packs(const char *const paths[2])
{
    return xpsc_holds_files(paths[0]) || xpsc_holds_files(paths[1]);
}

/* Gives the exit status of a failure, or CLI_DONE. */
static int compare(cli *run, const char *const paths[2], const xpsc_diff_options *options,
                   bool *different)
{
    printer self = {.run = run, .silent = draws_to_output(run)};
    xpsc_diff_summary total = {.size = sizeof total};
    xpsc_source *sources[2] = {NULL, NULL};
    xpsc_error err;
    xpsc_status status = XPSC_OK;
    bool packs = are_packs(paths);
    FILE *spool = cli_flag(run, "json") ? cli_spool_open() : NULL;
    if (spool) {
        self.json = cli_json_begin(run, spool);
        xpsc_json_array(self.json, "changes", XPSC_JSON_LINES);
    }
    for (int side = 0; side < 2 && !packs && status == XPSC_OK; side++)
        if (strcmp(paths[side], "/dev/null") != 0)
            status = cli_open(run, paths[side], &sources[side], &err);
    if (packs)
        status = xpsc_diff_packs(run->context, paths[0], paths[1], options, print_change, &self,
                                 &total, &err);
    else if (status == XPSC_OK)
        status = find_changes(&self, sources, options, &total, &err);
    xpsc_source_free(sources[0]);
    xpsc_source_free(sources[1]);
    if (status == XPSC_OK && !self.silent)
        print_total(&self, &total);
    *different = total.added || total.removed || total.changed;
    int result = status == XPSC_OK ? CLI_DONE : cli_fail(run, &err);
    return spool ? cli_spool_close(run, spool, result) : result;
}

/* Git gives up at a driver that fails, so a difference is no failure here. */
static int serve_git(cli *run, const xpsc_diff_options *options)
{
    const char *const *operands = run->operands;
    size_t count = run->operand_count;
    bool different;
    if (count != 1 && count < GIT_OPERANDS)
        return cli_usage(run, "--git takes the seven arguments that git gives a diff driver");
    if (!cli_flag(run, "json")) {
        fputs(count == 1 ? "* Unmerged path " : "diff --xpsc a/", stdout);
        print_safely(xpsc_text_of(operands[0]));
        if (count > 1) {
            fputs(" b/", stdout);
            print_safely(xpsc_text_of(operands[count > GIT_NEW_PATH ? GIT_NEW_PATH : 0]));
        }
        putchar('\n');
    }
    return count == 1
               ? CLI_DONE
               : compare(run, (const char *[2]){operands[GIT_OLD_FILE], operands[GIT_NEW_FILE]},
                         options, &different);
}

static int run_diff(cli *run)
{
    xpsc_dsf_read_options dsf;
    xpsc_diff_options options = {.size = sizeof options, .dsf = &dsf};
    if (!cli_tile_options(run, &dsf) || !cli_number(run, "tolerance", &options.tolerance))
        return CLI_USAGE;
    if (options.tolerance < 0)
        return cli_usage(run, "--tolerance must not be negative");
    if (draws_to_output(run) && (cli_flag(run, "json") || cli_flag(run, "git")))
        return cli_usage(run, "with --json or --git, --svg needs a file");
    if (cli_flag(run, "git"))
        return serve_git(run, &options);
    if (run->operand_count != 2)
        return cli_usage(run, "give two files or two packs to compare");
    if (cli_value(run, "svg") && are_packs(run->operands))
        return cli_usage(run, "--svg draws two files; name an apt.dat or a tile of each pack");
    if (strcmp(run->operands[0], "-") == 0 && strcmp(run->operands[1], "-") == 0)
        return cli_usage(run, "only one of the files can be standard input");
    bool different = false;
    int status = compare(run, run->operands, &options, &different);
    return different ? CLI_FAILED : status;
}

const cli_command cli_diff_command = {
    .name = "diff",
    .summary = "compare two files or packs by what they mean",
    .usage = "A B [--json] [--tolerance M] [--svg FILE]",
    .description =
        "List what was added, removed and changed between two apt.dat files, two DSF\n"
        "tiles, or two packs as folders or zips, with movement in metres. Spelling,\n"
        "encoding, compression, pool layout and the order of airports do not count. The\n"
        "exit status is 1 if they differ.",
    .options =
        (const cli_option[]){
            CLI_OPTION_JSON,
            {"tolerance", 0, "M", "shapes within M metres of each other are equal (default 0)"},
            {"svg", 0, "FILE", "also draw the two over each other, with the changes marked"},
            {"force", 'f', NULL, "replace a drawing that already exists"},
            {"git", 0, NULL, "take the arguments that git gives a diff driver"},
            CLI_OPTIONS_TILE,
            {0},
        },
    .examples = "xpsc diff old/apt.dat new/apt.dat\n"
                "xpsc diff 'Custom Scenery/My Airport' update.zip\n"
                "xpsc diff --tolerance 0.05 +47-123.dsf refitted.dsf\n"
                "git config diff.xpsc.command 'xpsc diff --git --'",
    .least_operands = 1,
    .most_operands = GIT_RENAME_OPERANDS,
    .run = run_diff,
};
