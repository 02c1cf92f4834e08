#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#include <windows.h>

void *memory_allocate_aligned(size_t size) {
    return _aligned_malloc(size, CACHE_LINE);
}

void memory_free_aligned(void *block) {
    _aligned_free(block);
}

void *memory_map_zeroed(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void memory_unmap(void *block, size_t size) {
    (void)size;
    VirtualFree(block, 0, MEM_RELEASE);
}

size_t memory_usable(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : SIZE_MAX;
}

#else
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

void *memory_allocate_aligned(size_t size) {
    const size_t huge_page = 2 * (size_t)MEGABYTE;
    // Whole huge pages: a tail on small ones, such as the net's last rows, costs misses in the TLB.
    if (size >= huge_page / 2 && size <= SIZE_MAX - huge_page) size += -size % huge_page;
    void *block = NULL;
    if (posix_memalign(&block, size >= huge_page ? huge_page : CACHE_LINE, size) != 0) return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= huge_page) madvise(block, size, MADV_HUGEPAGE);
#endif
    return block;
}

void memory_free_aligned(void *block) {
    free(block);
}

void *memory_map_zeroed(size_t size) {
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) return NULL;
#ifdef MADV_NOHUGEPAGE
    madvise(block, size, MADV_NOHUGEPAGE);
#endif
    return block;
}

void memory_unmap(void *block, size_t size) {
    munmap(block, size);
}

size_t memory_usable(void) {
    const long pages = sysconf(_SC_PHYS_PAGES), page_size = sysconf(_SC_PAGESIZE);
    uint64_t usable = pages > 0 && page_size > 0 ? (uint64_t)pages * (uint64_t)page_size : SIZE_MAX;
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < usable) usable = limit.rlim_cur;
    return usable < SIZE_MAX ? (size_t)usable : SIZE_MAX;
}
#endif

void *memory_allocate_zeroed(size_t size) {
    void *block = memory_allocate_aligned(size);
    return block ? memset(block, 0, size) : NULL;
}

static atomic_bool ran_out; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

bool memory_ran_out(void) {
    return atomic_load(&ran_out);
}

void *memory_grow(void *items, size_t item_size, size_t *capacity, size_t needed) {
    if (items && needed <= *capacity) return items;
    if (needed > SIZE_MAX / 4 / item_size) return NULL;
    const size_t enlarged = needed + needed / 2 + 16;
    void *moved = realloc(items, enlarged * item_size);
    if (moved) *capacity = enlarged;
    if (!moved) atomic_store(&ran_out, true);
    return moved;
}
