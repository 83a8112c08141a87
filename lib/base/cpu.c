/* What the processor offers. */
#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sched.h>
#include <unistd.h>
#endif

/* zig, which compiles the release for macOS, has no run-time part for __builtin_cpu_supports. */
#if defined(XPI_HAVE_AVX2) && defined(__APPLE__)
#include <sys/sysctl.h>

static int has(const char *feature)
{
    int value = 0;
    size_t size = sizeof value;
    return sysctlbyname(feature, &value, &size, NULL, 0) == 0 && value;
}
#endif

xpi_simd xpi_cpu_simd(void)
{
    const char *setting = getenv("XPSC_SIMD");
    if (setting && strcmp(setting, "off") == 0)
        return XPI_SIMD_NONE;
#if defined(XPI_HAVE_AVX2) && defined(__APPLE__)
    return has("hw.optional.avx2_0") && has("hw.optional.bmi2") ? XPI_SIMD_AVX2 : XPI_SIMD_NONE;
#elif defined(XPI_HAVE_AVX2)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? XPI_SIMD_AVX2
                                                                            : XPI_SIMD_NONE;
#elif defined(XPI_HAVE_NEON)
    return XPI_SIMD_NEON;
#else
    return XPI_SIMD_NONE;
#endif
}

unsigned xpi_cpu_count(void)
{
#ifdef _WIN32
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    long count = (long)system.dwNumberOfProcessors;
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#endif
    return count > 0 ? (unsigned)count : 1;
}
