/* Reading a track: CSV with columns of latitude and longitude. */
#ifndef XPSC_TOOLS_TRACK_H
#define XPSC_TOOLS_TRACK_H

#include "cli.h"

typedef struct cli_sample {
    xpsc_point position; /* With a longitude from -180 to 180. */
    uint32_t number;     /* Among the rows of data, from 0. */
    uint32_t line;
} cli_sample;

typedef struct cli_track {
    cli_sample *samples; /* To free(), also after a failure. */
    size_t count, capacity;
    xpsc_box bounds;
} cli_track;

/* `track` starts zeroed. A track with no samples is an error. */
xpsc_status cli_read_track(const cli *run, const char *path, cli_track *track, xpsc_error *err);

#endif
