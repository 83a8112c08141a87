/* A program with no C library, so that it can be built for MSVC's ABI without MSVC. */
#include "plugin.h"

#include <xpsc/xpsc.h>

int start(void);

int start(void)
{
    return plugin_count_runways("sample.dat", "XPSC").runways != 1;
}
