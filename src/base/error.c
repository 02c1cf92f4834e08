#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_write(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    // Causes quote users' text, which must not break a line or steer a terminal.
    for (char *c = error->text; *c; c++)
        if ((uint8_t)*c < ' ' || *c == 0x7f) *c = '?';
}

void error_prefix(Error *error, const char *format, ...) {
    const Error cause = *error;
    char context[sizeof error->text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_write(error, "%s: %s", context, cause.text);
}
