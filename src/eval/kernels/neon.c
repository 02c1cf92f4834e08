#include "eval/kernel.h"

#ifdef __aarch64__
#include <arm_neon.h>

#define TARGET
typedef int16x8_t Vector;
typedef int32x4_t Sums;

ALWAYS_INLINE Vector vector_add(Vector a, Vector b) {
    return vaddq_s16(a, b);
}
ALWAYS_INLINE Vector vector_subtract(Vector a, Vector b) {
    return vsubq_s16(a, b);
}
ALWAYS_INLINE Vector vector_positive(Vector sums) {
    return vmaxq_s16(sums, vdupq_n_s16(0));
}

ALWAYS_INLINE Vector vector_activate(Vector sums) {
    const Vector clipped = vminq_s16(vector_positive(sums), vdupq_n_s16(HIDDEN_ONE - 1));
    // This multiplication doubles, so one factor is shifted less.
    return vqdmulhq_s16(vshlq_n_s16(clipped, ACTIVE_SHIFT), vshlq_n_s16(clipped, ACTIVE_SHIFT - 1));
}

ALWAYS_INLINE Sums sums_add_products(Sums sums, Vector a, Vector b) {
    return vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b);
}
ALWAYS_INLINE int32_t sums_total(Sums sums) {
    return vaddvq_s32(sums);
}

#include "eval/kernel_body.h"
#include "eval/policy_body.h"

const Kernel NEON_KERNEL = {"NEON", NULL, update, relate, output, rate};
#endif
