#include "search/searcher.h"

#include "board/generate.h"
#include "search/root.h"

struct Searcher {
    Table table;
    Worker *worker;
};

Searcher *searcher_create(int32_t table_megabytes, Error *error) {
    Searcher *searcher = calloc(1, sizeof *searcher);
    if (searcher) searcher->worker = worker_create(0);
    error_write(error, "out of memory");
    if (searcher && searcher->worker && searcher_resize_table(searcher, table_megabytes, error)) return searcher;
    searcher_destroy(searcher);
    return NULL;
}

void searcher_destroy(Searcher *searcher) {
    if (!searcher) return;
    worker_destroy(searcher->worker);
    table_destroy(&searcher->table);
    free(searcher);
}

bool searcher_resize_table(Searcher *searcher, int32_t megabytes, Error *error) {
    return table_resize(&searcher->table, megabytes, 1, error);
}

void searcher_clear(Searcher *searcher) {
    table_clear(&searcher->table, 1);
    worker_forget(searcher->worker);
}

const Table *searcher_table(const Searcher *searcher) { return &searcher->table; }

Report searcher_run(Searcher *searcher, const SearchRequest *request) {
    Signals unsteered = {.clock_start = clock_millis()};
    Team team = {
        .request = request,
        .table = &searcher->table,
        .signals = request->signals ? request->signals : &unsteered,
        .budget = budget_plan(&request->limits, &request->options),
        .started = clock_millis(),
        .workers = &searcher->worker,
        .worker_count = 1,
    };
    Worker *worker = searcher->worker;
    if (!worker_prepare(worker, &team) || !worker->root.moves.count)
        return (Report){.score = generate_has_legal(&request->game->position) ? SCORE_NONE : score_mated_in(0)};
    table_begin_search(&searcher->table);
    root_search(worker);
    return worker->lines[0];
}
