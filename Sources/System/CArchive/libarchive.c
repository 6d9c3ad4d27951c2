#include "libarchive.h"

#include <dlfcn.h>

Libarchive load_libarchive(void) {
    void *library = dlopen("libarchive.so.13", RTLD_NOW);
#define LIBARCHIVE_SYMBOL(name) .name = library ? dlsym(library, #name) : NULL,
    return (Libarchive){LIBARCHIVE_FUNCTIONS(LIBARCHIVE_SYMBOL)};
}
