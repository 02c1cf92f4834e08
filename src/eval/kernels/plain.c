#include "eval/kernel.h"

#define TARGET
typedef int16_t Vector;
typedef uint32_t Sums;

ALWAYS_INLINE Vector vector_add(Vector a, Vector b) {
    return (Vector)(a + b);
}
ALWAYS_INLINE Vector vector_subtract(Vector a, Vector b) {
    return (Vector)(a - b);
}
ALWAYS_INLINE Vector vector_positive(Vector sums) {
    return (Vector)max32(sums, 0);
}

ALWAYS_INLINE Vector vector_activate(Vector sum) {
    const int32_t shifted = clamp32(sum, 0, HIDDEN_ONE - 1) << ACTIVE_SHIFT;
    return (Vector)(shifted * shifted >> 16);
}

ALWAYS_INLINE Sums sums_add_products(Sums sums, Vector a, Vector b) {
    return sums + (Sums)(a * b);
}
ALWAYS_INLINE int32_t sums_total(Sums sums) {
    return (int32_t)sums;
}

#include "eval/kernel_body.h"
#include "eval/policy_body.h"

const Kernel PLAIN_KERNEL = {"plain C", NULL, update, relate, output, rate};
