/*
 * Scenery packs and installations: which packs there are, their order, whose airport, tile and art
 * X-Plane will load, and what is wrong with them.
 *
 * Structs that an installation gives are its own, and last until it is freed unless a call says
 * otherwise. Later releases may add members at their end, so hand them back by pointer only.
 */
#ifndef XPSC_PACKS_H
#define XPSC_PACKS_H

#include <xpsc/apt_airport.h>
#include <xpsc/check.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Receives a path that lasts until it returns. */
typedef void xpsc_folder_fn(void *user, const char *path);

/** Give each X-Plane folder that its installer has registered and that still exists, 12 first. */
XPSC_CHECKED xpsc_status xpsc_registered_installations(const xpsc_context *context,
                                                       xpsc_folder_fn *take, void *user,
                                                       xpsc_error *err);

/**
 * The usual place for xpsc's cache on this platform. It need not exist yet.
 *
 * @return The full length without the NUL, as snprintf does, or 0 if the user has no such folder.
 */
XPSC_API size_t xpsc_cache_folder(char *out, size_t capacity);

typedef struct xpsc_installation_options {
    size_t size;
    /**
     * A folder in which to keep what was read, so that next time only changed files are read. It is
     * made if need be. No fault of the cache is reported or changes an answer. NULL: keep nothing.
     */
    const char *cache;
    /**
     * An installation to see the root's packs in. One that is installed there keeps its rank, and
     * the others go to the top. May be NULL.
     */
    const char *xplane;
} xpsc_installation_options;

/**
 * The packs of a root, highest priority first. Files are read when a question first needs them, and
 * not again: open it anew to see later changes. Nothing is written but the cache.
 *
 * A pack or a file that cannot be read gives a warning, and the rest is still answered. So, besides
 * what each call lists, the failures are XPSC_E_MEMORY, XPSC_E_CANCELLED and XPSC_E_STRICT, after
 * which every call fails in the same way.
 */
typedef struct xpsc_installation xpsc_installation;

/**
 * `root` is an X-Plane folder, a Custom Scenery folder, any other folder of packs, one pack, a zip
 * of one of those, or a single apt.dat in any compression, which has airports but no packs.
 * "-" is an apt.dat on standard input, whose airports can be listed but not read.
 *
 * @return XPSC_OK; XPSC_E_IO if the root cannot be read; XPSC_E_FORMAT if `xplane` has no packs.
 */
XPSC_CHECKED xpsc_status xpsc_installation_open(const xpsc_context *context, const char *root,
                                                const xpsc_installation_options *options,
                                                xpsc_installation **installation, xpsc_error *err);

/** This also brings the cache up to date. */
XPSC_API void xpsc_installation_free(xpsc_installation *installation);

/** Open one of the paths that the installation gave, which may lead into a zip. */
XPSC_CHECKED xpsc_status xpsc_installation_open_file(xpsc_installation *installation,
                                                     const char *path, xpsc_source **source,
                                                     xpsc_error *err);

/* Packs and their order */

typedef enum xpsc_pack_kind {
    XPSC_PACK_CUSTOM = 0,
    XPSC_PACK_GLOBAL_AIRPORTS = 1,
    XPSC_PACK_SHIPPED = 2 /**< Anything else that comes with X-Plane. */
} xpsc_pack_kind;

typedef struct xpsc_pack {
    size_t size;
    const char *name; /**< Of its folder. */
    const char *path;
    size_t rank; /**< 0 is the highest. */
    xpsc_pack_kind kind;
    bool enabled;
    bool listed; /**< Whether scenery_packs.ini has a line for it. */
} xpsc_pack;

/** Disabled packs count too. */
XPSC_API size_t xpsc_installation_pack_count(const xpsc_installation *installation);

/** NULL if there is no pack of that rank. */
XPSC_API const xpsc_pack *xpsc_installation_pack(const xpsc_installation *installation,
                                                 size_t rank);

/** The pack in whose folder `path` lies, as far as its spelling tells, or NULL. */
XPSC_API const xpsc_pack *xpsc_installation_pack_of(const xpsc_installation *installation,
                                                    const char *path);

