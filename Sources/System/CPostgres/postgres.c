#include "postgres.h"

#include <dlfcn.h>

Libpq load_libpq(void) {
    void *library = dlopen("libpq.so.5", RTLD_NOW);
#define LIBPQ_SYMBOL(name) .name = library ? dlsym(library, #name) : NULL,
    return (Libpq){LIBPQ_FUNCTIONS(LIBPQ_SYMBOL)};
}
