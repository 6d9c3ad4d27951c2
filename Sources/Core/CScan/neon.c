// The kernel for 64-bit ARM, which always has NEON.
#include "kernel.h"

#if SCAN_HAS_NEON
#include <arm_neon.h>

/// NEON cannot gather a bit from each byte, so each byte keeps its own bit and neighbours are added up.
SCAN_INLINE uint64_t match(const uint8_t *bytes, uint8_t value) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201ULL));
    uint8x16_t parts[4];
    for (unsigned part = 0; part < 4; part++) {
        parts[part] = vandq_u8(vceqq_u8(vld1q_u8(bytes + 16 * part), vdupq_n_u8(value)), weights);
    }
    const uint8x16_t sums = vpaddq_u8(vpaddq_u8(parts[0], parts[1]), vpaddq_u8(parts[2], parts[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

#define parity parity_by_shifting
#define KERNEL scan_neon
#define TARGET
#include "functions.h"

#endif
