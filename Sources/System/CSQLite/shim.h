#include <sqlite3.h>

/// Counting its memory takes SQLite one lock for all threads. It has an effect only before first use.
static inline void sqlite_stop_counting_memory(void) { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }

// Swift does not import macros that are expressions.
static const int SQLiteCodeHotJournal = SQLITE_READONLY_ROLLBACK;
static const int SQLiteCodeFsync = SQLITE_IOERR_FSYNC;
static const int SQLiteCodeDirectoryFsync = SQLITE_IOERR_DIR_FSYNC;
static const int SQLiteCodeDelete = SQLITE_IOERR_DELETE;
static const int SQLiteCodeDeleteMissing = SQLITE_IOERR_DELETE_NOENT;
