/* What the tests of conversions share. */
#include "support/converting.h"

#include <dirent.h>
#include <unistd.h>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/wait.h>

void ask_peer_about_file(const char *path, xpsc_format format)
{
    bool tile = format == XPSC_FORMAT_DSF;
    const char *peer = getenv(tile ? "XPSC_PEER_DSFTOOL" : "XPSC_PEER_APTIO");
    if (!peer || !*peer)
        return;
    pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        dup2(STDOUT_FILENO, STDERR_FILENO);
        if (tile)
            execl(peer, peer, "--dsf2text", path, "-", (char *)NULL);
        else
            execl(peer, peer, path, (char *)NULL);
        _exit(127);
    }
    int status = -1;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
    ck_assert_msg(status == 0, "%s does not accept %s", peer, path);
}
#else
void ask_peer_about_file(const char *path, xpsc_format format)
{
    (void)path, (void)format;
}
#endif

void ask_peer(xpsc_text scenery, xpsc_format format)
{
    if (!getenv(format == XPSC_FORMAT_DSF ? "XPSC_PEER_DSFTOOL" : "XPSC_PEER_APTIO"))
        return;
    char *folder = scratch_folder(), path[4096];
    snprintf(path, sizeof path, "%s/imported%s", folder,
             format == XPSC_FORMAT_DSF ? ".dsf" : ".dat");
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(scenery.data, 1, scenery.size, file) == scenery.size && !fclose(file));
    ask_peer_about_file(path, format);
    remove_scratch_folder(folder);
}

bool peers_would_refuse;

static bool is_import(xpsc_source *source, xpsc_format to)
{
    xpsc_format from;
    ASSERT_OK(xpsc_source_identify(source, &from, NULL, &test_error));
    return (to == XPSC_FORMAT_APT || to == XPSC_FORMAT_DSF) &&
           (from == XPSC_FORMAT_GEOJSON || from == XPSC_FORMAT_SVG || from == XPSC_FORMAT_HERMITE);
}

xpsc_status try_converting(const xpsc_context *context, xpsc_text input, xpsc_format format,
                           const xpsc_convert_options *options, xpsc_text *output)
{
    xpsc_source *source = source_of_bytes(context, input);
    xpsc_sink *sink = memory_sink(context);
    xpsc_status status = xpsc_convert(source, sink, format, options, &test_error);
    bool judged = status == XPSC_OK && is_import(source, format) && !peers_would_refuse &&
                  !(options && options->encoding == XPSC_ENCODING_VC);
    xpsc_source_free(source);
    *output = (xpsc_text){0};
    if (status == XPSC_OK) {
        output->data = sink_result(sink, &output->size);
        if (judged)
            ask_peer(*output, format);
    } else {
        REQUIRE(xpsc_sink_commit(sink, NULL) != XPSC_OK);
        xpsc_sink_free(sink);
    }
    return status;
}

char *converted(const char *input, xpsc_format format, const xpsc_convert_options *options)
{
    xpsc_text output, text;
    ASSERT_OK(try_converting(NULL, xpsc_text_of(input), format, options, &output));
    if (format != XPSC_FORMAT_DSF)
        return (char *)output.data;
    ASSERT_OK(try_converting(NULL, output, XPSC_FORMAT_DSF_TEXT, NULL, &text));
    free((char *)output.data);
    return (char *)text.data;
}

char *replaced(const char *text, const char *old, const char *replacement)
{
    const char *at = strstr(text, old);
    ck_assert_msg(at, "no '%s' in: %.1500s", old, text);
    size_t size = strlen(text) + strlen(replacement) + 1;
    char *result = malloc(size);
    REQUIRE(result && at);
    snprintf(result, size, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    return result;
}

size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* NOLINTNEXTLINE(misc-no-recursion): a pack is three folders deep */
size_t remove_tree(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return remove(path) == 0;
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char inside[4096];
        snprintf(inside, sizeof inside, "%s/%s", path, entry->d_name);
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            count += remove_tree(inside);
    }
    closedir(folder);
    REQUIRE(rmdir(path) == 0);
    return count;
}
