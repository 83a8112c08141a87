/* One pass over a whole file, on as many threads as its context allows. */
#ifndef XPI_APT_PASS_H
#define XPI_APT_PASS_H

#include "apt/reader.h"

/* A pass has no memory from one airport to the next, so that any run of them can be done apart. */
typedef struct xpi_apt_pass {
    /*
     * Take steps until the reader gives XPSC_END, and give that or XPSC_OK. `tally` is this run's
     * alone, and starts zeroed. `sink` is NULL if the pass has none. It may run on any thread, and
     * its work may be thrown away and done again.
     */
    xpsc_status (*run)(const void *user, xpsc_apt_reader *reader, xpsc_sink *sink, void *tally,
                       xpsc_error *err);
    const void *user;
    bool whole; /* Make one run of it all, on the calling thread. */
    /* A struct like a tally. Its members from `first_count` on are uint64_t, and get their sums. */
    void *total;
    size_t first_count, tally_size;

    /* Of the file, filled in by the pass. */
    int32_t version;
    uint64_t lines, bytes;
} xpi_apt_pass;

xpsc_status xpi_apt_run_pass(xpsc_source *source, xpsc_sink *sink, xpi_apt_pass *pass,
                             xpsc_error *err);

/* Add up two structs, member by member, from one offset up to another. */
void xpi_apt_add_counts(void *total, const void *part, size_t from, size_t to);

#endif
