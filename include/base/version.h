#pragma once

#define CHUHE_VERSION "1.0.0"
