// DhtmlXQ's UBB code, as it is pasted from web sites.
#pragma once

#include "record/record.h"

#define UBB_OPENING "[DhtmlXQ"
#define UBB_CLOSING "[/DhtmlXQ]"

enum { MAX_UBB_VARIATIONS = 10000 };

// The record has been reset.
bool ubb_read(Text text, Record *record, Error *error);
