#include "eval/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("sse2")))
typedef __m128i Vector, Sums;

TARGET ALWAYS_INLINE Vector vector_add(Vector a, Vector b) {
    return _mm_add_epi16(a, b);
}
TARGET ALWAYS_INLINE Vector vector_subtract(Vector a, Vector b) {
    return _mm_sub_epi16(a, b);
}
TARGET ALWAYS_INLINE Vector vector_positive(Vector sums) {
    return _mm_max_epi16(sums, _mm_setzero_si128());
}

TARGET ALWAYS_INLINE Vector vector_activate(Vector sums) {
    const Vector shifted = _mm_slli_epi16(
        _mm_min_epi16(vector_positive(sums), _mm_set1_epi16(HIDDEN_ONE - 1)), ACTIVE_SHIFT);
    return _mm_mulhi_epi16(shifted, shifted);
}

TARGET ALWAYS_INLINE Sums sums_add_products(Sums sums, Vector a, Vector b) {
    return _mm_add_epi32(sums, _mm_madd_epi16(a, b));
}
TARGET ALWAYS_INLINE int32_t sums_total(Sums sums) {
    const Sums halves = _mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums));
    return _mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_srli_epi64(halves, 32)));
}

#include "eval/kernel_body.h"
#include "eval/policy_body.h"

static bool is_usable(void) {
    return __builtin_cpu_supports("sse2");
}

const Kernel SSE2_KERNEL = {"SSE2", is_usable, update, relate, output, rate};
#endif
