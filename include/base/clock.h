#pragma once

#include "base/common.h"

typedef int64_t Millis;

// Monotonic time from an arbitrary origin.
int64_t clock_micros(void);
Millis clock_millis(void);
void clock_sleep(Millis duration);

// As PGN writes it, in local time.
typedef struct {
    char text[16];
} Date;

Date clock_today(void);
