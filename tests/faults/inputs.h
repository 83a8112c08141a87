/* The samples, and what the library makes from them. */
#ifndef XPSC_TESTS_FAULTS_INPUTS_H
#define XPSC_TESTS_FAULTS_INPUTS_H

#include "support/support.h"

typedef enum input {
    NO_INPUT,
    APT,
    APT_VC,
    APT_GZIP,
    APT_APZ,
    APT_OTHER, /* Two airports: a small one, and then the sample's with changes. */
    APT_LARGE, /* Fills a source's and a sink's buffer several times. */
    TILE,
    TILE_VC,
    TILE_7Z,
    TILE_TERRAIN,
    TILE_TEXT,
    PACKS_INI,
    LIBRARY,
    APT_GEOJSON,
    TILE_GEOJSON,
    PLAIN_GEOJSON, /* As a GIS would write it, with curves to fit and roads to join. */
    APT_SVG,
    DRAWN_SVG,
    APT_HERMITE,
    SAVED_STATS,
    INPUTS
} input;

/* Whether this build can read it. */
bool input_is_supported(input which);

/* Made on first use, and kept. */
xpsc_text input_bytes(input which);

#endif
