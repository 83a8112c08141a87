/* Inputs of more than one file: many that are open at once, and the files of a pack. */
#include "folders.h"

#include <stdlib.h>
#include <string.h>

/* Some systems allow only 256 open files, and people merge more packs than that. */
#define MOST_OPEN 64

xpsc_status cli_open_all(const cli *run, size_t count, xpsc_source ***sources, xpsc_error *err)
{
    xpsc_status status = XPSC_OK;

    *sources = calloc(count + 1, sizeof(xpsc_source *));
    if (!*sources) {
        *err = (xpsc_error){.status = XPSC_E_MEMORY,
                            .offset = -1,
                            .code = "out-of-memory",
                            .message = "out of memory",
                            .remedy = "name fewer files"};
        return XPSC_E_MEMORY;
    }
    for (size_t i = 0; i < count && status == XPSC_OK; i++) {
        status = cli_open(run, run->operands[i], &(*sources)[i], err);
        if (i >= MOST_OPEN)
            xpsc_source_rest((*sources)[i]);
    }
    return status;
}

void cli_close_all(xpsc_source **sources)
{
    for (size_t i = 0; sources && sources[i]; i++)
        xpsc_source_free(sources[i]);
    free((void *)sources);
}

bool cli_is_pack(const char *path)
{
    return strcmp(path, "-") != 0 && xpsc_holds_files(path);
}

static xpsc_status refuse_pack(const char *path, const char *code, const char *remedy,
                               const char *how_many, const char *what, xpsc_error *err)
{
    *err = (xpsc_error){.status = XPSC_E_NOT_FOUND, .offset = -1, .code = code};
    snprintf(err->file, sizeof err->file, "%s", path);
    snprintf(err->message, sizeof err->message, "there is %s %s here", how_many, what);
    snprintf(err->remedy, sizeof err->remedy, "%s", remedy);
    return err->status;
}

static xpsc_status take_each(const cli *run, const xpsc_listing *files, cli_take_fn *take,
                             void *user, uint64_t *failures, xpsc_error *err)
{
    xpsc_status outcome = XPSC_E_NOT_FOUND;
    for (size_t i = 0; i < xpsc_listing_count(files); i++) {
        xpsc_source *source;
        xpsc_error failure;
        xpsc_status status = xpsc_listing_open(files, i, &source, &failure);
        if (status == XPSC_OK)
            status = take(user, source, &failure);
        xpsc_source_free(source);
        if (status == XPSC_E_MEMORY || status == XPSC_E_CANCELLED || status == XPSC_E_NOT_FOUND)
            *err = failure;
        if (status == XPSC_E_MEMORY || status == XPSC_E_CANCELLED)
            return status;
        if (status != XPSC_OK && status != XPSC_E_NOT_FOUND) {
            cli_report(run, &failure);
            ++*failures;
        }
        outcome = status == XPSC_E_NOT_FOUND ? outcome : XPSC_OK;
    }
    return outcome;
}

xpsc_status cli_each_file(const cli *run, const char *path, cli_take_fn *take, void *user,
                          uint64_t *failures, xpsc_error *err)
{
    xpsc_listing *files = NULL;
    xpsc_source *source = NULL;
    xpsc_status status = cli_is_pack(path) ? xpsc_listing_new(run->context, path, &files, err)
                                           : cli_open(run, path, &source, err);
    *failures = 0;
    if (source)
        status = take(user, source, err);
    else if (xpsc_listing_count(files) > 0)
        status = take_each(run, files, take, user, failures, err);
    else if (files)
        status = refuse_pack(path, "no-scenery", "name a scenery pack", "no", "scenery", err);
    if (files && status == XPSC_E_NOT_FOUND)
        snprintf(err->file, sizeof err->file, "%s", path);
    xpsc_source_free(source);
    xpsc_listing_free(files);
    return status;
}

xpsc_status cli_open_one(const cli *run, const char *path, xpsc_format format, xpsc_source **source,
                         xpsc_error *err)
{
    const char *what = format == XPSC_FORMAT_DSF ? "DSF tile" : "apt.dat file";
    xpsc_listing *files;
    size_t found = 0, last = 0;
    *source = NULL;
    if (!cli_is_pack(path))
        return cli_open(run, path, source, err);
    xpsc_status status = xpsc_listing_new(run->context, path, &files, err);
    for (size_t i = 0; i < xpsc_listing_count(files); i++) {
        xpsc_format named;
        xpsc_guess_from_name(xpsc_listing_path(files, i), &named, NULL);
        found += named == format;
        last = named == format ? i : last;
    }
    if (found == 1)
        status = xpsc_listing_open(files, last, source, err);
    else if (found > 1)
        status = refuse_pack(path, "several-files", "name one of them, or write to a folder",
                             "more than one", what, err);
    else if (status == XPSC_OK)
        status = refuse_pack(path, "no-scenery", "name a pack that has one", "no", what, err);
    xpsc_listing_free(files);
    return status;
}

bool cli_folder_options(const cli *run, xpsc_folder_options *where)
{
    *where = (xpsc_folder_options){
        .size = sizeof *where,
        .output = cli_value(run, "output"),
        .existing = cli_existing(run),
        .tile_compression = cli_compression(run, "", XPSC_COMPRESSION_NONE),
        .repack = cli_flag(run, "compress"),
        .in_place = cli_flag(run, "in-place"),
        .dry_run = cli_flag(run, "dry-run"),
        .whole_pack = cli_flag(run, "whole-pack"),
    };
    if (!where->output || (*where->output && strcmp(where->output, "-") != 0))
        return true;
    cli_usage(run, "the files of a folder or a zip can only go to a folder: -o FOLDER");
    return false;
}

bool cli_check_lone_file(const cli *run)
{
    if (cli_flag(run, "whole-pack"))
        cli_usage(run, "--whole-pack takes a folder or a zip, and '%s' is neither",
                  run->operands[0]);
    return !cli_flag(run, "whole-pack");
}

int cli_finish_folder(const cli *run, xpsc_status status, const xpsc_folder_summary *done,
                      const char *did, const char *spared, const xpsc_error *err)
{
    bool dry = cli_flag(run, "dry-run");
    if (status == XPSC_E_ARGUMENT)
        return cli_usage(run, "%s; %s", err->message, err->remedy);
    if (status != XPSC_OK)
        return cli_fail(run, err);
    if (done->changed + done->unchanged + done->copied + done->failed == 0)
        return cli_found_nothing(run);

    cli_note(run, "total: %s file%s %s, %s %s, %s failed", xpsc_digits_grouped(done->changed).text,
             cli_plural(done->changed), dry ? "would change" : did,
             xpsc_digits_grouped(done->unchanged).text, spared,
             xpsc_digits_grouped(done->failed).text);
    if (done->bytes_before)
        cli_note(run, "  bytes: %s -> %s", xpsc_digits_grouped(done->bytes_before).text,
                 xpsc_digits_grouped(done->bytes_after).text);
    if (cli_flag(run, "whole-pack"))
        cli_note(run, "  other files %s: %s", dry ? "to copy" : "copied",
                 xpsc_digits_grouped(done->copied).text);
    return done->failed ? CLI_FAILED : CLI_DONE;
}
