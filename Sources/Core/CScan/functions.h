// Makes a kernel's functions. Include it after defining KERNEL, the name of their table; TARGET, their
// attributes; and the primitives `match` and `parity`.
#include "columns.h"
#include "cut.h"
#include "oddities.h"
#include "search.h"
#include "table.h"

TARGET static ScanState delimited(ScanSyntax syntax, ScanState state, const uint8_t *bytes,
                                  size_t count, ScanMarks *marks) {
    return mark_bytes(syntax, state, bytes, count, marks, match, parity);
}

TARGET static ScanTally tally(const ScanMarks *marks, size_t count, uint32_t expected) {
    return tally_marks(marks, count, expected);
}

TARGET static ScanCut cut(const uint8_t *bytes, size_t count, const ScanMarks *marks, size_t end,
                          ScanCells cells) {
    return cut_cells(bytes, count, marks, end, cells, match);
}

TARGET static size_t records(const ScanMarks *marks, size_t words, size_t wanted, intptr_t *starts) {
    return list_records(marks, words, wanted, starts);
}

TARGET static size_t columns(const uint8_t *bytes, const ScanMarks *marks, const intptr_t *starts,
                             size_t count, size_t first, size_t width, ScanCells cells) {
    // One column is the usual question, and gets a loop of its own.
    return width == 1 ? cut_columns(bytes, marks, starts, count, first, 1, cells)
                      : cut_columns(bytes, marks, starts, count, first, width, cells);
}

TARGET static void lower(const uint8_t *bytes, size_t count, uint8_t *lowered, uint64_t *leads) {
    lower_bytes(bytes, count, lowered, leads, match);
}

TARGET static size_t find(const uint8_t *bytes, size_t count, const uint8_t *wanted, size_t length) {
    return find_bytes(bytes, count, wanted, length, match);
}

TARGET static bool sift(const uint8_t *bytes, size_t count, ScanMarks *marks, uint8_t delimiter,
                        uint32_t expected) {
    return sift_oddities(bytes, count, marks, delimiter, expected, match);
}

TARGET static size_t caseless(const uint8_t *bytes, size_t count, const uint8_t *wanted,
                              size_t length, intptr_t *places) {
    return find_caseless(bytes, count, wanted, length, places, match);
}

const KernelTable KERNEL = {delimited, tally, cut, records, columns, lower, find, sift, caseless};
