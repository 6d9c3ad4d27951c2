// Clears the oddities that need no closer look, for every kernel.
#pragma once

#include "kernel.h"

SCAN_INLINE bool sift_oddities(const uint8_t *bytes, size_t count, ScanMarks *marks,
                               uint8_t delimiter, uint32_t expected, MatchFunction match) {
    enum { WORDS_PER_ROUND = 256 };
    const size_t words = (count + 63) / 64;
    uint64_t left = 0;
    for (size_t first = 0; first < words; first += WORDS_PER_ROUND) {
        size_t odd[WORDS_PER_ROUND], found = 0;
        for (size_t word = first; word < words && word < first + WORDS_PER_ROUND; word++) {
            odd[found] = word;
            found += marks[word].oddities != 0;
        }
        for (size_t index = 0; index < found; index++) {
            uint64_t *oddities = &marks[odd[index]].oddities;
            for (uint64_t bits = *oddities; bits != 0; bits &= bits - 1) {
                const size_t place = odd[index] * 64 + (size_t)__builtin_ctzll(bits);
                if (place + 65 > count || (bytes[place] != '\n' && bytes[place] != '\r')) continue;
                const uint8_t *line = bytes + place + 1;
                const uint64_t ends = BITS_OF((BYTES_AT(line) == '\n') | (BYTES_AT(line) == '\r'));
                const uint64_t delimiters = match(line, delimiter) & (ends - 1) & ~ends;
                if (ends != 0 && (uint32_t)__builtin_popcountll(delimiters) < expected) {
                    *oddities ^= bits & -bits;
                }
            }
            left |= *oddities;
        }
    }
    return left != 0;
}
