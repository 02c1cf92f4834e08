// Ctrl-C and other requests to end, for programs that must tidy up first.
#pragma once

#include "base/common.h"

// From here on such a request only sets a flag.
void interrupt_catch(void);
bool interrupt_requested(void);
