// Clears the oddities that need no closer look, for every kernel.
#pragma once

#include "kernel.h"

// Whether the line at `line` is known to end before it has `expected` delimiters. One that reaches the
// last 64 of the `count` bytes is not.
SCAN_INLINE bool has_fewer_delimiters(const uint8_t *line, size_t count, uint8_t delimiter,
                                      uint32_t expected, MatchFunction match) {
    uint32_t found = 0;
    for (; count >= 64 && found < expected; line += 64, count -= 64) {
        const uint64_t ends = BITS_OF((BYTES_AT(line) == '\n') | (BYTES_AT(line) == '\r'));
        found += (uint32_t)__builtin_popcountll(match(line, delimiter) & (ends - 1) & ~ends);
        if (ends != 0) return found < expected;
    }
    return false;
}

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
                if ((bytes[place] == '\n' || bytes[place] == '\r') &&
                    has_fewer_delimiters(bytes + place + 1, count - place - 1, delimiter, expected,
                                         match)) {
                    *oddities ^= bits & -bits;
                }
            }
            left |= *oddities;
        }
    }
    return left != 0;
}
