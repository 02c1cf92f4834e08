// A line on stderr that says how a long job stands: live on a terminal, and otherwise absent.
#pragma once

#include "base/clock.h"

typedef struct {
    Millis started, shown;
    bool on_terminal, visible;
} Progress;

typedef struct {
    char text[24];
} Duration;

Progress progress_start(void);
// `done` is the fraction of this run's work that is behind; above 0, the time left is added.
PRINTF_LIKE(3, 4) void progress_show(Progress *progress, double done, const char *format, ...);
// Call before other output.
void progress_hide(Progress *progress);

// As H:MM:SS.
Duration progress_time_left(const Progress *progress, double done);
