/* Making the tests' files. */
#include "support/scenes.h"

#include <stdio.h>

static scene join(const char *before, const char *rows, const char *after)
{
    size_t room = strlen(before) + strlen(rows) + strlen(after) + 1;
    scene made = {malloc(room), 0};
    REQUIRE(made.bytes);
    snprintf(made.bytes, room, "%s%s%s", before, rows, after);
    for (const char *next = made.bytes; *next;) {
        bool parts = strncmp(next, " / ", 3) == 0;
        made.bytes[made.size++] = (char)(parts ? '\n' : *next);
        next += parts ? 3 : 1;
    }
    return made;
}

scene bare_scene(const char *rows)
{
    return join("", rows, "\n");
}

scene apt_scene(const char *rows)
{
    return join("I\n1200 test\n", rows, "\n99\n");
}

scene tile_scene(const char *lines)
{
    scene text = join("I\n800\nDSF2TEXT\n", lines, "\n"), made;
    xpsc_source *source = scene_source(NULL, "text", text);
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_dsf_from_text(source, sink, NULL, NULL, &test_error));
    made.bytes = sink_result(sink, &made.size);
    xpsc_source_free(source);
    free(text.bytes);
    return made;
}

xpsc_source *scene_source(const xpsc_context *context, const char *name, scene made)
{
    xpsc_source *source;
    ASSERT_OK(xpsc_source_from_memory(context, name, made.bytes, made.size, &source, &test_error));
    return source;
}
