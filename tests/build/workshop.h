/* A feature writer for tests, whose features are spelled as text. */
#ifndef XPSC_TESTS_BUILD_WORKSHOP_H
#define XPSC_TESTS_BUILD_WORKSHOP_H

#include "support/converting.h"
#include <xpsc/feature_write.h>

typedef struct workshop {
    test_log log;
    xpsc_format format;
    xpsc_sink *sink;
    xpsc_feature_writer *writer;
} workshop;

void open_workshop(workshop *shop, xpsc_format format, const xpsc_convert_options *options);
/* Its codes stay in the log. */
void close_workshop(workshop *shop);

/*
 * Write a feature. `shape` is "x y" for each point, with commas between them and bars between
 * paths, and `properties` are "key=value" with blanks between.
 */
xpsc_status add(const workshop *shop, xpsc_geometry geometry, const char *shape,
                const char *properties);
#define ADD(shop, geometry, shape, properties)                                                     \
    ASSERT_OK(add(shop, XPSC_GEOMETRY_##geometry, shape, properties))

/* Finish, ask the peers, and close. Gives an apt.dat, or a tile as DSFTool's text, to free(). */
char *result_of(workshop *shop);

/* The lines of `text` that start in one of the ways between commas, joined by " / ". */
const char *lines_of(const char *text, const char *words);

#define SQUARE "-8.5 47.5, -8.499 47.5, -8.499 47.501, -8.5 47.501"

#endif
