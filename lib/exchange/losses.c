/* Counting what a conversion cannot carry. */
#include "exchange/losses.h"

void xpi_lose(xpi_losses *losses, const char *what)
{
    size_t i = 0;
    while (i < losses->count && strcmp(losses->items[i].what, what) != 0)
        i++;
    if (i == XPI_MOST_LOSSES)
        losses->items[--i].what = "things of other kinds";
    else if (i == losses->count)
        losses->items[losses->count++].what = what;
    losses->items[i].count++;
}

xpsc_status xpi_losses_report(const xpsc_context *context, const xpi_losses *losses,
                              const char *file, const char *target, xpsc_error *err)
{
    for (size_t i = 0; i < losses->count; i++)
        XPI_TRY(xpi_warn(context, err, xpi_in_file(file), "not-carried",
                         "keep the original if you need them",
                         "left out of the %s: %s (%" PRIu64 ")", target, losses->items[i].what,
                         losses->items[i].count));
    return XPSC_OK;
}
