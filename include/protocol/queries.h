// The commands that only look at the engine, and so may run during a search.
#pragma once

#include "protocol/client.h"

void query_board(Client *client, Text arguments);
void query_eval(Client *client, Text arguments);
void query_judge(Client *client, Text arguments);
void query_probe(Client *client, Text arguments);
void query_help(Client *client, Text arguments);
