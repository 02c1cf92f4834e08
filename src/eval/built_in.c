#include "base/embed.h"
#include "eval/net.h"

#ifndef EVALFILE
#define EVALFILE "src/eval/chuhe.net"
#endif

EMBED(net_built_in, EVALFILE)
