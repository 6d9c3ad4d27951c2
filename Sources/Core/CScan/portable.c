// The kernel for any processor: eight bytes at a time in ordinary registers.
#include "kernel.h"

/// One bit for each byte of `word` that equals `value`.
SCAN_INLINE uint64_t equal_bytes(uint64_t word, uint8_t value) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7FULL;
    const uint64_t difference = word ^ (0x0101010101010101ULL * value);
    const uint64_t zeros = ~(((difference & low_bits) + low_bits) | difference | low_bits);
    return (zeros >> 7) * 0x0102040810204080ULL >> 56;
}

SCAN_INLINE uint64_t match(const uint8_t *bytes, uint8_t value) {
    uint64_t found = 0;
    for (unsigned offset = 0; offset < 64; offset += 8) {
        uint64_t word;
        memcpy(&word, bytes + offset, 8);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        word = __builtin_bswap64(word);
#endif
        found |= equal_bytes(word, value) << offset;
    }
    return found;
}

#define parity parity_by_shifting
#define KERNEL scan_portable
#define TARGET
#include "functions.h"
