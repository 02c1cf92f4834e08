// Reads games of every kind that we know, one at a time. The kind is told from the content.
#pragma once

#include "record/callbacks.h"

// These return false if a callback ended the reading. A path may be a file, a folder, or "-".
bool games_read_path(const GameReader *reader, const char *path);
bool games_read_text(const GameReader *reader, Text text, const char *name);
