/* Checking one file, whatever its format. */
#include "check/checker.h"

#include "formats/scenery.h"

xpsc_status xpsc_check(xpsc_source *source, const xpsc_check_options *options,
                       xpsc_check_summary *summary, xpsc_error *err)
{
    XPI_NEED(source, err);
    XPI_TRY(xpi_sized_check(summary, err));
    xpi_checker checker = {.context = xpi_source_context(source), .file = xpsc_source_name(source)};
    XPI_TRY(xpi_sized_read(&checker.options, sizeof checker.options, options, err));

    /* The readers speak to the checker, and are never stopped by a warning. */
    xpsc_context reading = *checker.context;
    reading.on_diagnostic = xpi_find_read;
    reading.diagnostic_user = &checker;
    reading.strict = false;

    xpsc_error failure = {0};
    xpi_source_swap_context(source, &reading);
    xpsc_format format;
    xpsc_status status = xpi_scenery_format(source, &format, &failure);
    if (status == XPSC_OK)
        status = xpsc_source_identify(source, NULL, &checker.compression, &failure);
    if (status == XPSC_OK)
        status = (format == XPSC_FORMAT_APT ? xpi_check_apt : xpi_check_tile)(&checker, source,
                                                                              &failure);
    xpi_source_swap_context(source, checker.context);
    xpi_free(checker.context, checker.projected.items);
    xpi_shape_free(checker.context, &checker.shape);

    if (status == XPSC_E_FORMAT || status == XPSC_E_DATA || status == XPSC_E_CHECKSUM ||
        status == XPSC_E_UNSUPPORTED || status == XPSC_E_LIMIT) {
        xpi_find_read(&checker, &failure);
        status = XPSC_OK;
    }
    xpi_sized_write(summary, &checker.summary, sizeof checker.summary);
    return status == XPSC_OK ? XPSC_OK : xpi_rethrow(&failure, err);
}
