// A child process with pipes to its stdin and stdout. No shell is involved.
#pragma once

#include "base/clock.h"
#include "base/error.h"
#include "base/path.h"

typedef struct Process Process;

// `arguments` begin with the program and end with NULL. A program without a folder in its name is
// looked for on the PATH. `folder` may be NULL. The child's stderr is dropped.
Process *process_start(const char *const *arguments, const char *folder, Error *error);

// The file that starting `program` would run, or just that name if there is none.
Path process_locate(const char *program);

// False if the child has closed its input, or has not taken all by the deadline.
bool process_write(Process *process, Text text, Millis deadline);
// Waits for output. Zero at its end, which process_kill brings about. One thread may read while
// another does the rest.
size_t process_read(Process *process, char *bytes, size_t size);

// Ends the child and all that it has started.
void process_kill(Process *process);
// Kills it too. Call from the thread that started it.
void process_destroy(Process *process);
