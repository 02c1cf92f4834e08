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

TARGET ALWAYS_INLINE Vector vector_activate(Vector sums) {
    const Vector positive = _mm_max_epi16(sums, _mm_setzero_si128());
    const Vector shifted =
        _mm_slli_epi16(_mm_min_epi16(positive, _mm_set1_epi16(HIDDEN_ONE - 1)), ACTIVE_SHIFT);
    return _mm_mulhi_epi16(shifted, shifted);
}

TARGET ALWAYS_INLINE Sums sums_add_products(Sums sums, Vector a, Vector b) {
    return _mm_add_epi32(sums, _mm_madd_epi16(a, b));
}

#include "eval/kernel_body.h"

static bool is_usable(void) {
    return __builtin_cpu_supports("sse2");
}

const Kernel SSE2_KERNEL = {"SSE2", is_usable, update, relate, output};
#endif
