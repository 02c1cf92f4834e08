// Names of files and folders, in UTF-8 on every system.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    char text[4096];
} Path;

typedef enum { NO_FILE, PLAIN_FILE, FOLDER, SPECIAL_FILE } FileKind;

// A path that is too long comes out empty, which names no file.
PRINTF_LIKE(1, 2) Path path_format(const char *format, ...);
// As a person gave it: Windows copies a path with quotes around it.
Path path_of_text(Text text);
bool path_is_absolute(const char *path);
// The part after the last separator.
const char *path_name(const char *path);
Path path_absolute(const char *path);
// The running program's own file, or an empty path where the system does not tell.
Path path_of_program(void);

FileKind path_kind(const char *path);
void path_remove(const char *path);

// Makes the folder and those above it, as far as they are missing.
bool folder_make(const char *path, Error *error);
uint64_t folder_free_space(const char *path);

// Visits the files under a folder by the order of their names, until `visit` returns false.
// Hidden names and links to folders are passed over.
typedef bool FileVisitor(void *context, const char *path, Error *error);
bool folder_walk(const char *path, FileVisitor *visit, void *context, Error *error);
