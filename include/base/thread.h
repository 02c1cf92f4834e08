#pragma once

#include "base/error.h"

#include <pthread.h>

enum { MAX_THREADS = 1024 };

// Starts a thread with a stack deep enough for a search; the default is not, on macOS and musl.
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument, Error *error);

int32_t thread_count_cores(void);

// Calls task(context, 0) to task(context, count - 1) at once, and waits for them. A task whose
// thread cannot start runs on the caller's, so tasks must not wait for each other.
void thread_run_all(int32_t count, void (*task)(void *context, int32_t index), void *context);
