/* Listing the airports of an apt.dat quickly, and coming back to one without a search. */
#ifndef XPSC_APT_LISTING_H
#define XPSC_APT_LISTING_H

#include <xpsc/apt.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What names an airport, and where it is on the Earth and in its file. */
typedef struct xpsc_apt_listing {
    size_t size;
    int32_t code; /**< XPSC_APT_AIRPORT, XPSC_APT_SEAPLANE_BASE or XPSC_APT_HELIPORT. */
    int32_t elevation_ft;
    xpsc_text id, name; /**< Each is followed by a NUL. The name has no trailing blanks. */
    /**
     * Its datum_lon and datum_lat; or else the middle of its first runway or helipad; or else the
     * first position that it has. Both are NaN if it has none.
     */
    xpsc_point position;
    uint64_t offset, line; /**< Of its first row, in the unpacked file. */
} xpsc_apt_listing;

/**
 * Pass over the next airport and give its listing, valid until the next call on the reader. Only
 * the rows that the listing needs are parsed, and a malformed one is passed over in silence.
 *
 * @return XPSC_OK; XPSC_END; XPSC_E_LIMIT; XPSC_E_MEMORY; a failure of the source.
 */
XPSC_CHECKED xpsc_status xpsc_apt_next_airport(xpsc_apt_reader *reader,
                                               const xpsc_apt_listing **listing, xpsc_error *err);

/**
 * Go to the place that a listing gave. The next row read is that airport's first. A plain file,
 * memory or an apz is not read up to there; other sources are. A stream cannot go back.
 *
 * @return XPSC_OK; XPSC_E_NOT_FOUND if no airport starts there; a failure of the source.
 */
XPSC_CHECKED xpsc_status xpsc_apt_seek(xpsc_apt_reader *reader, uint64_t offset, uint64_t line,
                                       xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