typedef struct xpsc_pack_contents {
    size_t size;
    uint64_t airports, overlays, meshes, exports;
} xpsc_pack_contents;

/** Count what X-Plane would find in a pack, if it were enabled. */
XPSC_CHECKED xpsc_status xpsc_installation_contents(xpsc_installation *installation,
                                                    const xpsc_pack *pack,
                                                    xpsc_pack_contents *contents, xpsc_error *err);

/** A line that sorting moved or added. It lasts until the callback returns. */
typedef struct xpsc_pack_move {
    size_t size;
    const char *name;   /**< Of the pack. */
    uint64_t from, to;  /**< Lines of the old and the new file; `from` is 0 for an added line. */
    const char *reason; /**< Such as "airports belong above Global Airports". */
} xpsc_pack_move;

typedef void xpsc_pack_move_fn(void *user, const xpsc_pack_move *move);

/**
 * Write a scenery_packs.ini in the order airports, Global Airports, overlays, meshes, moving as few
 * lines as it can. Packs of one kind keep their order, unlisted packs get a line, and no line is
 * dropped. `moved` may be NULL. The caller commits the sink; a failure spoils it.
 *
 * @return XPSC_OK; XPSC_E_FORMAT if the root has no Custom Scenery, or its ini could not be read; a
 *         failure of the sink.
 */
XPSC_CHECKED xpsc_status xpsc_installation_write_sorted(xpsc_installation *installation,
                                                        xpsc_sink *sink, xpsc_pack_move_fn *moved,
                                                        void *user, xpsc_error *err);

/* Airports */

/** An airport as one pack has it. */
typedef struct xpsc_pack_airport {
    size_t size;
    xpsc_text id, name;    /**< A NUL follows each. */
    xpsc_point position;   /**< NaN if it has none. */
    const xpsc_pack *pack; /**< NULL if the root is a single file. */
    const char *path;      /**< Of the apt.dat. */
    uint64_t offset, line; /**< Its place there, for xpsc_apt_seek(). */
    /** The same airport in the next pack down that has it, or NULL. */
    const struct xpsc_pack_airport *hides;
} xpsc_pack_airport;

/** The airports that win, by pack and then in the order of its file. */
XPSC_CHECKED xpsc_status xpsc_installation_airports(xpsc_installation *installation,
                                                    const xpsc_pack_airport *const **airports,
                                                    size_t *count, xpsc_error *err);

/** The winner for an ID in any letter case. @return XPSC_OK; XPSC_E_NOT_FOUND. */
XPSC_CHECKED xpsc_status xpsc_installation_find_airport(xpsc_installation *installation,
                                                        const char *id,
                                                        const xpsc_pack_airport **airport,
                                                        xpsc_error *err);

/**
 * The `capacity` winners nearest to `position` on the ellipsoid, nearest first; fewer if there are
 * no more that have a position. `metres` has the same capacity, or is NULL.
 *
 * @return XPSC_OK; XPSC_E_ARGUMENT if the position is not on the Earth.
 */
XPSC_CHECKED xpsc_status xpsc_installation_nearest(xpsc_installation *installation,
                                                   xpsc_point position, size_t capacity,
                                                   const xpsc_pack_airport **airports,
                                                   double *metres, size_t *count, xpsc_error *err);

/**
 * Read one airport from its place, without a scan. The caller frees it with xpsc_airport_free().
 *
 * @return As xpsc_airport_read(); XPSC_E_NOT_FOUND if the file has changed and no longer has it.
 */
XPSC_CHECKED xpsc_status xpsc_installation_read_airport(xpsc_installation *installation,
                                                        const xpsc_pack_airport *listed,
                                                        xpsc_airport **airport, xpsc_error *err);

/* Tiles and their art */

typedef struct xpsc_pack_tile {
    size_t size;
    const xpsc_pack *pack;
    const char *path;
    int32_t west, south;
    bool overlay;
} xpsc_pack_tile;

/**
 * The files that load for the tile with this south-west corner: overlays from the highest down, and
 * last the base mesh if there is one. The array lasts until the next such call.
 *
 * @return XPSC_OK, even with none; XPSC_E_ARGUMENT if the corner is not that of a tile.
 */
