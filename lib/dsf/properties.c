/* The vocabulary of a tile. */
#include "dsf/properties.h"

#include "base/compiler.h"
#include "base/digits.h"
#include "base/text.h"
#include <stdio.h>

#define EXCLUDE "sim/exclude_"

static const char *const names[] = {"sim/west",
                                    "sim/south",
                                    "sim/east",
                                    "sim/north",
                                    "sim/planet",
                                    "sim/overlay",
                                    XPI_DSF_FILTER_NAME,
                                    "sim/require_object",
                                    "sim/require_agpoint",
                                    "sim/require_facade",
                                    EXCLUDE,
                                    "sim/creation_agent"};
_Static_assert(XPI_COUNT_OF(names) == XPI_DSF_OTHER_KEY, "each key has a name");

xpi_dsf_key xpi_dsf_key_of(xpsc_text name)
{
    if (xpi_text_starts_with(name, EXCLUDE))
        return XPI_DSF_EXCLUSION;
    for (size_t key = 0; key < XPI_COUNT_OF(names); key++)
        if (xpsc_text_is(name, names[key]))
            return (xpi_dsf_key)key;
    if (xpsc_text_is(name, "sim/require_agp")) /* As Laminar's documents spell it. */
        return XPI_DSF_REQUIRE_AGPOINT;
    return xpsc_text_is(name, "laminar/internal_revision") ? XPI_DSF_AUTHORSHIP : XPI_DSF_OTHER_KEY;
}

const char *xpi_dsf_key_name(xpi_dsf_key key)
{
    return names[key];
}

const char *xpi_dsf_exclusion_name(xpsc_text kind)
{
    static const char *const known[] = {EXCLUDE "obj", EXCLUDE "fac", EXCLUDE "for", EXCLUDE "bch",
                                        EXCLUDE "net", EXCLUDE "lin", EXCLUDE "pol", EXCLUDE "str"};
    for (size_t i = 0; i < XPI_COUNT_OF(known); i++)
        if (xpsc_text_is(kind, known[i] + sizeof EXCLUDE - 1))
            return known[i];
    return NULL;
}

xpi_dsf_name xpi_dsf_tile_name(int west, int south, int degrees)
{
    xpi_dsf_name name;
    snprintf(name.text, sizeof name.text, "%+03d%+04d", south - (south + 360) % degrees,
             west - (west + 360) % degrees);
    return name;
}

static bool read_signed(const char *text, size_t digits, int *value)
{
    *value = 0;
    for (size_t i = 1; i <= digits; i++) {
        if (!xpi_is_digit(text[i]))
            return false;
        *value = *value * 10 + (*text == '-' ? '0' - text[i] : text[i] - '0');
    }
    return *text == '+' || *text == '-';
}

bool xpi_dsf_parse_tile_name(xpsc_text name, int *west, int *south)
{
    return name.size >= XPI_DSF_NAME_SIZE && read_signed(name.data, 2, south) &&
           read_signed(name.data + 3, 3, west);
}
