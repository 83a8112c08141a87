/* Where bytes come from and where they go: files, streams, memory and callbacks, packed or not. */
#ifndef XPSC_IO_H
#define XPSC_IO_H

#include <stdio.h>
#include <xpsc/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum xpsc_format {
    XPSC_FORMAT_UNKNOWN = 0,
    XPSC_FORMAT_APT = 1,
    XPSC_FORMAT_DSF = 2,
    XPSC_FORMAT_DSF_TEXT = 3, /**< DSFTool's text. */
    XPSC_FORMAT_GEOJSON = 4,
    XPSC_FORMAT_SVG = 5,
    XPSC_FORMAT_OBJ = 6,    /**< Wavefront OBJ; written only. */
    XPSC_FORMAT_OBJ8 = 7,   /**< X-Plane OBJ8; written only. */
    XPSC_FORMAT_HERMITE = 8 /**< Hermite splines as JSON. */
} xpsc_format;

typedef enum xpsc_compression {
    XPSC_COMPRESSION_NONE = 0,
    XPSC_COMPRESSION_GZIP = 1,
    XPSC_COMPRESSION_7Z = 2,
    XPSC_COMPRESSION_APZ = 3 /**< Made for apt.dat, with an index of its airports. */
} xpsc_compression;

/**
 * A short name ("apt", "geojson"; "none", "gzip") and the usual extension (".dat"; "", ".gz"), in
 * static storage. They are NULL for XPSC_FORMAT_UNKNOWN and beyond the last value, so counting up
 * lists all that the library knows.
 */
XPSC_API const char *xpsc_format_name(xpsc_format format);
XPSC_API const char *xpsc_format_extension(xpsc_format format);
XPSC_API const char *xpsc_compression_name(xpsc_compression compression);
XPSC_API const char *xpsc_compression_extension(xpsc_compression compression);

/**
 * What the extensions of a name such as "apt.dat.gz" say, in any letter case. Either result may be
 * NULL. ".json" could be GeoJSON or Hermite splines, so it gives XPSC_FORMAT_UNKNOWN.
 *
 * @return Whether the name has the extension of some format, before that of any compression.
 */
XPSC_API bool xpsc_guess_from_name(const char *path, xpsc_format *format,
                                   xpsc_compression *compression);

/**
 * How to pack a new file at `path`, made from one that was packed as `input`: as the name says, or
 * else like the input if X-Plane loads such a file in that way.
 */
XPSC_API xpsc_compression xpsc_compression_for(const char *path, xpsc_compression input);

/** Whether X-Plane loads scenery that is stored so: a plain apt.dat, or a tile, plain or in 7z. */
XPSC_API bool xpsc_is_loadable(xpsc_format format, xpsc_compression compression);

/**
 * A stream of bytes. A compression is recognised by content and unpacked as it is read. Readers
 * made from a source use its context, and name it in their diagnostics.
 */
typedef struct xpsc_source xpsc_source;

/**
 * Read the file at `path`, which is UTF-8 on Windows. The path may lead into a zip as if that were
 * a folder: "x.zip/Pack/Earth nav data/apt.dat".
 */
XPSC_CHECKED xpsc_status xpsc_source_open(const xpsc_context *context, const char *path,
                                          xpsc_source **source, xpsc_error *err);

/** Read `size` bytes at `data`, which must outlive the source. `name` is copied. */
XPSC_CHECKED xpsc_status xpsc_source_from_memory(const xpsc_context *context, const char *name,
                                                 const void *data, size_t size,
                                                 xpsc_source **source, xpsc_error *err);

/** Read a stream opened in binary mode. The caller closes it. */
XPSC_CHECKED xpsc_status xpsc_source_from_stream(const xpsc_context *context, const char *name,
                                                 FILE *stream, xpsc_source **source,
                                                 xpsc_error *err);

/**
 * Store up to `capacity` bytes in `buffer` and their number in `*size`; 0 means the end.
 * @return 0, or an errno value.
 */
typedef int xpsc_read_fn(void *user, void *buffer, size_t capacity, size_t *size);

XPSC_CHECKED xpsc_status xpsc_source_from_callback(const xpsc_context *context, const char *name,
                                                   xpsc_read_fn *read, void *user,
                                                   xpsc_source **source, xpsc_error *err);

XPSC_API void xpsc_source_free(xpsc_source *source);

/**
 * Let a source made by xpsc_source_open() keep its file open only while it reads, so that there can
 * be more sources than the system has handles. If the file changes, reading then fails.
 */
XPSC_API void xpsc_source_rest(xpsc_source *source);

/** The path or name that the source was made with. */
XPSC_API const char *xpsc_source_name(const xpsc_source *source);

/**
 * Tell what a source holds from its first bytes, without consuming them. Call it before reading.
 * Content that is not recognised is XPSC_FORMAT_UNKNOWN, not an error. Either result may be NULL.
 */
