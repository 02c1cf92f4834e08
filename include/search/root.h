#pragma once

#include "search/worker.h"

// Deepens until a limit is reached. The worker's first line then holds the result.
void root_search(Worker *worker);

// Completes a line with the team's figures, and hands it to the listener. Only the first worker
// does.
void root_report(const Worker *worker, Report *line);
