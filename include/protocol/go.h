// The grammar of `go`, in which the keywords of both protocols mix.
#pragma once

#include "protocol/client.h"

typedef struct {
    Job job;
    bool static_only; // `go depth 0`
} Go;

// Complains of what it cannot read, and still yields a job: every `go` is answered.
Go go_read(const Client *client, Text arguments);
