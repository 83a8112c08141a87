/* Validating scenery: every fault of a file in one run, each with a code, a place and a remedy. */
#ifndef XPSC_CHECK_H
#define XPSC_CHECK_H

#include <xpsc/dsf.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xpsc_check_options {
    size_t size;
    bool gateway;     /**< Add the rules for submitting an airport to Laminar's Gateway. */
    bool no_geometry; /**< Leave out the rules that follow curves, which take most of the time. */
    const xpsc_dsf_read_options *dsf; /**< Only its `draping` is used. May be NULL. */
} xpsc_check_options;

typedef struct xpsc_check_summary {
    size_t size;
    uint64_t errors;   /**< Data that cannot be understood, or that X-Plane will ignore. */
    uint64_t warnings; /**< Everything else. */
} xpsc_check_summary;

/**
 * Check an apt.dat or a tile, and pass each finding to the context's diagnostic callback. A strict
 * context makes every warning an error with the status XPSC_E_STRICT, and the check still goes on.
 * The source's name is taken as its path, for the rules about a file's place in a scenery pack.
 *
 * Damage that stops the reading, a passed limit and a file of another kind are findings too.
 * `options` and `summary` may be NULL.
 *
 * @return XPSC_OK, whatever was found; XPSC_E_IO; XPSC_E_MEMORY; XPSC_E_CANCELLED.
 */
XPSC_API xpsc_status xpsc_check(xpsc_source *source, const xpsc_check_options *options,
                                xpsc_check_summary *summary, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
