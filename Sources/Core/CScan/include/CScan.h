// Vector kernels that find the structure of delimited text and search it, 64 bytes at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tokens.h"

#define SCAN_ENUM __attribute__((enum_extensibility(closed)))

#if defined(__aarch64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define SCAN_HAS_NEON 1
#endif

typedef enum SCAN_ENUM : uint8_t { ScanKernelPortable, ScanKernelAvx2, ScanKernelNeon } ScanKernel;

/// All that a scan must know about the bytes before it.
typedef enum SCAN_ENUM : uint8_t {
    ScanStateLineStart,
    ScanStateAfterCarriageReturn,
    ScanStateCellStart,
    ScanStateUnquoted,
    ScanStateQuoted,
    ScanStateAfterClosingQuote,
    ScanStateUnquotedAfterBackslash,
    ScanStateQuotedAfterBackslash,
} ScanState;

typedef struct {
    uint8_t delimiter;
    uint8_t quote;
    bool hasQuote;
    /// Whether each line is one cell. An empty line is then a record, and nothing is a delimiter.
    bool isOneColumn;
    /// Whether a backslash makes the quote, delimiter or backslash after it text.
    bool hasBackslashEscapes;
    /// Whether spaces at the start of a cell are markup. If they delimit, a run is one delimiter.
    bool skipsLeadingSpaces;
} ScanSyntax;

/// The roles of 64 bytes. Bit 0 is the first byte.
typedef struct {
    uint64_t recordStarts;
    uint64_t delimiters;
    /// Line ends, quotes and spaces that are not part of a cell's text.
    uint64_t markup;
    /// Line ends inside quotes, and the first byte of any text after a closing quote. Either may mean
    /// that a quote was only text.
    uint64_t oddities;
} ScanMarks;

/// The shape of the records in a run of marks. The last record may go on beyond the run, so
/// `widest` and the uneven counts leave it out.
typedef struct {
    uint32_t records;
    uint32_t delimiters;
    uint32_t delimitersBeforeFirst;
    uint32_t delimitersInLast;
    uint32_t widest;
    uint32_t uneven;
    uint32_t firstUneven;
} ScanTally;

/// Where `scan_cut` writes. Each needs room for one more than it will hold, and `spans` for
/// SCAN_CUT_SLACK more cells.
typedef struct {
    /// The start and the end of each cell, with any quotes.
    intptr_t *_Null_unspecified spans;
    // These two hold the numbers of cells.
    intptr_t *_Null_unspecified firstOfRecords;
    intptr_t *_Null_unspecified quoted;
} ScanCells;

#define SCAN_CUT_SLACK 10

/// How much `scan_cut` has written.
typedef struct {
    size_t starts, ends, records, quoted;
    /// Whether a later record starts, so that the last of these cannot run on.
    bool isWhole;
} ScanCut;

/// The fastest kernel that this processor runs.
ScanKernel scan_best_kernel(void);

/// Writes (count + 63) / 64 marks, and returns the state after the last byte.
ScanState scan_delimited(ScanKernel kernel, ScanSyntax syntax, ScanState state,
                         const uint8_t *_Nonnull bytes, size_t count, ScanMarks *_Nonnull marks);

/// Counts records, and those that do not have `expectedDelimiters`.
ScanTally scan_tally(ScanKernel kernel, const ScanMarks *_Nonnull marks, size_t count,
                     uint32_t expectedDelimiters);

/// Clears the oddity of a line end if the line after it has too few delimiters to be a record. Returns
/// whether any oddity is left.
bool scan_sift_oddities(ScanKernel kernel, const uint8_t *_Nonnull bytes, size_t count,
                        ScanMarks *_Nonnull marks, uint8_t delimiter, uint32_t expectedDelimiters);

/// Finds the cells of the records that start before `end`. Spaces must not be markup.
ScanCut scan_cut(ScanKernel kernel, const uint8_t *_Nonnull bytes, size_t count,
                 const ScanMarks *_Nonnull marks, size_t end, ScanCells cells);

/// Lists where the first `wanted` records start, and perhaps up to 64 more. Returns how many.
size_t scan_list_records(ScanKernel kernel, const ScanMarks *_Nonnull marks, size_t words,
                         size_t wanted, intptr_t *_Nonnull starts);

/// Finds the cells of `width` columns from `first` on, and returns how many are quoted. `starts` also has
/// the end of the last record, and `marks` has one more word than the bytes take.
size_t scan_cut_columns(ScanKernel kernel, const uint8_t *_Nonnull bytes,
                        const ScanMarks *_Nonnull marks, const intptr_t *_Nonnull starts,
                        size_t records, size_t first, size_t width, ScanCells cells);

/// Asks for memory that will soon be read.
static inline void scan_prefetch(const void *_Nullable address) {
    __builtin_prefetch(address);
}

/// Copies a text, and returns whether it is ASCII with no control character, semicolon or backslash, and no
/// mark below the hyphen. It reads and writes up to 15 bytes past the end.
static inline bool scan_copy_ordinary(uint8_t *_Nonnull copy, const uint8_t *_Nullable text, intptr_t length) {
    typedef int8_t Bytes __attribute__((vector_size(16)));
    typedef uint64_t Words __attribute__((vector_size(16)));
    const Bytes places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Bytes odd = {0};
    for (intptr_t offset = 0; offset < length; offset += 16) {
        Bytes bytes;
        __builtin_memcpy(&bytes, text + offset, 16);
        __builtin_memcpy(copy + offset, &bytes, 16);
        const int8_t rest = length - offset < 16 ? (int8_t)(length - offset) : 16;
        // As signed numbers, the bytes that are not ASCII are below the hyphen too.
        odd |= (Bytes)((((bytes < '-') & (bytes != ' ')) | (bytes == ';') | (bytes == '\\')) & (places < rest));
    }
    return (((Words)odd)[0] | ((Words)odd)[1]) == 0;
}

/// Copies text with its ASCII letters in lower case. In (count + 63) / 64 words of `leads`, it sets a
/// bit for each byte that starts a longer character, except from U+3000 to U+9FFF, which has no case.
void scan_lower(ScanKernel kernel, const uint8_t *_Nonnull bytes, size_t count,
                uint8_t *_Nonnull lowered, uint64_t *_Nonnull leads);

/// Where `wanted`, which is not empty, first is; or `count`.
size_t scan_find(ScanKernel kernel, const uint8_t *_Nonnull bytes, size_t count,
                 const uint8_t *_Nonnull wanted, size_t length);

/// Lists each place of `wanted`, which is ASCII in lower case, with its letters in either case; and of each
/// longer character that may stand for ASCII. `places` has room for count + 1. Returns how many.
size_t scan_find_caseless(ScanKernel kernel, const uint8_t *_Nonnull bytes, size_t count,
                          const uint8_t *_Nonnull wanted, size_t length, intptr_t *_Nonnull places);
