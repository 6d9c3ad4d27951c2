// The logic of searching that every kernel shares.
#pragma once

#include "kernel.h"

SCAN_INLINE uint64_t lower_word(const uint8_t *restrict bytes, uint8_t *restrict lowered,
                                MatchFunction match) {
    uint8_t is_lead[64];
    // The compiler makes vectors of this loop.
    for (unsigned index = 0; index < 64; index++) {
        const uint8_t byte = bytes[index];
        lowered[index] = byte | ((uint8_t)(byte - 'A') < 26 ? 0x20 : 0);
        is_lead[index] = (byte >= 0xC0) & ((uint8_t)(byte - 0xE3) > 0xE9 - 0xE3);
    }
    return match(is_lead, 1);
}

SCAN_INLINE void lower_bytes(const uint8_t *bytes, size_t count, uint8_t *lowered, uint64_t *leads,
                             MatchFunction match) {
    for (; count >= 64; bytes += 64, lowered += 64, count -= 64) {
        *leads++ = lower_word(bytes, lowered, match);
    }
    if (count > 0) {
        uint8_t padded[64] = {0}, result[64];
        memcpy(padded, bytes, count);
        *leads = lower_word(padded, result, match);
        memcpy(lowered, result, count);
    }
}

/// Compares in full only where both the first and the last byte agree.
SCAN_INLINE size_t find_bytes(const uint8_t *bytes, size_t count, const uint8_t *wanted,
                              size_t length, MatchFunction match) {
    size_t start = 0;
    for (; start + length + 63 <= count; start += 64) {
        uint64_t candidates = match(bytes + start, wanted[0]) &
                              match(bytes + start + length - 1, wanted[length - 1]);
        for (; candidates != 0; candidates &= candidates - 1) {
            const size_t place = start + __builtin_ctzll(candidates);
            if (memcmp(bytes + place, wanted, length) == 0) return place;
        }
    }
    for (; start + length <= count; start++) {
        if (bytes[start] == wanted[0] && memcmp(bytes + start, wanted, length) == 0) return start;
    }
    return count;
}

void scan_lower_portable(const uint8_t *, size_t, uint8_t *, uint64_t *);
void scan_lower_avx2(const uint8_t *, size_t, uint8_t *, uint64_t *);
size_t scan_find_portable(const uint8_t *, size_t, const uint8_t *, size_t);
size_t scan_find_avx2(const uint8_t *, size_t, const uint8_t *, size_t);
