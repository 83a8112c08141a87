/* Choosing between a vector routine and its portable twin, and counting cores. */
#ifndef XPI_BASE_CPU_H
#define XPI_BASE_CPU_H

#if defined(_WIN32) && !defined(__clang__) && !defined(HAVE_UNALIGNED_MOVES)
/* GCC for Windows cannot align its stack for AVX; see configure.ac. */
#elif defined(__GNUC__) && defined(__x86_64__)
#define XPI_HAVE_AVX2 1
#define XPI_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#elif defined(__GNUC__) && defined(__aarch64__) && defined(__AARCH64EL__)
#define XPI_HAVE_NEON 1
#endif

typedef enum xpi_simd {
    XPI_SIMD_NONE,
    XPI_SIMD_AVX2,
    XPI_SIMD_NEON
} xpi_simd;

/* The best this processor has, or none if XPSC_SIMD is "off". Ask once for each handle. */
xpi_simd xpi_cpu_simd(void);

/* The cores that this process may run on; at least 1. */
unsigned xpi_cpu_count(void);

#endif