XPSC_CHECKED xpsc_status xpsc_installation_tile(xpsc_installation *installation, int32_t west,
                                                int32_t south, const xpsc_pack_tile *const **layers,
                                                size_t *count, xpsc_error *err);

/**
 * As xpsc_terrain_elevations(), from the base mesh that loads at each position. Each call reads the
 * tiles that it needs anew, so ask for many positions at once. `options` may be NULL.
 */
XPSC_CHECKED xpsc_status xpsc_installation_elevations(xpsc_installation *installation,
                                                      const xpsc_point *positions, size_t count,
                                                      const xpsc_dsf_read_options *options,
                                                      double *metres, xpsc_error *err);

typedef enum xpsc_resource_origin {
    XPSC_RESOURCE_MISSING = 0, /**< Neither a library nor the pack has the name. */
    XPSC_RESOURCE_LIBRARY = 1,
    XPSC_RESOURCE_BACKUP = 2, /**< Only EXPORT_BACKUP has it, which is usually a blank stand-in. */
    XPSC_RESOURCE_LOCAL = 3   /**< A file of the pack, or beside the asset that names it. */
} xpsc_resource_origin;

/** One file that a name stands for. It lasts until the callback returns. */
typedef struct xpsc_resource {
    size_t size;
    xpsc_text name;        /**< As it was asked for, with `/` for each separator. */
    const char *referrer;  /**< The asset that names it; NULL for the definition itself. */
    uint64_t line;         /**< In the referrer. */
    const xpsc_pack *pack; /**< The one that supplies it, or NULL. */
    const char *path;      /**< NULL if there is no such file, even if a library exports it. */
    double weight;         /**< Its share among the variants of the name. */
    xpsc_resource_origin origin;
    bool conditional; /**< It depends on the season, a dataref or a region's bitmap. */
} xpsc_resource;

typedef void xpsc_resource_fn(void *user, const xpsc_resource *resource);

/**
 * Give each variant of a definition in a tile, and with `deep` all that those refer to in turn:
 * textures, and the assets inside others. Water has no file, and gives nothing. The callback must
 * not call the installation, except for its getters.
 */
XPSC_CHECKED xpsc_status xpsc_installation_resolve(xpsc_installation *installation,
                                                   const xpsc_pack_tile *tile, xpsc_text definition,
                                                   bool deep, xpsc_resource_fn *take, void *user,
                                                   xpsc_error *err);

/* Checking */

/** `pack` is NULL for a finding outside any pack. Both last until the callback returns. */
typedef void xpsc_pack_finding_fn(void *user, const xpsc_pack *pack,
                                  const xpsc_diagnostic *finding);

typedef struct xpsc_pack_verdict {
    size_t size;
    uint64_t files; /**< Its apt.dat files and tiles. */
    uint64_t errors, warnings;
    const char *code; /**< Of its first error, or else of its first warning, or NULL. */
} xpsc_pack_verdict;

typedef void xpsc_pack_verdict_fn(void *user, const xpsc_pack *pack,
                                  const xpsc_pack_verdict *verdict);

typedef struct xpsc_check_packs_options {
    size_t size;
    const xpsc_installation_options *installation; /**< May be NULL. */
    const xpsc_check_options *files;               /**< For each apt.dat and tile. May be NULL. */
    /** Takes the findings in place of the context's callback. May be NULL. */
    xpsc_pack_finding_fn *on_finding;
    /** Told of each pack at the end, worst first. May be NULL. */
    xpsc_pack_verdict_fn *on_verdict;
    void *user;
    bool unused; /**< Also report art files to which nothing refers. */
} xpsc_check_packs_options;

/**
 * Check the enabled custom packs of `root`: each file as xpsc_check() does, then the layout, the
 * order and every resource. Of a folder that has no packs, just the files are checked.
 *
 * @param total  May be NULL.
 * @return XPSC_OK, whatever was found; what xpsc_installation_open() returns.
 */
XPSC_CHECKED xpsc_status xpsc_check_packs(const xpsc_context *context, const char *root,
                                          const xpsc_check_packs_options *options,
                                          xpsc_pack_verdict *total, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
