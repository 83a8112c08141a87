/* Making small tiles in memory and reading them back. */
#ifndef XPSC_TESTS_DSF_WRITE_TILES_H
#define XPSC_TESTS_DSF_WRITE_TILES_H

#include "support/support.h"

/* It is written, then read. */
typedef struct test_tile {
    xpsc_sink *sink;
    xpsc_dsf_writer *writer;
    xpsc_dsf_write_report report;
    xpsc_source *source;
    xpsc_dsf_reader *reader;
} test_tile;

/* Begin the tile that runs from 12 to 13 east and from 47 to 48 north. */
void tile_begin(test_tile *tile, const xpsc_context *context,
                const xpsc_dsf_write_options *options);
void tile_add(test_tile *tile, xpsc_dsf_item item);
/* Finish writing, if there is a writer, and open the reader. */
void tile_end(test_tile *tile);
void tile_free(test_tile *tile);

/* Convert text. If that succeeds, the tile is ready to be read. */
xpsc_status tile_from_text(test_tile *tile, const xpsc_context *context, const char *text);
/* The tile's text, to free(). */
char *tile_to_text(const test_tile *tile, const xpsc_context *context);

/* The next item that is not a property or a definition, or NULL. */
const xpsc_dsf_item *tile_next(test_tile *tile);

/* Assert that two tiles have the same items in the same order, with identical values. */
void assert_same_tiles(const test_tile *one, const test_tile *other);

xpsc_dsf_item item_of(xpsc_dsf_kind kind, const char *name, const double *values, size_t count,
                      size_t planes);

/* Near enough for points in the test tile. */
double metres_apart(double lon, double lat, double other_lon, double other_lat);

#endif
