/* A feature writer for tests, whose features are spelled as text. */
#include "workshop.h"

void open_workshop(workshop *shop, xpsc_format format, const xpsc_convert_options *options)
{
    log_open(&shop->log);
    shop->format = format;
    shop->sink = memory_sink(shop->log.context);
    ASSERT_OK(xpsc_feature_writer_new(shop->sink, format, options, &shop->writer, &test_error));
}

void close_workshop(workshop *shop)
{
    xpsc_feature_writer_free(shop->writer);
    xpsc_sink_free(shop->sink);
    log_close(&shop->log);
}

xpsc_status add(const workshop *shop, xpsc_geometry geometry, const char *shape,
                const char *properties)
{
    xpsc_path_point points[32], *next = points;
    xpsc_path paths[4] = {{points, 0, geometry == XPSC_GEOMETRY_AREA}}, *path = paths;
    for (char *end; *shape; shape = end + (*end != 0)) {
        *next = (xpsc_path_point){.x = strtod(shape, &end)};
        next++->y = strtod(end, &end);
        path->count++;
        end += *end == ' ';
        if (*end == '|')
            *++path = (xpsc_path){next, 0, paths->closed};
    }
    char key[32], value[64];
    for (int size; sscanf(properties, " %31[^=]=%63s%n", key, value, &size) == 2;
         properties += size)
        ASSERT_OK(xpsc_feature_writer_set(shop->writer, key, value, &test_error));
    xpsc_feature feature = {.size = sizeof feature,
                            .geometry = geometry,
                            .paths = paths,
                            .path_count = (size_t)(path - paths) + 1};
    return xpsc_feature_write(shop->writer, &feature, NULL, &test_error);
}

char *result_of(workshop *shop)
{
    xpsc_text bytes, text;
    ASSERT_OK(xpsc_feature_writer_finish(shop->writer, &test_error));
    bytes.data = sink_result(shop->sink, &bytes.size);
    shop->sink = NULL;
    close_workshop(shop);
    if (!peers_would_refuse)
        ask_peer(bytes, shop->format);
    if (shop->format == XPSC_FORMAT_APT)
        return (char *)bytes.data;
    ASSERT_OK(try_converting(NULL, bytes, XPSC_FORMAT_DSF_TEXT, NULL, &text));
    free((char *)bytes.data);
    return (char *)text.data;
}

static bool starts_with_any(const char *line, const char *words)
{
    for (size_t size; (size = strcspn(words, ",")); words += size + (words[size] != 0))
        if (strncmp(line, words, size) == 0)
            return true;
    return false;
}

const char *lines_of(const char *text, const char *words)
{
    static char found[4096];
    size_t used = 0;
    found[0] = 0;
    for (size_t size; *text; text += size + (text[size] != 0)) {
        size = strcspn(text, "\n");
        if (starts_with_any(text, words))
            used += (size_t)snprintf(found + used, sizeof found - used, "%s%.*s", used ? " / " : "",
                                     (int)size, text);
        REQUIRE(used < sizeof found);
    }
    return found;
}
