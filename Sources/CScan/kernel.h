// The logic that every kernel shares. It is inlined into each, with that kernel's primitives.
#pragma once

#include <string.h>

#include "CScan.h"

#define SCAN_INLINE static inline __attribute__((always_inline))

/// Where four byte values stand among 64 bytes.
typedef struct {
    uint64_t delimiters, quotes, returns, feeds;
} Matches;

typedef Matches (*MatchFunction)(const uint8_t *bytes, ScanSyntax syntax);
/// Sets each bit to the parity of the bits up to and including it.
typedef uint64_t (*ParityFunction)(uint64_t bits);

/// A ScanState as bits, each 0 or 1, ready to shift into the next word.
typedef struct {
    uint64_t quoted, may_open, after_quote, after_line_end, after_return;
} Carry;

SCAN_INLINE Carry carry_from_state(ScanState state) {
    return (Carry){
        .quoted = state == ScanStateQuoted,
        .may_open = state != ScanStateQuoted && state != ScanStateUnquoted,
        .after_quote = state == ScanStateAfterClosingQuote,
        .after_line_end = state == ScanStateLineStart || state == ScanStateAfterCarriageReturn,
        .after_return = state == ScanStateAfterCarriageReturn,
    };
}

SCAN_INLINE ScanState state_from_carry(Carry carry) {
    if (carry.quoted) return ScanStateQuoted;
    if (carry.after_quote) return ScanStateAfterClosingQuote;
    if (carry.after_return) return ScanStateAfterCarriageReturn;
    if (carry.after_line_end) return ScanStateLineStart;
    return carry.may_open ? ScanStateCellStart : ScanStateUnquoted;
}

SCAN_INLINE ScanMarks mark_word(Matches found, unsigned length, ScanSyntax syntax, Carry *carry,
                                ParityFunction parity) {
    const unsigned last = length - 1;
    const uint64_t valid = ~0ULL >> (63 - last);
    const uint64_t separators = found.delimiters | found.returns | found.feeds;
    uint64_t quotes = syntax.hasQuote ? found.quotes & valid : 0;
    uint64_t inside;

    // A quote opens only at the start of a cell, or as the second of a pair. Any other is text,
    // and dropping it changes the parity of all that follow: so drop the first and look again.
    for (;;) {
        inside = parity(quotes) ^ -carry->quoted;
        uint64_t bare = quotes & inside & ~((separators | quotes) << 1 | carry->may_open);
        if (__builtin_expect(bare == 0, 1)) break;
        quotes ^= bare & -bare;
    }

    const uint64_t outside = ~inside & valid;
    const uint64_t line_ends = (found.returns | found.feeds) & outside;
    const uint64_t returns = found.returns & outside;
    const uint64_t doubled = quotes & inside & (quotes << 1 | carry->after_quote);
    const uint64_t not_starts = syntax.keepsEmptyLines
                                    ? found.feeds & (returns << 1 | carry->after_return)
                                    : line_ends;
    const ScanMarks marks = {
        .recordStarts = (line_ends << 1 | carry->after_line_end) & ~not_starts & valid,
        .delimiters = found.delimiters & outside,
        .markup = (quotes & ~doubled) | line_ends,
    };
    *carry = (Carry){
        .quoted = inside >> last & 1,
        .may_open = ((separators | quotes) & outside) >> last & 1,
        .after_quote = (quotes & outside) >> last & 1,
        .after_line_end = line_ends >> last & 1,
        .after_return = returns >> last & 1,
    };
    return marks;
}

SCAN_INLINE ScanState mark_bytes(ScanSyntax syntax, ScanState state, const uint8_t *bytes,
                                 size_t count, ScanMarks *marks, MatchFunction match,
                                 ParityFunction parity) {
    Carry carry = carry_from_state(state);
    for (; count >= 64; bytes += 64, count -= 64) {
        *marks++ = mark_word(match(bytes, syntax), 64, syntax, &carry, parity);
    }
    if (count > 0) {
        uint8_t padded[64] = {0};
        memcpy(padded, bytes, count);
        *marks = mark_word(match(padded, syntax), (unsigned)count, syntax, &carry, parity);
    }
    return state_from_carry(carry);
}

SCAN_INLINE void tally_record_start(ScanTally *tally, uint32_t delimiters, uint32_t expected) {
    if (tally->records == 0) {
        tally->delimitersBeforeFirst = delimiters;
    } else {
        if (delimiters > tally->widest) tally->widest = delimiters;
        if (delimiters != expected && tally->uneven++ == 0) tally->firstUneven = tally->records - 1;
    }
    tally->records++;
}

SCAN_INLINE ScanTally tally_marks(const ScanMarks *marks, size_t count, uint32_t expected) {
    enum { WORDS_PER_ROUND = 64 };
    ScanTally tally = {0};
    uint32_t total = 0, at_last_start = 0;
    uint32_t at_starts[WORDS_PER_ROUND * 64 + 1];

    while (count > 0) {
        const size_t words = count < WORDS_PER_ROUND ? count : WORDS_PER_ROUND;
        size_t found = 0;
        for (size_t word = 0; word < words; word++) {
            uint64_t starts = marks[word].recordStarts;
            const uint64_t delimiters = marks[word].delimiters;
            // The first write is unconditional: whether a word holds a start cannot be predicted.
            do {
                at_starts[found] = total + __builtin_popcountll(delimiters & (starts - 1) & ~starts);
                found += starts != 0;
                starts &= starts - 1;
            } while (starts != 0);
            total += __builtin_popcountll(delimiters);
        }
        for (size_t start = 0; start < found; start++) {
            tally_record_start(&tally, at_starts[start] - at_last_start, expected);
            at_last_start = at_starts[start];
        }
        marks += words;
        count -= words;
    }
    if (tally.records == 0) {
        tally.delimitersBeforeFirst = total;
    } else {
        tally.delimitersInLast = total - at_last_start;
    }
    return tally;
}

ScanState scan_delimited_portable(ScanSyntax, ScanState, const uint8_t *, size_t, ScanMarks *);
ScanState scan_delimited_avx2(ScanSyntax, ScanState, const uint8_t *, size_t, ScanMarks *);
ScanTally scan_tally_portable(const ScanMarks *, size_t, uint32_t);
ScanTally scan_tally_avx2(const ScanMarks *, size_t, uint32_t);
