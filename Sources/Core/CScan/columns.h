// Finds the cells of a few columns and passes over the rest, for every kernel.
#pragma once

#include "kernel.h"

SCAN_INLINE size_t list_records(const ScanMarks *marks, size_t words, size_t wanted,
                                intptr_t *starts) {
    size_t found = 0;
    for (size_t word = 0; word < words && found < wanted; word++) {
        uint64_t bits = marks[word].recordStarts;
        // Writing one too many costs less than a branch that cannot be predicted.
        do {
            starts[found] = (intptr_t)(word * 64) + (bits ? __builtin_ctzll(bits) : 64);
            found += bits != 0;
            bits &= bits - 1;
        } while (bits != 0);
    }
    return found;
}

/// The delimiters among the 64 bytes from `place` on.
SCAN_INLINE uint64_t delimiters_at(const ScanMarks *marks, size_t place) {
    const ScanMarks *word = marks + place / 64;
    return word[0].delimiters >> place % 64 | word[1].delimiters << 1 << (63 - place % 64);
}

SCAN_INLINE bool is_markup(const ScanMarks *marks, size_t place) {
    return marks[place / 64].markup >> place % 64 & 1;
}

SCAN_INLINE size_t cut_columns(const uint8_t *bytes, const ScanMarks *marks, const intptr_t *starts,
                               size_t records, size_t first, size_t width, ScanCells cells) {
    size_t cell = 0, quoted = 0;
    for (size_t record = 0; record < records; record++) {
        size_t base = (size_t)starts[record], start = base;
        const size_t limit = (size_t)starts[record + 1];
        uint64_t bits = delimiters_at(marks, base);
        if (first > 0) {
            size_t skipped = first;
            while ((size_t)__builtin_popcountll(bits) < skipped && base + 64 < limit) {
                skipped -= (size_t)__builtin_popcountll(bits);
                bits = delimiters_at(marks, base += 64);
            }
            for (skipped = skipped < 65 ? skipped : 65; skipped > 1; skipped--) bits &= bits - 1;
            start = base + (bits ? (size_t)__builtin_ctzll(bits) : 64) + 1;
            bits &= bits - 1;
        }
        cells.firstOfRecords[record] = (intptr_t)cell;
        for (size_t column = 0; column < width && start <= limit; column++, cell++) {
            while (bits == 0 && base + 64 < limit) bits = delimiters_at(marks, base += 64);
            size_t end = base + (bits ? (size_t)__builtin_ctzll(bits) : 64);
            const size_t next = end + 1;
            bits &= bits - 1;
            if (end >= limit) {
                end = limit;
                while (end > start && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r') &&
                       is_markup(marks, end - 1)) {
                    end--;
                }
            }
            cells.spans[2 * cell] = (intptr_t)start;
            cells.spans[2 * cell + 1] = (intptr_t)end;
            cells.quoted[quoted] = (intptr_t)cell;
            quoted += (start < end) & is_markup(marks, start);
            start = next;
        }
    }
    cells.firstOfRecords[records] = (intptr_t)cell;
    return quoted;
}
