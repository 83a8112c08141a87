/* One pass over a whole file, on as many threads as its context allows. */
#ifndef XPI_APT_PASS_H
#define XPI_APT_PASS_H

#include "apt/reader.h"

/* A pass has no memory from one airport to the next, so that any run of them can be done apart. */
typedef struct xpi_apt_pass {
    void *user;
    size_t tally_size;
    /*
     * Take steps until the reader gives XPSC_END, and give that or XPSC_OK. `tally` is this run's
     * alone, and starts zeroed. `sink` is NULL if the pass has none. It may run on any thread, and
     * its work may be thrown away and done again.
     */
    xpsc_status (*run)(const void *user, xpsc_apt_reader *reader, xpsc_sink *sink, void *tally,
                       xpsc_error *err);
    /* Add up a run. Called in file order, on the calling thread. */
    void (*add)(void *user, const void *tally);
} xpi_apt_pass;

/* Afterwards `reader` stands at the end, as if it had read everything itself. */
xpsc_status xpi_apt_run_pass(xpsc_apt_reader *reader, xpsc_sink *sink, const xpi_apt_pass *pass,
                             xpsc_error *err);

#endif
