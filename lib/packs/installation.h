/* The inside of an installation. */
#ifndef XPI_PACKS_INSTALLATION_H
#define XPI_PACKS_INSTALLATION_H

#include "dsf/head.h"
#include "packs/cache.h"
#include "packs/ini.h"
#include "packs/library.h"
#include <xpsc/packs.h>

#define XPI_CUSTOM_SCENERY "Custom Scenery"
#define XPI_DATA_FOLDER "Earth nav data"
#define XPI_APT_NAME "apt.dat"

/* The rank of a pack that is left out because its folder cannot be read. */
#define XPI_UNRANKED SIZE_MAX

typedef struct xpi_pack_airport {
    xpsc_pack_airport view;
    bool wins;
} xpi_pack_airport;

typedef struct xpi_pack_tile xpi_pack_tile;
struct xpi_pack_tile {
    xpsc_pack_tile view;
    xpi_file *file;
    bool read, loads;
    xpi_pack_tile *frontier; /* In the highest of a square: all above that one are no base mesh. */
    xpi_pack_tile *lower;    /* The same square in the next enabled pack down. */
};

typedef struct xpi_pack {
    xpsc_pack view;
    xpi_file *folder;
    size_t ini_line; /* The first that lists it, or 0. */
    bool in_custom_scenery;
    bool in_root; /* It is a pack of the root, and not only of the installation around it. */

    bool surveyed; /* These three have been looked for, and are NULL if absent. */
    xpi_file *data, *apt, *library;

    bool has_airports, has_tiles; /* Whether these have been read. */
    xpsc_text airport_facts;
    size_t airport_count;
    xpi_pack_airport *airports; /* Once the installation has ranked them. */
    xpi_stamp apt_stamp;        /* Zero if the file had none to rely on. */
    xpi_pack_tile *tiles;
    size_t tile_count;
    bool has_unread_tile; /* One is out of place or damaged, so its definitions are not known. */
    size_t first_export, export_count; /* Once the installation has read its libraries. */
} xpi_pack;

typedef XPI_ARRAY(xpi_pack *) xpi_pack_list;

typedef enum xpi_root_kind {
    XPI_ROOT_FILE,
    XPI_ROOT_PACK,
    XPI_ROOT_FOLDER, /* Of packs in no particular order, and perhaps other things. */
    XPI_ROOT_INSTALLATION
} xpi_root_kind;

/* What is found below one root. */
typedef struct xpi_pack_root {
    xpi_root_kind kind;
    xpi_volume *volume;
    xpi_file *folder; /* As it was named; an X-Plane folder if it is or lies in one. */
    xpi_file *custom; /* The folder that holds the custom packs, or NULL. */
    xpi_ini ini;
    bool ini_failed;
    xpi_pack_list packs; /* In order. */
} xpi_pack_root;

struct xpsc_installation {
    const xpsc_context *context;
    xpsc_context quiet;
    xpsc_context reading; /* For files: quiet too, and telling the progress of the whole job. */
    uint64_t done, total;
    const xpi_pack *speaking_of; /* The pack that a warning is about, while it is given. */
    xpi_files files;             /* Its arena holds all that lasts as long as the installation. */
    xpi_cache cache;

    xpi_pack_root root, around; /* The second is that of the option `xplane`. */
    xpi_pack_list packs;
    xpi_hash_index pack_paths;
    xpi_pack lone_file; /* Stands in for a pack, if the root is an apt.dat. */
    bool is_piped;      /* That apt.dat is standard input. */

    bool airports_read, airports_ranked;
    xpi_pack_list suppliers;                /* The enabled packs that have airports. */
    unsigned searches;                      /* By ID, before they were ranked. */
    XPI_ARRAY(xpi_pack_airport *) airports; /* The highest of each ID. */
    xpi_hash_index airport_ids;
    XPI_ARRAY(const xpsc_pack_airport *) winners;
    XPI_ARRAY(double) spots; /* Each winner's x, y and z on the unit sphere. */

    xpi_pack_tile **squares; /* The highest tile of each, once they are listed. */
    XPI_ARRAY(const xpsc_pack_tile *) layers;

    bool libraries_read, has_default_library;
    XPI_ARRAY(xpi_export) exports; /* By rank and line. */
    xpi_hash_index export_names;   /* The highest of each. */
    uint32_t visit;

    xpsc_error failure;
};

static inline const xpi_pack *xpi_pack_of(const xpsc_pack *view)
{
    return (const xpi_pack *)view;
}

/* installation.c */

/* xpsc_installation_open() in two steps, so that warnings of the second can be traced to a pack. */
xpsc_status xpi_installation_new(const xpsc_context *context, xpsc_installation **installation,
                                 xpsc_error *err);
xpsc_status xpi_installation_find(xpsc_installation *self, const char *root,
                                  const xpsc_installation_options *options, xpsc_error *err);

