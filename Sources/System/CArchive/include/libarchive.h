// libarchive, loaded when it is first needed. It brings five more libraries, which would slow every start.
#include <archive.h>
#include <archive_entry.h>

#define LIBARCHIVE_FUNCTIONS(X) \
    X(archive_read_new) X(archive_read_free) X(archive_read_support_filter_xz) X(archive_read_support_filter_zstd) \
    X(archive_read_support_filter_bzip2) X(archive_read_support_format_raw) X(archive_read_support_format_empty) \
    X(archive_read_support_format_tar) X(archive_read_support_format_zip_seekable) \
    X(archive_read_support_format_7zip) X(archive_read_set_read_callback) X(archive_read_set_seek_callback) \
    X(archive_read_set_callback_data) X(archive_read_open1) X(archive_read_next_header) X(archive_read_data) \
    X(archive_error_string) X(archive_entry_new) X(archive_entry_free) X(archive_entry_pathname) \
    X(archive_entry_pathname_utf8) X(archive_entry_size) X(archive_entry_filetype) X(archive_entry_set_filetype) \
    X(archive_entry_is_encrypted) X(archive_write_new) X(archive_write_free) X(archive_write_add_filter_by_name) \
    X(archive_write_set_format_raw) X(archive_write_set_bytes_in_last_block) X(archive_write_open) \
    X(archive_write_header) X(archive_write_data) X(archive_write_close) X(archive_write_fail)

typedef struct {
#define LIBARCHIVE_MEMBER(name) __typeof__(name) *name;
    LIBARCHIVE_FUNCTIONS(LIBARCHIVE_MEMBER)
} Libarchive;

/// Every member is NULL if the library is not installed.
Libarchive load_libarchive(void);
