#include "eval/kernel.h"

static const Kernel *const KERNELS[] = {
#if defined(__x86_64__)
    &AVX512_KERNEL,
    &AVX2_KERNEL,
    &SSE2_KERNEL,
#elif defined(__aarch64__)
    &NEON_KERNEL,
#endif
    &PLAIN_KERNEL,
};

const Kernel *kernel_usable(int32_t index) {
    for (int32_t i = 0; i < COUNT_OF(KERNELS); i++)
        if ((!KERNELS[i]->is_usable || KERNELS[i]->is_usable()) && index-- == 0) return KERNELS[i];
    return NULL;
}
