#include <sqlite3.h>

/// Counting its memory takes SQLite one lock for all threads. It has an effect only before first use.
static inline void sqlite_stop_counting_memory(void) { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }
