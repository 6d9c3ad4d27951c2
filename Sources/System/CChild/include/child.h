#pragma once
#include <stdint.h>

// A child process that cannot outlive this one. posix_spawn has no way to ask for that, or for a
// limit on memory. It leads a process group of its own.
typedef struct Child Child;

// `streams` become its standard input, output and error. Returns NULL and sets errno if it cannot start.
Child *child_start(char *const arguments[], char *const environment[], const int streams[3],
                   uint64_t memoryLimit);

// Kills and frees it, without waiting.
void child_stop(Child *child);
