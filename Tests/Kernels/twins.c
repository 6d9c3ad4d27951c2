// Checks that this processor's kernel writes what the portable one does, on seeded random text.
// It is a C program so that it can be built for another processor; see data/scripts/check-kernels.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "CScan.h"

enum { MOST_BYTES = 1500, ROOM = MOST_BYTES + 256, WORDS = ROOM / 64 };

typedef struct {
    uint8_t bytes[ROOM], wanted[4];
    size_t count, wanted_length, first_column, width;
    ScanSyntax syntax;
    ScanState state;
} Case;

/// All that the functions return and write, in words with no padding between them.
typedef struct {
    uint64_t figures[16], leads[WORDS];
    ScanMarks marks[WORDS], sifted[WORDS];
    intptr_t spans[2 * ROOM], records[ROOM], quoted[ROOM], starts[ROOM], places[ROOM];
    intptr_t column_spans[8 * ROOM], column_records[ROOM], column_quoted[4 * ROOM];
    uint8_t lowered[(ROOM + 7) / 8 * 8];
} Outcome;

static void make_case(Case *test) {
    static const char alphabet[] = "aabAB019,,,,;\"\"\n\n\r \t\\\xC3\x9F\xE2\x84\xAA";
    memset(test, 0, sizeof *test);
    test->count = 1 + (size_t)rand() % MOST_BYTES;
    for (size_t index = 0; index < test->count; index++) {
        test->bytes[index] = rand() % 20 ? alphabet[rand() % (int)strlen(alphabet)] : rand();
    }
    test->wanted_length = 1 + (size_t)rand() % 3;
    for (size_t index = 0; index < test->wanted_length; index++) test->wanted[index] = "ab0,"[rand() % 4];
    test->first_column = (size_t)rand() % 3;
    test->width = 1 + (size_t)rand() % 3;
    test->syntax = (ScanSyntax){',', '"', rand() % 8 != 0, rand() % 8 == 0, rand() % 8 == 0, rand() % 8 == 0};
    test->state = (ScanState)(rand() % 2 ? 0 : rand() % 8);
}

static void run(ScanKernel kernel, const Case *test, Outcome *out) {
    const uint8_t *bytes = test->bytes;
    const size_t count = test->count, words = (count + 63) / 64;
    memset(out, 0, sizeof *out);
    uint64_t *figure = out->figures;
    *figure++ = scan_delimited(kernel, test->syntax, test->state, bytes, count, out->marks);
    const ScanTally tally = scan_tally(kernel, out->marks, words, 2);
    *figure++ = (uint64_t)tally.records << 32 | tally.delimiters;
    *figure++ = (uint64_t)tally.widest << 32 | tally.uneven;
    memcpy(out->sifted, out->marks, sizeof out->marks);
    *figure++ = scan_sift_oddities(kernel, bytes, count, out->sifted, ',', 2);
    scan_lower(kernel, bytes, count, out->lowered, out->leads);
    *figure++ = scan_find(kernel, bytes, count, test->wanted, test->wanted_length);
    const size_t found = scan_find_caseless(kernel, bytes, count, test->wanted, test->wanted_length, out->places);
    out->places[found] = 0;
    *figure++ = found;
    if (test->syntax.skipsLeadingSpaces || test->state != ScanStateLineStart || tally.records < 2) return;

    const ScanCut cut = scan_cut(kernel, bytes, count, out->marks, count / 2,
                                 (ScanCells){out->spans, out->records, out->quoted});
    *figure++ = cut.starts << 32 | cut.ends;
    *figure++ = cut.records << 32 | cut.quoted;
    const size_t listed = scan_list_records(kernel, out->marks, words, tally.records, out->starts);
    *figure++ = listed;
    *figure++ = scan_cut_columns(kernel, bytes, out->marks, out->starts, listed - 1, test->first_column,
                                 test->width, (ScanCells){out->column_spans, out->column_records, out->column_quoted});
}

static bool tokens_are_counted(const uint8_t *bytes, const uint8_t *others) {
    intptr_t plain = 0, digits = 0, equal = 0;
    while (plain < 16 && bytes[plain] >= ' ' && bytes[plain] != '"' && bytes[plain] != '\\') plain++;
    while (digits < 16 && bytes[digits] >= '0' && bytes[digits] <= '9') digits++;
    while (equal < 16 && bytes[equal] == others[equal]) equal++;
    return scan_count_plain(bytes) == plain && scan_count_digits(bytes) == digits &&
           scan_count_equal(bytes, others) == equal;
}

int main(void) {
    static Case test;
    static Outcome expected, found;
    for (unsigned seed = 1; seed <= 1000; seed++) {
        srand(seed);
        make_case(&test);
        run(ScanKernelPortable, &test, &expected);
        run(scan_best_kernel(), &test, &found);
        if (memcmp(&expected, &found, sizeof found) != 0) {
            printf("The kernels differ with seed %u\n", seed);
            return 1;
        }
        uint8_t changed[17] = "1234567890123456";
        changed[seed % 17] = test.bytes[0];
        if (!tokens_are_counted(test.bytes, changed) ||
            !tokens_are_counted(changed, (const uint8_t *)"1234567890123456")) {
            printf("A token is miscounted with seed %u\n", seed);
            return 1;
        }
    }
    const char *names[] = {"portable", "AVX2", "NEON"};
    printf("The %s kernel equals the portable one\n", names[scan_best_kernel()]);
    return 0;
}
