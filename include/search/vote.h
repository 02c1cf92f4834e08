// Thread voting: which of the threads' lines is played.
#pragma once

#include "search/worker.h"

// None of the lines is empty. A tie goes to the weightier line, and then to the first.
const Report *vote_best_line(const Report *const *lines, int32_t count);

// The line to play, once all the team's workers have stopped.
const Report *vote_team_line(const Team *team);
