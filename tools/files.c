/* Turning file arguments into sources and sinks. */
#include "cli.h"

#include <string.h>
#include <strings.h>

static bool is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

bool cli_ends_with(const char *path, const char *suffix)
{
    size_t size = strlen(path), suffix_size = strlen(suffix);
    return size >= suffix_size && strcasecmp(path + size - suffix_size, suffix) == 0;
}

xpsc_status cli_open(const cli *run, const char *path, xpsc_source **source, xpsc_error *err)
{
    return is_standard(path) ? xpsc_source_from_stream(run->context, "<stdin>", stdin, source, err)
                             : xpsc_source_open(run->context, path, source, err);
}

xpsc_existing cli_existing(const cli *run)
{
    if (cli_flag(run, "in-place"))
        return cli_flag(run, "no-backup") ? XPSC_EXISTING_REPLACE : XPSC_EXISTING_BACK_UP_NEXT;
    return cli_flag(run, "force") ? XPSC_EXISTING_REPLACE : XPSC_EXISTING_REFUSE;
}

xpsc_status cli_create(const cli *run, const char *path, xpsc_sink **sink, xpsc_error *err)
{
    if (!is_standard(path))
        return xpsc_sink_create(run->context, path, cli_existing(run), sink, err);
    setvbuf(stdout, NULL, _IONBF, 0); /* The sink has a buffer of its own. */
    return xpsc_sink_to_stream(run->context, "<stdout>", stdout, sink, err);
}

static bool has_option(const cli *run, const char *name)
{
    for (const cli_option *option = run->command->options; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return true;
    return false;
}

bool cli_check_output(const cli *run)
{
    bool in_place = cli_flag(run, "in-place"), output = cli_flag(run, "output");
    const char *fault = NULL;
    int compression;
    if (in_place && output)
        fault = "give either -o or --in-place, not both";
    else if (!in_place && !output && !cli_flag(run, "dry-run"))
        fault = has_option(run, "in-place") ? "say where the output goes: -o FILE or --in-place"
                                            : "say where the output goes: -o FILE";
    else if (in_place && is_standard(run->operands[0]))
        fault = "--in-place needs a file, not standard input";
    else if (!in_place && cli_flag(run, "no-backup"))
        fault = "--no-backup goes with --in-place";
    if (fault)
        cli_usage(run, "%s", fault);
    return !fault && cli_choice(run, "compress", &compression);
}

xpsc_compression cli_compression(const cli *run, const char *path, xpsc_compression input)
{
    int chosen = -1;
    if (cli_choice(run, "compress", &chosen) && chosen >= 0)
        return (xpsc_compression)chosen;
    return cli_flag(run, "in-place") ? input : xpsc_compression_for(path, input);
}

/* A command that has --format writes what that or else the name says. The others keep the format.
 */
static xpsc_format format_written(const cli *run, const char *path, xpsc_format input)
{
    const char *chosen = cli_value(run, "format");
    xpsc_format format = XPSC_FORMAT_APT;
    if (!chosen)
        return has_option(run, "format") && xpsc_guess_from_name(path, &format, NULL) ? format
                                                                                      : input;
    while (xpsc_format_name(format) && strcasecmp(xpsc_format_name(format), chosen) != 0)
        format++;
    return format;
}

xpsc_status cli_create_output(const cli *run, xpsc_source *source, xpsc_sink **sink,
                              xpsc_error *err)
{
    const char *path =
        cli_flag(run, "output") ? cli_value(run, "output") : xpsc_source_name(source);
    xpsc_compression input;
    xpsc_format format;
    *sink = NULL;
    xpsc_status status = xpsc_source_identify(source, &format, &input, err);
    if (status == XPSC_OK)
        status = cli_flag(run, "dry-run")
                     ? xpsc_sink_to_callback(run->context, path, NULL, NULL, sink, err)
                     : cli_create(run, path, sink, err);
    if (status == XPSC_OK)
        status = xpsc_sink_compress_for(*sink, source, format_written(run, path, format),
                                        cli_compression(run, path, input), err);
    if (status != XPSC_OK) {
        xpsc_sink_free(*sink);
        *sink = NULL;
    }
    return status;
}

xpsc_status cli_finish(xpsc_status status, xpsc_source *source, xpsc_sink *sink, xpsc_error *err)
{
    xpsc_source_free(source); /* First, since Windows may not replace a file that is open. */
    if (status == XPSC_OK)
        status = xpsc_sink_commit(sink, err);
    xpsc_sink_free(sink);
    return status;
}
