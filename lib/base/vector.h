/* The vector instructions of this build, and the few steps that several routines share. */
#ifndef XPI_BASE_VECTOR_H
#define XPI_BASE_VECTOR_H

#include "base/compiler.h"
#include "base/cpu.h"

#if defined(XPI_HAVE_AVX2)
#include <immintrin.h>

XPI_TARGET_AVX2 XPI_INLINE __m256i xpi_load_avx2(const void *bytes)
{
    return _mm256_loadu_si256((const __m256i *)bytes);
}

/* The bytes that are either of two characters. */
XPI_TARGET_AVX2 XPI_INLINE __m256i xpi_either_avx2(__m256i bytes, char one, char other)
{
    return _mm256_or_si256(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(one)),
                           _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(other)));
}

/* One bit for each byte of a comparison's result. */
XPI_TARGET_AVX2 XPI_INLINE uint32_t xpi_bits_avx2(__m256i flags)
{
    return (uint32_t)_mm256_movemask_epi8(flags);
}
#elif defined(XPI_HAVE_NEON)
#include <arm_neon.h>

XPI_INLINE uint8x16_t xpi_either_neon(uint8x16_t bytes, uint8_t one, uint8_t other)
{
    return vorrq_u8(vceqq_u8(bytes, vdupq_n_u8(one)), vceqq_u8(bytes, vdupq_n_u8(other)));
}

XPI_INLINE uint32_t xpi_bits_neon(uint8x16_t flags)
{
    uint8x16_t bits = vandq_u8(flags, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
#endif

#endif
