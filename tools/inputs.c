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
                      const char *spared, const xpsc_error *err)
{
    bool dry = cli_flag(run, "dry-run");
    if (status == XPSC_E_ARGUMENT)
        return cli_usage(run, "%s; %s", err->message, err->remedy);
    if (status != XPSC_OK)
        return cli_fail(run, err);
    if (done->changed + done->unchanged + done->copied + done->failed == 0)
        return cli_found_nothing(run);

    cli_note(run, "total: %s file%s %s, %s %s, %s failed", xpsc_digits_grouped(done->changed).text,
             cli_plural(done->changed), dry ? "would change" : "changed",
             xpsc_digits_grouped(done->unchanged).text, spared,
             xpsc_digits_grouped(done->failed).text);
    cli_note(run, "  bytes: %s -> %s", xpsc_digits_grouped(done->bytes_before).text,
             xpsc_digits_grouped(done->bytes_after).text);
    if (cli_flag(run, "whole-pack"))
        cli_note(run, "  other files %s: %s", dry ? "to copy" : "copied",
                 xpsc_digits_grouped(done->copied).text);
    return done->failed ? CLI_FAILED : CLI_DONE;
}
