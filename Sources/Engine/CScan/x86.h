// What the kernels for x86-64 share.
#pragma once

#include <immintrin.h>

#include "kernel.h"

/// A carry-less product with all ones is the running parity.
__attribute__((target("pclmul"))) SCAN_INLINE uint64_t parity(uint64_t bits) {
    const __m128i product =
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)bits), _mm_set1_epi8(-1), 0);
    return (uint64_t)_mm_cvtsi128_si64(product);
}