XPSC_CHECKED xpsc_status xpsc_source_identify(xpsc_source *source, xpsc_format *format,
                                              xpsc_compression *compression, xpsc_error *err);

/** Read unpacked bytes. `*size` is less than `capacity` only at the end. */
XPSC_CHECKED xpsc_status xpsc_source_read(xpsc_source *source, void *buffer, size_t capacity,
                                          size_t *size, xpsc_error *err);

/**
 * A destination for bytes. Functions that write to a sink leave it open: the caller commits it,
 * or frees it without committing to abandon the output.
 */
typedef struct xpsc_sink xpsc_sink;

/** What xpsc_sink_create() does about a file that is already there. */
typedef enum xpsc_existing {
    XPSC_EXISTING_REFUSE = 0,  /**< Fail with XPSC_E_EXISTS. */
    XPSC_EXISTING_REPLACE = 1, /**< Replace it, keeping its permissions and links to its name. */
    XPSC_EXISTING_BACK_UP = 2, /**< Replace it and keep it as NAME.bak, which must not exist. */
    XPSC_EXISTING_BACK_UP_OVER = 3, /**< The same, replacing an earlier NAME.bak. */
    /**
     * Replace it and keep it under the first free name of NAME.bak, NAME.bak.2 and so on. A file
     * that already has the new bytes is left alone.
     */
    XPSC_EXISTING_BACK_UP_NEXT = 4
} xpsc_existing;

/**
 * Write the file at `path`, whole or not at all: nothing is there, and an old file is untouched,
 * until the commit. So `path` may be a file that is being read. A device or a pipe is written
 * directly.
 */
XPSC_CHECKED xpsc_status xpsc_sink_create(const xpsc_context *context, const char *path,
                                          xpsc_existing existing, xpsc_sink **sink,
                                          xpsc_error *err);

/**
 * If `sink` replaces the file that `source` was opened on, make its commit fail with XPSC_E_EXISTS
 * and the code "input-changed" once that file has been changed by anyone else. Otherwise do
 * nothing. Call it before reading. Migrating, optimising and saving a document do this by
 * themselves. With XPSC_EXISTING_REPLACE, a guarded file that would not change is left alone.
 */
XPSC_CHECKED xpsc_status xpsc_sink_guard(xpsc_sink *sink, xpsc_source *source, xpsc_error *err);

/** Collect the bytes in memory, for xpsc_sink_data(). */
XPSC_CHECKED xpsc_status xpsc_sink_to_memory(const xpsc_context *context, const char *name,
                                             xpsc_sink **sink, xpsc_error *err);

/** Write a stream opened in binary mode. The commit flushes it; the caller closes it. */
XPSC_CHECKED xpsc_status xpsc_sink_to_stream(const xpsc_context *context, const char *name,
                                             FILE *stream, xpsc_sink **sink, xpsc_error *err);

/** Take all `size` bytes. @return 0, or an errno value. */
typedef int xpsc_write_fn(void *user, const void *data, size_t size);

/** Hand the bytes to `write`. If that is NULL they are only counted. */
XPSC_CHECKED xpsc_status xpsc_sink_to_callback(const xpsc_context *context, const char *name,
                                               xpsc_write_fn *write, void *user, xpsc_sink **sink,
                                               xpsc_error *err);

/** Pack what is written. Call it once, before the first write. */
XPSC_CHECKED xpsc_status xpsc_sink_compress(xpsc_sink *sink, xpsc_compression compression,
                                            xpsc_error *err);

/**
 * The same for a file in `format` that is made from `source`, which also guards the sink. If that
 * is scenery which X-Plane would not load so packed, it gives the warning "not-loadable". It fails
 * with that code and XPSC_E_UNSUPPORTED if the sink would replace a source that X-Plane does load.
 */
XPSC_CHECKED xpsc_status xpsc_sink_compress_for(xpsc_sink *sink, xpsc_source *source,
                                                xpsc_format format, xpsc_compression compression,
                                                xpsc_error *err);

XPSC_CHECKED xpsc_status xpsc_sink_write(xpsc_sink *sink, const void *data, size_t size,
                                         xpsc_error *err);

/** Finish the output. A file is synced to the disk, and then takes its name. */
XPSC_CHECKED xpsc_status xpsc_sink_commit(xpsc_sink *sink, xpsc_error *err);

/** The size of a committed output, after packing. */
XPSC_API uint64_t xpsc_sink_size(const xpsc_sink *sink);

/** The bytes of a committed memory sink, valid until it is freed. Empty for any other sink. */
XPSC_API xpsc_text xpsc_sink_data(const xpsc_sink *sink);

XPSC_API void xpsc_sink_free(xpsc_sink *sink);

#ifdef __cplusplus
}
#endif
#endif
