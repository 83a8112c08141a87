/* What this build of the library is, and what it can do. */
#include "base/compiler.h"
#include <xpsc/base.h>

#define DOTTED(major, minor, patch) #major "." #minor "." #patch
#define VERSION_TEXT(major, minor, patch) DOTTED(major, minor, patch)

const char *xpsc_version(void)
{
    return VERSION_TEXT(XPSC_VERSION_MAJOR, XPSC_VERSION_MINOR, XPSC_VERSION_PATCH);
}

unsigned xpsc_version_number(void)
{
    return XPSC_VERSION_NUMBER;
}

bool xpsc_supports(const char *feature)
{
    static const char *const built[] = {
#if defined(HAVE_LIBARCHIVE) && defined(HAVE_LIBLZMA)
        "7z",
#endif
#ifdef HAVE_LIBZSTD
        "apz",
#endif
#ifdef HAVE_JANSSON
        "json-input",
#endif
#ifdef HAVE_EXPAT
        "svg-input",
#endif
        "zip"
    };
    for (size_t i = 0; feature && i < XPI_COUNT_OF(built); i++)
        if (strcmp(built[i], feature) == 0)
            return true;
    return false;
}
