// Chooses a kernel at run time.
#include "cut.h"
#include "search.h"

ScanKernel scan_best_kernel(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("pclmul")) {
        return ScanKernelAvx2;
    }
#endif
    return ScanKernelPortable;
}

ScanState scan_delimited(ScanKernel kernel, ScanSyntax syntax, ScanState state,
                         const uint8_t *bytes, size_t count, ScanMarks *marks) {
#if defined(__x86_64__)
    if (kernel == ScanKernelAvx2) return scan_delimited_avx2(syntax, state, bytes, count, marks);
#endif
    return scan_delimited_portable(syntax, state, bytes, count, marks);
}

ScanTally scan_tally(ScanKernel kernel, const ScanMarks *marks, size_t count, uint32_t expected) {
#if defined(__x86_64__)
    if (kernel == ScanKernelAvx2) return scan_tally_avx2(marks, count, expected);
#endif
    return scan_tally_portable(marks, count, expected);
}

ScanCut scan_cut(ScanKernel kernel, const uint8_t *bytes, size_t count, const ScanMarks *marks,
                 size_t end, ScanCells cells) {
#if defined(__x86_64__)
    if (kernel == ScanKernelAvx2) return scan_cut_avx2(bytes, count, marks, end, cells);
#endif
    return scan_cut_portable(bytes, count, marks, end, cells);
}

void scan_lower(ScanKernel kernel, const uint8_t *bytes, size_t count, uint8_t *lowered,
                uint64_t *leads) {
#if defined(__x86_64__)
    if (kernel == ScanKernelAvx2) return scan_lower_avx2(bytes, count, lowered, leads);
#endif
    scan_lower_portable(bytes, count, lowered, leads);
}

size_t scan_find(ScanKernel kernel, const uint8_t *bytes, size_t count, const uint8_t *wanted,
                 size_t length) {
#if defined(__x86_64__)
    if (kernel == ScanKernelAvx2) return scan_find_avx2(bytes, count, wanted, length);
#endif
    return scan_find_portable(bytes, count, wanted, length);
}
