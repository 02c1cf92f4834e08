// The options: their names in both protocols, their values, and what each one sets.
#pragma once

#include "protocol/client.h"

void options_advertise(const Client *client);

// Takes "name N [value V]" or "N [V]", in either dialect. The engine must be idle.
void options_set(Client *client, Text arguments);

// Also makes the value the one that is advertised. Paths are taken from `folder`, which is empty or
// ends in a separator.
bool options_set_default(Client *client, Text name, Text value, Text folder, Error *error);
