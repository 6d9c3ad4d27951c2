// libcurl, loaded when it is first needed, with fixed forms of the calls that take any arguments.
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <stdbool.h>

#define LIBCURL_FUNCTIONS(X) \
    X(curl_global_init) X(curl_easy_init) X(curl_easy_cleanup) X(curl_easy_reset) X(curl_easy_perform) \
    X(curl_easy_strerror) X(curl_slist_append) X(curl_slist_free_all)

typedef struct {
#define LIBCURL_MEMBER(name) __typeof__(name) *name;
    LIBCURL_FUNCTIONS(LIBCURL_MEMBER)
    CURLcode (*set_number)(CURL *, CURLoption, long);
    CURLcode (*set_pointer)(CURL *, CURLoption, const void *);
    CURLcode (*set_writer)(CURL *, curl_write_callback);
    CURLcode (*set_watcher)(CURL *, curl_xferinfo_callback);
    long (*number)(CURL *, CURLINFO);
} Libcurl;

/// Call it once. Every member is NULL if the library is not installed.
Libcurl load_libcurl(void);
