#include "http.h"

#include <dlfcn.h>

static __typeof__(curl_easy_setopt) *set;
static __typeof__(curl_easy_getinfo) *get;

static CURLcode set_number(CURL *curl, CURLoption option, long value) { return set(curl, option, value); }

static CURLcode set_pointer(CURL *curl, CURLoption option, const void *value) { return set(curl, option, value); }

static CURLcode set_writer(CURL *curl, curl_write_callback writer) { return set(curl, CURLOPT_WRITEFUNCTION, writer); }

static CURLcode set_watcher(CURL *curl, curl_xferinfo_callback watcher) {
    return set(curl, CURLOPT_XFERINFOFUNCTION, watcher);
}

static long number(CURL *curl, CURLINFO info) {
    long value = 0;
    get(curl, info, &value);
    return value;
}

Libcurl load_libcurl(void) {
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (!library) return (Libcurl){0};
    set = dlsym(library, "curl_easy_setopt");
    get = dlsym(library, "curl_easy_getinfo");
#define LIBCURL_SYMBOL(name) .name = dlsym(library, #name),
    Libcurl loaded = {LIBCURL_FUNCTIONS(LIBCURL_SYMBOL) set_number, set_pointer, set_writer, set_watcher, number};
    loaded.curl_global_init(CURL_GLOBAL_DEFAULT);
    return loaded;
}
