// The kernel for x86-64 with AVX2. Attributes enable the instructions, so no build flag is needed.
#include "cut.h"
#include "search.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi,popcnt,pclmul")))

AVX2 SCAN_INLINE uint64_t match(const uint8_t *bytes, uint8_t value) {
    const __m256i low = _mm256_loadu_si256((const __m256i *)bytes);
    const __m256i high = _mm256_loadu_si256((const __m256i *)(bytes + 32));
    const __m256i wanted = _mm256_set1_epi8((char)value);
    const uint64_t low_bits = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, wanted));
    const uint64_t high_bits = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, wanted));
    return low_bits | high_bits << 32;
}

/// A carry-less product with all ones is the running parity.
AVX2 SCAN_INLINE uint64_t parity(uint64_t bits) {
    const __m128i product =
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)bits), _mm_set1_epi8(-1), 0);
    return (uint64_t)_mm_cvtsi128_si64(product);
}

AVX2 ScanState scan_delimited_avx2(ScanSyntax syntax, ScanState state, const uint8_t *bytes,
                                   size_t count, ScanMarks *marks) {
    return mark_bytes(syntax, state, bytes, count, marks, match, parity);
}

AVX2 ScanTally scan_tally_avx2(const ScanMarks *marks, size_t count, uint32_t expected) {
    return tally_marks(marks, count, expected);
}

AVX2 ScanCut scan_cut_avx2(const uint8_t *bytes, size_t count, const ScanMarks *marks,
                           size_t end, ScanCells cells) {
    return cut_cells(bytes, count, marks, end, cells, match);
}

AVX2 void scan_lower_avx2(const uint8_t *bytes, size_t count, uint8_t *lowered, uint64_t *leads) {
    lower_bytes(bytes, count, lowered, leads, match);
}

AVX2 size_t scan_find_avx2(const uint8_t *bytes, size_t count, const uint8_t *wanted,
                           size_t length) {
    return find_bytes(bytes, count, wanted, length, match);
}

#endif
