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

SCAN_INLINE bool is_caseless_at(const uint8_t *bytes, const uint8_t *wanted, size_t length) {
    for (size_t index = 0; index < length; index++) {
        const uint8_t byte = bytes[index];
        if ((byte | ((uint8_t)(byte - 'A') < 26 ? 0x20 : 0)) != wanted[index]) return false;
    }
    return true;
}

/// Whether the character here may be folded or composed into something with ASCII in it, as ß and ﬁ are.
SCAN_INLINE bool may_become_ascii(const uint8_t *bytes, size_t count) {
    switch (bytes[0] << 8 | bytes[1]) {
    case 0xC39F: case 0xC4B0: case 0xC4B1: case 0xC589: case 0xC5BF: case 0xC7B0: case 0xCC87:
    case 0xCDBE: case 0xE1BF: case 0xEFAC:
        return true;
    // Vietnamese letters, № and ™ start as these do.
    case 0xE1BA:
        return count > 2 && bytes[2] <= 0x9E;
    case 0xE284:
        return count > 2 && bytes[2] == 0xAA;
    default:
        return false;
    }
}

SCAN_INLINE size_t find_caseless(const uint8_t *bytes, size_t count, const uint8_t *wanted,
                                 size_t length, intptr_t *places, MatchFunction match) {
    enum { WORDS_PER_ROUND = 256 };
    const size_t last = length - 1, middle = length / 2;
    const uint8_t ends[3] = {wanted[0] | 0x20, wanted[middle] | 0x20, wanted[last] | 0x20};
    size_t start = 0, found = 0;
    while (start + length + 64 <= count) {
        // The words with a candidate are listed first, since which they are cannot be predicted.
        struct { size_t start; uint64_t bits; } listed[WORDS_PER_ROUND];
        size_t words = 0;
        for (size_t word = 0; word < WORDS_PER_ROUND && start + length + 64 <= count; word++) {
            const uint8_t *here = bytes + start;
            Bytes candidates = (Bytes)(((BYTES_AT(here) | 0x20) == ends[0]) &
                                       ((BYTES_AT(here + middle) | 0x20) == ends[1]) &
                                       ((BYTES_AT(here + last) | 0x20) == ends[2]));
            // This takes in all that may become ASCII: ß by its second byte, the others by their first.
            candidates |= (Bytes)(((Bytes)(BYTES_AT(here) - 0xC4) <= 0xE2 - 0xC4) |
                                  (BYTES_AT(here) == 0xEF) | (BYTES_AT(here + 1) == 0x9F));
            listed[words].start = start;
            listed[words].bits = BITS_OF(candidates);
            words += listed[words].bits != 0;
            start += 64;
        }
        for (size_t word = 0; word < words; word++) {
            for (uint64_t bits = listed[word].bits; bits != 0; bits &= bits - 1) {
                const size_t place = listed[word].start + (size_t)__builtin_ctzll(bits);
                places[found] = (intptr_t)place;
                found += bytes[place] < 0x80 ? is_caseless_at(bytes + place, wanted, length)
                                             : may_become_ascii(bytes + place, count - place);
            }
        }
    }
    for (; start < count; start++) {
        places[found] = (intptr_t)start;
        found += (start + length <= count && is_caseless_at(bytes + start, wanted, length)) ||
                 (start + 2 <= count && may_become_ascii(bytes + start, count - start));
    }
    return found;
}