/* Keep a failure of work that was done with `&self->failure`, and hand it to the caller. */
xpsc_status xpi_installation_outcome(xpsc_installation *self, xpsc_status status, xpsc_error *err);

/* Zeroed, and lasting as long as the installation; or NULL. */
void *xpi_installation_alloc(xpsc_installation *self, size_t count, size_t size);

/* Tell the progress through `total` packs. */
xpsc_status xpi_installation_progress(xpsc_installation *self, const xpi_pack *pack, size_t total,
                                      xpsc_error *err);

/* Carry on past what went wrong with a pack's file, with a warning, unless nothing can go on. */
xpsc_status xpi_pack_excuse(xpsc_installation *self, const xpi_pack *pack, xpsc_status status,
                            const xpsc_error *failure, xpsc_error *err);

/* Excuse the `error` of a file or folder, if it has one. */
xpsc_status xpi_pack_excuse_file(xpsc_installation *self, const xpi_pack *pack,
                                 const xpi_file *file, xpsc_error *err);

/* Fails for anything but a file, since opening a pipe would wait for ever. */
xpsc_status xpi_pack_open(xpsc_installation *self, xpi_file *file, xpsc_source **source,
                          xpsc_error *err);

/* Fail unless X-Plane can read a file of `format` that is packed as this one is. */
xpsc_status xpi_require_loadable(xpsc_source *source, xpsc_format format, xpsc_error *err);

xpsc_status xpi_pack_survey(xpsc_installation *self, xpi_pack *pack, xpsc_error *err);

/* find.c and layout.c */

/* Packs by the folder that they are, however a path to it is spelled. It starts zeroed. */
typedef struct xpi_pack_finder {
    xpi_text_set identities;
    xpi_pack_list packs;
} xpi_pack_finder;

xpsc_status xpi_pack_finder_add(const xpsc_context *context, xpi_pack_finder *finder,
                                xpi_pack *pack, xpsc_error *err);
/* The first that was added, or NULL. */
xpi_pack *xpi_pack_finder_get(const xpi_pack_finder *finder, const xpi_file *folder);
void xpi_pack_finder_free(const xpsc_context *context, xpi_pack_finder *finder);

xpsc_status xpi_find_packs(xpsc_installation *self, const char *path, xpi_pack_root *root,
                           xpsc_error *err);

/* Whether a folder has an Earth nav data or a library.txt. */
xpsc_status xpi_is_pack(xpi_files *files, xpi_file *folder, bool *is, xpsc_error *err);

/* A folder in it that is meant to be its Earth nav data but is named otherwise, or NULL. */
xpsc_status xpi_find_misnamed_data(xpi_files *files, xpi_file *folder, xpi_file **found,
                                   xpsc_error *err);

/* A pack one or two folders down, or NULL. */
xpsc_status xpi_find_nested_pack(xpi_files *files, xpi_file *folder, xpi_file **found,
                                 xpsc_error *err);

/* airports.c, tiles.c, exports.c. Each does its work once. */

xpsc_status xpi_pack_read_airports(xpsc_installation *self, xpi_pack *pack, xpsc_error *err);
xpsc_status xpi_rank_airports(xpsc_installation *self, xpsc_error *err);
/* The winner, or NULL, once they are ranked. */
const xpi_pack_airport *xpi_winning_airport(const xpsc_installation *self, xpsc_text id);

xpsc_status xpi_pack_list_tiles(xpsc_installation *self, xpi_pack *pack, xpsc_error *err);
/* Find out whether it `loads`, and is an overlay. */
xpsc_status xpi_pack_read_tile(xpsc_installation *self, xpi_pack_tile *tile, xpsc_error *err);
xpsc_status xpi_pack_count_tiles(xpsc_installation *self, xpi_pack *pack,
                                 xpsc_pack_contents *contents, xpsc_error *err);
/* The base mesh that hides a tile of an enabled pack, or NULL. */
xpsc_status xpi_mesh_above(xpsc_installation *self, const xpi_pack_tile *tile,
                           const xpi_pack_tile **mesh, xpsc_error *err);
/* As xpi_dsf_read_head(), but failing for a file that X-Plane cannot unpack. */
xpsc_status xpi_pack_read_head(xpsc_installation *self, const xpi_pack_tile *tile, bool definitions,
                               xpi_dsf_head *head, xpsc_error *err);

xpsc_status xpi_pack_count_exports(xpsc_installation *self, xpi_pack *pack, uint64_t *count,
                                   xpsc_error *err);
/* The exports of a disabled pack meet no name, but can explain why one is missing. */
xpsc_status xpi_read_libraries(xpsc_installation *self, bool disabled_too, xpsc_error *err);
/* The highest export of a name in any letter case, or NULL, once the libraries are read. */
const xpi_export *xpi_first_export(const xpsc_installation *self, xpsc_text name);

#endif
