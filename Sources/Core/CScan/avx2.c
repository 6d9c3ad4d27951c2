// The kernel for x86-64 with AVX2. Attributes enable the instructions, so no build flag is needed.
#include "kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt,pclmul")))

TARGET SCAN_INLINE uint64_t match(const uint8_t *bytes, uint8_t value) {
    const __m256i low = _mm256_loadu_si256((const __m256i *)bytes);
    const __m256i high = _mm256_loadu_si256((const __m256i *)(bytes + 32));
    const __m256i wanted = _mm256_set1_epi8((char)value);
    const uint64_t low_bits = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, wanted));
    const uint64_t high_bits = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, wanted));
    uint64_t bits = low_bits | high_bits << 32;
    // Otherwise the compiler combines the vectors instead of the bits, and extracts those again.
    __asm__("" : "+r"(bits));
    return bits;
}

/// A carry-less product with all ones is the running parity.
TARGET SCAN_INLINE uint64_t parity(uint64_t bits) {
    const __m128i product =
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)bits), _mm_set1_epi8(-1), 0);
    return (uint64_t)_mm_cvtsi128_si64(product);
}

#define KERNEL scan_avx2
#include "functions.h"

#endif
