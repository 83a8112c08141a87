/* Counting what a file of either format holds. */
#include <xpsc/scenery.h>

#include "apt/rewrite.h"
#include "base/context.h"
#include "dsf/summary.h"
#include "formats/scenery.h"

static xpsc_status count_tile(xpsc_source *source, const xpsc_dsf_read_options *options,
                              xpsc_contents *contents, xpsc_error *err)
{
    xpi_dsf_counts counts;
    XPI_TRY(xpi_dsf_count(source, options, &counts, err));
    *contents = (xpsc_contents){
        .format = XPSC_FORMAT_DSF,
        .compression = xpi_source_compression(source),
        .version = 1,
        .overlay = counts.overlay,
        .bytes = counts.bytes,
        .vc_controls = counts.vc_controls,
        .definitions = counts.definitions,
        .pools = counts.pools,
        .objects = counts.objects,
        .polygons = counts.polygons,
        .road_chains = counts.road_chains,
        .patches = counts.patches,
        .triangles = counts.triangles,
        .rasters = counts.rasters,
    };
    return XPSC_OK;
}

xpsc_status xpsc_info(xpsc_source *source, const xpsc_dsf_read_options *dsf,
                      xpsc_contents *contents, xpsc_error *err)
{
    xpsc_contents counted;
    xpsc_format format;
    XPI_NEED(source, err);
    XPI_TRY(xpi_sized_check(contents, err));
    XPI_TRY(xpi_scenery_format(source, &format, err));
    XPI_TRY(format == XPSC_FORMAT_APT ? xpi_apt_count(source, NULL, &counted, err)
                                      : count_tile(source, dsf, &counted, err));
    xpi_sized_write(contents, &counted, sizeof counted);
    return XPSC_OK;
}
