// The system's converter, between UTF-8 and an encoding named as iconv names them.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef enum { DECODES, ENCODES } Direction;

typedef struct {
    void *handle;
    uint32_t code_page;
    Direction direction;
    size_t unit; // the bytes of a line feed in that encoding
} Converter;

// NULL names UTF-8.
bool converter_open(Converter *converter, const char *encoding, Direction direction, Error *error);
void converter_close(Converter *converter);

// Adds the converted text. False if a character is invalid or has no equivalent.
bool converter_add(const Converter *converter, Text text, Buffer *output);
