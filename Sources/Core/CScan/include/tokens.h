// Kernels for short tokens. Each reads 16 bytes and counts how many at their start are of a kind. They take
// only the vectors that every processor has, so that they can be inlined anywhere.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t ScanToken __attribute__((ext_vector_type(16), aligned(1), may_alias));

static inline intptr_t scan_count_before(ScanToken stops) {
#if defined(__SSE2__)
    typedef char Signs __attribute__((vector_size(16)));
    return __builtin_ctz((unsigned)__builtin_ia32_pmovmskb128((Signs)stops) | 1U << 16);
#else
    typedef uint64_t Halves __attribute__((vector_size(16)));
    const Halves halves = (Halves)stops;
    const uint64_t half = halves[0] != 0 ? halves[0] : halves[1];
    if (half == 0) return 16;
    const int bits = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_clzll(half) : __builtin_ctzll(half);
    return (halves[0] != 0 ? 0 : 8) + bits / 8;
#endif
}

/// Counts the bytes before a double quote, a backslash or a control character.
static inline intptr_t scan_count_plain(const uint8_t *_Nonnull bytes) {
    const ScanToken token = *(const ScanToken *)bytes;
    return scan_count_before((ScanToken)((token == '"') | (token == '\\') | (token < ' ')));
}

static inline intptr_t scan_count_digits(const uint8_t *_Nonnull bytes) {
    return scan_count_before((ScanToken)((ScanToken)(*(const ScanToken *)bytes - '0') > 9));
}

static inline intptr_t scan_count_equal(const uint8_t *_Nonnull bytes, const uint8_t *_Nonnull others) {
    return scan_count_before((ScanToken)(*(const ScanToken *)bytes != *(const ScanToken *)others));
}
