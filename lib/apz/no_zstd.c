/* What stands in for apz when libzstd is configured out. */
#include "apz/apz.h"

static xpsc_status refuse(const char *name, xpsc_error *err)
{
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(name), "not-built",
                    "install libzstd, and build xpsc again without --without-libzstd",
                    "this build cannot read or write apz, because libzstd was left out");
}

xpsc_status xpi_apz_input(xpi_input *inner, xpi_input **input, xpsc_error *err)
{
    *input = NULL;
    return refuse(inner->name, err);
}

xpsc_status xpi_apz_output(xpi_output *inner, xpi_output **output, xpsc_error *err)
{
    *output = NULL;
    return refuse(inner->name, err);
}
