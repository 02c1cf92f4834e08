// chuhe.ini: defaults for the options, for GUIs that cannot set them.
#pragma once

#include "protocol/client.h"

#define SETTINGS_FILE_NAME "chuhe.ini"

// Applies each line `Name = value`, and names and skips each bad one. A missing file is no fault.
void settings_load(Client *client, const char *path);
