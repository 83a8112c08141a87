/* What an art asset refers to: its textures, and the assets inside it. */
#ifndef XPI_PACKS_ASSETS_H
#define XPI_PACKS_ASSETS_H

#include <xpsc/io.h>

typedef enum xpi_art {
    XPI_ART_NONE,
    XPI_ART_ASSET,
    XPI_ART_TEXTURE
} xpi_art;

/* What a file is, by its extension. */
xpi_art xpi_art_of(xpsc_text name);

/*
 * A path may hold blanks, and numbers may stand before it. So it starts at `name`, or at one of the
 * words of `widest` before that; the two end together.
 */
typedef struct xpi_reference {
    xpsc_text name, widest;
    uint64_t line;
    xpi_art art;
    bool certain; /* If not, it only looks like a path, and is no fault if it leads nowhere. */
} xpi_reference;

typedef xpsc_status xpi_reference_fn(void *user, const xpi_reference *reference, xpsc_error *err);

/* Of an .obj it reads only what comes before the geometry. */
xpsc_status xpi_asset_read(xpsc_source *source, xpi_reference_fn *take, void *user,
                           xpsc_error *err);

#endif
