#include "eval/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
typedef __m256i Vector, Sums;

TARGET ALWAYS_INLINE Vector vector_add(Vector a, Vector b) {
    return _mm256_add_epi16(a, b);
}
TARGET ALWAYS_INLINE Vector vector_subtract(Vector a, Vector b) {
    return _mm256_sub_epi16(a, b);
}

TARGET ALWAYS_INLINE Vector vector_activate(Vector sums) {
    const Vector positive = _mm256_max_epi16(sums, _mm256_setzero_si256());
    const Vector shifted = _mm256_slli_epi16(
        _mm256_min_epi16(positive, _mm256_set1_epi16(HIDDEN_ONE - 1)), ACTIVE_SHIFT);
    return _mm256_mulhi_epi16(shifted, shifted);
}

TARGET ALWAYS_INLINE Sums sums_add_products(Sums sums, Vector a, Vector b) {
    return _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
}

#include "eval/kernel_body.h"

static bool is_usable(void) {
    return __builtin_cpu_supports("avx2");
}

const Kernel AVX2_KERNEL = {"AVX2", is_usable, update, relate, output};
#endif
