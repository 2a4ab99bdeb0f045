/* Source files that are not the game's. Each name is whole, since a fault in a file that is wrongly
 * taken for a library's would pass. */
#include "adapters/runtimes/native/program/program.h"

#include <fnmatch.h>

static const char *const system_paths[] = {"/usr/@(include|lib|local/include|src/rustc-*)/*",
                                           "/nix/store/*", "/rustc/*", "/rust/deps/*"};

static const char *const library_paths[] = {
    "*/usr/@(include|lib|local/include)/*",
    "*/@(include/c++|sysdeps|lib/rustlib|.cargo/registry|.cargo/git|.conan|.conan2)/*",
    "*/@(_deps|vcpkg_installed|third_party|thirdparty|external|vendor)/*", "*<built-in>",
    /* Libraries that games copy in among their own files. */
    "*/stb_@(image|image_write|image_resize?(2)|truetype|rect_pack|easy_font|textedit).[ch]",
    "*/stb_@(vorbis|ds|perlin|sprintf|dxt|tilemap_editor|herringbone_wang_tile|voxel_render).[ch]",
    "*/imgui?(_draw|_widgets|_tables|_demo|_internal|_stdlib|_freetype|-SFML).@(h|cpp)",
    "*/@(imgui_impl_+([a-z0-9_])|imstb_+([a-z])|imconfig).@(h|cpp)"};

static RTK_VECTOR(const char *) engine_paths;

static bool matches(const char *path, const char *const *patterns, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (fnmatch(patterns[i], path, FNM_EXTMATCH) == 0)
            return true;
    }
    return false;
}

void libraries_add(const char *const *patterns) {
    for (; patterns && *patterns; patterns++)
        PUSH(&engine_paths, *patterns);
}

bool is_of_system(const char *path) {
    return matches(path, system_paths, RTK_COUNT(system_paths));
}

bool is_of_library(const char *path) {
    return matches(path, library_paths, RTK_COUNT(library_paths)) ||
           matches(path, engine_paths.items, engine_paths.count);
}
