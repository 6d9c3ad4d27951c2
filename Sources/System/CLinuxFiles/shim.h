// Calls of Linux that Swift's Glibc module leaves out.
#include <sys/statvfs.h>
#include <sys/xattr.h>

/// Declared here because <fcntl.h> hides it unless every includer defines _GNU_SOURCE.
int sync_file_range(int descriptor, __off64_t offset, __off64_t count, unsigned int flags);
enum { SYNC_FILE_RANGE_START_WRITING = 2 };
