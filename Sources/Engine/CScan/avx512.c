// The kernel for x86-64 with AVX-512, whose comparisons give their 64 bits in one step.
#include "kernel.h"

#if defined(__x86_64__)
#include "x86.h"

#define TARGET __attribute__((target("avx512f,avx512bw,bmi,bmi2,popcnt,pclmul"), min_vector_width(512)))

TARGET SCAN_INLINE uint64_t match(const uint8_t *bytes, uint8_t value) {
    uint64_t bits = _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(bytes), _mm512_set1_epi8((char)value));
    // Otherwise the compiler works on the bits in mask registers, which are slower at that.
    __asm__("" : "+r"(bits));
    return bits;
}

#define KERNEL scan_avx512
#include "functions.h"

#endif
