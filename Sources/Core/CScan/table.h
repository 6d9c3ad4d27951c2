// What each kernel provides.
#pragma once

#include "CScan.h"

typedef struct {
    ScanState (*delimited)(ScanSyntax, ScanState, const uint8_t *, size_t, ScanMarks *);
    ScanTally (*tally)(const ScanMarks *, size_t, uint32_t);
    ScanCut (*cut)(const uint8_t *, size_t, const ScanMarks *, size_t, ScanCells);
    size_t (*records)(const ScanMarks *, size_t, size_t, intptr_t *);
    size_t (*columns)(const uint8_t *, const ScanMarks *, const intptr_t *, size_t, size_t, size_t,
                      ScanCells);
    void (*lower)(const uint8_t *, size_t, uint8_t *, uint64_t *);
    size_t (*find)(const uint8_t *, size_t, const uint8_t *, size_t);
    bool (*sift)(const uint8_t *, size_t, ScanMarks *, uint8_t, uint32_t);
    size_t (*caseless)(const uint8_t *, size_t, const uint8_t *, size_t, intptr_t *);
} KernelTable;

extern const KernelTable scan_portable, scan_avx2,  scan_neon;
