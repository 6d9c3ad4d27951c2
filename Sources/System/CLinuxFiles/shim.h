// Calls of Linux that Swift's Glibc module leaves out.
#include <linux/magic.h>
#include <malloc.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>

// These are declared here because glibc hides them unless every includer defines _GNU_SOURCE.
__ssize_t copy_file_range(int from, __off64_t *fromOffset, int to, __off64_t *toOffset, size_t count,
                          unsigned int flags);
int sync_file_range(int descriptor, __off64_t offset, __off64_t count, unsigned int flags);
enum { SYNC_FILE_RANGE_START_WRITING = 2 };
enum { FCNTL_SET_SIGNAL = 10, FCNTL_SET_LEASE = 1024, FCNTL_SET_PIPE_SIZE = 1031 };

// Whether the file is on NFS or SMB.
static inline _Bool is_on_network(int descriptor) {
    struct statfs volume;
    if (fstatfs(descriptor, &volume) != 0) return 0;
    unsigned type = (unsigned)volume.f_type;
    return type == NFS_SUPER_MAGIC || type == CIFS_SUPER_MAGIC || type == SMB2_SUPER_MAGIC;
}
