#pragma once

#include "base/clock.h"
#include "base/error.h"

#include <pthread.h>

enum { MAX_THREADS = 1024 };

// Starts a thread with a stack deep enough for a search; the default is not, on macOS and musl.
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument, Error *error);

int32_t thread_count_cores(void);

// pthread_cond_wait, but for no longer than about this.
void thread_wait_briefly(pthread_cond_t *condition, pthread_mutex_t *mutex, Millis duration);
