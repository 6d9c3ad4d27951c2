// The logic that every kernel shares. It is inlined into each, with that kernel's primitives.
#pragma once

#include <string.h>

#include "CScan.h"

#define SCAN_INLINE static inline __attribute__((always_inline))

/// One bit for each of 64 bytes that equals `value`.
typedef uint64_t (*MatchFunction)(const uint8_t *bytes, uint8_t value);
/// Sets each bit to the parity of the bits up to and including it.
typedef uint64_t (*ParityFunction)(uint64_t bits);

/// The compiler makes of this as many vectors as the processor needs.
typedef uint8_t Bytes __attribute__((vector_size(64), aligned(1), may_alias));
#define BYTES_AT(address) (*(const Bytes *)(address))

/// One bit for each byte of a comparison of `Bytes` that holds.
#define BITS_OF(comparison) ({ const Bytes held = (Bytes)(comparison); match((const uint8_t *)&held, 0xFF); })

SCAN_INLINE uint64_t parity_by_shifting(uint64_t bits) {
    for (unsigned shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
    return bits;
}

/// A ScanState as bits, each 0 or 1, ready to shift into the next word.
typedef struct {
    uint64_t quoted, may_open, after_quote, after_line_end, after_return, escaped;
} Carry;

SCAN_INLINE Carry carry_from_state(ScanState state) {
    return (Carry){
        .quoted = state == ScanStateQuoted || state == ScanStateQuotedAfterBackslash,
        .may_open = state <= ScanStateCellStart || state == ScanStateAfterClosingQuote,
        .after_quote = state == ScanStateAfterClosingQuote,
        .after_line_end = state == ScanStateLineStart || state == ScanStateAfterCarriageReturn,
        .after_return = state == ScanStateAfterCarriageReturn,
        .escaped = state >= ScanStateUnquotedAfterBackslash,
    };
}

SCAN_INLINE ScanState state_from_carry(Carry carry) {
    if (carry.escaped) {
        return carry.quoted ? ScanStateQuotedAfterBackslash : ScanStateUnquotedAfterBackslash;
    }
    if (carry.quoted) return ScanStateQuoted;
    if (carry.after_quote) return ScanStateAfterClosingQuote;
    if (carry.after_return) return ScanStateAfterCarriageReturn;
    if (carry.after_line_end) return ScanStateLineStart;
    return carry.may_open ? ScanStateCellStart : ScanStateUnquoted;
}

/// The backslashes that are not themselves escaped.
SCAN_INLINE uint64_t find_escapes(uint64_t backslashes, uint64_t first_is_escaped) {
    uint64_t escapes = 0;
    for (backslashes &= ~first_is_escaped; backslashes != 0;) {
        const uint64_t first = backslashes & -backslashes;
        escapes |= first;
        backslashes &= ~(first | first << 1);
    }
    return escapes;
}

/// The runs of spaces that begin at one of `cell_starts`.
SCAN_INLINE uint64_t find_leading_spaces(uint64_t spaces, uint64_t cell_starts) {
    const uint64_t first = spaces & cell_starts;
    // Adding a bit to a run carries through to its end.
    return ((spaces + (first & ~(first << 1))) ^ spaces) & spaces;
}

SCAN_INLINE ScanMarks mark_word(const uint8_t *bytes, unsigned length, bool is_last, ScanSyntax syntax,
                                Carry *carry, MatchFunction match, ParityFunction parity) {
    const unsigned last = length - 1;
    const uint64_t valid = ~0ULL >> (63 - last);
    const uint64_t escapes =
        syntax.hasBackslashEscapes ? find_escapes(match(bytes, '\\'), carry->escaped) : 0;
    const uint64_t unescaped = valid & ~(escapes << 1 | carry->escaped);
    const uint64_t breaks = BITS_OF((BYTES_AT(bytes) == '\n') | (BYTES_AT(bytes) == '\r'));
    // Only a file of one column tells the two apart, except in the state that a scan ends in.
    const uint64_t all_returns = syntax.isOneColumn || is_last ? match(bytes, '\r') : 0;
    const uint64_t feeds = breaks & ~all_returns;
    const uint64_t delimiters = syntax.isOneColumn ? 0 : match(bytes, syntax.delimiter) & unescaped;
    uint64_t separators = delimiters | breaks;
    uint64_t spaces = 0;
    if (syntax.skipsLeadingSpaces) {
        const uint64_t cell_starts = separators << 1 | (carry->may_open & ~carry->after_quote);
        spaces = find_leading_spaces(match(bytes, ' '), cell_starts);
        separators |= spaces;
    }
    uint64_t quotes = syntax.hasQuote ? match(bytes, syntax.quote) & unescaped : 0;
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
    const uint64_t line_ends = breaks & outside;
    const uint64_t returns = all_returns & outside;
    const uint64_t doubled = quotes & inside & (quotes << 1 | carry->after_quote);
    const uint64_t not_starts =
        syntax.isOneColumn ? feeds & (returns << 1 | carry->after_return) : line_ends;
    const uint64_t after_closing = ((quotes & outside) << 1 | carry->after_quote) & outside;
    const ScanMarks marks = {
        .recordStarts = (line_ends << 1 | carry->after_line_end) & ~not_starts & valid,
        .delimiters = delimiters & outside & ~spaces,
        .markup = (quotes & ~doubled) | line_ends | (spaces & outside),
        .oddities = (breaks & inside & valid) | (after_closing & ~separators),
    };
    *carry = (Carry){
        .quoted = inside >> last & 1,
        .may_open = ((separators | quotes) & outside) >> last & 1,
        .after_quote = (quotes & outside) >> last & 1,
        .after_line_end = line_ends >> last & 1,
        .after_return = returns >> last & 1,
        .escaped = escapes >> last & 1,
    };
    return marks;
}

SCAN_INLINE ScanState mark_words(ScanSyntax syntax, ScanState state, const uint8_t *bytes,
                                 size_t count, ScanMarks *marks, MatchFunction match,
                                 ParityFunction parity) {
    Carry carry = carry_from_state(state);
    if (!syntax.hasBackslashEscapes) carry.escaped = 0;
    for (; count > 64; bytes += 64, count -= 64) {
        *marks++ = mark_word(bytes, 64, false, syntax, &carry, match, parity);
    }
    if (count > 0) {
        uint8_t padded[64] = {0};
        memcpy(padded, bytes, count);
        *marks = mark_word(padded, (unsigned)count, true, syntax, &carry, match, parity);
    }
    return state_from_carry(carry);
}

SCAN_INLINE ScanState mark_bytes(ScanSyntax syntax, ScanState state, const uint8_t *bytes,
                                 size_t count, ScanMarks *marks, MatchFunction match,
                                 ParityFunction parity) {
    // The usual syntax gets a loop of its own, with the rare options compiled out.
    if (syntax.hasQuote && !syntax.isOneColumn && !syntax.hasBackslashEscapes &&
        !syntax.skipsLeadingSpaces) {
        const ScanSyntax usual = {syntax.delimiter, syntax.quote, .hasQuote = true};
        return mark_words(usual, state, bytes, count, marks, match, parity);
    }
    return mark_words(syntax, state, bytes, count, marks, match, parity);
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
    tally.delimiters = total;
    if (tally.records == 0) {
        tally.delimitersBeforeFirst = total;
    } else {
        tally.delimitersInLast = total - at_last_start;
    }
    return tally;
}
