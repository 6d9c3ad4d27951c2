// Turns marks into the places of cells, for every kernel.
#pragma once

#include "kernel.h"

/// Writes the position of each bit to every other element of `places`.
SCAN_INLINE size_t list_bits(uint64_t bits, intptr_t base, intptr_t *places) {
    const size_t count = (size_t)__builtin_popcountll(bits);
    // Writing too many costs less than a branch that cannot be predicted.
    for (size_t done = 0; done < count; done += SCAN_CUT_SLACK) {
#pragma unroll
        for (size_t index = 0; index < SCAN_CUT_SLACK; index++) {
            places[2 * (done + index)] = base + (bits ? __builtin_ctzll(bits) : 64);
            bits &= bits - 1;
        }
    }
    return count;
}

/// Writes, for each of `chosen`, which of `all` it is.
SCAN_INLINE size_t rank_bits(uint64_t chosen, uint64_t all, size_t before, intptr_t *ranks) {
    size_t count = 0;
    do {
        ranks[count] = (intptr_t)(before + __builtin_popcountll(all & (chosen - 1) & ~chosen));
        count += chosen != 0;
        chosen &= chosen - 1;
    } while (chosen != 0);
    return count;
}

SCAN_INLINE ScanCut cut_cells(const uint8_t *bytes, size_t count, const ScanMarks *marks,
                              size_t end, ScanCells cells, MatchFunction match) {
    ScanCut cut = {0};
    uint64_t after_delimiter = 0, after_line_end = 0;
    for (size_t base = 0; base < count && !cut.isWhole; base += 64, marks++) {
        uint8_t padded[64];
        const uint8_t *word = bytes + base;
        if (count - base < 64) word = memcpy(memset(padded, 0, 64), word, count - base);
        uint64_t wanted = ~0ULL;
        if (cut.records == 0) wanted = marks->recordStarts | -marks->recordStarts;
        if (base + 64 > end) {
            const uint64_t later = marks->recordStarts & ~0ULL << (end > base ? end - base : 0);
            wanted &= (later - 1) & ~later;
            cut.isWhole = later != 0;
        }
        const uint64_t records = marks->recordStarts & wanted;
        const uint64_t delimiters = marks->delimiters & wanted;
        const uint64_t line_ends = (match(word, '\n') | match(word, '\r')) & marks->markup & wanted;
        const uint64_t starts = records | delimiters << 1 | after_delimiter;
        const uint64_t ends =
            delimiters | (line_ends & (records | ~(line_ends << 1 | after_line_end)));
        cut.records += rank_bits(records, starts, cut.starts, cells.firstOfRecords + cut.records);
        cut.quoted += rank_bits(starts & marks->markup & ~line_ends, starts, cut.starts,
                                cells.quoted + cut.quoted);
        cut.starts += list_bits(starts, (intptr_t)base, cells.spans + 2 * cut.starts);
        cut.ends += list_bits(ends, (intptr_t)base, cells.spans + 2 * cut.ends + 1);
        after_delimiter = delimiters >> 63;
        after_line_end = line_ends >> 63;
    }
    if (!cut.isWhole && after_delimiter) cells.spans[2 * cut.starts++] = (intptr_t)count;
    if (cut.ends < cut.starts) cells.spans[2 * cut.ends++ + 1] = (intptr_t)count;
    return cut;
}
