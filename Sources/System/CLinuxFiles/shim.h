// Calls of Linux that Swift's Glibc module leaves out.
#include <sys/statvfs.h>
#include <sys/xattr.h>

// These are declared here because glibc hides them unless every includer defines _GNU_SOURCE.
__ssize_t copy_file_range(int from, __off64_t *fromOffset, int to, __off64_t *toOffset, size_t count,
                          unsigned int flags);
int sync_file_range(int descriptor, __off64_t offset, __off64_t count, unsigned int flags);
enum { SYNC_FILE_RANGE_START_WRITING = 2 };
