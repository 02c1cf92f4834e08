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
TARGET ALWAYS_INLINE Vector vector_positive(Vector sums) {
    return _mm256_max_epi16(sums, _mm256_setzero_si256());
}

TARGET ALWAYS_INLINE Vector vector_activate(Vector sums) {
    const Vector shifted = _mm256_slli_epi16(
        _mm256_min_epi16(vector_positive(sums), _mm256_set1_epi16(HIDDEN_ONE - 1)), ACTIVE_SHIFT);
    return _mm256_mulhi_epi16(shifted, shifted);
}

TARGET ALWAYS_INLINE Sums sums_add_products(Sums sums, Vector a, Vector b) {
    return _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
}
TARGET ALWAYS_INLINE int32_t sums_total(Sums sums) {
    const __m128i four = _mm_add_epi32(_mm256_castsi256_si128(sums),
                                       _mm256_extracti128_si256(sums, 1)),
                  two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
}

#include "eval/kernel_body.h"
#include "eval/policy_body.h"

static bool is_usable(void) {
    return __builtin_cpu_supports("avx2");
}

const Kernel AVX2_KERNEL = {"AVX2", is_usable, update, relate, output, rate};
#endif
