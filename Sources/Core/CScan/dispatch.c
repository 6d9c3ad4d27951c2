// Chooses a kernel at run time.
#include "table.h"

ScanKernel scan_best_kernel(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
        __builtin_cpu_supports("pclmul")) {
        return ScanKernelAvx2;
    }
#elif SCAN_HAS_NEON
    return ScanKernelNeon;
#endif
    return ScanKernelPortable;
}

static const KernelTable *table(ScanKernel kernel) {
#if defined(__x86_64__)
    if (kernel == ScanKernelAvx2) return &scan_avx2;
#elif SCAN_HAS_NEON
    if (kernel == ScanKernelNeon) return &scan_neon;
#endif
    return &scan_portable;
}

ScanState scan_delimited(ScanKernel kernel, ScanSyntax syntax, ScanState state,
                         const uint8_t *bytes, size_t count, ScanMarks *marks) {
    return table(kernel)->delimited(syntax, state, bytes, count, marks);
}

ScanTally scan_tally(ScanKernel kernel, const ScanMarks *marks, size_t count, uint32_t expected) {
    return table(kernel)->tally(marks, count, expected);
}

ScanCut scan_cut(ScanKernel kernel, const uint8_t *bytes, size_t count, const ScanMarks *marks,
                 size_t end, ScanCells cells) {
    return table(kernel)->cut(bytes, count, marks, end, cells);
}

size_t scan_list_records(ScanKernel kernel, const ScanMarks *marks, size_t words, size_t wanted,
                         intptr_t *starts) {
    return table(kernel)->records(marks, words, wanted, starts);
}

size_t scan_cut_columns(ScanKernel kernel, const uint8_t *bytes, const ScanMarks *marks,
                        const intptr_t *starts, size_t records, size_t first, size_t width,
                        ScanCells cells) {
    return table(kernel)->columns(bytes, marks, starts, records, first, width, cells);
}

void scan_lower(ScanKernel kernel, const uint8_t *bytes, size_t count, uint8_t *lowered,
                uint64_t *leads) {
    table(kernel)->lower(bytes, count, lowered, leads);
}

size_t scan_find(ScanKernel kernel, const uint8_t *bytes, size_t count, const uint8_t *wanted,
                 size_t length) {
    return table(kernel)->find(bytes, count, wanted, length);
}

bool scan_sift_oddities(ScanKernel kernel, const uint8_t *bytes, size_t count, ScanMarks *marks,
                        uint8_t delimiter, uint32_t expectedDelimiters) {
    return table(kernel)->sift(bytes, count, marks, delimiter, expectedDelimiters);
}

size_t scan_find_caseless(ScanKernel kernel, const uint8_t *bytes, size_t count,
                          const uint8_t *wanted, size_t length, intptr_t *places) {
    return table(kernel)->caseless(bytes, count, wanted, length, places);
}
