// Drills: positions of the endgame tables, drawn the more often the worse the net judges them.
// Games seldom reach these endings, and the net would never learn their exceptions.
#pragma once

#include "base/pool.h"
#include "eval/net.h"
#include "lab/exact.h"

typedef struct {
    const Tablebases *tables;
    const Net *net;
    int64_t count;
    uint64_t seed;
} DrillPlan;

// Adds them as games of one ply. With no table of the ending's bucket there are none.
void drills_add(Buffer *games, const DrillPlan *plan, Pool *pool);
