#define _GNU_SOURCE
#include "replay/os/os.h"

#include <dlfcn.h>
#include <stdlib.h>

const void *rtk_library_symbol(const char *path, const char *name, rtk_error *err) {
    /* Given a bare name, the loader would search the system's folders. */
    char *resolved = rtk_path_resolve(path);
    if (!resolved) {
        rtk_fail_memory(err);
        return NULL;
    }
    void *library = dlopen(resolved, RTLD_NOW | RTLD_LOCAL);
    free(resolved);
    const void *symbol = library ? dlsym(library, name) : NULL;
    if (!library)
        rtk_error_set_at(err, path, 0, "cannot load it: %s", dlerror());
    else if (!symbol)
        rtk_error_set_at(err, path, 0, "it does not export %s", name);
    return symbol;
}
